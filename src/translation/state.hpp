#pragma once

#include "messages.hpp"

#include <keel/translation/translations.hpp>

namespace keel {

struct Translations::State {
    /// Has its own share of the messages, since a reload frees the asset in the middle of a frame.
    struct Added {
        Handle<Catalog> handle{};
        std::uint64_t version = 0;
        Language language{};
        /// Null while the asset is loading, missing or broken.
        std::shared_ptr<const translation::Messages> messages{};
    };

    WorldRef world;
    std::vector<Added> added{};
    std::string source_language = "en";
    std::string requested{};
    std::vector<std::string> of_system{};

    std::vector<Language> languages{};
    std::string language{};
    bool is_right_to_left = false;
    /// Those that serve the language, in the order in which they are searched.
    std::vector<const translation::Messages*> serving{};
    std::uint64_t version = 0;

    /// Works out the second group of fields from the first, but for the version.
    void choose();
};

} // namespace keel
