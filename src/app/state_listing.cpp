#include "app/state_listing.hpp"

#include "core/overloaded.hpp"
#include "ecs/snapshot_contents.hpp"
#include "lines.hpp"

#include <keel/core/hash.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cstring>
#include <map>
#include <unordered_map>

namespace keel {
namespace {

using detail::SavedStorage;
using detail::SnapshotContents;

constexpr std::string_view FIRST_WORD = "tick ";
constexpr std::string_view EQUALS = " = ";

/// The shortest digits that give the same bits again.
std::string text_of_number(auto number) {
    return std::isnan(number) ? "nan" : fmt::format("{}", number);
}

std::string text_of_integer(const shape::Integer& integer, const void* value) {
    const std::uint64_t bits = integer.get(value);
    return integer.is_signed ? fmt::to_string(static_cast<std::int64_t>(bits)) : fmt::to_string(bits);
}

/// Nothing for a value that takes more than one line.
std::optional<std::string> one_line(const Schema& schema, const void* value) {
    using Result = std::optional<std::string>;
    return std::visit(
        Overloaded{
            [&](shape::Bool) -> Result { return fmt::to_string(*static_cast<const bool*>(value)); },
            [&](shape::Float) -> Result { return text_of_number(*static_cast<const float*>(value)); },
            [&](shape::Double) -> Result { return text_of_number(*static_cast<const double*>(value)); },
            [&](shape::String) -> Result {
                return fmt::format("{:?}", *static_cast<const std::string*>(value));
            },
            [&](const shape::Integer& integer) -> Result { return text_of_integer(integer, value); },
            [&](const shape::Enum& choice) -> Result {
                for (const auto& [name, number] : choice.enumerators)
                    if (number == choice.number.get(value)) return std::string(name);
                return text_of_integer(choice.number, value);
            },
            [&](const shape::Reference& reference) -> Result {
                const std::uint64_t id = reference.shared_id(value);
                if (id == 0) return "null";
                return reference.target == type_name<Entity>() ? to_string(Entity::from_bits(id))
                                                               : fmt::format("asset {:016x}", id);
            },
            [&](const shape::List& list) -> Result {
                constexpr std::size_t LONGEST_VECTOR = 4;
                if (list.resize || list.size(value) > LONGEST_VECTOR) return std::nullopt;
                std::vector<std::string> parts;
                for (std::size_t index = 0; index < list.size(value); ++index) {
                    Result part = one_line(list.element(), list.at(value, index));
                    if (!part) return part;
                    parts.push_back(std::move(*part));
                }
                return fmt::format("[{}]", fmt::join(parts, ", "));
            },
            [](const auto&) { return Result(); },
        },
        schema.shape);
}

void add_line(std::string& text, std::string_view place, std::string_view value) {
    text.append(place).append(EQUALS).append(value).append("\n");
}

void add_lines(std::string& text, const std::string& place, const Schema& schema, const void* value) {
    if (const auto line = one_line(schema, value)) return add_line(text, place, *line);
    std::visit(
        Overloaded{
            [&](const shape::Struct& object) {
                if (object.fields.empty()) add_line(text, place, "present");
                for (const shape::Field& field : object.fields)
                    if (field.is_hashed)
                        add_lines(text, fmt::format("{}.{}", place, field.name), field.schema(),
                                  field.in(value));
            },
            [&](const shape::List& list) {
                add_line(text, place, fmt::format("a list of {}", list.size(value)));
                for (std::size_t index = 0; index < list.size(value); ++index)
                    add_lines(text, fmt::format("{}[{}]", place, index), list.element(),
                              list.at(value, index));
            },
            [&](const shape::Map& map) {
                std::map<std::string, const void*> entries;
                map.each(value, [&](const void* key, const void* mapped) {
                    std::string name = one_line(map.key(), key).value_or("");
                    // The first " = " of a line ends its place.
                    if (name.empty() || name.find(EQUALS) != std::string::npos)
                        name = fmt::format("key {:016x}", hash_fields(0, map.key(), key));
                    entries[fmt::format("{}[{}]", place, name)] = mapped;
                });
                add_line(text, place, fmt::format("a map of {}", entries.size()));
                for (const auto& [entry, mapped] : entries)
                    mapped ? add_lines(text, entry, map.mapped(), mapped) : add_line(text, entry, "present");
            },
            [&](const shape::Optional& optional) {
                const void* held = optional.get(value);
                held ? add_lines(text, place, optional.element(), held) : add_line(text, place, "nothing");
            },
            [&](const shape::Variant& variant) {
                const shape::Variant::Alternative& held = variant.alternatives.at(variant.index(value));
                add_lines(text, fmt::format("{}<{}>", place, variant.index(value)), held.schema(),
                          held.get(value));
            },
            [](const auto&) {},
        },
        schema.shape);
}

template <class Visitor>
void each_line(std::string_view text, Visitor visit) {
    while (!text.empty()) {
        const std::string_view line = take_line(text);
        if (const std::size_t split = line.find(EQUALS); split != std::string_view::npos)
            visit(line.substr(0, split), line.substr(split + EQUALS.size()));
    }
}

bool is_same_value(const TypeInfo& type, const void* one, const void* other) {
    return !type.is_hashed() || hash_fields(0, type.schema(), one) == hash_fields(0, type.schema(), other);
}

bool is_same_table(const SavedStorage::Table& one, const SavedStorage::Table& other) {
    if (one.rows == other.rows) return true;
    const std::size_t size = one.rows->size();
    if (one.types != other.types || size != other.rows->size()) return false;
    if (!std::equal(one.rows->entities(), one.rows->entities() + size, other.rows->entities())) return false;
    for (const detail::Column& column : one.rows->columns().subspan(1)) {
        const ComponentType& type = *column.type;
        const std::byte* theirs = other.rows->data_of(type);
        if (size == 0 || !type.is_hashed()) continue;
        // Equal bytes settle it. Unequal ones may be padding.
        if (!type.copy && std::memcmp(column.data, theirs, size * type.size) == 0) continue;
        for (std::size_t row = 0; row < size; ++row)
            if (!is_same_value(type, column.at(row), theirs + row * type.size)) return false;
    }
    return true;
}

} // namespace

std::string list_state(const Checkpoint& checkpoint) {
    const SnapshotContents& contents = SnapshotContents::of(checkpoint.snapshot);
    std::map<Entity, std::pair<const SavedStorage::Table*, std::size_t>> rows;
    for (const SavedStorage::Table& table : contents.storage.tables)
        for (std::size_t row = 0; row < table.rows->size(); ++row)
            rows[table.rows->entities()[row]] = {&table, row};

    std::string text = fmt::format("{}{}\n", FIRST_WORD, checkpoint.step);
    std::map<std::string_view, std::pair<const Schema*, const void*>> by_name;
    const auto add_all = [&](const std::string& owner) {
        for (const auto& [name, value] : std::exchange(by_name, {}))
            add_lines(text, fmt::format("{} {}", owner, name), *value.first, value.second);
    };
    for (const auto& [entity, location] : rows) {
        const auto [table, row] = location;
        add_line(text, to_string(entity), "alive");
        for (const ComponentType* type : table->types) {
            if (!type->is_hashed()) continue;
            const void* value = type->size > 0 ? table->rows->data_of(*type) + row * type->size : nullptr;
            by_name[type->schema().name] = {&type->schema(), value};
        }
        add_all(to_string(entity));
    }
    for (const auto& [type, value] : contents.resources)
        if (type->is_hashed()) by_name[type->schema().name] = {&type->schema(), value.get()};
    add_all("resource");
    return text;
}

std::uint64_t tick_of_listing(std::string_view listing, std::string_view source) {
    // A byte-order mark may come first.
    const std::size_t start = listing.substr(0, 3 + FIRST_WORD.size()).find(FIRST_WORD);
    std::uint64_t tick = 0;
    if (start == std::string_view::npos ||
        std::from_chars(listing.data() + start + FIRST_WORD.size(), listing.data() + listing.size(), tick)
                .ec != std::errc{})
        throw Error(fmt::format("{} is not from --dump-state: it does not begin with \"{}\" and a number",
                                source, FIRST_WORD));
    return tick;
}

std::string describe_differences(const Listing& one, const Listing& other) {
    constexpr std::size_t MOST_SHOWN = 5;
    std::string text;
    std::size_t count = 0;
    const auto report = [&](std::string_view place, std::string_view first, std::string_view second) {
        if (++count <= MOST_SHOWN)
            text += fmt::format("\n  {}: {} {}, and {} {}", place, first, one.when, second, other.when);
    };
    std::unordered_map<std::string_view, std::string_view> unmatched;
    each_line(other.text, [&](std::string_view place, std::string_view value) { unmatched[place] = value; });
    each_line(one.text, [&](std::string_view place, std::string_view value) {
        const auto found = unmatched.extract(place);
        if (!found || found.mapped() != value) report(place, value, found ? found.mapped() : "absent");
    });
    each_line(other.text, [&](std::string_view place, std::string_view value) {
        if (unmatched.contains(place)) report(place, "absent", value);
    });
    return count > MOST_SHOWN ? fmt::format("{}\n  and {} more", text, count - MOST_SHOWN) : text;
}

bool is_same_state(const Snapshot& one, const Snapshot& other) {
    const SnapshotContents& first = SnapshotContents::of(one);
    const SnapshotContents& second = SnapshotContents::of(other);
    const auto is_same_resource = [](const SnapshotContents::Resource& a,
                                     const SnapshotContents::Resource& b) {
        return a.type == b.type && is_same_value(*a.type, a.value.get(), b.value.get());
    };
    const auto has_as_many = [](const detail::SavedEvents& a, const detail::SavedEvents& b) {
        return a.type == b.type && a.log->size() == b.log->size();
    };
    return first.tick == second.tick && first.storage.ids.next_unused == second.storage.ids.next_unused &&
           first.storage.ids.free_generations == second.storage.ids.free_generations &&
           std::ranges::equal(first.storage.tables, second.storage.tables, is_same_table) &&
           std::ranges::is_permutation(
               first.resources, second.resources,
               [&](const auto& a, const auto& b) { return &a == &b || is_same_resource(a, b); }) &&
           std::ranges::equal(first.events, second.events, has_as_many);
}

} // namespace keel
