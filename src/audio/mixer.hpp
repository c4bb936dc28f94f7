#pragma once

#include "music_stream.hpp"
#include "threads/threads.hpp"

#include <keel/assets/assets.hpp>
#include <keel/audio/audio.hpp>

#include <deque>
#include <map>
#include <memory_resource>
#include <optional>

namespace keel::audio {

/// Makes a device play what the cues say.
class Mixer {
public:
    /// Null if there is no device.
    static std::unique_ptr<Mixer> open(const AudioOptions& options);
    Mixer(const Mixer&) = delete;
    Mixer& operator=(const Mixer&) = delete;
    ~Mixer();

    bool is_connected() const { return device_.is_connected(); }

    /// Both leave in `cues` only those that are heard.
    void play(const Assets& assets, std::vector<SoundCue>& cues, float volume);
    void play(const Assets& assets, std::vector<MusicCue>& cues, float volume);
    /// For a device in memory: mixes that much more, in whole blocks, onto the end of `stereo`.
    void render(double seconds, std::vector<float>& stereo);

private:
    struct Upload {
        std::uint64_t version = 0;
        al::Buffer buffer;
    };

    struct Effect {
        SoundCue cue;
        std::shared_ptr<Upload> upload;
        al::Source output;

        const al::Source& source() const { return output; }
    };

    struct Track {
        Track(const Music& music, const MusicCue& first) : stream(music, first) {}

        MusicCue cue;
        std::uint64_t version = 0;
        MusicStream stream;

        const al::Source& source() const { return stream.source(); }
    };

    /// Turned down, and kept until the device has mixed the ramp: cutting a wave off makes a click.
    struct Silenced {
        double clock = 0;
        std::shared_ptr<const al::Source> source;
    };

    template <class Channel>
    using Channels = std::pmr::map<std::uint64_t, std::shared_ptr<Channel>>;

    explicit Mixer(const AudioOptions& options);

    template <class Channel, class IsStale>
    void silence_if(Channels<Channel>& channels, IsStale is_stale);
    std::shared_ptr<Upload> upload(const Assets& assets, Handle<Sound> handle);
    void feed_tracks();

    std::size_t voices_;
    al::Device device_;
    std::map<Handle<Sound>, std::shared_ptr<Upload>> uploads_;
    /// A new sound takes the memory of one that has ended.
    std::pmr::unsynchronized_pool_resource memory_;
    Channels<Effect> effects_{&memory_};
    Channels<Track> tracks_{&memory_};
    std::pmr::deque<Silenced> silenced_{&memory_};
    double frames_due_ = 0;
    /// Keeps music going through a long frame, such as one that loads a level.
    std::optional<detail::Repeater> feeder_;
};

} // namespace keel::audio
