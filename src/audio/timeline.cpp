#include "timeline.hpp"

#include "limits.hpp"

#include <array>
#include <memory_resource>

namespace keel::audio {
namespace {

PlayOptions checked(PlayOptions options) {
    options.volume = clamp_volume(options.volume);
    options.pitch = clamp_pitch(options.pitch);
    if (options.range && !(std::isfinite(*options.range) && *options.range > 0))
        throw Error(fmt::format("a sound's range must be a number above zero, not {}", *options.range));
    return options;
}

PlayOptions options_of(Entity entity, const AudioSource& source) {
    try {
        check_seconds("its time", source.time);
        return checked({source.volume, source.pitch, source.loop, source.priority, source.range});
    } catch (const Error& error) {
        throw Error(fmt::format("the AudioSource of {}: {}", to_string(entity), error.what()));
    }
}

/// Whether the source still has that sound and time. Another sound begins at its start, unless the game gave
/// a time with it.
bool follow_edits(AudioSource& source, const Playback& playback) {
    const bool was_moved = source.time != static_cast<float>(playback.time);
    const bool was_swapped = source.sound != playback.sound;
    if (was_swapped && !was_moved) source.time = 0;
    return !was_moved && !was_swapped;
}

void follow_sources(World& world, SoundTimeline& timeline) {
    for (const Playback& playback : timeline.paused)
        if (auto* source = world.get<AudioSource>(playback.entity)) follow_edits(*source, playback);
    timeline.paused.clear();
    std::erase_if(timeline.playbacks, [&](const Playback& playback) {
        if (!playback.entity) return false;
        AudioSource* source = world.get<AudioSource>(playback.entity);
        return !source || !follow_edits(*source, playback) || !source->playing;
    });

    std::array<std::byte, 2048> usual_room{};
    std::pmr::monotonic_buffer_resource memory(usual_room.data(), usual_room.size());
    std::pmr::vector<Entity> sounding(&memory);
    for (Playback& playback : timeline.playbacks) {
        if (!playback.entity) continue;
        playback.options = options_of(playback.entity, *world.get<AudioSource>(playback.entity));
        sounding.push_back(playback.entity);
    }
    std::ranges::sort(sounding);
    for (auto [entity, source] : world.query<Entity, AudioSource>()) {
        if (source.finished_sound && source.finished_sound != source.sound) source.playing = true;
        if (source.playing)
            source.finished_sound = {};
        else if (source.time > 0)
            timeline.paused.push_back({.sound = source.sound, .time = source.time, .entity = entity});
        if (!source.playing || !source.sound || std::ranges::binary_search(sounding, entity)) continue;
        timeline.start({.sound = source.sound,
                        .options = options_of(entity, source),
                        .time = source.time,
                        .entity = entity});
    }
}

} // namespace

Voice SoundTimeline::start(Playback playback) {
    if (!playback.sound) throw Error("cannot play a null Handle<Sound>");
    if (const auto& at = playback.position; at && !std::isfinite(at->x + at->y + at->z))
        throw Error(fmt::format("cannot play a sound at ({}, {}, {})", at->x, at->y, at->z));
    playback.options = checked(playback.options);
    playback.start = playback.time;
    playback.voice = {++last_id};
    playbacks.push_back(playback);
    return playback.voice;
}

Playback* SoundTimeline::find(Voice voice) {
    const auto found = std::ranges::lower_bound(playbacks, voice.id, {},
                                                [](const Playback& playback) { return playback.voice.id; });
    return found != playbacks.end() && found->voice == voice && !found->is_stopped() ? &*found : nullptr;
}

void SoundTimeline::advance(const Assets& assets, double seconds, std::vector<Playback>& ended) {
    ended.clear();
    auto going = playbacks.begin();
    for (Playback& playback : playbacks) {
        if (playback.is_stopped()) continue;
        const Sound* sound = assets.get(playback.sound);
        bool has_ended = !sound;
        if (sound && assets.state(playback.sound) != AssetState::Loading) {
            playback.time += seconds * playback.options.pitch;
            if (playback.options.loop)
                playback.time = sound->frames() > 0 ? std::fmod(playback.time, sound->duration()) : 0;
            else
                has_ended = has_reached(playback.time, sound->duration());
        }
        (has_ended ? ended.emplace_back() : *going++) = playback;
    }
    playbacks.erase(going, playbacks.end());
}

void check_source(Entity entity, const AudioSource& source) {
    options_of(entity, source);
}

void tick_timeline(World& world, std::vector<Playback>& ended) {
    auto& timeline = world.resource<SoundTimeline>();
    follow_sources(world, timeline);
    timeline.advance(world.resource<Assets>(), 1.0 / TICKS_PER_SECOND, ended);
    for (const Playback& playback : timeline.playbacks)
        if (auto* source = world.get<AudioSource>(playback.entity))
            source->time = static_cast<float>(playback.time);
    for (const Playback& playback : ended) {
        if (auto* source = world.get<AudioSource>(playback.entity)) {
            source->playing = false;
            source->time = 0;
            source->finished_sound = playback.sound;
        }
    }
}

} // namespace keel::audio
