#include "language_choice.hpp"

#include <algorithm>

namespace keel::translation {
namespace {

constexpr std::string_view NATIVE_NAMES =
    "|af Afrikaans|ar العربية|az Azərbaycanca|be Беларуская|bg Български|bn বাংলা|bs Bosanski|ca Català"
    "|ckb کوردی|cs Čeština|cy Cymraeg|da Dansk|de Deutsch|el Ελληνικά|en English|eo Esperanto|es Español"
    "|et Eesti|eu Euskara|fa فارسی|fi Suomi|fil Filipino|fr Français|ga Gaeilge|gl Galego|he עברית"
    "|hi हिन्दी|hr Hrvatski|hu Magyar|hy Հայերեն|id Bahasa Indonesia|is Íslenska|it Italiano|ja 日本語"
    "|ka ქართული|kk Қазақша|ko 한국어|lt Lietuvių|lv Latviešu|mk Македонски|ms Bahasa Melayu"
    "|nb Norsk bokmål|nl Nederlands|nn Norsk nynorsk|pl Polski|pt Português|pt_BR Português (Brasil)"
    "|ro Română|ru Русский|sk Slovenčina|sl Slovenščina|sq Shqip|sr Српски|sr@latin Srpski|sr_Latn Srpski"
    "|sv Svenska|sw Kiswahili|ta தமிழ்|th ไทย|tr Türkçe|uk Українська|ur اردو|vi Tiếng Việt|zh 中文"
    "|zh_CN 简体中文|zh_Hans 简体中文|zh_Hant 繁體中文|zh_TW 繁體中文|";

std::string_view listed_name(std::string_view code) {
    std::string key = "|";
    key.append(code).append(" ");
    const std::size_t at = NATIVE_NAMES.find(key);
    if (at == std::string_view::npos) return {};
    const std::string_view rest = NATIVE_NAMES.substr(at + key.size());
    return rest.substr(0, rest.find('|'));
}

/// The language, and then its script, region or variant.
std::vector<std::string_view> parts_of(std::string_view code) {
    std::vector<std::string_view> parts;
    while (true) {
        const std::size_t end = code.find_first_of("_-@");
        parts.push_back(code.substr(0, end));
        if (end == std::string_view::npos) return parts;
        code.remove_prefix(end + 1);
    }
}

bool has(std::span<const std::string_view> parts, std::string_view part) {
    return std::ranges::find(parts, part) != parts.end();
}

bool has_any(std::span<const std::string_view> parts, std::initializer_list<std::string_view> wanted) {
    return std::ranges::any_of(wanted, [&](std::string_view part) { return has(parts, part); });
}

/// Where a language has two scripts, whether this is the one that its plain code does not stand for.
bool has_second_script(std::span<const std::string_view> parts) {
    if (parts[0] == "zh") return !has(parts, "Hans") && has_any(parts, {"Hant", "TW", "HK", "MO"});
    return has_any(parts, {"Latn", "latin"});
}

bool is_letter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

bool is_letter_or_digit(char c) {
    return is_letter(c) || (c >= '0' && c <= '9');
}

char in_case(char c, bool is_upper) {
    constexpr int LOWER_CASE_BIT = 0x20;
    if (!is_letter(c)) return c;
    return static_cast<char>(is_upper ? c & ~LOWER_CASE_BIT : c | LOWER_CASE_BIT);
}

} // namespace

std::string normal_code(std::string_view code) {
    constexpr std::size_t MAX_CODE_SIZE = 64;
    if (code.size() > MAX_CODE_SIZE) return {};
    const std::size_t variant = std::min(code.find('@'), code.size());
    const std::vector<std::string_view> parts = parts_of(code.substr(0, std::min(code.find('.'), variant)));
    if (parts[0].size() < 2 || parts[0].size() > 3 || !std::ranges::all_of(parts[0], is_letter)) return {};

    std::string normal;
    for (const char c : parts[0]) normal += in_case(c, false);
    // Browsers name Norwegian as a whole, and translators its usual written form.
    if (normal == "no") normal = "nb";
    for (const std::string_view part : std::span(parts).subspan(1)) {
        if (part.empty() || !std::ranges::all_of(part, is_letter_or_digit)) return {};
        normal += '_';
        const bool is_region = part.size() == 2;
        const bool is_script = part.size() == 4;
        for (std::size_t i = 0; i < part.size(); ++i)
            normal += in_case(part[i], is_region || (is_script && i == 0));
    }
    if (variant == code.size()) return normal;
    if (!std::ranges::all_of(code.substr(variant + 1), is_letter_or_digit)) return {};
    return normal.append(code.substr(variant));
}

std::string native_name(std::string_view code) {
    if (const std::string_view name = listed_name(code); !name.empty()) return std::string(name);
    const std::string_view plain = parts_of(code)[0];
    std::string name(listed_name(plain));
    if (name.empty()) return std::string(code);
    return name.append(" (").append(code.substr(plain.size() + 1)).append(")");
}

bool is_written_right_to_left(std::string_view code) {
    const std::vector<std::string_view> parts = parts_of(code);
    if (has_any(parts, {"Latn", "latin", "Cyrl", "cyrillic", "Deva", "devanagari"})) return false;
    return has_any(parts, {"Arab", "arabic", "Hebr", "ar",  "ary", "arz", "azb", "ckb", "dv", "fa", "he",
                           "iw",   "ks",     "pnb",  "prs", "ps",  "sd",  "syr", "ug",  "ur", "yi"});
}

std::size_t specificity(std::string_view general, std::string_view code) {
    const std::vector<std::string_view> needed = parts_of(general);
    const std::vector<std::string_view> parts = parts_of(code);
    const bool has_all = std::ranges::all_of(needed, [&](std::string_view part) { return has(parts, part); });
    return has_all ? needed.size() : 0;
}

const Language* nearest_language(std::span<const Language> languages, std::string_view code) {
    const std::vector<std::string_view> wanted = parts_of(code);
    const Language* nearest = nullptr;
    // The script counts most, since a player may be unable to read the other.
    std::pair<bool, std::size_t> best;
    for (const Language& language : languages) {
        const std::vector<std::string_view> parts = parts_of(language.code);
        if (parts[0] != wanted[0]) continue;
        const std::pair fit(has_second_script(parts) == has_second_script(wanted),
                            specificity(language.code, code));
        if (nearest && fit <= best) continue;
        nearest = &language;
        best = fit;
    }
    return nearest;
}

} // namespace keel::translation
