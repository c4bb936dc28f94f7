#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace keel {

class Assets;

namespace translation {
struct Messages;
} // namespace translation

struct Language {
    /// As gettext writes it: "pl", "pt_BR", "sr@latin".
    std::string code{};
    /// In its own tongue: "Polski".
    std::string name{};

    bool operator==(const Language&) const = default;
};

/// A mistake that costs some of a catalog's translations, which then fall back to the source text.
struct CatalogFault {
    int line = 0;
    std::string message{};
};

/// An asset: one language's translations, from a .po file.
struct Catalog {
    /// From the header, or else the file's name.
    Language language{};
    /// All but the header and the obsolete ones.
    int entries = 0;
    int fuzzy = 0;
    int untranslated = 0;
    /// In the order of their lines.
    std::vector<CatalogFault> faults{};
    std::shared_ptr<const translation::Messages> messages{};

    static void keel_on_register(Assets& assets);
};

/// Reads the text of a .po file. If that is not possible, throws an error that starts with `FILE:LINE`.
Catalog parse_catalog(std::string_view text, std::string_view file_name);

} // namespace keel
