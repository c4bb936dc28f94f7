#pragma once

#include "cue.hpp"
#include "timeline.hpp"
#include "transform/pose_cache.hpp"

namespace keel::audio {

/// How the world's sounds reach its listener this frame.
class Hearing {
public:
    /// Finds the listener. The world must not change between this and `cue_for`.
    void begin_frame(const World& world);

    /// With no gain if it is out of range, or its entity has gone.
    SoundCue cue_for(const Playback& playback);

private:
    Mat4 pose_of(Entity entity);
    void place(SoundCue& cue, Vec3 position, std::optional<float> range) const;

    const World* world_ = nullptr;
    PoseCache<Mat4> poses_{Mat4{1}};
    /// The listener's world matrix.
    std::optional<Mat4> ears_;
    bool is_3d_ = false;
};

} // namespace keel::audio
