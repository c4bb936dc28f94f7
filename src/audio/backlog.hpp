#pragma once

#include "hearing.hpp"
#include "timeline.hpp"

namespace keel::audio {

/// What the mixer has yet to learn of a timeline. A frame may run several ticks, and a sound that begins, or
/// even ends, within them must still be heard from its start.
///
/// Cues have numbers of their own, since a rollback may give a voice's number to another sound. After a
/// restore, each sound takes over the cue of one like it, and so goes on undisturbed. A cue that is left over
/// is no longer given, and the mixer fades it out.
class Backlog {
public:
    explicit Backlog(std::uint64_t last_cue) : last_cue_(last_cue) {}

    /// Before the timeline advances, except in a repeated tick.
    void prepare(const SoundTimeline& timeline);
    /// After it has.
    void follow(const SoundTimeline& timeline, std::span<const Playback> ended);

    void note_restore(bool is_for_repeats);
    /// A repeated tick has started a sound that its earlier runs lacked.
    void note_new_in_repeat(Voice voice) { new_in_repeats_.push_back(voice); }
    void follow_repeat(std::span<const Playback> ended);

    void cue(const SoundTimeline& timeline, Hearing& hearing, std::vector<SoundCue>& cues);
    void forget_ended() { ended_.clear(); }
    /// With no mixer, so that the next one takes each sound up where it has got to.
    void skip(const SoundTimeline& timeline);

private:
    struct Sounding {
        Playback playback{};
        std::uint64_t cue = 0;
        /// The mixer has not begun it.
        bool is_from_start = true;
    };

    Sounding sounding_of(const Playback& playback);
    void match_after_restore(const SoundTimeline& timeline);

    std::uint64_t last_cue_;
    /// By ascending voice.
    std::vector<Sounding> sounding_;
    std::vector<Sounding> next_;
    std::vector<Sounding> ended_;
    std::vector<Voice> new_in_repeats_;
    bool was_restored_ = false;
};

} // namespace keel::audio
