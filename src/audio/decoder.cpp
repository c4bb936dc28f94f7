#include "decoder.hpp"

#include "containers.hpp"

#include <keel/core/error.hpp>

#include <fmt/core.h>

namespace keel::audio {
namespace {

bool may_be_mpeg(std::string_view sound) {
    // A WAV file may hold MP3, and then its format chunk begins with this number.
    if (sound.starts_with("RIFF")) {
        const std::size_t chunk = sound.find("fmt ");
        return chunk != std::string_view::npos && chunk + 8 < sound.size() && sound[chunk + 8] == '\x55';
    }
    return !sound.starts_with("OggS") && !sound.starts_with("fLaC");
}

} // namespace

void check_sound_format(int sample_rate, int channels) {
    constexpr int LOWEST_RATE = 1000;
    constexpr int HIGHEST_RATE = 384'000;
    if (channels != 1 && channels != 2)
        throw Error(fmt::format("a sound is mono or stereo, but this has {} channels", channels));
    if (sample_rate < LOWEST_RATE || sample_rate > HIGHEST_RATE) {
        throw Error(fmt::format("a sound's sample rate is from {} to {} Hz, not {}", LOWEST_RATE,
                                HIGHEST_RATE, sample_rate));
    }
}

std::unique_ptr<Decoder> open_decoder(std::string_view bytes) {
    const std::string_view sound = without_tags(bytes);
    // An MP3 file has no signature, so mpg123 searches for a frame and may find one in anything. It gets
    // only what begins like a frame, or is of no other format.
    std::unique_ptr<Decoder> decoder = sound.starts_with('\xFF') ? nullptr : open_sndfile(sound);
    if (!decoder && may_be_mpeg(sound)) decoder = open_mpg123(sound);
    // libsndfile keeps its reason in a global, which loaders on other threads overwrite.
    if (!decoder) throw Error("it is damaged, or is not a WAV, Ogg, FLAC or MP3 file");
    check_sound_format(decoder->sample_rate(), decoder->channels());
    return decoder;
}

} // namespace keel::audio
