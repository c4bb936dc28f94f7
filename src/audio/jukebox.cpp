#include "audio/jukebox.hpp"

#include "audio/limits.hpp"
#include "audio/timeline.hpp"

#include <keel/ecs/driver.hpp>

namespace keel::audio {
namespace {

/// Counting those that are fading out.
constexpr std::size_t MAX_TRACKS = 8;
/// The long frame that loads a level uses up neither a fade nor a track that starts after it.
constexpr float LONGEST_STEP = MAX_TICKS_PER_FRAME * FIXED_DT;

} // namespace

void Jukebox::play(Handle<Music> music, const MusicOptions& options) {
    if (!music) throw Error("cannot play a null Handle<Music>; stop_music ends a track");
    check_seconds("music's fade", options.fade);
    check_seconds("music's loop_start", options.loop_start);
    const float volume = clamp_volume(options.volume);
    if (entries_.empty() || entries_.back().is_leaving || entries_.back().music != music) {
        stop(options.fade);
        if (entries_.size() == MAX_TRACKS) entries_.erase(entries_.begin());
        entries_.push_back({++last_id_, music, options});
    }
    entries_.back().options.volume = volume;
}

void Jukebox::stop(float fade_seconds) {
    check_seconds("music's fade", fade_seconds);
    for (Entry& entry : entries_) {
        entry.options.fade = entry.is_leaving ? std::min(entry.options.fade, fade_seconds) : fade_seconds;
        entry.is_leaving = true;
    }
}

std::vector<MusicCue> Jukebox::advance(World& world, double seconds) {
    const Assets& assets = world.resource<Assets>();
    const float fade_step = std::min(static_cast<float>(seconds), LONGEST_STEP);
    std::vector<MusicCue> cues;
    std::vector<Entry> going;
    for (Entry entry : entries_) {
        if (assets.state(entry.music) == AssetState::Loading) {
            if (!entry.is_leaving) going.push_back(entry);
            continue;
        }
        const MusicOptions& options = entry.options;
        const float change = options.fade > 0 ? fade_step / options.fade : 1;
        entry.level = std::clamp(entry.level + (entry.is_leaving ? -change : change), 0.0F, 1.0F);
        if (entry.is_leaving && entry.level == 0) continue;

        const Music* music = assets.get(entry.music);
        const double duration = music ? music->duration() : 0;
        const double loop_start = options.loop_start < duration ? options.loop_start : 0;
        const double step = entry.time > 0 ? seconds : std::min<double>(seconds, LONGEST_STEP);
        const bool has_ended = !music || (!options.loop && has_reached(entry.time + step, duration));
        cues.push_back({{entry.id, entry.time, options.volume * entry.level, options.loop, has_ended},
                        entry.music,
                        loop_start});
        entry.time += step;
        if (entry.time >= duration)
            entry.time =
                duration > 0 ? loop_start + std::fmod(entry.time - duration, duration - loop_start) : 0;
        if (!has_ended)
            going.push_back(entry);
        else if (!entry.is_leaving)
            world.emit(MusicFinished{entry.music});
    }
    entries_ = std::move(going);
    return cues;
}

} // namespace keel::audio
