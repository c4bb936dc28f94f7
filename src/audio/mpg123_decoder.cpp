// libsndfile reads MP3 through this library too, but stops at an estimate of the length, and is silent for a
// moment after a seek.
#include "decoder.hpp"
#include "memory_reader.hpp"

#include <mpg123.h>

namespace keel::audio {
namespace {

/// An MP3 frame may keep its data in earlier ones, which a seek must decode first. At the lowest bit rate
/// they are this many.
constexpr long FRAMES_BEFORE_SEEK = 90;

class Mpg123Decoder final : public Decoder {
public:
    bool open(std::string_view bytes) {
        file_ = {bytes};
        mpg123_handle* handle = handle_.get();
        if (!handle) return false;
        mpg123_param(handle, MPG123_ADD_FLAGS, MPG123_QUIET | MPG123_FORCE_FLOAT | MPG123_GAPLESS, 0);
        mpg123_param(handle, MPG123_PREFRAMES, FRAMES_BEFORE_SEEK, 0);
        mpg123_replace_reader_handle(
            handle,
            [](void* self, void* to, std::size_t count) {
                return static_cast<mpg123_ssize_t>(MemoryReader::of(self).read(to, count));
            },
            [](void* self, off_t by, int whence) {
                return static_cast<off_t>(MemoryReader::of(self).seek(by, whence));
            },
            nullptr);
        int encoding = 0;
        if (mpg123_open_handle(handle, &file_) != MPG123_OK ||
            mpg123_getformat(handle, &sample_rate_, &channels_, &encoding) != MPG123_OK)
            return false;
        // Files that were joined may change format on the way. The rest is converted to that of the start.
        mpg123_format_none(handle);
        return mpg123_format(handle, sample_rate_, channels_, MPG123_ENC_FLOAT_32) == MPG123_OK;
    }

    int sample_rate() const override { return static_cast<int>(sample_rate_); }
    int channels() const override { return channels_; }
    std::size_t stated_frames() const override { return 0; }

    std::size_t count_frames() override {
        mpg123_scan(handle_.get());
        const off_t frames = mpg123_length(handle_.get());
        seek(0);
        return static_cast<std::size_t>(std::max<off_t>(frames, 0));
    }

    std::size_t read(std::span<float> samples) override {
        std::size_t filled = 0;
        for (int status = MPG123_NEW_FORMAT; status == MPG123_NEW_FORMAT;) {
            const std::span<float> rest = samples.subspan(filled);
            std::size_t bytes = 0;
            status = mpg123_read(handle_.get(), rest.data(), rest.size_bytes(), &bytes);
            filled += bytes / sizeof(float);
        }
        return filled;
    }

    void seek(std::size_t frame) override { mpg123_seek(handle_.get(), static_cast<off_t>(frame), SEEK_SET); }

private:
    MemoryReader file_;
    std::unique_ptr<mpg123_handle, decltype(&mpg123_delete)> handle_{mpg123_new(nullptr, nullptr),
                                                                     mpg123_delete};
    long sample_rate_ = 0;
    int channels_ = 0;
};

} // namespace

std::unique_ptr<Decoder> open_mpg123(std::string_view bytes) {
    auto decoder = std::make_unique<Mpg123Decoder>();
    return decoder->open(bytes) ? std::move(decoder) : nullptr;
}

} // namespace keel::audio
