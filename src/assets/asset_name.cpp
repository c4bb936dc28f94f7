#include "assets/asset_name.hpp"

#include "files/file_names.hpp"
#include "json/reader.hpp"
#include "json/writer.hpp"

#include <keel/assets/detail/asset_type.hpp>
#include <keel/core/error.hpp>
#include <keel/core/hash.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

namespace keel::detail {
namespace {

// Not <cctype>, which follows the locale.
bool is_letter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

bool is_word(std::string_view text) {
    const auto is_word_part = [](char c) { return is_letter(c) || (c >= '0' && c <= '9') || c == '_'; };
    return !text.empty() && is_letter(text.front()) && std::ranges::all_of(text, is_word_part);
}

/// An option's value is JSON, but such a string goes without its quotes.
bool is_bare_string(std::string_view text) {
    return is_word(text) && text != "true" && text != "false" && text != "null";
}

std::string option_text(const shape::Field& field, const void* options) {
    json::Writer writer;
    writer.write(field.schema(), field.in(options));
    const std::string json = writer.cut();
    if (json.starts_with('"')) {
        if (std::string inside = json.substr(1, json.size() - 2); is_bare_string(inside)) return inside;
    }
    std::string text;
    for (const char c : json) text += c == '&' || c == '#' ? fmt::format("\\u{:04x}", +c) : std::string{c};
    return text;
}

/// Options and labels come straight after an extension.
bool can_end_path(std::string_view text, std::size_t mark) {
    const std::size_t dot = text.rfind('.', mark);
    return dot != std::string_view::npos && is_word(text.substr(dot + 1, mark - dot - 1));
}

} // namespace

std::vector<AssetName> AssetName::readings(std::string_view text) {
    std::vector<AssetName> names;
    std::size_t mark = text.find_first_of("?#");
    for (; mark != std::string_view::npos; mark = text.find_first_of("?#", mark + 1)) {
        if (!can_end_path(text, mark)) continue;
        const std::size_t label = std::min(text.find('#', mark), text.size());
        names.push_back({normal_path(std::string(text.substr(0, mark))),
                         std::string(text.substr(mark, label - mark)), std::string(text.substr(label))});
    }
    names.push_back({normal_path(std::string(text))});
    return names;
}

std::uint64_t AssetName::id() const {
    return std::max<std::uint64_t>(hash_text(text()), 1);
}

bool AssetName::has_extension(std::string_view extension) const {
    return to_lower_case(path).ends_with(extension);
}

void AssetName::read_options(const Schema& schema, void* value) const {
    std::vector<std::string> members;
    for (std::string_view rest = options; !rest.empty();) {
        const std::string_view option = rest.substr(1, rest.find('&', 1) - 1);
        rest.remove_prefix(option.size() + 1);
        const std::size_t equals = option.find('=');
        if (equals == std::string_view::npos)
            throw Error(fmt::format("expected name=value, but found the option \"{}\"", option));
        const std::string_view given = option.substr(equals + 1);
        members.push_back(fmt::format(R"("{0}": {1}{2}{1})", option.substr(0, equals),
                                      is_bare_string(given) ? "\"" : "", given));
    }
    const json::Document document(fmt::format("{{{}}}", fmt::join(members, ", ")), "options");
    json::Reader reader;
    reader.read(document.root(), schema, value);
    reader.warn_of_unknown_fields(text());
}

std::string options_text(const Schema& schema, const void* options) {
    std::string text;
    const BoxedValue defaults = schema.make();
    for (const shape::Field& field : std::get<shape::Struct>(schema.shape).fields) {
        const std::string given = option_text(field, options);
        if (given != option_text(field, defaults.get()))
            text += fmt::format("{}{}={}", text.empty() ? '?' : '&', field.name, given);
    }
    return text;
}

std::string normal_path(std::string path) {
    std::ranges::replace(path, '\\', '/');
    return std::filesystem::path(path).lexically_normal().generic_string();
}

} // namespace keel::detail
