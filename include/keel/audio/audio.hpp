#pragma once

#include <keel/audio/audio_source.hpp>
#include <keel/core/math.hpp>
#include <keel/ecs/world.hpp>

namespace keel {

namespace places {
/// The simulation's sounds move on by one tick, and those that end emit SoundFinished.
inline constexpr Place AUDIO_TICK{"audio tick", Phase::PostUpdate, 900};
/// The mixer is told what should be heard.
inline constexpr Place AUDIO_MIX{"audio mix", Phase::PostRender, 900};
} // namespace places

/// One playing of a sound. Once that has ended, calls with it do nothing.
struct Voice {
    /// Zero refers to nothing.
    std::uint64_t id = 0;

    explicit operator bool() const { return id != 0; }
    bool operator==(const Voice&) const = default;
};
KEEL_REFLECT(keel::Voice, id)

struct PlayOptions {
    /// Multiplies the amplitude. It is clamped to between 0 and 10.
    float volume = 1;
    /// Multiplies the speed, so 2 is an octave up. It is clamped to between 0.01 and 16.
    float pitch = 1;
    bool loop = false;
    /// With more sounds than voices, the lowest go unheard; among equals the quietest, then the oldest.
    int priority = 0;
    /// For `play_at`: the distance at which it has faded to nothing. By default 1000 in 2D and 50 in 3D.
    std::optional<float> range{};
};
KEEL_REFLECT(keel::PlayOptions, volume, pitch, loop, priority, range)

struct MusicOptions {
    float volume = 1;
    bool loop = true;
    /// Seconds over which this track fades in, and the one before it out.
    float fade = 0;
    /// Where each repeat begins, in seconds, for a track with an introduction.
    double loop_start = 0;
};

/// An event: a sound played to its end. One that is stopped gives none.
struct SoundFinished {
    Voice voice{};
    Handle<Sound> sound{};
    /// Null unless an AudioSource played it.
    Entity entity{};
};
KEEL_REFLECT(keel::SoundFinished, voice, sound, entity)

/// An event for render systems only, since music keeps real time: the current track played to its end.
struct MusicFinished {
    Handle<Music> music{};
};
KEEL_REFLECT(keel::MusicFinished, music)

/// A resource that any system may write. Each is clamped to between 0 and 1.
struct AudioVolumes {
    float master = 1;
    float effects = 1;
    float music = 1;
};
KEEL_REFLECT(keel::AudioVolumes, master, effects, music)
KEEL_PRESENTATION(AudioVolumes)
KEEL_NEEDS(AudioVolumes, keel::setup_audio)

enum class AudioOutput {
    /// The system's default device, whichever that is at the time, except that a headless App is silent.
    Device,
    Silent,
    /// Each frame mixes as much sound as the frame is long, for `Audio::take_recording`.
    Memory,
};

struct AudioOptions {
    AudioOutput output = AudioOutput::Device;
    /// How many effects are heard at once, from 1 to 256. Music is not counted.
    int voices = 32;
};

/// A resource. Sounds that the simulation starts are simulation state: they are timed in ticks, whether or
/// not anything is heard, and wait during a pause. Sounds that a render system starts, and music, keep real
/// time.
class Audio {
public:
    Audio(World& world, const AudioOptions& options);
    Audio(const Audio&) = delete;
    Audio& operator=(const Audio&) = delete;
    ~Audio();

    Voice play(Handle<Sound> sound, const PlayOptions& options = {});
    /// From a fixed place in the world. For a sound that moves, use an AudioSource.
    Voice play_at(Handle<Sound> sound, Vec2 position, const PlayOptions& options = {});
    Voice play_at(Handle<Sound> sound, Vec3 position, const PlayOptions& options = {});
    /// Outside render systems this throws for a voice that one of them started.
    bool is_playing(Voice voice) const;

    /// In a render system these throw for a voice that the simulation started.
    void set_volume(Voice voice, float volume);
    void set_pitch(Voice voice, float pitch);
    void stop(Voice voice);
    /// Every sound that `play` or `play_at` started; from a render system, only those of render systems.
    void stop_all();

    /// Replaces the current track. If this is the current track, it carries on at the new volume.
    void play_music(Handle<Music> music, const MusicOptions& options = {});
    void stop_music(float fade_seconds = 0);

    /// The stereo mix since the last call. It needs AudioOutput::Memory.
    Sound take_recording();

private:
    friend Audio& setup_audio(World& world, const AudioOptions& options);

    struct Parts;
    std::unique_ptr<Parts> parts_;
};
KEEL_NEEDS(Audio, keel::setup_audio)

/// Takes an App. Later calls return the same resource.
Audio& setup_audio(World& world, const AudioOptions& options = {});

} // namespace keel
