#pragma once

#include <keel/model/instance.hpp>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace keel {

/// A clip that an AnimationPlayer is leaving. It plays on while its weight falls.
struct FadingClip {
    std::string clip{};
    float time = 0;
    float speed = 1;
    bool loop = true;
    float weight = 0;
};
KEEL_REFLECT(keel::FadingClip, clip, time, speed, loop, weight)

/// How a clip was being played.
struct ClipMotion {
    float speed = 1;
    bool loop = true;
    /// At a speed of zero, the way in which it went before.
    bool is_backwards = false;
};
KEEL_REFLECT(keel::ClipMotion, speed, loop, is_backwards)

/// Plays the clips of the ModelInstance on the same entity, by writing the transforms and morph weights of
/// its nodes once a tick.
struct AnimationPlayer {
    /// Empty is the model's rest pose. Change it with `play`.
    std::string clip{};
    /// Zero holds the pose, even in a crossfade. Less than that plays backwards, and starts a clip at its
    /// end.
    float speed = 1;
    /// Otherwise the clip stops at its end.
    bool loop = true;
    /// Seconds into the clip.
    float time = 0;

    // Written by the engine.

    /// A clip that does not loop has reached its end, or its start if it plays backwards.
    bool finished = false;
    std::vector<FadingClip> fading{};
    float fade_seconds_left = 0;
    /// Empty until the clip has played for a tick.
    std::optional<ClipMotion> last_tick{};

    /// Starts a clip, and crossfades to it from whatever shows now. If it is already the clip, nothing
    /// happens, so a system may call this every tick; to start it again, set `time`.
    void play(std::string_view name, float fade_seconds = 0.2F);
};
KEEL_REFLECT(keel::AnimationPlayer, clip, speed, loop, time, finished, fading, fade_seconds_left, last_tick)
KEEL_DETAIL_UNHASHED(AnimationPlayer, last_tick)
KEEL_NEEDS(AnimationPlayer, keel::setup_models, ModelInstance)

} // namespace keel
