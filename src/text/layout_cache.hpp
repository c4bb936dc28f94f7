#pragma once

#include "markup.hpp"
#include "stamps.hpp"
#include "typesetter.hpp"

#include <keel/assets/assets.hpp>

#include <unordered_map>

namespace keel {
class Translations;
}

namespace keel::text {

/// Throws for a label that cannot be laid out.
void check_label(const TextLabel& label);

/// Layouts are found by what they are made from, never by entity. So equal labels share one, a font that
/// reloads simply misses, and nothing can be left over for an entity that reuses an id.
class LayoutCache {
public:
    struct Entry {
        explicit Entry(std::pmr::memory_resource& memory)
            : text(&memory), faces(&memory), layout(memory), stamps(&memory) {}

        /// As the label has it.
        std::pmr::string text;
        LayoutRules rules{};
        /// The chain, and then the fonts of the spans.
        std::pmr::vector<std::shared_ptr<Face>> faces;
        std::size_t chain_length = 0;
        bool has_phrases = false;
        /// Of the translations, with phrases. None for the source text.
        std::optional<std::uint64_t> language_version{};
        std::uint64_t names_version = 0;
        Layout layout;
        std::uint64_t last_used = 0;

        /// The glyph painter's notes: its own frame, and the pictures that it chose.
        std::optional<std::uint64_t> last_drawn{};
        std::pmr::vector<Stamps> stamps;
    };

    explicit LayoutCache(const Assets& assets) : assets_(assets) {}

    /// Without one, phrases show their source text.
    std::optional<ConstWorldRef> world;
    std::vector<Handle<Font>> fallbacks;

    void add_font(std::string name, Handle<Font> font);
    void add_icon(std::string name, Icon icon);

    /// Throws for a field that makes no sense. Good until `end_frame`.
    Entry& get(const TextLabel& label);
    void end_frame();
    std::size_t shaped_count() const { return shaped_count_; }

private:
    const std::shared_ptr<Face>& face_of(Handle<Font> font) const;
    float aspect_of(const Icon& icon) const;
    /// Null where the source text is to be used.
    const Translations* translations() const;
    /// In the order in which they are tried.
    void for_each_face(Handle<Font> font, auto visit) const;
    void find_faces(Handle<Font> font);
    bool is_current(const Entry& entry) const;
    Entry make_entry(const TextLabel& label, const LayoutRules& rules);
    void report(const std::string& problem, std::string_view markup);

    const Assets& assets_;
    std::shared_ptr<Face> built_in_ = Face::built_in();
    MarkupNames names_;
    std::uint64_t names_version_ = 0;
    /// The hashes of the faults in markup that have been logged.
    std::vector<std::size_t> reported_;
    /// Of the label at hand.
    std::vector<Face*> faces_;
    std::string translated_;
    Typesetter typesetter_;
    /// A text that changes each frame, as a score does, takes the memory of those that were forgotten.
    std::pmr::unsynchronized_pool_resource memory_;
    std::pmr::unordered_multimap<std::uint64_t, Entry> entries_{&memory_};
    std::uint64_t frame_ = 0;
    std::size_t shaped_count_ = 0;
};

} // namespace keel::text
