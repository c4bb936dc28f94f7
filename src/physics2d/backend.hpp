// What a 2D back end provides, and what it may rely on.
#pragma once

#include "physics/checker.hpp"
#include "physics/solver.hpp"

#include <keel/physics2d/physics2d.hpp>

namespace keel::physics {

template <>
struct Rules<Space2D> {
    using Ball = Circle;
    using Hollow = Chain;

    static constexpr float TOLERANCE = 0.005F;
    static constexpr float SKIN = 0.25F;
    static constexpr float LONGEST_GLIDE = 64;

    static void check(const Checker& checker, const Shape2D& shape);
};

std::unique_ptr<Solver<Space2D>> make_solver_2d(const Physics2DOptions& options);

void add_python_importers_2d(World& world);

} // namespace keel::physics
