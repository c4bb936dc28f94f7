#pragma once

#include <keel/audio/sound.hpp>

namespace keel::audio {

void check_sound_format(int sample_rate, int channels);

/// Reads a sound from memory that outlives it.
class Decoder {
public:
    Decoder() = default;
    Decoder(const Decoder&) = delete;
    Decoder& operator=(const Decoder&) = delete;
    virtual ~Decoder() = default;

    virtual int sample_rate() const = 0;
    virtual int channels() const = 0;
    /// What the file's header says, unchecked. Zero if it need not say.
    virtual std::size_t stated_frames() const = 0;
    /// How long the sound really is. It leaves the decoder at the start, and throws if the file is cut short,
    /// as one is halfway through a save.
    virtual std::size_t count_frames() = 0;

    /// Fills `samples` with whole frames as far as the sound goes, and returns how many samples that is.
    virtual std::size_t read(std::span<float> samples) = 0;
    virtual void seek(std::size_t frame) = 0;
};

/// For a file's contents, whatever its name says. Throws if they are not a sound that can be played.
std::unique_ptr<Decoder> open_decoder(std::string_view bytes);

/// Null unless the bytes are MPEG audio.
std::unique_ptr<Decoder> open_mpg123(std::string_view bytes);
/// Null for a format that libsndfile does not know, and for MPEG audio.
std::unique_ptr<Decoder> open_sndfile(std::string_view bytes);
/// For samples with no header.
std::unique_ptr<Decoder> open_floats(std::string_view bytes, int sample_rate, int channels);

} // namespace keel::audio
