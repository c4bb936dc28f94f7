#include <keel/render2d/camera.hpp>

namespace keel {

Vec2 View2D::screen_to_world(Vec2 screen) const {
    return center() + rotated((screen - size / 2.0F) * Vec2{1, -1} / camera.zoom, camera.rotation);
}

Vec2 View2D::world_to_screen(Vec2 world) const {
    return rotated(world - center(), -camera.rotation) * camera.zoom * Vec2{1, -1} + size / 2.0F;
}

Rect View2D::bounds() const {
    const Vec2 turn = glm::abs(direction(camera.rotation));
    const Vec2 extent = Vec2{dot(size, turn), size.x * turn.y + size.y * turn.x} / camera.zoom;
    return {center() - extent / 2.0F, extent};
}

} // namespace keel
