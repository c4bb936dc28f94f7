#pragma once

#include <keel/audio/sound.hpp>
#include <keel/ecs/type_info.hpp>

#include <optional>

namespace keel {

/// Plays a sound for as long as its entity has it, from the entity's Transform2D or Transform3D.
struct AudioSource {
    /// Another handle starts that sound, also after this one has ended. A paused source stays paused.
    Handle<Sound> sound{};
    float volume = 1;
    float pitch = 1;
    bool loop = false;
    /// Clear it to pause. When the sound ends the engine clears it, and sets `time` to zero.
    bool playing = true;
    /// Seconds into the sound. Write it to restart or to seek.
    float time = 0;
    int priority = 0;
    /// Otherwise it is heard the same from everywhere, as it is when the entity has no transform.
    bool positional = true;
    /// The distance at which it has faded to nothing. By default 1000 in 2D and 50 in 3D.
    std::optional<float> range{};

    // Written by the engine.

    /// The sound that has played to its end, until the source plays again.
    Handle<Sound> finished_sound{};
};
KEEL_REFLECT(keel::AudioSource, sound, volume, pitch, loop, playing, time, priority, positional, range,
             finished_sound)
KEEL_DETAIL_UNHASHED(AudioSource, finished_sound)
KEEL_NEEDS(AudioSource, keel::setup_audio)

/// The ears. The active one on the entity with the lowest id is used; with none, no sound is positional. With
/// a Transform3D it faces along -z. Otherwise it hears in 2D, with x to its right, from its Camera2D or else
/// its Transform2D.
struct AudioListener {
    bool active = true;
};
KEEL_REFLECT(keel::AudioListener, active)
KEEL_NEEDS(AudioListener, keel::setup_audio)

} // namespace keel
