#include <keel/assets/files.hpp>
#include <keel/audio/sound.hpp>
#include <keel/core/error.hpp>

#include <fmt/core.h>
#include <sndfile.h>

#include <algorithm>

#ifdef __EMSCRIPTEN__
#include <FLAC/stream_encoder.h>
#include <vorbis/vorbisenc.h>
#endif

namespace keel {
namespace {

#ifdef __EMSCRIPTEN__
// The web's libsndfile leaves it to this file to link them: see cross/libraries/weak_encoders.cmake.
[[gnu::used]] constexpr auto FLAC_ENCODER = &FLAC__stream_encoder_new;
[[gnu::used]] constexpr auto VORBIS_ENCODER = &vorbis_encode_init_vbr;
#endif

int format_for(const std::filesystem::path& path) {
    std::string extension = path.extension().string();
    for (char& letter : extension)
        if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
    if (extension == ".wav") return SF_FORMAT_WAV | SF_FORMAT_PCM_16;
    if (extension == ".flac") return SF_FORMAT_FLAC | SF_FORMAT_PCM_16;
    if (extension == ".ogg") return SF_FORMAT_OGG | SF_FORMAT_VORBIS;
    throw Error(fmt::format("{}: a sound is saved as .wav, .flac or .ogg", path.string()));
}

/// What libsndfile writes to, so that the real file can be replaced in one step.
struct MemoryFile {
    std::string bytes{};
    sf_count_t offset = 0;

    static MemoryFile& of(void* self) { return *static_cast<MemoryFile*>(self); }
    static sf_count_t size(void* self) { return std::ssize(of(self).bytes); }
    static sf_count_t tell(void* self) { return of(self).offset; }
    static sf_count_t seek(sf_count_t by, int whence, void* self) {
        return of(self).offset = by + (whence == SEEK_SET ? 0 : whence == SEEK_CUR ? tell(self) : size(self));
    }
    static sf_count_t write(const void* from, sf_count_t count, void* self) {
        MemoryFile& file = of(self);
        file.bytes.resize(static_cast<std::size_t>(std::max(size(self), file.offset + count)));
        std::copy_n(static_cast<const char*>(from), count,
                    file.bytes.begin() + static_cast<std::ptrdiff_t>(file.offset));
        file.offset += count;
        return count;
    }
};

} // namespace

void save_sound(const Sound& sound, const std::filesystem::path& path) {
    SF_INFO info{};
    info.samplerate = sound.sample_rate();
    info.channels = sound.channels();
    info.format = format_for(path);
    MemoryFile memory;
    SF_VIRTUAL_IO calls{MemoryFile::size, MemoryFile::seek, nullptr, MemoryFile::write, MemoryFile::tell};
    std::unique_ptr<SNDFILE, decltype(&sf_close)> file(sf_open_virtual(&calls, SFM_WRITE, &info, &memory),
                                                       sf_close);
    const auto check = [&](bool is_fine) {
        if (!is_fine) throw Error(fmt::format("{}: {}", path.string(), sf_strerror(file.get())));
    };
    check(file != nullptr);
    // Otherwise a sample past full scale wraps round.
    sf_command(file.get(), SFC_SET_CLIPPING, nullptr, SF_TRUE);
    // The Vorbis encoder copies all that it is given to the stack.
    constexpr std::size_t BLOCK = 4096;
    for (std::span<const float> rest = sound.samples(); !rest.empty();) {
        const std::span<const float> block = rest.first(std::min(rest.size(), BLOCK));
        check(sf_write_float(file.get(), block.data(), std::ssize(block)) == std::ssize(block));
        rest = rest.subspan(block.size());
    }
    file.reset();
    write_file_atomically(path, memory.bytes);
}

} // namespace keel
