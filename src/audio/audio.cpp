#include "assets/component_checks.hpp"
#include "backlog.hpp"
#include "core/effects.hpp"
#include "hearing.hpp"
#include "jukebox.hpp"
#include "limits.hpp"
#include "output.hpp"
#include "scene/save_hooks.hpp"

#include <keel/ecs/driver.hpp>
#include <keel/platform/window.hpp>
#include <keel/scene/python_import.hpp>

namespace keel {

using namespace audio;

/// Music keeps real time, so a restore leaves it alone. But no tick will start a saved game's track again.
struct MusicOfTicks {
    bool is_chosen = false;
    /// None after `stop_music`, and for a track that does not loop.
    Handle<Music> music{};
    float volume = 1;
    double loop_start = 0;
};
KEEL_REFLECT(keel::MusicOfTicks, is_chosen, music, volume, loop_start)

namespace {

constexpr int MAX_VOICES = 256;
/// Render systems' voices are numbered from here, so that the simulation's numbers never depend on them.
constexpr std::uint64_t FRAME_VOICES = std::uint64_t{1} << 52;

AudioOptions resolve_options(const World& world, AudioOptions options) {
    if (options.voices < 1 || options.voices > MAX_VOICES)
        throw Error(fmt::format("AudioOptions::voices is from 1 to {}, not {}", MAX_VOICES, options.voices));
    const auto* window = world.get_resource<Window>();
    if (options.output == AudioOutput::Device && window && window->is_headless())
        options.output = AudioOutput::Silent;
    return options;
}

void import_python_source(const PythonComponent& python) {
    python.add(AudioSource{
        .sound = python.asset<Sound>("sound_id", &PythonAssets::sounds),
        .volume = python.number("volume", 1),
        .loop = python.get("loop", false),
        .playing = python.get("auto_play", false) || python.get("playing", false),
        .positional = false,
    });
}

} // namespace

struct Audio::Parts {
    WorldRef world;
    Output output;
    std::optional<std::vector<float>> recording{};
    SoundTimeline of_frames{.last_id = FRAME_VOICES};
    Backlog tick_backlog{0};
    Backlog frame_backlog{FRAME_VOICES};
    Jukebox jukebox{};
    std::shared_ptr<const MusicOfTicks> music_of_ticks = std::make_shared<const MusicOfTicks>();
    Hearing hearing{};
    /// Scratch space, kept so that a frame allocates nothing.
    std::vector<Playback> ended{};
    std::vector<SoundCue> cues{};
    std::vector<MusicCue> tracks{};

    SoundTimeline& of_ticks() const { return world->resource<SoundTimeline>(); }
    Voice start(const Playback& playback) {
        detail::check_outside_par_each("a sound");
        const Voice voice = (world->is_rendering() ? of_frames : of_ticks()).start(playback);
        if (detail::is_new_effect("sound", playback.sound.id) && world->is_repeating())
            tick_backlog.note_new_in_repeat(voice);
        return voice;
    }
    SoundTimeline& owner_of(Voice voice) { return voice.id > FRAME_VOICES ? of_frames : of_ticks(); }

    Playback* to_change(Voice voice) {
        detail::check_outside_par_each("a change to a sound");
        if (voice && voice.id <= FRAME_VOICES && world->is_rendering()) {
            throw Error("a render system cannot change a sound that the simulation started: "
                        "inject an event, or write AudioVolumes");
        }
        return owner_of(voice).find(voice);
    }

    void note_music(const MusicOfTicks& choice) {
        if (world->is_simulating()) music_of_ticks = std::make_shared<const MusicOfTicks>(choice);
    }

    void resume_music() {
        constexpr float FADE_SECONDS = 0.5F;
        const auto [is_chosen, music, volume, loop_start] = *music_of_ticks;
        if (music && std::isfinite(volume + loop_start) && loop_start >= 0)
            jukebox.play(music, {.volume = volume, .fade = FADE_SECONDS, .loop_start = loop_start});
        else if (is_chosen)
            jukebox.stop(FADE_SECONDS);
    }

    void report_ended() const {
        for (const Playback& playback : ended)
            world->emit(SoundFinished{playback.voice, playback.sound, playback.entity});
    }

    void tick() {
        const bool is_repeat = world->is_repeating();
        if (!is_repeat) tick_backlog.prepare(of_ticks());
        tick_timeline(world, ended);
        report_ended();
        if (!output.mixer()) ended.clear();
        if (is_repeat)
            tick_backlog.follow_repeat(ended);
        else
            tick_backlog.follow(of_ticks(), ended);
    }

    void mix(double seconds) {
        const Assets& assets = world->resource<Assets>();
        const auto& volumes = world->resource<AudioVolumes>();
        const float master = clamp_field("AudioVolumes::master", volumes.master, 0, 1);
        const float effects = clamp_field("AudioVolumes::effects", volumes.effects, 0, 1);
        const float music = clamp_field("AudioVolumes::music", volumes.music, 0, 1);
        of_frames.advance(assets, seconds, ended);
        report_ended();
        frame_backlog.follow(of_frames, ended);
        jukebox.advance(world, seconds, tracks);
        output.update();
        Mixer* mixer = output.mixer();
        if (!mixer) {
            frame_backlog.skip(of_frames);
            tick_backlog.skip(of_ticks());
            return;
        }

        hearing.begin_frame(world);
        cues.clear();
        frame_backlog.cue(of_frames, hearing, cues);
        if (const Pace* pace = world->get_resource<Pace>(); pace && pace->paused && !pace->is_online)
            tick_backlog.forget_ended();
        else
            tick_backlog.cue(of_ticks(), hearing, cues);
        mixer->play(assets, cues, master * effects);
        mixer->play(assets, tracks, master * music);
        if (recording) record(seconds);
    }

