// std::is_copy_constructible says yes to a std::vector<std::unique_ptr<T>>, and to any struct that holds one,
// and the copy then fails to compile. Components may be move-only, so this looks inside.
#pragma once

#include <keel/core/detail/field_count.hpp>

#include <exception>
#include <optional>
#include <tuple>
#include <type_traits>
#include <variant>

namespace keel::detail {

/// `Outer` are the types that `T` was found inside, which a type that contains itself meets again.
template <class T, class... Outer>
constexpr bool can_copy();

template <class T>
struct Contents {};
template <class T>
    requires requires { typename T::allocator_type; } || requires { typename T::container_type; }
struct Contents<T> {
    using Types = std::tuple<typename T::value_type>;
};
template <class T>
struct Contents<std::optional<T>> {
    using Types = std::tuple<T>;
};
template <class First, class Second>
struct Contents<std::pair<First, Second>> {
    using Types = std::tuple<First, Second>;
};
template <class... Ts>
struct Contents<std::tuple<Ts...>> {
    using Types = std::tuple<Ts...>;
};
template <class... Ts>
struct Contents<std::variant<Ts...>> {
    using Types = std::tuple<Ts...>;
};

template <class... Outer>
struct CopyableField {
    template <class T>
    operator T() const {
        std::terminate();
    }

private:
    // Were it absent, or for Clang deleted, brace elision would go on to offer it to T's first field. Were
    // it const, a variant's own constructor would be preferred.
    template <class T>
        requires(!std::is_same_v<T, CopyableField> && !can_copy<T, Outer...>())
    operator T() && {
        std::terminate();
    }
};

/// Offers `Probe` to each field of an aggregate in turn.
template <class T, class Probe, class... Earlier>
constexpr bool fields_accept() {
    constexpr std::size_t MOST_FIELDS = 64;
    if constexpr (sizeof...(Earlier) < MOST_FIELDS && requires { T{Earlier{}..., AnyField{}}; })
        return requires { T{Earlier{}..., Probe{}}; } && fields_accept<T, Probe, Earlier..., AnyField>();
    else
        return true;
}

template <class T, class... Outer>
constexpr bool can_copy() {
    // NOLINTNEXTLINE(bugprone-branch-clone): the cases must be tried in this order.
    if constexpr ((std::is_same_v<T, Outer> || ...) || std::is_trivially_copy_constructible_v<T>) {
        return true;
    } else if constexpr (!std::is_copy_constructible_v<T>) {
        return false;
    } else if constexpr (requires { typename Contents<T>::Types; }) {
        return []<class... Ts>(std::tuple<Ts...>*) {
            return (can_copy<std::remove_const_t<Ts>, T, Outer...>() && ...);
        }(static_cast<typename Contents<T>::Types*>(nullptr));
    } else if constexpr (std::is_aggregate_v<T>) {
        return fields_accept<T, CopyableField<T, Outer...>>();
    } else {
        return true;
    }
}

} // namespace keel::detail
