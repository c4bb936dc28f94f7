#pragma once

#include "typesetter.hpp"

#include <keel/assets/assets.hpp>

#include <unordered_map>

namespace keel::text {

/// Throws for a label that cannot be laid out.
void check_label(const TextLabel& label);

/// Layouts are found by what they are made from, never by entity. So equal labels share one, a font that
/// reloads simply misses, and nothing can be left over for an entity that reuses an id.
class LayoutCache {
public:
    struct Entry {
        std::pmr::string text{};
        LayoutRules rules{};
        Layout layout{};
        std::uint64_t last_used = 0;
        /// The glyph painter's note of its own frame.
        std::optional<std::uint64_t> last_drawn{};
    };

    explicit LayoutCache(const Assets& assets) : assets_(assets) {}

    std::vector<Handle<Font>> fallbacks;

    /// Throws for a field that makes no sense. Good until `end_frame`.
    Entry& get(const TextLabel& label);
    void end_frame();
    std::size_t shaped_count() const { return shaped_count_; }

private:
    void find_faces(Handle<Font> font);

    const Assets& assets_;
    std::shared_ptr<Face> built_in_ = Face::built_in();
    /// Of the label at hand.
    FaceChain faces_;
    Typesetter typesetter_;
    /// A text that changes each frame, as a score does, takes the memory of those that were forgotten.
    std::pmr::unsynchronized_pool_resource memory_;
    std::pmr::unordered_multimap<std::uint64_t, Entry> entries_{&memory_};
    std::uint64_t frame_ = 0;
    std::size_t shaped_count_ = 0;
};

} // namespace keel::text
