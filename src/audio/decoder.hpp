#pragma once

#include <keel/audio/sound.hpp>

#include <sndfile.h>

namespace keel::audio {

void check_sound_format(int sample_rate, int channels);

/// Reads a sound from memory that outlives it.
class Decoder {
public:
    /// Of a file's contents or, if a format is given, of bare floats.
    explicit Decoder(std::string_view bytes, int bare_sample_rate = 0, int bare_channels = 0);
    Decoder(const Decoder&) = delete;
    Decoder& operator=(const Decoder&) = delete;
    ~Decoder() = default;

    int sample_rate() const { return info_.samplerate; }
    int channels() const { return info_.channels; }
    /// As the file claims.
    std::size_t frames() const { return static_cast<std::size_t>(info_.frames); }
    /// An MP3 need not say how long it is, and libsndfile then estimates.
    bool has_exact_length() const { return (info_.format & SF_FORMAT_TYPEMASK) != SF_FORMAT_MPEG; }

    /// Fills `samples` with whole frames as far as the sound goes, and returns how many samples that is.
    std::size_t read(std::span<float> samples);
    void seek(double seconds);
    /// Throws if the file ends before its header says, as one does halfway through a save.
    void check_is_whole();

private:
    std::string_view bytes_;
    sf_count_t offset_ = 0;
    SF_INFO info_{};
    std::unique_ptr<SNDFILE, decltype(&sf_close)> file_{nullptr, sf_close};
};

} // namespace keel::audio
