#include "music_stream.hpp"

#include <algorithm>
#include <cmath>

namespace keel::audio {

MusicStream::MusicStream(const Music& music, const MusicCue& cue)
    : bytes_(music.bytes_),
      decoder_(music.is_bare_ ? open_floats(*bytes_, music.sample_rate(), music.channels())
                              : open_decoder(*bytes_)) {
    constexpr int BUFFERS_PER_SECOND = 16;
    const int length = music.sample_rate() / BUFFERS_PER_SECOND * music.channels();
    samples_.resize(static_cast<std::size_t>(length));
    // A reload may have made the track shorter than its time.
    const auto frame_at = [&](double seconds) {
        return std::min(static_cast<std::size_t>(std::round(seconds * music.sample_rate())),
                        music.frames() - 1);
    };
    if (cue.loop) loop_start_ = frame_at(cue.loop_start);
    if (cue.time > 0) decoder_->seek(frame_at(cue.time));
    source_.set_direction(std::nullopt);
}

void MusicStream::feed() {
    // Asked first: a source that runs dry later in this call would start again from buffers that it has
    // played.
    const bool was_playing = source_.is_playing();
    for (ALint played = source_.get(AL_BUFFERS_PROCESSED); played > 0; --played) {
        ALuint buffer = 0;
        alSourceUnqueueBuffers(source_.name(), 1, &buffer);
    }
    ALint queued = source_.get(AL_BUFFERS_QUEUED);
    while (queued < std::ssize(buffers_) && queue_next()) ++queued;
    if (!was_playing && queued > 0) alSourcePlay(source_.name());
}

bool MusicStream::queue_next() {
    std::size_t filled = decoder_->read(samples_);
    while (loop_start_ && filled < samples_.size()) {
        decoder_->seek(*loop_start_);
        const std::size_t more = decoder_->read(std::span(samples_).subspan(filled));
        if (more == 0) break;
        filled += more;
    }
    if (filled == 0) return false;
    const al::Buffer& buffer = buffers_[next_buffer_++ % buffers_.size()];
    buffer.fill(std::span(samples_).first(filled), decoder_->sample_rate(), decoder_->channels());
    const ALuint name = buffer.name();
    alSourceQueueBuffers(source_.name(), 1, &name);
    return true;
}

} // namespace keel::audio
