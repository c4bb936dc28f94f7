#pragma once

namespace keel {

/// Joins lambdas into one visitor for std::visit.
template <class... Fns>
struct Overloaded : Fns... {
    using Fns::operator()...;
};

template <class... Fns>
Overloaded(Fns...) -> Overloaded<Fns...>;

} // namespace keel
