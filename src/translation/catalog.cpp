// Checks a .po file's entries, and keeps those that are fit to be shown.
#include "language_choice.hpp"
#include "markers.hpp"
#include "placeholders.hpp"
#include "plural_parser.hpp"
#include "po_reader.hpp"

#include <keel/assets/assets.hpp>
#include <keel/translation/catalog.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <map>
#include <set>
#include <utility>

namespace keel {
namespace translation {
namespace {

bool is_ascii(std::string_view text) {
    return std::ranges::all_of(text, [](unsigned char c) { return c < 0x80; });
}

/// The size of the character that the text starts with. Zero if that is not valid UTF-8.
std::size_t size_of_first_character(std::string_view text) {
    const auto lead = static_cast<unsigned char>(text[0]);
    if (lead < 0x80) return 1;
    const auto size = static_cast<std::size_t>(std::countl_one(lead));
    if (size < 2 || size > 4 || size > text.size()) return 0;
    char32_t character = lead & (0x7FU >> size);
    for (const char byte : text.substr(1, size - 1)) {
        if ((byte & 0xC0) != 0x80) return 0;
        character = character << 6 | (static_cast<unsigned char>(byte) & 0x3FU);
    }
    constexpr std::array<char32_t, 5> LEAST_OF_SIZE{0, 0, 0x80, 0x800, 0x10000};
    const bool is_surrogate = character >= 0xD800 && character <= 0xDFFF;
    return character < LEAST_OF_SIZE[size] || character > 0x10FFFF || is_surrogate ? 0 : size;
}

bool is_utf8(std::string_view text) {
    while (!text.empty()) {
        const std::size_t size = size_of_first_character(text);
        if (size == 0) return false;
        text.remove_prefix(size);
    }
    return true;
}

std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& c : lower) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    return lower;
}

/// `name` ends in its colon.
std::optional<std::string_view> header_field(std::string_view header, std::string_view name) {
    while (!header.empty()) {
        std::string_view line = header.substr(0, header.find('\n'));
        header.remove_prefix(std::min(line.size() + 1, header.size()));
        if (!line.starts_with(name)) continue;
        line.remove_prefix(std::min(line.find_first_not_of(" \t", name.size()), line.size()));
        return line.substr(0, line.find_last_not_of(" \t\r") + 1);
    }
    return std::nullopt;
}

/// From "pl.po", "game.pl.po" or "pl/LC_MESSAGES/game.po".
std::string language_of_path(std::string_view path) {
    const std::size_t folder = path.rfind("LC_MESSAGES");
    path = path.substr(0, folder != NOT_FOUND && folder > 0 ? folder - 1 : path.rfind('.'));
    return normal_code(path.substr(path.find_last_of("/\\.") + 1));
}

/// What a translation of one entry may hold.
struct Allowed {
    std::set<std::string_view> names{};
    bool stray_braces = false;

    void add_those_of(std::string_view source) {
        while (!source.empty()) {
            const Piece piece = take_piece(source);
            if (piece.kind == Piece::Kind::Placeholder) names.insert(piece.text);
            if (piece.kind == Piece::Kind::StrayBrace) stray_braces = true;
        }
    }
};

class CatalogBuilder {
public:
    CatalogBuilder(std::string_view text, std::string_view file_name)
        : text_(text), file_name_(file_name), reader_(text, file_name) {}

    Catalog build() {
        std::vector<PoEntry> entries;
        while (std::optional<PoEntry> entry = reader_.next()) {
            if (!claim_key(*entry)) continue;
            if (!entry->context && entry->source.text.empty())
                read_header(*entry);
            else
                entries.push_back(std::move(*entry));
        }
        read_language();
        for (PoEntry& entry : entries) add(entry);

        Messages messages{.rule = std::move(rule_),
                          .is_right_to_left = is_written_right_to_left(catalog_.language.code)};
        for (auto& [key, known] : by_key_) {
            if (!known.forms.empty())
                messages.sorted.push_back({key, std::move(known.forms), known.is_plural});
        }
        catalog_.messages = std::make_shared<const Messages>(std::move(messages));
        for (auto& [line, message] : faults_) catalog_.faults.push_back({line, std::move(message)});
        return std::move(catalog_);
    }

private:
    struct Known {
        int line = 0;
        std::vector<std::string> forms{};
        bool is_plural = false;
        /// Whether an entry that is not obsolete has this key.
        bool is_in_use = false;
    };

