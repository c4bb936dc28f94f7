// The half of Translations that takes in catalogs and picks the language.
#include "language_choice.hpp"
#include "state.hpp"

#include <keel/assets/assets.hpp>
#include <keel/platform/window.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <ranges>

namespace keel {

void Translations::State::choose() {
    languages.clear();
    languages.push_back({source_language, translation::native_name(source_language)});
    for (const Added& catalog : added) {
        if (!catalog.messages) continue;
        const auto known = std::ranges::find(languages, catalog.language.code, &Language::code);
        if (known == languages.end())
            languages.push_back(catalog.language);
        else if (catalog.language.name != translation::native_name(known->code))
            known->name = catalog.language.name;
    }

    const Language* nearest = translation::nearest_language(languages, translation::normal_code(requested));
    for (const std::string& code : of_system) {
        if (!nearest) nearest = translation::nearest_language(languages, code);
    }
    language = nearest ? nearest->code : source_language;
    is_right_to_left = translation::is_written_right_to_left(language);

    serving.clear();
    for (std::size_t parts = translation::specificity(language, language); parts > 0; --parts) {
        for (const Added& catalog : std::views::reverse(added)) {
            if (catalog.messages && translation::specificity(catalog.language.code, language) == parts)
                serving.push_back(catalog.messages.get());
        }
    }
}

Translations::Translations(World& world) : state_(std::make_unique<State>(State{.world = world})) {
    const auto* window = world.get_resource<Window>();
    if (window && !window->is_headless()) state_->of_system = system_languages();
    state_->choose();
    state_->version = 1;
}

Translations::~Translations() = default;

void Translations::add(Handle<Catalog> catalog) {
    detail::check_outside_par_each("a new catalog");
    if (!catalog) throw Error("Translations::add was given a null handle");
    if (std::ranges::count(state_->added, catalog, &State::Added::handle) > 0) return;
    state_->added.push_back({.handle = catalog});
    follow_assets();
}

void Translations::set_language(std::string_view code) {
    detail::check_outside_par_each("a change of language");
    if (code == state_->requested) return;
    const std::string before = state_->language;
    state_->requested = code;
    state_->choose();
    if (state_->language != before) ++state_->version;
}

void Translations::follow_assets() {
    const auto* assets = state_->world->get_resource<Assets>();
    if (!assets) return;
    bool has_changed = false;
    for (State::Added& added : state_->added) {
        const std::uint64_t version = assets->version(added.handle);
        if (version == added.version) continue;
        const Catalog* catalog = assets->get(added.handle);
        added = catalog ? State::Added{added.handle, version, catalog->language, catalog->messages}
                        : State::Added{added.handle, version};
        has_changed = true;
    }
    if (!has_changed) return;
    state_->choose();
    ++state_->version;
}

Translations& setup_translations(World& world, const TranslationOptions& options) {
    const std::string source_language = translation::normal_code(options.source_language);
    if (source_language.empty() && !options.source_language.empty()) {
        throw Error(
            fmt::format(R"(the source_language "{}" is not a language's code, such as "en" or "pt_BR")",
                        options.source_language));
    }
    Assets& assets = setup_assets(world);
    assets.register_type<Catalog>();
    if (!world.has_resource<Translations>()) {
        world.on_render_begin([](World& owner) {
            if (auto* known = owner.get_resource<Translations>()) known->follow_assets();
        });
    }
    auto& translations = world.ensure_resource<Translations>(world);
    Translations::State& state = *translations.state_;
    if (!source_language.empty() && source_language != state.source_language) {
        state.source_language = source_language;
        state.choose();
        ++state.version;
    }
    for (const std::string& file : options.files) translations.add(assets.load<Catalog>(file));
    return translations;
}

} // namespace keel