    void record(double seconds) {
        if (static_cast<double>(recording->size()) + 2 * (seconds + 1) * MIX_RATE > MAX_SOUND_SAMPLES)
            throw Error("the recording is as long as a Sound can be: call take_recording more often");
        output.mixer()->render(seconds, *recording);
    }
};

Audio::Audio(World& world, const AudioOptions& options)
    : parts_(new Parts{world, Output(resolve_options(world, options))}) {
    if (options.output == AudioOutput::Memory) parts_->recording.emplace();
}

Audio::~Audio() = default;

Voice Audio::play(Handle<Sound> sound, const PlayOptions& options) {
    return parts_->start({.sound = sound, .options = options});
}

Voice Audio::play_at(Handle<Sound> sound, Vec2 position, const PlayOptions& options) {
    return play_at(sound, Vec3(position, 0), options);
}

Voice Audio::play_at(Handle<Sound> sound, Vec3 position, const PlayOptions& options) {
    return parts_->start({.sound = sound, .options = options, .position = position});
}

bool Audio::is_playing(Voice voice) const {
    if (voice.id > FRAME_VOICES && !parts_->world->is_rendering()) {
        throw Error("only a render system can ask about a sound that a render system started, "
                    "since it keeps real time");
    }
    return parts_->owner_of(voice).find(voice) != nullptr;
}

void Audio::set_volume(Voice voice, float volume) {
    if (Playback* playback = parts_->to_change(voice)) playback->options.volume = clamp_volume(volume);
}

void Audio::set_pitch(Voice voice, float pitch) {
    if (Playback* playback = parts_->to_change(voice)) playback->options.pitch = clamp_pitch(pitch);
}

void Audio::stop(Voice voice) {
    if (Playback* playback = parts_->to_change(voice)) playback->stop();
}

void Audio::stop_all() {
    detail::check_outside_par_each("a change to a sound");
    if (detail::is_new_effect("silence")) parts_->of_frames.playbacks.clear();
    if (parts_->world->is_rendering()) return;
    std::erase_if(parts_->of_ticks().playbacks, [](const Playback& playback) { return !playback.entity; });
}

void Audio::play_music(Handle<Music> music, const MusicOptions& options) {
    detail::check_outside_par_each("a change of music");
    if (detail::is_new_effect("music", music.id)) parts_->jukebox.play(music, options);
    parts_->note_music({true, options.loop ? music : Handle<Music>{}, options.volume, options.loop_start});
}

void Audio::stop_music(float fade_seconds) {
    detail::check_outside_par_each("a change of music");
    if (detail::is_new_effect("no music")) parts_->jukebox.stop(fade_seconds);
    parts_->note_music({.is_chosen = true});
}

Sound Audio::take_recording() {
    if (!parts_->recording)
        throw Error("take_recording needs setup_audio with .output = AudioOutput::Memory");
    return Sound(std::exchange(*parts_->recording, {}), MIX_RATE, 2);
}

Audio& setup_audio(World& world, const AudioOptions& options) {
    if (Audio* known = world.get_resource<Audio>()) return *known;
    Assets& assets = setup_assets(world);
    Audio& made = world.ensure_resource<Audio>(world, options);
    assets.register_type<Sound>();
    assets.register_type<Music>();
    world.register_component<AudioSource>();
    world.register_component<AudioListener>();
    detail::add_component_check<AudioSource>(world, check_source);
    world.ensure_resource<SoundTimeline>();
    world.ensure_resource<AudioVolumes>();
    add_python_importer(world, "AudioSource", import_python_source);
    world.on_restore([](World& restored) {
        // A snapshot from before the set-up has none.
        restored.ensure_resource<SoundTimeline>();
        restored.resource<Audio>().parts_->tick_backlog.note_restore(restored.is_repeating());
    });
    world.keep_in_snapshots<MusicOfTicks>(
        [](World& owner) { return owner.resource<Audio>().parts_->music_of_ticks; },
        [](World& owner, const MusicOfTicks& saved) {
            auto& present = owner.resource<Audio>().parts_->music_of_ticks;
            if (present.get() != &saved) present = std::make_shared<const MusicOfTicks>(saved);
        });
    world.ensure_resource<SaveHooks>().after_load.push_back(
        [](World& loaded) { loaded.resource<Audio>().parts_->resume_music(); });
    world.system(places::AUDIO_TICK, [](World&, Audio& audio) { audio.parts_->tick(); });
    world.system(places::AUDIO_MIX, [](World&, Audio& audio, float dt) { audio.parts_->mix(dt); });
    return made;
}

} // namespace keel
