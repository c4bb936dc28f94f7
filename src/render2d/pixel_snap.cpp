#include "pixel_snap.hpp"

#include <cmath>
#include <utility>

namespace keel::render2d {

View2D PixelSnap::snapped(View2D exact) {
    const Vec2 corner = exact.center() * exact.camera.zoom - exact.size / 2.0F;
    exact.camera.position = (glm::floor(corner + 0.5F) + exact.size / 2.0F) / exact.camera.zoom;
    exact.camera.offset = {};
    return exact;
}

void PixelSnap::begin_frame(const View2D& exact) {
    ++frame_;
    has_ticked_ = std::exchange(drawn_tick_, tick_) != tick_;
    camera_move_ = exact.center() - center_;
    center_ = exact.center();
    snapped_center_ = snapped(exact).center();
    zoom_ = exact.camera.zoom;
}

void PixelSnap::follow(Track& track, Vec2 position) const {
    // Not 1, or a backdrop that scrolls at half the camera's speed would be on the edge.
    constexpr float MOST_SLIP = 0.8F;
    // In pixels. Uneven frames make an eased camera's lag waver by less.
    constexpr float SLACK = 0.25F;
    const Vec2 move = position - track.position;
    const Vec2 offset = (position - center_) * zoom_;
    for (int axis = 0; axis < 2; ++axis) {
        // Between ticks, to stand still says nothing.
        if (!has_ticked_ && move[axis] == 0 && camera_move_[axis] == 0) continue;
        if (!track.keeps_pace[axis] || std::abs(offset[axis] - track.offset[axis]) > SLACK)
            track.offset[axis] = offset[axis];
        track.keeps_pace[axis] = std::abs(move[axis] - camera_move_[axis]) < MOST_SLIP * std::abs(move[axis]);
    }
    track.position = position;
    track.frame = frame_;
}

Vec2 PixelSnap::place(Entity entity, Vec2 position) {
    // Keeps the edge of a centred sprite of odd size off the middle of a pixel, where rounding would decide.
    constexpr float NUDGE = 1.0F / 128;
    Track& track = tracks_[entity];
    if (track.entity != entity || frame_ - track.frame > 1) track = {entity, frame_, position};
    if (track.frame != frame_) follow(track, position);
    return mix(position, snapped_center_ + (track.offset + NUDGE) / zoom_, track.keeps_pace);
}

} // namespace keel::render2d
