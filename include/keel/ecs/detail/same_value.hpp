// Whether a component still has the value that a system saw. Bytes cannot tell: padding and the payloads of
// NaNs differ between machines, and a tick must not.
#pragma once

#include <keel/core/detail/fields.hpp>

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <cstring>
#include <iterator>

namespace keel::detail {

template <class T, template <class...> class Template>
inline constexpr bool IS_INSTANCE = false;
template <template <class...> class Template, class... Ts>
inline constexpr bool IS_INSTANCE<Template<Ts...>, Template> = true;

template <class T>
inline constexpr bool IS_ARRAY = std::is_array_v<T>;
template <class T, std::size_t Size>
inline constexpr bool IS_ARRAY<std::array<T, Size>> = true;

template <class T>
concept OrderedContainer =
    IS_ARRAY<T> ||
    (!std::is_aggregate_v<T> && requires { typename T::allocator_type; } && !requires { typename T::hasher; });

/// GLM's vectors, quaternions and matrices.
template <class T>
concept Indexed = requires(const T& value) { value[T::length()]; };

template <class T>
bool same_value(const T& one, const T& other);

struct SameValue {
    template <class One, class Other>
    bool operator()(const One& one, const Other& other) const {
        if constexpr (std::is_same_v<One, Other>)
            return same_value(one, other);
        else
            return false;
    }
};

/// A type that keeps its fields to itself.
template <class T>
bool same_opaque_value(const T& one, const T& other) {
    if constexpr (std::equality_comparable<T>) {
        return one == other;
    } else {
        static_assert(std::has_unique_object_representations_v<T>,
                      "Changed<T> cannot look inside T, or the type of one of its fields: give that type "
                      "`bool operator==(const Type&) const = default;`");
        return std::memcmp(&one, &other, sizeof(T)) == 0;
    }
}

template <class T>
bool same_value([[maybe_unused]] const T& one, [[maybe_unused]] const T& other) {
    if constexpr (std::is_empty_v<T>) {
        return true;
    } else if constexpr (std::is_floating_point_v<T>) {
        return one == other || (one != one && other != other); // NOLINT(misc-redundant-expression): both NaN.
    } else if constexpr (Indexed<T>) {
        for (decltype(T::length()) index = 0; index < T::length(); ++index)
            if (!same_value(one[index], other[index])) return false;
        return true;
    } else if constexpr (OrderedContainer<T>) {
        return std::equal(std::begin(one), std::end(one), std::begin(other), std::end(other), SameValue{});
    } else if constexpr (IS_INSTANCE<T, std::optional>) {
        return one && other ? same_value(*one, *other) : !one && !other;
    } else if constexpr (IS_INSTANCE<T, std::variant>) {
        return one.index() == other.index() && std::visit(SameValue{}, one, other);
    } else if constexpr (IS_INSTANCE<T, std::pair>) {
        return same_value(one.first, other.first) && same_value(one.second, other.second);
    } else if constexpr (PlainStruct<T>) {
        return with_fields(one, [&](const auto&... ones) {
            return with_fields(other,
                               [&](const auto&... others) { return (same_value(ones, others) && ...); });
        });
    } else {
        return same_opaque_value(one, other);
    }
}

/// Compares up to 64 values with as many others, and sets a bit for each that differs.
using FindDifferences = std::uint64_t (*)(const void* ones, const void* others, std::size_t count);

template <class T>
std::uint64_t find_differences(const void* ones, const void* others, std::size_t count) {
    std::uint64_t bits = 0;
    for (std::size_t index = 0; index < count; ++index) {
        if (!same_value(static_cast<const T*>(ones)[index], static_cast<const T*>(others)[index]))
            bits |= std::uint64_t{1} << index;
    }
    return bits;
}

} // namespace keel::detail
