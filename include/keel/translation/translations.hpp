#pragma once

#include <keel/assets/handle.hpp>
#include <keel/ecs/world.hpp>
#include <keel/translation/catalog.hpp>
#include <keel/translation/phrases.hpp>

namespace keel {

/// What is left out stays as it is, so set-up calls can come in any order.
struct TranslationOptions {
    /// The names of .po assets.
    std::vector<std::string> files{};
    /// What the texts in the code are written in. At first "en".
    std::string source_language{};
};

/// A resource: the catalogs, and the language that phrases are shown in. That differs between players, so the
/// simulation gets an error if it asks anything.
class Translations {
public:
    explicit Translations(World& world);
    Translations(const Translations&) = delete;
    Translations& operator=(const Translations&) = delete;
    ~Translations();

    friend constexpr Side keel_side(Tag<Translations>) { return Side::Private; }

    /// Several may serve one language, and the later wins. One that is reloaded, or that arrives from the
    /// background, takes effect at the start of a frame's rendering.
    void add(Handle<Catalog> catalog);

    /// The source language first, and then in the order in which they were added.
    const std::vector<Language>& languages() const;
    /// The code of the one among `languages` that is shown.
    const std::string& language() const;
    /// Takes the nearest that there is, so "pl_PL" finds "pl". With none, or with "" as at first, it follows
    /// the system. A headless game has no system's language, so its tests pass on any machine.
    void set_language(std::string_view code);
    /// What `set_language` was last given.
    const std::string& requested_language() const;
    bool is_right_to_left() const;
    /// Rises when the language or a catalog changes. Never zero.
    std::uint64_t version() const;

    /// Replaces each phrase in the text. Plain text comes back as it is.
    std::string translate(std::string_view text) const;
    /// Replaces what `out` holds, and allocates only if that must grow. In markup, each `[` in an argument's
    /// plain text is written as `[[`.
    void translate(std::string_view text, bool is_markup, std::string& out) const;

private:
    friend Translations& setup_translations(World& world, const TranslationOptions& options);
    struct State;

    /// For the calls that ticks must not make.
    const State& state_for(std::string_view call) const;
    void follow_assets();

    std::unique_ptr<State> state_;
};

/// Adds the resource, once, and applies the options.
Translations& setup_translations(World& world, const TranslationOptions& options = {});
KEEL_NEEDS(Translations, keel::setup_translations)

/// The codes of the user's languages, the most wanted first.
std::vector<std::string> system_languages();

} // namespace keel
