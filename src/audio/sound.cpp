#include "audio/decoder.hpp"

#include <keel/assets/assets.hpp>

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

Sound decode_sound(std::string_view bytes) {
    Decoder decoder(bytes);
    check_sample_count(static_cast<double>(decoder.frames()) * decoder.channels());
    decoder.check_is_whole();
    std::vector<float> samples(decoder.frames() * static_cast<std::size_t>(decoder.channels()));
    const std::size_t decoded = decoder.read(samples);
    if (decoded < samples.size() && decoder.has_exact_length())
        throw Error(fmt::format("it is damaged after {} of its {} samples", decoded, samples.size()));
    samples.resize(decoded);
    return Sound(std::move(samples), decoder.sample_rate(), decoder.channels());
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
    assets.add_loader<Sound>(sound_extensions(), [](LoadContext& file) { return decode_sound(file.text()); });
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
        Decoder decoder(file.text());
        decoder.check_is_whole();
        Music music;
        music.bytes_ = std::make_shared<std::string>(file.text());
        music.sample_rate_ = decoder.sample_rate();
        music.channels_ = decoder.channels();
        music.frames_ = decoder.frames();
        return music;
    });
}

} // namespace keel