    static std::string key_of(const PoEntry& entry) {
        std::string key;
        if (entry.context) {
            key = entry.context->text;
            append_marker(key, Marker::Context);
        }
        return key.append(entry.source.text);
    }

    void note_fault(int line, std::string message) { faults_.emplace(line, std::move(message)); }

    /// False for an obsolete entry, and for the second of its key.
    bool claim_key(const PoEntry& entry) {
        const auto [known, is_new] = by_key_.try_emplace(key_of(entry), Known{entry.source.line});
        if (!is_new)
            note_fault(entry.source.line,
                       fmt::format("this msgid is already defined on line {}", known->second.line));
        return !entry.is_obsolete && !std::exchange(known->second.is_in_use, true);
    }

    /// The line of the file on which a field of the header stands.
    int line_of(std::string_view field) const {
        int line = 1;
        for (std::string_view rest = text_; !rest.empty(); ++line) {
            const std::string_view current = rest.substr(0, rest.find('\n'));
            if (line >= header_.line && current.find(field) != NOT_FOUND) return line;
            rest.remove_prefix(std::min(current.size() + 1, rest.size()));
        }
        return header_.line;
    }

    void read_header(const PoEntry& entry) {
        header_ = entry.forms.front();
        const std::string type = lower_case(header_field(header_.text, "Content-Type:").value_or(""));
        constexpr std::string_view CHARSET = "charset=";
        if (const std::size_t at = type.find(CHARSET); at != NOT_FOUND) {
            const std::size_t start = at + CHARSET.size();
            const std::string charset = type.substr(start, type.find_first_of("; \t", start) - start);
            // A template says "CHARSET". ASCII is a part of UTF-8, and editors add to it without saying so.
            is_other_charset_ = charset != "utf-8" && charset != "utf8" && charset != "charset" &&
                                !charset.empty() && !charset.ends_with("ascii");
        }
        // Before the rest is read: in Shift JIS and Big5, half of a character can look like a backslash.
        if (is_other_charset_ && !is_ascii(text_)) refuse_charset();

        const std::optional<std::string_view> plural_forms = header_field(header_.text, "Plural-Forms:");
        if (!plural_forms) return;
        has_plural_forms_ = true;
        check_encoding({std::string(*plural_forms), header_.line});
        try {
            rule_ = parse_plural_forms(*plural_forms);
        } catch (const Error& fault) {
            note_fault(line_of("Plural-Forms:"), fault.what());
        }
    }

    [[noreturn]] void refuse_charset() const {
        reader_.fail(
            line_of("Content-Type:"),
            fmt::format("the charset is not UTF-8. Convert the file with: msgconv --to-code=UTF-8 -o \"{0}\" "
                        "\"{0}\"",
                        file_name_));
    }

    void check_encoding(const PoString& string) const {
        if (is_other_charset_ && !is_ascii(string.text)) refuse_charset();
        if (!is_utf8(string.text))
            reader_.fail(string.line,
                         "the text is not valid UTF-8. Save the file as UTF-8, or convert it with iconv");
        // A compiled catalog separates its strings with these two.
        if (string.text.find('\0') != NOT_FOUND || string.text.find('\4') != NOT_FOUND)
            reader_.fail(string.line, R"(the text holds the character \0 or \4, which gettext reserves)");
    }

    void read_language() {
        std::string code = normal_code(header_field(header_.text, "Language:").value_or(""));
        if (code.empty()) code = language_of_path(file_name_);
        if (code.empty()) {
            reader_.fail(line_of("Language:"),
                         R"(the language is unknown. Add a line such as "Language: pl\n" to )"
                         "the header, or name the file like pl.po");
        }
        const PoString name{std::string(header_field(header_.text, "X-Language-Name:").value_or("")),
                            header_.line};
        check_encoding(name);
        catalog_.language = {code, name.text.empty() ? native_name(code) : name.text};
    }

