#include "backlog.hpp"

#include <algorithm>

namespace keel::audio {
namespace {

/// A sound that a restore moves by less than this carries on, so that a rollback does not stutter.
constexpr double LARGEST_SLIP_SECONDS = 0.25;

} // namespace

Backlog::Sounding Backlog::sounding_of(const Playback& playback) {
    const auto known = std::ranges::lower_bound(sounding_, playback.voice.id, {},
                                                [](const Sounding& old) { return old.playback.voice.id; });
    if (known == sounding_.end() || known->playback.voice != playback.voice) return {playback, ++last_cue_};
    return {playback, known->cue, known->is_from_start};
}

void Backlog::prepare(const SoundTimeline& timeline) {
    if (std::exchange(was_restored_, false)) match_after_restore(timeline);
    new_in_repeats_.clear();
}

void Backlog::follow(const SoundTimeline& timeline, std::span<const Playback> ended) {
    for (const Playback& playback : ended) ended_.push_back(sounding_of(playback));
    next_.clear();
    for (const Playback& playback : timeline.playbacks)
        if (!playback.is_stopped()) next_.push_back(sounding_of(playback));
    sounding_.swap(next_);
}

void Backlog::note_restore(bool is_for_repeats) {
    was_restored_ = true;
    new_in_repeats_.clear();
    if (!is_for_repeats) ended_.clear();
}

void Backlog::follow_repeat(std::span<const Playback> ended) {
    for (const Playback& playback : ended)
        if (std::ranges::count(new_in_repeats_, playback.voice) > 0)
            ended_.push_back({playback, ++last_cue_});
}

void Backlog::match_after_restore(const SoundTimeline& timeline) {
    next_.clear();
    for (const Playback& playback : timeline.playbacks)
        if (!playback.is_stopped()) next_.push_back({playback});
    // Exact matches go first, so that a new sound takes no other's cue.
    for (const double slip : {0.0, LARGEST_SLIP_SECONDS}) {
        for (Sounding& now : next_) {
            if (now.cue != 0 || (slip > 0 && now.playback.time == now.playback.start)) continue;
            const auto match = std::ranges::find_if(sounding_, [&](const Sounding& old) {
                return old.cue != 0 && old.playback.sound == now.playback.sound &&
                       std::abs(old.playback.time - now.playback.time) <= slip;
            });
            if (match != sounding_.end())
                now = {now.playback, std::exchange(match->cue, 0), match->is_from_start};
        }
    }
    for (Sounding& now : next_) {
        if (now.cue != 0) continue;
        const Playback& playback = now.playback;
        now.cue = ++last_cue_;
        now.is_from_start =
            playback.time == playback.start || std::ranges::count(new_in_repeats_, playback.voice) > 0;
    }
    sounding_.swap(next_);
}

void Backlog::cue(const SoundTimeline& timeline, Hearing& hearing, std::vector<SoundCue>& cues) {
    prepare(timeline);
    follow(timeline, {});
    for (const bool has_ended : {false, true}) {
        for (auto& [playback, cue, is_from_start] : has_ended ? ended_ : sounding_) {
            SoundCue& added = cues.emplace_back(hearing.cue_for(playback));
            added.id = cue;
            added.has_ended = has_ended;
            if (is_from_start) added.time = playback.start;
            // It stays at its start while it loads.
            is_from_start = playback.time == playback.start;
        }
    }
    ended_.clear();
}

void Backlog::skip(const SoundTimeline& timeline) {
    prepare(timeline);
    follow(timeline, {});
    for (Sounding& sounding : sounding_) sounding.is_from_start = false;
    ended_.clear();
}

} // namespace keel::audio
