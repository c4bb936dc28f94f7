// How reflected types and fields are named in JSON: what the reader and the writer must agree on.
#pragma once

#include <keel/core/schema.hpp>

#include <map>
#include <string>

namespace keel::json {

/// The one key of an object that stands for a string that is not UTF-8, and for an entity.
inline constexpr std::string_view BYTES_KEY = "$bytes";
inline constexpr std::string_view ENTITY_KEY = "$entity";
/// In a saved game, the one key of an object that stands for changes to a map.
inline constexpr std::string_view EDITS_KEY = "$edits";

/// The names that types and fields had in older files.
class Renames {
public:
    void add_type(const Schema& type, std::string old_name);
    void add_field(const Schema& type, std::string old_name, std::string_view new_name);

    /// Null if no type had that name.
    const Schema* type_once_called(std::string_view name) const;
    /// These go by present names, then by old ones, and give null for a name that is neither.
    const shape::Field* find_field(const Schema& type, std::string_view name) const;
    const shape::Variant::Alternative* find_alternative(const shape::Variant& variant,
                                                        std::string_view name) const;

private:
    std::map<std::string, const Schema*, std::less<>> types_;
    std::map<const Schema*, std::map<std::string, const shape::Field*, std::less<>>> fields_;
};

/// The same with every compiler, unlike the names of most schemas.
std::string alternative_name(const shape::Variant& variant, std::size_t index);

/// Whether a value can itself be null, so that an optional has to wrap it in an array.
bool is_nullable(const Schema& schema);

} // namespace keel::json
