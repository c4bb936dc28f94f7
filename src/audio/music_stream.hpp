#pragma once

#include "cue.hpp"
#include "decoder.hpp"
#include "openal.hpp"

#include <array>

namespace keel::audio {

/// Decodes a track a little ahead of its source.
class MusicStream {
public:
    /// The music is not empty.
    MusicStream(const Music& music, const MusicCue& cue);

    const al::Source& source() const { return source_; }
    /// Replaces the buffers that have been played, and starts the source if it is waiting for them.
    void feed();

private:
    /// False once the track is over.
    bool queue_next();

    std::shared_ptr<const std::string> bytes_;
    std::unique_ptr<Decoder> decoder_;
    /// A frame.
    std::optional<std::size_t> loop_start_;
    std::vector<float> samples_;
    std::array<al::Buffer, 8> buffers_;
    std::size_t next_buffer_ = 0;
    al::Source source_;
};

} // namespace keel::audio
