// Reaches the fields of a plain struct without a list of them. A structured binding has to name each field,
// so there is one for every count.
#pragma once

#include <keel/core/reflect.hpp>

namespace keel::detail {

struct UnknownFields {};

// NOLINTBEGIN(bugprone-macro-parentheses, bugprone-branch-clone, readability-*): the macros write the cases.

// A field is counted by a pair of braces, so that an array counts as one.
#define KEEL_DETAIL_BRACES(name) {},
#define KEEL_DETAIL_BIND(...)                                                                                \
    if constexpr (requires { T{KEEL_DETAIL_STEP(KEEL_DETAIL_BRACES, __VA_ARGS__)}; }) {                      \
        if constexpr (requires { T{KEEL_DETAIL_STEP(KEEL_DETAIL_BRACES, __VA_ARGS__) AnyField{}}; }) {       \
            return UnknownFields{};                                                                          \
        } else {                                                                                             \
            const auto& [__VA_ARGS__] = value;                                                               \
            return visit(__VA_ARGS__);                                                                       \
        }                                                                                                    \
    } else
#define KEEL_DETAIL_BIND_EACH_COUNT(first, ...)                                                              \
    KEEL_DETAIL_BIND(first __VA_OPT__(, ) __VA_ARGS__)                                                       \
    __VA_OPT__(KEEL_DETAIL_BIND_AGAIN KEEL_DETAIL_CALL(__VA_ARGS__))
#define KEEL_DETAIL_BIND_AGAIN() KEEL_DETAIL_BIND_EACH_COUNT

/// Calls `visit` with all the fields of a PlainStruct.
template <class T, class Visit>
auto with_fields([[maybe_unused]] const T& value, [[maybe_unused]] Visit visit) {
    KEEL_DETAIL_SCAN_64(KEEL_DETAIL_BIND_EACH_COUNT(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s,
                                                    t, u, v, w, x, y, z, aa, ab, ac, ad, ae, af)) {
        return UnknownFields{};
    }
}

// NOLINTEND(bugprone-macro-parentheses, bugprone-branch-clone, readability-*)

struct IgnoreFields {
    void operator()(const auto&... /*fields*/) const {}
};

/// An aggregate with no base class and up to 32 fields, each of which has a default constructor.
template <class T>
concept PlainStruct = std::is_class_v<T> && std::is_aggregate_v<T> && !requires { T{AnyBase<T>{}}; } &&
                      std::is_void_v<decltype(with_fields(std::declval<T>(), IgnoreFields{}))>;

} // namespace keel::detail
