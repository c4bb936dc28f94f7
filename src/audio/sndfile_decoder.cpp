#include "containers.hpp"
#include "decoder.hpp"
#include "memory_reader.hpp"

#include <keel/core/error.hpp>

#include <sndfile.h>

#include <array>
#include <cmath>

namespace keel::audio {
namespace {

class SndfileDecoder final : public Decoder {
public:
    /// `format` is all zeros unless the bytes have no header.
    bool open(std::string_view bytes, const SF_INFO& format) {
        SF_VIRTUAL_IO calls{
            .get_filelen = [](void* self) -> sf_count_t { return std::ssize(MemoryReader::of(self).bytes); },
            .seek = [](sf_count_t by, int whence, void* self) -> sf_count_t {
                return MemoryReader::of(self).seek(by, whence);
            },
            .read = [](void* to, sf_count_t count, void* self) -> sf_count_t {
                return MemoryReader::of(self).read(to, static_cast<std::size_t>(count));
            },
            .write = nullptr,
            .tell = [](void* self) -> sf_count_t { return MemoryReader::of(self).offset; },
        };
        file_ = {bytes};
        info_ = format;
        handle_.reset(sf_open_virtual(&calls, SFM_READ, &info_, &file_));
        return handle_ != nullptr;
    }

    bool is_mpeg() const {
        const int codec = info_.format & SF_FORMAT_SUBMASK;
        return codec >= SF_FORMAT_MPEG_LAYER_I && codec <= SF_FORMAT_MPEG_LAYER_III;
    }

    int sample_rate() const override { return info_.samplerate; }
    int channels() const override { return info_.channels; }
    std::size_t stated_frames() const override {
        return states_length() ? static_cast<std::size_t>(info_.frames) : 0;
    }

    std::size_t count_frames() override {
        if (info_.frames == 0) return 0;
        const int container = info_.format & SF_FORMAT_TYPEMASK;
        // A FLAC file that was written to a pipe states no length.
        if (container == SF_FORMAT_FLAC && !states_length()) return count_from(0);
        if (container == SF_FORMAT_OGG && states_length()) return count_ogg_frames();
        if (!states_length() || !reaches_stated_end()) throw Error("it is cut short");
        seek(0);
        return stated_frames();
    }

    std::size_t read(std::span<float> samples) override {
        const sf_count_t frames =
            sf_readf_float(handle_.get(), samples.data(), std::ssize(samples) / channels());
        const std::span<float> filled = samples.first(static_cast<std::size_t>(frames * channels()));
        // One NaN in a file of floats would silence the whole mix for good.
        std::ranges::replace_if(filled, [](float sample) { return !std::isfinite(sample); }, 0.0F);
        return filled.size();
    }

    void seek(std::size_t frame) override {
        sf_seek(handle_.get(), static_cast<sf_count_t>(frame), SEEK_SET);
    }

private:
    bool states_length() const { return info_.frames != SF_COUNT_MAX; }

    bool reaches_stated_end() {
        // libsndfile shortens a WAV's length to what is there. Writers that cannot seek claim about 2 GB or
        // more.
        constexpr unsigned UNKNOWN_LENGTH = 0x7FFF'0000;
        SF_CHUNK_INFO data{.id = "data", .id_size = 4, .datalen = 0, .data = nullptr};
        if (const SF_CHUNK_ITERATOR* chunk = sf_get_chunk_iterator(handle_.get(), &data))
            sf_get_chunk_size(chunk, &data);
        std::array<float, 2> last{};
        return (data.datalen <= file_.bytes.size() || data.datalen >= UNKNOWN_LENGTH) &&
               sf_seek(handle_.get(), info_.frames - 1, SEEK_SET) >= 0 && read(last) > 0;
    }

    /// The length is on the last page, where some encoders count more than they wrote.
    std::size_t count_ogg_frames() {
        constexpr std::size_t LONGEST_PACKET = 8192;
        const std::size_t stated = stated_frames();
        const auto doubtful =
            static_cast<std::size_t>(std::min<std::uint64_t>(last_ogg_page_length(file_.bytes), stated));
        const std::size_t certain = stated - doubtful;
        // If less than that decodes, the file is damaged, and whoever reads it all finds out.
        return std::max(certain, count_from(certain - std::min(certain, LONGEST_PACKET)));
    }

    /// Decodes from that frame to the end, and returns the frame at which that is.
    std::size_t count_from(std::size_t frame) {
        if (frame > 0) seek(frame);
        std::array<float, 4096> block{};
        std::size_t samples = 0;
        while (const std::size_t more = read(block)) samples += more;
        seek(0);
        return frame + samples / static_cast<std::size_t>(channels());
    }

    MemoryReader file_;
    SF_INFO info_{};
    std::unique_ptr<SNDFILE, decltype(&sf_close)> handle_{nullptr, sf_close};
};

} // namespace

std::unique_ptr<Decoder> open_sndfile(std::string_view bytes) {
    auto decoder = std::make_unique<SndfileDecoder>();
    return decoder->open(bytes, {}) && !decoder->is_mpeg() ? std::move(decoder) : nullptr;
}

std::unique_ptr<Decoder> open_floats(std::string_view bytes, int sample_rate, int channels) {
    SF_INFO format{};
    format.samplerate = sample_rate;
    format.channels = channels;
    format.format = SF_FORMAT_RAW | SF_FORMAT_FLOAT | SF_ENDIAN_CPU;
    auto decoder = std::make_unique<SndfileDecoder>();
    if (!decoder->open(bytes, format)) throw Error("libsndfile cannot read bare samples");
    return decoder;
}

} // namespace keel::audio