    void add(PoEntry& entry) {
        if (entry.context) check_encoding(*entry.context);
        check_encoding(entry.source);
        if (entry.plural) check_encoding(*entry.plural);
        std::size_t empty_forms = 0;
        for (const PoString& form : entry.forms) {
            check_encoding(form);
            if (form.text.empty()) ++empty_forms;
        }

        ++catalog_.entries;
        const bool is_blank = empty_forms == entry.forms.size();
        if (entry.is_fuzzy && !is_blank)
            ++catalog_.fuzzy;
        else if (empty_forms > 0)
            ++catalog_.untranslated;
        if (entry.is_fuzzy || is_blank || (entry.plural && !fits_rule(entry))) return;

        Allowed allowed;
        allowed.add_those_of(entry.source.text);
        if (entry.plural) {
            allowed.add_those_of(entry.plural->text);
            allowed.names.insert("n");
            check_newlines(*entry.plural, entry.source.text);
        }
        Known& known = by_key_.at(key_of(entry));
        known.is_plural = entry.plural.has_value();
        for (PoString& form : entry.forms)
            known.forms.push_back(is_sound(form, entry.source.text, allowed) ? std::move(form.text) : "");
    }

    bool fits_rule(const PoEntry& entry) {
        const int line = entry.forms.front().line;
        if (!std::exchange(has_plural_forms_, true))
            note_fault(line, "this entry has plural forms, but the header has no Plural-Forms");
        if (rule_.nodes.empty()) return false;
        if (entry.forms.size() == rule_.form_count) return true;
        note_fault(line, fmt::format("the header says nplurals={}, but this entry has {}", rule_.form_count,
                                     entry.forms.size()));
        return false;
    }

    void check_newlines(const PoString& string, std::string_view source) {
        if (string.text.starts_with('\n') != source.starts_with('\n'))
            note_fault(string.line, R"(only one of this text and the msgid begins with \n)");
        if (string.text.ends_with('\n') != source.ends_with('\n'))
            note_fault(string.line, R"(only one of this text and the msgid ends with \n)");
    }

    bool is_sound(const PoString& form, std::string_view source, const Allowed& allowed) {
        if (form.text.empty()) return true;
        const std::size_t faults_before = faults_.size();
        check_newlines(form, source);

        bool has_stray_brace = false;
        std::set<std::string_view> reported;
        for (std::string_view rest = form.text; !rest.empty();) {
            const Piece piece = take_piece(rest);
            if (piece.kind == Piece::Kind::StrayBrace) has_stray_brace = true;
            if (piece.kind != Piece::Kind::Placeholder || allowed.names.contains(piece.text)) continue;
            if (!reported.insert(piece.text).second) continue;
            note_fault(form.line,
                       fmt::format("the translation has the argument {{{}}}, which the source text lacks",
                                   piece.text));
        }
        if (has_stray_brace && !allowed.stray_braces)
            note_fault(form.line,
                       "the translation has a brace without its partner. For a brace itself, write {{ or }}");
        return faults_.size() == faults_before;
    }

    std::string_view text_;
    std::string_view file_name_;
    PoReader reader_;
    PoString header_{.line = 1};
    bool is_other_charset_ = false;
    /// Also set once their lack has been reported.
    bool has_plural_forms_ = false;
    PluralRule rule_;
    std::map<std::string, Known> by_key_;
    std::multimap<int, std::string> faults_;
    Catalog catalog_;
};

Catalog load_catalog(LoadContext& context) {
    constexpr std::size_t MAX_WARNINGS = 20;
    const std::string file = context.path().string();
    Catalog catalog = parse_catalog(context.text(), file);
    for (std::size_t i = 0; i < std::min(catalog.faults.size(), MAX_WARNINGS); ++i)
        context.warn(fmt::format("line {}: {}", catalog.faults[i].line, catalog.faults[i].message));
    if (catalog.faults.size() > MAX_WARNINGS)
        context.warn(fmt::format("`keel check` lists all {} faults", catalog.faults.size()));
    return catalog;
}

} // namespace
} // namespace translation

Catalog parse_catalog(std::string_view text, std::string_view file_name) {
    return translation::CatalogBuilder(text, file_name).build();
}

void Catalog::keel_on_register(Assets& assets) {
    assets.add_loader<Catalog>({".po"}, translation::load_catalog);
}

} // namespace keel
