// Which music is playing, and how far each fade has got, by frame time alone.
#pragma once

#include "cue.hpp"

#include <keel/audio/audio.hpp>

namespace keel::audio {

class Jukebox {
public:
    void play(Handle<Music> music, const MusicOptions& options);
    void stop(float fade_seconds);
    /// Replaces `cues` with this frame's. Emits MusicFinished.
    void advance(World& world, double seconds, std::vector<MusicCue>& cues);

private:
    struct Entry {
        std::uint64_t id = 0;
        Handle<Music> music{};
        MusicOptions options{};
        double time = 0;
        /// From 0 to 1.
        float level = 0;
        bool is_leaving = false;

        void fade(double seconds);
        /// `track` is null once it has been unloaded.
        MusicCue advance(const Music* track, double seconds);
    };

    /// Oldest first. Only the last can be other than leaving.
    std::vector<Entry> entries_;
    std::uint64_t last_id_ = 0;
};

} // namespace keel::audio
