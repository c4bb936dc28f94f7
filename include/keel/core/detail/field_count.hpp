// C++ cannot list a struct's fields, but it can tell when there are more than KEEL_REFLECT was given.
#pragma once

#include <cstddef>
#include <exception>
#include <type_traits>
#include <utility>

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
        requires(std::is_base_of_v<T, Derived> && !std::is_same_v<T, Derived>)
    operator T() const {
        std::terminate();
    }
    /// Keeps a field whose constructor takes anything from passing for a base.
    template <class T>
        requires(!std::is_base_of_v<T, Derived>)
    operator T() const = delete;
};

/// Whether the aggregate `T` declares over `Count` fields itself. The probes go in parentheses, since braces
/// would compile the fields' constexpr constructors for them.
template <class T, std::size_t Count, class... Bases>
constexpr bool declares_more_fields_than() {
    constexpr std::size_t MOST_BASES = 4;
    if constexpr (!std::is_aggregate_v<T> || sizeof...(Bases) > MOST_BASES) {
        return false;
    } else if constexpr (std::is_constructible_v<T, Bases..., AnyBase<T>>) {
        return declares_more_fields_than<T, Count, Bases..., AnyBase<T>>();
    } else if constexpr (Count + sizeof...(Bases) == 0) {
        return !std::is_empty_v<T>;
    } else {
        return []<std::size_t... I>(std::index_sequence<I...>) {
            return std::is_constructible_v<T, Bases..., decltype(static_cast<void>(I), AnyField{})...>;
        }(std::make_index_sequence<Count + 1>{});
    }
}

template <class T, class... Owners>
inline constexpr std::size_t COUNT_OF = (std::size_t{0} + ... + std::size_t{std::is_same_v<T, Owners>});

/// Given the listed fields, each with the class that declares it. It is exact for aggregates. In any other
/// class, it sees only fields too large to hide in the padding.
template <class T, class... Values, class... Owners>
constexpr bool has_more_fields_than([[maybe_unused]] Values Owners::*... listed) {
    constexpr auto padded = [](std::size_t size) {
        return (size + alignof(T) - 1) / alignof(T) * alignof(T);
    };
    const std::size_t room =
        (padded(std::is_polymorphic_v<T> ? sizeof(void*) : 0) + ... + padded(sizeof(Values)));
    return (!std::is_empty_v<T> && sizeof(T) > room) ||
           (declares_more_fields_than<T, COUNT_OF<T, Owners...>>() || ... ||
            declares_more_fields_than<Owners, COUNT_OF<Owners, Owners...>>());
}

} // namespace keel::detail
