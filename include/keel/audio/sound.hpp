// The two kinds of sound asset. Both load from .wav, .ogg, .flac and .mp3 files, in mono or stereo.
#pragma once

#include <keel/assets/handle.hpp>

#include <filesystem>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace keel {

class Assets;

/// Frames a second in the mix, and in sounds made in code unless they say otherwise.
inline constexpr int MIX_RATE = 48'000;
/// About 23 minutes of stereo at MIX_RATE. Music has no such limit.
inline constexpr std::size_t MAX_SOUND_SAMPLES = std::size_t{1} << 27;

/// An effect, decoded in full. The default one is empty.
class Sound {
public:
    Sound() = default;
    /// Full scale is -1 to 1. In stereo, left and right alternate.
    explicit Sound(std::vector<float> samples, int sample_rate = MIX_RATE, int channels = 1);
    /// A mono sound from a function of the time in seconds, which is called in order.
    static Sound generate(double seconds, const std::function<double(double time)>& wave);

    std::span<const float> samples() const { return samples_; }
    int sample_rate() const { return sample_rate_; }
    int channels() const { return channels_; }
    /// Samples in each channel.
    std::size_t frames() const { return samples_.size() / static_cast<std::size_t>(channels_); }
    /// In seconds.
    double duration() const { return static_cast<double>(frames()) / sample_rate_; }

    static void keel_on_register(Assets& assets);

private:
    std::vector<float> samples_;
    int sample_rate_ = MIX_RATE;
    int channels_ = 1;
};

/// As 16-bit .wav or .flac, or as .ogg, by the extension. Atomic, as `write_file_atomically` is.
void save_sound(const Sound& sound, const std::filesystem::path& path);

namespace audio {
class MusicStream;
} // namespace audio

/// A track that stays compressed in memory and is decoded as it plays. The default one is empty.
class Music {
public:
    Music() = default;
    explicit Music(const Sound& sound);

    int sample_rate() const { return sample_rate_; }
    int channels() const { return channels_; }
    /// Samples in each channel.
    std::size_t frames() const { return frames_; }
    /// In seconds.
    double duration() const { return static_cast<double>(frames_) / sample_rate_; }

    static void keel_on_register(Assets& assets);

private:
    friend class audio::MusicStream;

    /// Shared with its streams, which outlast a reload while they fade.
    std::shared_ptr<const std::string> bytes_;
    /// Whether the bytes are floats, rather than a file's contents.
    bool is_bare_ = false;
    int sample_rate_ = MIX_RATE;
    int channels_ = 1;
    std::size_t frames_ = 0;
};

} // namespace keel
