// On a pixel-perfect screen the camera stands on whole pixels, so that scenery never shimmers. But a sprite
// that the camera follows rounds to its next pixel at other moments than the camera does, and would shake. So
// whatever keeps pace with the camera is placed by its distance from the exact camera instead.
#pragma once

#include <keel/ecs/detail/by_entity_id.hpp>
#include <keel/render2d/camera.hpp>

#include <cstdint>

namespace keel::render2d {

class PixelSnap {
public:
    /// The nearest view whose corner is on a whole pixel.
    static View2D snapped(View2D exact);

    void note_tick() { ++tick_; }
    void begin_frame(const View2D& exact);
    /// Where to draw an entity that is at `position`: less than a pixel from there.
    Vec2 place(Entity entity, Vec2 position);

private:
    /// An entity as it was last drawn.
    struct Track {
        Entity entity;
        std::uint32_t frame = 0;
        Vec2 position{};
        /// From the exact camera, in pixels.
        Vec2 offset{};
        glm::bvec2 keeps_pace{};
    };

    void follow(Track& track, Vec2 position) const;

    detail::ByEntityId<Track> tracks_{Track{}};
    std::uint32_t frame_ = 0;
    std::uint32_t tick_ = 0;
    std::uint32_t drawn_tick_ = 0;
    bool has_ticked_ = false;
    Vec2 center_{};
    Vec2 snapped_center_{};
    Vec2 camera_move_{};
    float zoom_ = 1;
};

} // namespace keel::render2d
