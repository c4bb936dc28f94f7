#pragma once

#include "json/document.hpp"
#include "json/names.hpp"
#include "json/text.hpp"

#include <set>

namespace keel::json {

/// Writes reflected values as the Reader reads them. Equal values give equal bytes.
class Writer : public Text {
public:
    /// Writes an entity or an asset that is not null. Without this, only null references can be written.
    std::function<void(const shape::Reference&, std::uint64_t id)> write_reference{};
    /// Writes, in place of `{"$entity": id}` in JSON that is being copied, what that entity is called now.
    std::function<void(std::int64_t id)> copy_entity{};
    const Renames* renames = nullptr;
    /// Structs and maps have a line a member down to this depth.
    std::size_t tall_depth = 0;
    /// The game's own types that were written, but have fields that KEEL_REFLECT does not list.
    std::set<const Schema*> partly_listed{};

    /// `original` is the JSON that the value was once read from, if any. Its unknown fields are written too.
    void write(const Schema& schema, const void* value, Value original = {});
    /// The whole text of a file, with a line a member.
    std::string write_document(const Schema& schema, const void* value, Value original = {});
    /// Strictly valid, whatever liberties the original took.
    void copy(Value json);
    /// Any bytes.
    void write_string(std::string_view text);
    /// A member of an object that is being copied.
    void copy_member(Group& object, Member member);
    /// Logs a warning for each of `partly_listed`.
    void warn_of_unlisted_fields(std::string_view file) const;
};

} // namespace keel::json
