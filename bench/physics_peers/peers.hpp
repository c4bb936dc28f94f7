// The scenes in other libraries, on one thread, with the settings that each recommends. Only gravity, masses
// and surfaces are made to match Keel's. Each function exists if CMake found its library.
#pragma once

#include "../physics_scenes.hpp"

#include <memory>

namespace physics_bench {

std::unique_ptr<Simulated> pile_in_box2d(const std::vector<Block>& blocks);

std::unique_ptr<Simulated> pile_in_jolt(const std::vector<Block>& blocks);
std::unique_ptr<Simulated> crowd_in_jolt(const CrowdScene& scene);

} // namespace physics_bench
