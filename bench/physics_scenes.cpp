#include "physics_scenes.hpp"

#include <cmath>

namespace physics_bench {

std::vector<Block> pile_of(int columns, int rows, int layers) {
    constexpr float PITCH = 0.21F;
    constexpr float WALL_HEIGHT = 40;
    const Vec3 inside(static_cast<float>(columns + 1) * PITCH, WALL_HEIGHT,
                      static_cast<float>(rows + 1) * PITCH);
    std::vector<Block> blocks{{{inside.x / 2, -0.5F, inside.z / 2}, {inside.x + 2, 1, inside.z + 2}, true}};
    for (const float side : {-1.0F, 1.0F}) {
        const Vec3 out = (inside + 1.0F) * (side / 2);
        blocks.push_back({inside / 2.0F + Vec3(out.x, 0, 0), {1, inside.y, inside.z}, true});
        if (rows > 1) blocks.push_back({inside / 2.0F + Vec3(0, 0, out.z), {inside.x, inside.y, 1}, true});
    }
    for (int y = 0; y < layers; ++y) {
        const float stagger = y % 2 == 0 ? 0.8F : 1.2F;
        for (int z = 0; z < rows; ++z)
            for (int x = 0; x < columns; ++x)
                blocks.push_back({.position = (Vec3(x, y, z) + Vec3(stagger, 0.5F, stagger)) * PITCH,
                                  .is_ball = (x + y + z) % 2 == 0});
    }
    return blocks;
}

CrowdScene::CrowdScene() {
    constexpr std::uint32_t SIDE = 41;
    for (std::uint32_t i = 0; i < SIDE * SIDE; ++i) {
        const std::uint32_t row = i / SIDE;
        const Vec3 flat = Vec3(i % SIDE, 0, row) - Vec3(20, 0, 20);
        vertices.emplace_back(flat.x, 0.1F * std::sin(flat.x * 0.7F) * std::cos(flat.z * 0.5F), flat.z);
        if (i % SIDE > 0 && i > SIDE)
            indices.insert(indices.end(), {i, i - SIDE, i - 1, i - 1, i - SIDE, i - SIDE - 1});
    }
    for (const float step : {0.0F, 1.0F, 2.0F})
        steps.push_back({{0, 0.15F * step - 0.35F, 5}, {6 - step, 1, 6 - step}, true});
    for (const float x : {-6.0F, -2.0F, 2.0F, 6.0F})
        for (const float z : {-6.0F, 0.0F, 9.0F}) pillars.push_back({{x, 1.5F, z}, {0.6F, 4, 0.6F}, true});
    for (int z = 0; z < 10; ++z)
        for (int x = 0; x < 10; ++x)
            starts.push_back(Vec3(x, 0, z) * Vec3(0.8F, 0, 0.8F) + Vec3(7, 1.1F, -8));
}

Vec3 CrowdScene::goal_at(int tick) {
    const float angle = 0.2F * TICK * static_cast<float>(tick);
    return Vec3(std::cos(angle), 0, std::sin(angle)) * 5.0F;
}

Vec3 CrowdScene::velocity_towards(Vec3 goal, Vec3 position) {
    return keel::normalize_or_zero((goal - position) * Vec3(1, 0, 1)) * 3.0F;
}

} // namespace physics_bench
