// Which effects are playing and how far each has got, by the game's clock alone.
#pragma once

#include <keel/assets/assets.hpp>
#include <keel/audio/audio.hpp>

namespace keel::audio {

struct Playback {
    Voice voice{};
    Handle<Sound> sound{};
    PlayOptions options{};
    /// Seconds into the sound: now, and when it was started.
    double time = 0;
    double start = 0;
    std::optional<Vec3> position{};
    /// Null unless it is an AudioSource's.
    Entity entity{};

    /// It stays in its timeline until that advances, so that stopping many sounds costs one pass.
    void stop() { sound = {}; }
    bool is_stopped() const { return !sound; }
};
KEEL_REFLECT(keel::audio::Playback, voice, sound, options, time, start, position, entity)

/// The simulation's is a resource, which puts it in the state hash and in snapshots.
struct SoundTimeline {
    std::uint64_t last_id = 0;
    /// By ascending id.
    std::vector<Playback> playbacks{};
    /// The AudioSources that stand within a sound, as of the last tick. They have no voice.
    std::vector<Playback> paused{};

    /// Checks the playback, and gives it a voice.
    Voice start(Playback playback);
    /// Null once it has ended.
    Playback* find(Voice voice);
    /// Moves those that end to `ended`, in place of what it held.
    void advance(const Assets& assets, double seconds, std::vector<Playback>& ended);
};
KEEL_REFLECT(keel::audio::SoundTimeline, last_id, playbacks, paused)
KEEL_DETAIL_UNHASHED(SoundTimeline, paused)

/// Throws for a source that cannot be played.
void check_source(Entity entity, const AudioSource& source);

/// One tick of the world's timeline, kept in step with its AudioSources. `ended` is as for `advance`.
void tick_timeline(World& world, std::vector<Playback>& ended);

/// Whether `time` has reached `duration`, allowing for the rounding in a sum of ticks.
inline bool has_reached(double time, double duration) {
    return time >= duration - 1e-6;
}

} // namespace keel::audio
