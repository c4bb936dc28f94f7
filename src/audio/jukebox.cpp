#include "jukebox.hpp"

#include "limits.hpp"
#include "timeline.hpp"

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

void Jukebox::Entry::fade(double seconds) {
    const float change =
        options.fade > 0 ? std::min(static_cast<float>(seconds), LONGEST_STEP) / options.fade : 1;
    level = std::clamp(level + (is_leaving ? -change : change), 0.0F, 1.0F);
}

MusicCue Jukebox::Entry::advance(const Music* track, double seconds) {
    const double duration = track ? track->duration() : 0;
    const double loop_start = options.loop_start < duration ? options.loop_start : 0;
    MusicCue cue{{id, time, options.volume * level, options.loop}, music, loop_start};
    time += time > 0 ? seconds : std::min<double>(seconds, LONGEST_STEP);
    cue.has_ended = !track || (!options.loop && has_reached(time, duration));
    if (time >= duration)
        time = duration > 0 ? loop_start + std::fmod(time - duration, duration - loop_start) : 0;
    return cue;
}

void Jukebox::advance(World& world, double seconds, std::vector<MusicCue>& cues) {
    const Assets& assets = world.resource<Assets>();
    cues.clear();
    auto going = entries_.begin();
    for (Entry entry : entries_) {
        if (assets.state(entry.music) == AssetState::Loading) {
            if (!entry.is_leaving) *going++ = entry;
            continue;
        }
        entry.fade(seconds);
        if (entry.is_leaving && entry.level == 0) continue;
        cues.push_back(entry.advance(assets.get(entry.music), seconds));
        if (!cues.back().has_ended)
            *going++ = entry;
        else if (!entry.is_leaving)
            world.emit(MusicFinished{entry.music});
    }
    entries_.erase(going, entries_.end());
}

} // namespace keel::audio
