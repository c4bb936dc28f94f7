#include "column_hasher.hpp"

#include "core/overloaded.hpp"
#include "weighted_sums.hpp"

#include <keel/core/hash.hpp>

#include <algorithm>
#include <array>
#include <variant>

namespace keel::detail {
namespace {

/// An array of more numbers than this, such as a chunk of tiles, is hashed as one field.
constexpr std::size_t MOST_FIELDS_OF_AN_ARRAY = 64;

bool is_float(const Schema& schema) {
    return std::holds_alternative<shape::Float>(schema.shape);
}

/// A game's own kind of integer may keep its bits in any way, so only the built-in ones are read directly.
bool is_word(const Schema& schema) {
    return is_float(schema) || &schema == &schema_of<std::int32_t>() ||
           &schema == &schema_of<std::uint32_t>();
}

/// A product would lose the high bits of a wide number, so those are brought down first. A number that fits
/// in 32 bits gives those bits, whatever its type's width on this platform.
std::uint64_t folded(std::uint64_t number, bool is_signed) {
    const std::uint64_t high = (number + (is_signed ? 0x8000'0000 : 0)) >> 32;
    return (high << 32) | ((number + high * 0x9e37'79b9) & 0xFFFF'FFFF);
}

/// Of any field that is not a word.
std::uint64_t sum_field(const Schema& schema, const std::byte* values, std::size_t stride,
                        std::span<const std::uint32_t> weights) {
    const auto sum_of = [&](auto number_at) {
        std::uint64_t sum = 0;
        for (std::size_t row = 0; row < weights.size(); ++row)
            sum += std::uint64_t{number_at(values + row * stride)} * weights[row];
        return sum;
    };
    const auto sum_integers = [&](const shape::Integer& integer) {
        return sum_of([&](const void* value) { return folded(integer.get(value), integer.is_signed); });
    };
    return std::visit(
        Overloaded{
            [&](shape::Bool) {
                return sum_of([](const void* value) { return *static_cast<const std::uint8_t*>(value); });
            },
            [&](const shape::Integer& integer) { return sum_integers(integer); },
            [&](const shape::Enum& choice) { return sum_integers(choice.number); },
            [&](const shape::Reference& reference) {
                return sum_of([&](const void* value) { return folded(reference.shared_id(value), false); });
            },
            [&](const auto&) {
                return sum_of([&](const void* value) { return hash_fields(0, schema, value); });
            },
        },
        schema.shape);
}

} // namespace

ColumnHasher::ColumnHasher(const ComponentType& type, const std::byte* example)
    : key_(hash_combine(hash_text(type.schema().name), 0) | 1), stride_(type.size) {
    if (type.size > 0) add(type.schema(), example, example);
    for (std::size_t index = 0; index < fields_.size(); ++index) fields_[index].lanes = lanes_from(index);
}

void ColumnHasher::add(const Schema& schema, const void* value, const std::byte* row) {
    const std::size_t index = fields_.size();
    if (add_parts(schema, value, row)) return;
    fields_.resize(index);
    fields_.push_back({.schema = &schema,
                       .offset = static_cast<std::size_t>(static_cast<const std::byte*>(value) - row),
                       .key = hash_combine(key_, index) | 1});
}

/// False unless it is made of parts that lie at the same place in every row.
bool ColumnHasher::add_parts(const Schema& schema, const void* value, const std::byte* row) {
    const auto add_part = [&](const Schema& part_schema, const void* part) {
        const bool is_in_row =
            reinterpret_cast<std::uintptr_t>(part) - reinterpret_cast<std::uintptr_t>(row) < stride_;
        if (is_in_row) add(part_schema, part, row);
        return is_in_row;
    };
    if (const auto* object = std::get_if<shape::Struct>(&schema.shape)) {
        return std::ranges::all_of(object->fields, [&](const shape::Field& field) {
            return !field.is_hashed || add_part(field.schema(), field.in(value));
        });
    }
    const auto* list = std::get_if<shape::List>(&schema.shape);
    if (!list || list->resize || list->size(value) == 0) return false;
    const std::size_t most = fields_.size() + MOST_FIELDS_OF_AN_ARRAY;
    for (std::size_t index = 0; index < list->size(value); ++index)
        if (!add_part(list->element(), list->at(value, index)) || fields_.size() > most) return false;
    return true;
}

std::size_t ColumnHasher::lanes_from(std::size_t first) const {
    std::size_t lanes = 0;
    while (lanes < 4 && first + lanes < fields_.size() && is_word(*fields_[first + lanes].schema) &&
           fields_[first + lanes].offset == fields_[first].offset + lanes * sizeof(std::uint32_t))
        ++lanes;
    return lanes == 3 ? 2 : lanes;
}

template <std::size_t Lanes>
std::uint64_t ColumnHasher::sum_lanes(const Field* fields, const std::byte* values,
                                      std::span<const std::uint32_t> weights) const {
    std::array<std::uint32_t, Lanes> float_masks{};
    for (std::size_t lane = 0; lane < Lanes; ++lane)
        float_masks[lane] = is_float(*fields[lane].schema) ? ~0U : 0;
    const auto sums = weighted_sums(values + fields->offset, stride_, weights, float_masks);
    std::uint64_t total = 0;
    for (std::size_t lane = 0; lane < Lanes; ++lane) total += sums[lane] * fields[lane].key;
    return total;
}

std::uint64_t ColumnHasher::sum(const std::byte* values, std::span<const std::uint32_t> weights) const {
    std::uint64_t total = 0;
    for (std::size_t index = 0; index < fields_.size();) {
        const Field& field = fields_[index];
        switch (field.lanes) {
        case 4: total += sum_lanes<4>(&field, values, weights); break;
        case 2: total += sum_lanes<2>(&field, values, weights); break;
        case 1: total += sum_lanes<1>(&field, values, weights); break;
        default: total += sum_field(*field.schema, values + field.offset, stride_, weights) * field.key;
        }
        index += std::max<std::size_t>(field.lanes, 1);
    }
    return total;
}

} // namespace keel::detail
