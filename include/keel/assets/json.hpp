// Reflected values as JSON, for settings, key bindings and the like. docs/scenes.md gives the format.
#pragma once

#include <keel/assets/files.hpp>
#include <keel/core/reflect.hpp>

namespace keel {

namespace detail {
void parse_json(std::string text, std::string source, const Schema& schema, void* value);
std::string to_json(const Schema& schema, const void* value);
void save_json(const Schema& schema, const void* value, const std::filesystem::path& path);
} // namespace detail

/// A field that the text lacks keeps its default, and unknown fields get one warning. An error gives
/// `source`, the line, the column and the field.
template <Reflected T>
T parse_json(std::string text, std::string source = "JSON") {
    T value{};
    detail::parse_json(std::move(text), std::move(source), schema_of<T>(), &value);
    return value;
}

template <Reflected T>
T load_json(const std::filesystem::path& path) {
    return parse_json<T>(read_whole_file(path), path.string());
}

/// Throws for an entity or a handle that is not null: those need a scene.
template <Reflected T>
std::string to_json(const T& value) {
    return detail::to_json(schema_of<T>(), &value);
}

/// Atomic, as `write_file_atomically` is.
template <Reflected T>
void save_json(const T& value, const std::filesystem::path& path) {
    detail::save_json(schema_of<T>(), &value, path);
}

} // namespace keel
