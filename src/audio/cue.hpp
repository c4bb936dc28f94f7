// What should be heard this frame. The mixer compares cues with what it is playing, and nothing flows back,
// so the game runs the same with no mixer at all.
#pragma once

#include <keel/audio/sound.hpp>
#include <keel/core/math.hpp>

#include <optional>

namespace keel::audio {

struct Cue {
    /// Greater for a later start.
    std::uint64_t id = 0;
    /// Where to start, in seconds, if it is not sounding yet.
    double time = 0;
    /// Before AudioVolumes.
    float gain = 1;
    bool loop = false;
    /// It has ended by the game's clock, and will not be cued again. The device is always a little behind,
    /// so it is left to ring out.
    bool has_ended = false;
};

struct SoundCue : Cue {
    Handle<Sound> sound{};
    float pitch = 1;
    int priority = 0;
    /// From the listener, who faces along -z.
    std::optional<Vec3> direction{};
};

struct MusicCue : Cue {
    Handle<Music> music{};
    double loop_start = 0;
};

} // namespace keel::audio
