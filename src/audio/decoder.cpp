#include "audio/decoder.hpp"

#include <keel/core/error.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace keel::audio {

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

Decoder::Decoder(std::string_view bytes, int bare_sample_rate, int bare_channels) : bytes_(bytes) {
    if (bare_channels != 0) {
        info_.samplerate = bare_sample_rate;
        info_.channels = bare_channels;
        info_.format = SF_FORMAT_RAW | SF_FORMAT_FLOAT | SF_ENDIAN_CPU;
    }
    SF_VIRTUAL_IO memory{
        .get_filelen = [](void* self) -> sf_count_t {
            return std::ssize(static_cast<Decoder*>(self)->bytes_);
        },
        .seek =
            [](sf_count_t offset, int whence, void* self) {
                Decoder& decoder = *static_cast<Decoder*>(self);
                const sf_count_t size = std::ssize(decoder.bytes_);
                const sf_count_t from = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? decoder.offset_ : size;
                return decoder.offset_ = from + std::clamp(offset, -from, size - from);
            },
        .read =
            [](void* to, sf_count_t count, void* self) {
                Decoder& decoder = *static_cast<Decoder*>(self);
                const auto copied = static_cast<sf_count_t>(
                    decoder.bytes_.copy(static_cast<char*>(to), static_cast<std::size_t>(count),
                                        static_cast<std::size_t>(decoder.offset_)));
                decoder.offset_ += copied;
                return copied;
            },
        .write = nullptr,
        .tell = [](void* self) { return static_cast<Decoder*>(self)->offset_; },
    };
    file_.reset(sf_open_virtual(&memory, SFM_READ, &info_, this));
    // libsndfile keeps its reason in a global, which loaders on other threads overwrite.
    if (!file_) throw Error("it is damaged, or is not a WAV, Ogg, FLAC or MP3 file");
    check_sound_format(sample_rate(), channels());
    if (info_.frames == SF_COUNT_MAX)
        throw Error("its length is unknown: it is cut short, or has other data after its end");
}

std::size_t Decoder::read(std::span<float> samples) {
    const sf_count_t frames = sf_readf_float(file_.get(), samples.data(), std::ssize(samples) / channels());
    const std::span<float> filled = samples.first(static_cast<std::size_t>(frames * channels()));
    // One NaN in a file of floats would silence the whole mix for good.
    std::ranges::replace_if(filled, [](float sample) { return !std::isfinite(sample); }, 0.0F);
    return filled.size();
}

void Decoder::seek(double seconds) {
    const double frame = std::min(std::round(seconds * sample_rate()), static_cast<double>(frames()));
    sf_seek(file_.get(), static_cast<sf_count_t>(frame), SEEK_SET);
}

void Decoder::check_is_whole() {
    if (!has_exact_length() || info_.frames == 0) return;
    // libsndfile shortens a WAV's length to what is there. Writers that cannot seek claim about 2 GB or more.
    constexpr unsigned UNKNOWN_LENGTH = 0x7FFF'0000;
    SF_CHUNK_INFO data{.id = "data", .id_size = 4, .datalen = 0, .data = nullptr};
    if (const SF_CHUNK_ITERATOR* chunk = sf_get_chunk_iterator(file_.get(), &data))
        sf_get_chunk_size(chunk, &data);
    std::array<float, 2> last{};
    const bool is_whole = (data.datalen <= bytes_.size() || data.datalen >= UNKNOWN_LENGTH) &&
                          sf_seek(file_.get(), info_.frames - 1, SEEK_SET) >= 0 && read(last) > 0;
    if (!is_whole) throw Error("it is cut short");
    seek(0);
}

} // namespace keel::audio
