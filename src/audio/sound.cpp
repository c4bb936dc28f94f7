#include "containers.hpp"
#include "decoder.hpp"

#include <keel/assets/assets.hpp>
#include <keel/core/log.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace keel {

using namespace audio;

namespace {

std::vector<std::string> sound_extensions() {
    return {".wav", ".ogg", ".flac", ".mp3"};
}

void check_sample_count(double count) {
    if (count <= MAX_SOUND_SAMPLES) return;
    throw Error(fmt::format("a Sound holds at most {} samples, not {:.0f}; a longer file can be Music",
                            MAX_SOUND_SAMPLES, count));
}

std::unique_ptr<Decoder> open_file(const LoadContext& file) {
    std::unique_ptr<Decoder> decoder = open_decoder(file.text());
    if (is_chained_ogg(file.text())) {
        log_warning(
            fmt::format("{}: it is several Ogg streams end to end, and all but the first are left out",
                        file.path().string()));
    }
    return decoder;
}

Sound decode_sound(const LoadContext& file) {
    const std::unique_ptr<Decoder> decoder = open_file(file);
    const auto channels = static_cast<std::size_t>(decoder->channels());
    check_sample_count(static_cast<double>(decoder->stated_frames()) * decoder->channels());
    const std::size_t count = decoder->count_frames() * channels;
    check_sample_count(static_cast<double>(count));
    std::vector<float> samples(count);
    const std::size_t decoded = decoder->read(samples);
    if (decoded < count && decoder->stated_frames() > 0)
        throw Error(fmt::format("it is damaged after {} of its {} samples", decoded, count));
    samples.resize(decoded);
    return Sound(std::move(samples), decoder->sample_rate(), decoder->channels());
}

} // namespace

Sound::Sound(std::vector<float> samples, int sample_rate, int channels)
    : samples_(std::move(samples)), sample_rate_(sample_rate), channels_(channels) {
    check_sound_format(sample_rate, channels);
    check_sample_count(static_cast<double>(samples_.size()));
    if (channels == 2 && samples_.size() % 2 != 0)
        throw Error(fmt::format("a stereo sound has an even number of samples, not {}", samples_.size()));
    const auto bad = std::ranges::find_if(samples_, [](float sample) { return !std::isfinite(sample); });
    if (bad != samples_.end())
        throw Error(fmt::format("sample {} of a sound is {}", bad - samples_.begin(), *bad));
}

Sound Sound::generate(double seconds, const std::function<double(double)>& wave) {
    if (!(seconds >= 0)) throw Error(fmt::format("a sound cannot last {} seconds", seconds));
    const double count = std::round(seconds * MIX_RATE);
    check_sample_count(count);
    std::vector<float> samples(static_cast<std::size_t>(count));
    for (std::size_t i = 0; i < samples.size(); ++i)
        samples[i] = static_cast<float>(wave(static_cast<double>(i) / MIX_RATE));
    return Sound(std::move(samples));
}

void Sound::keel_on_register(Assets& assets) {
    assets.add_loader<Sound>(sound_extensions(), decode_sound);
}

Music::Music(const Sound& sound)
    : bytes_(std::make_shared<std::string>(reinterpret_cast<const char*>(sound.samples().data()),
                                           sound.samples().size_bytes())),
      is_bare_(true),
      sample_rate_(sound.sample_rate()),
      channels_(sound.channels()),
      frames_(sound.frames()) {}

void Music::keel_on_register(Assets& assets) {
    assets.add_loader<Music>(sound_extensions(), [](LoadContext& file) {
        const std::unique_ptr<Decoder> decoder = open_file(file);
        Music music;
        music.bytes_ = std::make_shared<std::string>(file.text());
        music.sample_rate_ = decoder->sample_rate();
        music.channels_ = decoder->channels();
        music.frames_ = decoder->count_frames();
        return music;
    });
}

} // namespace keel
