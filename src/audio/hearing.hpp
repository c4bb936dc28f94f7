#pragma once

#include "audio/cue.hpp"
#include "audio/timeline.hpp"

namespace keel::audio {

/// How the world's sounds reach its listener this frame.
class Hearing {
public:
    explicit Hearing(const World& world);

    /// With no gain if it is out of range, or its entity has gone.
    SoundCue cue_for(const Playback& playback) const;

private:
    void place(SoundCue& cue, Vec3 position, std::optional<float> range) const;

    const World& world_;
    /// The listener's world matrix.
    std::optional<Mat4> ears_;
    bool is_3d_ = false;
};

} // namespace keel::audio
