// C++ cannot list a struct's fields, but it can tell when there are more than KEEL_REFLECT was given.
#pragma once

#include <cstddef>
#include <exception>
#include <type_traits>

namespace keel::detail {

// These conversions are never called. They have bodies because a constexpr constructor that names one is
// compiled.
struct AnyField {
    template <class T>
    operator T() const {
        std::terminate();
    }
};

template <class Derived>
struct AnyBase {
    template <class T>
        requires std::is_base_of_v<T, Derived>
    operator T() const {
        std::terminate();
    }
};

template <class>
using AnyFieldFor = AnyField;

/// Exact for a plain aggregate. Of any other class, it sees only fields too large to hide in the padding.
template <class T, class... Listed>
constexpr bool has_more_fields_than() {
    if constexpr (std::is_empty_v<T>) {
        return false;
    } else if constexpr (std::is_aggregate_v<T> && !requires { T{AnyBase<T>{}}; }) {
        return requires { T{AnyFieldFor<Listed>{}..., AnyField{}}; };
    } else {
        constexpr auto padded = [](std::size_t size) {
            return (size + alignof(T) - 1) / alignof(T) * alignof(T);
        };
        return sizeof(T) >
               (padded(std::is_polymorphic_v<T> ? sizeof(void*) : 0) + ... + padded(sizeof(Listed)));
    }
}

} // namespace keel::detail
