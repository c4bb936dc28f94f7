// At an intensity of 1, a white light shows a matte surface that faces it in about its own colour. Lights
// are presentation, so a render system may flicker them.
#pragma once

#include <keel/core/color.hpp>
#include <keel/core/math.hpp>
#include <keel/ecs/type_info.hpp>

namespace keel {

/// Of those with the lowest ids.
inline constexpr std::size_t MAX_DIRECTIONAL_LIGHTS = 4;
/// Point and spot lights in one view. Beyond this, the farthest are left out.
inline constexpr std::size_t MAX_LOCAL_LIGHTS = 256;

/// A sun, which needs no transform. A world that has none gets the default one.
struct DirectionalLight {
    /// Where the light is heading, in the world.
    Vec3 direction{-0.577F, -0.577F, -0.577F};
    Color color{};
    float intensity = 1;
    /// Only the first that asks for shadows gets them.
    bool cast_shadows = true;
    /// How far from the camera there are shadows. The shorter, the sharper.
    float shadow_distance = 80;
};
KEEL_REFLECT(keel::DirectionalLight, direction, color, intensity, cast_shadows, shadow_distance)
KEEL_PRESENTATION(DirectionalLight)
KEEL_NEEDS(DirectionalLight, keel::setup_renderer_3d)

/// Shines from its entity's Transform3D, and fades as (1 - distance / radius)².
struct PointLight {
    Color color{};
    float intensity = 1;
    float radius = 10;
};
KEEL_REFLECT(keel::PointLight, color, intensity, radius)
KEEL_PRESENTATION(PointLight)
KEEL_NEEDS(PointLight, keel::setup_renderer_3d)

/// A point light that shines only along the -z of its transform.
struct SpotLight {
    Color color{};
    float intensity = 1;
    float radius = 10;
    /// Radians from the axis: it is at full strength within the inner angle, and dark beyond the outer.
    float inner_angle = 0.35F;
    float outer_angle = 0.5F;
};
KEEL_REFLECT(keel::SpotLight, color, intensity, radius, inner_angle, outer_angle)
KEEL_PRESENTATION(SpotLight)
KEEL_NEEDS(SpotLight, keel::setup_renderer_3d)

/// A resource: even light from all sides, added to the sky's.
struct AmbientLight {
    Color color{0.1F, 0.1F, 0.1F};
    float intensity = 1;
};
KEEL_REFLECT(keel::AmbientLight, color, intensity)
KEEL_PRESENTATION(AmbientLight)

} // namespace keel
