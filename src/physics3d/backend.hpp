// What a 3D back end provides, and what it may rely on.
#pragma once

#include "physics/checker.hpp"
#include "physics/solver.hpp"

#include <keel/physics3d/physics3d.hpp>

namespace keel::physics {

template <>
struct Rules<Space3D> {
    using Ball = Sphere;
    using Hollow = TriangleMesh;

    static constexpr float TOLERANCE = 1e-4F;
    static constexpr float SKIN = 0.005F;
    static constexpr float LONGEST_GLIDE = 0.5F;

    static void check(const Checker& checker, const Shape3D& shape);
};

/// The solvers that one factory makes share what they work out of meshes and hulls.
std::function<std::unique_ptr<Solver<Space3D>>()> solver_factory_3d(int substeps);
/// With its version.
std::string solver_name_3d();

void add_python_importers_3d(World& world);

} // namespace keel::physics
