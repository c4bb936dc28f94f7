#pragma once

#include "support/errors.hpp"

#include <keel/app/app.hpp>
#include <keel/audio/audio.hpp>
#include <keel/transform/hierarchy.hpp>

#include <numbers>

namespace studio {

using keel::AudioSource;
using keel::Entity;
using keel::Phase;
using keel::Sound;
using keel::Transform2D;
using keel::Voice;
using testing::ElementsAre;
using testing::IsEmpty;
using namespace support;

constexpr double TAU = 2 * std::numbers::pi;
constexpr float LEVEL = 0.2F;
constexpr int LEFT = 0;
constexpr int RIGHT = 1;

/// In stereo, which reaches the speakers unchanged.
inline Sound sine(double hertz, double seconds, int rate = keel::MIX_RATE) {
    std::vector<float> samples;
    for (int frame = 0; frame < std::lround(seconds * rate); ++frame)
        samples.insert(samples.end(), 2, LEVEL * static_cast<float>(std::sin(TAU * hertz * frame / rate)));
    return Sound(std::move(samples), rate, 2);
}

inline std::vector<float> channel(const Sound& sound, int side = LEFT) {
    std::vector<float> samples;
    for (auto i = static_cast<std::size_t>(side); i < sound.samples().size();
         i += static_cast<std::size_t>(sound.channels()))
        samples.push_back(sound.samples()[i]);
    return samples;
}

/// The amplitude at one frequency, as a share of LEVEL.
inline double tone(const Sound& sound, double hertz, int side = LEFT) {
    double real = 0;
    double imaginary = 0;
    double frames = 0;
    for (const float sample : channel(sound, side)) {
        const double angle = TAU * hertz * frames++ / sound.sample_rate();
        real += sample * std::cos(angle);
        imaginary += sample * std::sin(angle);
    }
    return 2 * std::hypot(real, imaginary) / frames / LEVEL;
}

inline float peak(const Sound& sound) {
    float most = 0;
    for (const float sample : sound.samples()) most = std::max(most, std::abs(sample));
    return most;
}

/// The largest jump between neighbouring samples, as a multiple of the largest in a sine of LEVEL.
inline double steepest(const Sound& sound, double hertz) {
    const std::vector<float> samples = channel(sound);
    float most = 0;
    for (std::size_t i = 1; i < samples.size(); ++i)
        most = std::max(most, std::abs(samples[i] - samples[i - 1]));
    return most / (LEVEL * TAU * hertz / sound.sample_rate());
}

/// A headless game whose sound OpenAL mixes into memory.
struct Game {
    explicit Game(const keel::AudioOptions& options = {.output = keel::AudioOutput::Memory})
        : audio(keel::setup_audio(app, options)) {
        app.system(Phase::Update, [this](keel::EventReader<keel::SoundFinished> events) {
            for (const keel::SoundFinished& event : events) finished.push_back(event);
        });
    }

    template <class T>
    keel::Handle<T> add(T asset) {
        return app.assets().add("made " + std::to_string(++made), std::move(asset));
    }

    void run(int ticks) {
        for (int tick = 0; tick < ticks; ++tick) app.frame(1.0 / 60);
    }

    /// A tenth of a second, once changes have settled.
    Sound hear() {
        run(2);
        audio.take_recording();
        run(6);
        return audio.take_recording();
    }

    keel::App app{{.headless = true}};
    keel::World& world = app.world();
    keel::Audio& audio;
    std::vector<keel::SoundFinished> finished;
    int made = 0;
};

} // namespace studio
