#include "lighting.hpp"

#include "model/linear_color.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace keel::render3d {
namespace {

constexpr std::size_t SLICES = 32;
constexpr std::size_t WORD_BITS = 32;

/// How far a point is beyond the three planes that cut the view at `share` of its width, height and depth.
Vec3 beyond_cut(const ViewVolume& view, float reach, Vec3 at, float share) {
    const float side = 2 * share - 1;
    const Vec2 spread = view.spread * side;
    return {(Vec2(at) - view.half_size * side - spread * at.z) / glm::sqrt(spread * spread + 1.0F),
            at.z - view.near_plane - reach * share * share};
}

} // namespace

Lighting::Lighting(World& world, Poses& poses, int shadow_resolution)
    : world_(world), poses_(poses), shadow_resolution_(shadow_resolution) {}

void Lighting::gather(const ViewVolume& view, FrameBlock& block) {
    const auto& ambient = world_->resource<AmbientLight>();
    block.ambient = model::to_linear(ambient.color) * ambient.intensity;

    cascades_.reset();
    for (const auto [entity, sun] : world_->query<Entity, const DirectionalLight>()) {
        if (!std::isnormal(length(sun.direction))) {
            throw Error(fmt::format("the DirectionalLight of {} needs a finite direction that is not zero",
                                    to_string(entity)));
        }
        if (std::cmp_less(block.sun_count, MAX_DIRECTIONAL_LIGHTS)) add_sun(sun, view, block);
    }
    if (block.sun_count == 0) add_sun({}, view, block);

    gather_lamps(view);
    fill_masks(view, block);
}

void Lighting::add_sun(const DirectionalLight& sun, const ViewVolume& view, FrameBlock& block) {
    const auto slot = static_cast<std::size_t>(block.sun_count++);
    block.to_suns.at(slot) = Vec4(-normalize(sun.direction), 0);
    block.sun_colors.at(slot) = model::to_linear(sun.color) * sun.intensity;
    if (cascades_ || !sun.cast_shadows || !(sun.intensity > 0 && sun.shadow_distance > 0)) return;

    const auto& [to_light, cubes, ends] =
        cascades_.emplace(view, sun.direction, sun.shadow_distance, shadow_resolution_);
    block.shadowed_sun = static_cast<int>(slot);
    block.sun_axes = Mat4(to_light);
    block.cascade_ends = {ends[0], ends[1], ends[2], ends[3]};
    std::ranges::transform(cubes, block.cascades.begin(),
                           [](const Ball& cube) { return Vec4(cube.center, cube.radius); });
}

void Lighting::gather_lamps(const ViewVolume& view) {
    lamps_.clear();
    const auto add = [&](const Mat4& pose, const auto& light) -> Lamp* {
        const Vec3 color = model::to_linear(light.color) * light.intensity;
        if (!(light.radius > 0) || !std::isnormal(length(color)) || !view.touches({pose[3], light.radius}))
            return nullptr;
        return &lamps_.emplace_back(Lamp{Vec3(pose[3]) - view.eye, light.radius, color});
    };
    for (const auto [entity, light] : world_->query<Entity, const PointLight>())
        add(poses_.in_world(entity), light);
    for (const auto [entity, light] : world_->query<Entity, const SpotLight>()) {
        const Mat4 pose = poses_.in_world(entity);
        Lamp* lamp = add(pose, light);
        if (!lamp) continue;
        const float rim = std::cos(std::min(light.outer_angle, PI));
        lamp->axis = normalize_or_zero(Vec3(pose[2]));
        lamp->cone_scale = 1 / std::max(std::cos(light.inner_angle) - rim, 1e-4F);
        lamp->cone_offset = -rim * lamp->cone_scale;
    }
    if (lamps_.size() <= MAX_LOCAL_LIGHTS) return;
    std::ranges::nth_element(lamps_, lamps_.begin() + MAX_LOCAL_LIGHTS, {},
                             [](const Lamp& lamp) { return length(lamp.position) - lamp.radius; });
    lamps_.resize(MAX_LOCAL_LIGHTS);
}

void Lighting::fill_masks(const ViewVolume& view, FrameBlock& block) {
    const std::size_t words = (lamps_.size() + WORD_BITS - 1) / WORD_BITS;
    block.light_words = static_cast<int>(words);
    for (const Lamp& lamp : lamps_) {
        const float far_side = std::min((lamp.position * view.axes).z + lamp.radius, view.far_plane);
        block.light_reach = std::max(block.light_reach, far_side - view.near_plane);
    }

    masks_.assign(3 * SLICES * words, 0);
    for (std::size_t index = 0; index < lamps_.size(); ++index) {
        const Vec3 at = lamps_[index].position * view.axes;
        const float radius = lamps_[index].radius;
        Vec3 beyond_start = beyond_cut(view, block.light_reach, at, 0);
        for (std::size_t slice = 0; slice < SLICES; ++slice) {
            const Vec3 beyond_end =
                beyond_cut(view, block.light_reach, at, static_cast<float>(slice + 1) / SLICES);
            for (int axis = 0; axis < 3; ++axis) {
                if (beyond_start[axis] < -radius || beyond_end[axis] > radius) continue;
                const std::size_t mask = static_cast<std::size_t>(axis) * SLICES + slice;
                masks_[mask * words + index / WORD_BITS] |= 1U << index % WORD_BITS;
            }
            beyond_start = beyond_end;
        }
    }
}

} // namespace keel::render3d
