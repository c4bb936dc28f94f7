// Hashes a column one field at a time, in place of walking a schema for each row.
//
// A field's values are multiplied by their entities' weights and added up, and the sum is multiplied by a key
// for that field. That is one multiplication a value, and none waits for another. Weights and keys are odd,
// so a change of one number always shows. Several changes cancel out about once in 2^31 times at worst.
#pragma once

#include <keel/core/schema.hpp>
#include <keel/ecs/type_info.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace keel::detail {

class ColumnHasher {
public:
    /// `example` is any value of the type, to find its fields in.
    ColumnHasher(const ComponentType& type, const std::byte* example);

    /// Stands for having the component, whatever its value.
    std::uint64_t key() const { return key_; }
    /// Of as many values as there are weights.
    std::uint64_t sum(const std::byte* values, std::span<const std::uint32_t> weights) const;

private:
    /// A number, or something with no fixed layout, such as a string.
    struct Field {
        const Schema* schema = nullptr;
        std::size_t offset = 0;
        /// From its place in the schema, since offsets differ between platforms.
        std::uint64_t key = 0;
        /// How many fields from this one on are 32-bit numbers that lie side by side and are summed together.
        std::size_t lanes = 0;
    };

    void add(const Schema& schema, const void* value, const std::byte* row);
    bool add_parts(const Schema& schema, const void* value, const std::byte* row);
    std::size_t lanes_from(std::size_t first) const;
    template <std::size_t Lanes>
    std::uint64_t sum_lanes(const Field* fields, const std::byte* values,
                            std::span<const std::uint32_t> weights) const;

    std::uint64_t key_;
    std::size_t stride_;
    std::vector<Field> fields_;
};

} // namespace keel::detail
