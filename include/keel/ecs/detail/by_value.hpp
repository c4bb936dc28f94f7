// Tells whether a loop's body takes a parameter by value, and so would write to a copy of the component.
#pragma once

#include <cstddef>
#include <tuple>
#include <type_traits>
#include <utility>

namespace keel::detail {

// Declared only, to deduce the parameters of a function, or of a call operator that is not a template.
template <class Result, class... Ps>
std::tuple<Ps...>* written_parameters(Result (*)(Ps...));
template <class Result, class Fn, class... Ps>
std::tuple<Ps...>* written_parameters(Result (Fn::*)(Ps...));
template <class Result, class Fn, class... Ps>
std::tuple<Ps...>* written_parameters(Result (Fn::*)(Ps...) const);
template <class Fn>
auto written_parameters(const Fn&) -> decltype(written_parameters(&Fn::operator()));

// An `auto` parameter has no type to look at, and calling with other arguments would compile the body for
// them. So the same call is given a rival overload. Passing by value ties with every kind of reference: it
// alone beats a weaker rival that takes `T&`, and also loses to a stronger one that takes `const T&`.
struct RivalWon {};
struct AnyArgument {
    template <class T>
    AnyArgument(const T& /*argument*/);
};

template <class Fn, class... Ps>
struct WithWeakerRival : Fn {
    using Fn::operator();
    RivalWon operator()(Ps...) const volatile;
};

template <class Fn, class... Ps>
struct WithStrongerRival : Fn {
    using Fn::operator();
    RivalWon operator()(Ps...);
};

/// Of the parameter at `Index`, whose argument is a `T&`. `I` counts through `Arguments`.
template <class Fn, std::size_t Index, class T, class... Arguments, std::size_t... I>
constexpr bool takes_by_value(std::index_sequence<I...> /*indices*/) {
    if constexpr (requires(Fn& body) { written_parameters(body); }) {
        using Written = std::remove_pointer_t<decltype(written_parameters(std::declval<Fn&>()))>;
        using Parameter = std::tuple_element_t<Index, Written>;
        return std::is_same_v<Parameter, T> || std::is_base_of_v<Parameter, T>;
    } else if constexpr (std::is_class_v<Fn> && !std::is_final_v<Fn>) {
        using Weaker = WithWeakerRival<Fn, std::conditional_t<I == Index, T&, AnyArgument>...>;
        using Stronger = WithStrongerRival<Fn, std::conditional_t<I == Index, const T&, Arguments>...>;
        return std::is_invocable_v<Weaker&, Arguments...> &&
               !std::is_invocable_r_v<RivalWon, Weaker&, Arguments...> &&
               std::is_invocable_r_v<RivalWon, Stronger&, Arguments...>;
    } else {
        return false;
    }
}

} // namespace keel::detail
