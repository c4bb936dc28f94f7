#pragma once

#include "canvas.hpp"

#include <keel/ecs/world.hpp>
#include <keel/render3d/camera.hpp>

#include <optional>

namespace keel {
class Renderer2D;
class Renderer3D;
} // namespace keel

namespace keel::tools {

/// The 2D world or the 3D one, as the last frame showed it. The 2D world is the plane z = 0, seen from +z, so
/// that drawing and dragging are written once.
class Viewpoint {
public:
    /// Nothing if the game has no renderer for that world.
    static std::optional<Viewpoint> of(const World& world, bool is_3d);
    /// Nothing too if the entity has no transform.
    static std::optional<Viewpoint> showing(const World& world, Entity entity);

    bool is_3d() const { return spatial_ != nullptr; }
    /// Gives x and y in the window, both times w. Its z is negative for what is too near to be seen.
    const Mat4& to_window() const { return to_window_; }
    /// Through a point of the window.
    Ray3D ray_through(Vec2 point) const;
    /// From the entity's own space to the world's.
    Mat4 pose_of(Entity entity) const;

private:
    Viewpoint(const Canvas& canvas, const Renderer2D& renderer);
    Viewpoint(const Canvas& canvas, const Renderer3D& renderer);

    Canvas canvas_;
    const Renderer2D* flat_ = nullptr;
    const Renderer3D* spatial_ = nullptr;
    Mat4 to_window_{1};
};

} // namespace keel::tools
