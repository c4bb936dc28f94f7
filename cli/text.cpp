#include "text.hpp"

#include <fmt/core.h>
#include <rapidjson/encodings.h>
#include <rapidjson/memorystream.h>

#include <algorithm>
#include <cctype>

namespace keel::cli {

std::string lower_case(std::string text) {
    for (char& letter : text) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    return text;
}

std::string extension_of(const std::filesystem::path& file) {
    return lower_case(file.extension().string());
}

bool is_hidden(const std::filesystem::path& file) {
    return file.filename().string().starts_with('.');
}

std::string quoted_literal(std::string_view text) {
    std::string literal = "\"";
    while (!text.empty()) {
        rapidjson::MemoryStream bytes(text.data(), text.size());
        unsigned code = 0;
        const bool is_valid = rapidjson::UTF8<>::Decode(bytes, &code);
        const std::size_t length = is_valid ? bytes.Tell() : 1;
        if (!is_valid)
            literal += "\\ufffd";
        else if (code < ' ')
            literal += fmt::format("\\u{:04x}", code);
        else
            literal.append(code == '"' || code == '\\' ? "\\" : "").append(text.substr(0, length));
        text.remove_prefix(length);
    }
    return literal + '"';
}

std::string shell_word(std::string_view text) {
    const auto is_plain = [](unsigned char byte) {
        return std::isalnum(byte) != 0 ||
               std::string_view("_-./").find(static_cast<char>(byte)) != std::string_view::npos;
    };
    if (std::ranges::all_of(text, is_plain)) return std::string(text);
    std::string word = "'";
    for (const char letter : text) word += letter == '\'' ? "'\\''" : std::string(1, letter);
    return word + "'";
}

std::string cmake_argument(std::string_view text) {
    return '"' + fill_in(text, {{"\\", "\\\\"}, {"\"", "\\\""}, {"$", "\\$"}}) + '"';
}

std::string html_text(std::string_view text) {
    return fill_in(text, {{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}, {"\"", "&quot;"}});
}

std::string fill_in(std::string_view text, const std::map<std::string_view, std::string>& values) {
    std::string filled;
    while (!text.empty()) {
        const auto match =
            std::ranges::find_if(values, [&](const auto& value) { return text.starts_with(value.first); });
        filled += match == values.end() ? text.substr(0, 1) : match->second;
        text.remove_prefix(match == values.end() ? 1 : match->first.size());
    }
    return filled;
}

} // namespace keel::cli
