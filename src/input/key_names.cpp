#include "input/key_names.hpp"

#include <fmt/core.h>

namespace keel::detail {

std::string_view enumerator_name(const Schema& enumeration, std::uint64_t value) {
    for (const auto& [name, number] : std::get<shape::Enum>(enumeration.shape).enumerators)
        if (number == value) return name;
    return {};
}

std::string space_words(std::string_view name) {
    std::string words;
    for (const char letter : name) {
        const auto is_lower_case = [](char any) { return any >= 'a' && any <= 'z'; };
        if (!words.empty() && is_lower_case(words.back()) && !is_lower_case(letter)) words += ' ';
        words += letter;
    }
    return words;
}

std::string us_name(Key key) {
    const auto usage = static_cast<std::uint64_t>(key);
    const std::string_view name = enumerator_name(schema_of<Key>(), usage);
    if (name.empty()) return fmt::format("Key {}", usage);
    return space_words(name.starts_with("Digit") ? name.substr(name.size() - 1) : name);
}

} // namespace keel::detail
