#include "synth.hpp"

#include <keel/core/error.hpp>
#include <keel/core/random.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <sstream>

namespace common {
namespace {

constexpr double RATE = keel::MIX_RATE;
constexpr double TURN = 2 * std::numbers::pi;
constexpr double VIBRATO_HERTZ = 5.5;
/// An echo quieter than this is left out.
constexpr double FAINTEST = 0.01;

std::size_t frames_in(double seconds) {
    return static_cast<std::size_t>(std::llround(seconds * RATE));
}

double ratio_of(double semitones) {
    return std::exp2(semitones / 12);
}

/// With its jump rounded off over two samples, since a sharp one would alias.
double saw_at(double phase, double step) {
    const auto corner = [step](double apart) { return std::pow(std::max(1 - apart / step, 0.0), 2); };
    return 2 * phase - 1 + corner(phase) - corner(1 - phase);
}

double wave_at(Wave wave, double phase, double step, keel::Random& noise) {
    switch (wave) {
    case Wave::Sine: return std::sin(TURN * phase);
    case Wave::Triangle: return 1 - 4 * std::abs(phase - 0.5);
    case Wave::Square: return saw_at(phase, step) - saw_at(std::fmod(phase + 0.5, 1.0), step);
    case Wave::Saw: return saw_at(phase, step);
    case Wave::Noise: return noise.uniform(-1, 1);
    }
    return 0;
}

/// Two trapezoidal integrators in a loop, which stay stable while the cutoff moves.
class LowPass {
public:
    double pass(double in, double cutoff, double resonance) {
        const double gain = std::tan(TURN / 2 * std::min(cutoff / RATE, 0.45));
        const double damping = std::numbers::sqrt2 * (1 - resonance);
        const double band = (band_ + gain * (in - low_)) / (1 + gain * (gain + damping));
        const double low = low_ + gain * band;
        band_ = 2 * band - band_;
        low_ = 2 * low - low_;
        return low;
    }

private:
    double band_ = 0;
    double low_ = 0;
};

std::vector<double> render_note(const Instrument& voice, double frequency, double seconds,
                                keel::Random noise) {
    std::vector<double> samples(frames_in(seconds + voice.release));
    LowPass filter;
    LowPass rumble;
    double phase = 0;
    for (std::size_t frame = 0; frame < samples.size(); ++frame) {
        const double time = static_cast<double>(frame) / RATE;
        const double offset = voice.bend * std::exp(-time / voice.bend_time) +
                              voice.vibrato * std::sin(TURN * VIBRATO_HERTZ * time);
        const double step = frequency * ratio_of(offset) / RATE;
        const double decay = std::exp(-time / voice.decay);
        const double rise = time < voice.attack ? time / voice.attack : 1;
        const double fade = time > seconds ? std::pow(1 - (time - seconds) / voice.release, 2) : 1;

        double sample = filter.pass(wave_at(voice.wave, phase, step, noise),
                                    voice.cutoff * std::pow(voice.sweep, decay), voice.resonance);
        if (voice.low_cut > 0) sample -= rumble.pass(sample, voice.low_cut, -1);
        samples[frame] = sample * voice.volume * rise * std::lerp(voice.sustain, 1.0, decay) * fade;
        phase = std::fmod(phase + step, 1.0);
    }
    return samples;
}

void mix_into(std::vector<double>& ear, const std::vector<double>& note, double start, double gain) {
    const std::size_t first = frames_in(start);
    ear.resize(std::max(ear.size(), first + note.size()));
    for (std::size_t frame = 0; frame < note.size(); ++frame) ear[first + frame] += note[frame] * gain;
}

keel::Sound normalized(std::vector<float> samples, double peak, int channels) {
    float loudest = 0;
    for (const float sample : samples) loudest = std::max(loudest, std::abs(sample));
    if (loudest > 0)
        for (float& sample : samples) sample *= static_cast<float>(peak) / loudest;
    return keel::Sound(std::move(samples), keel::MIX_RATE, channels);
}

} // namespace

double hertz(std::string_view note) {
    constexpr std::string_view SCALE = "C-D-EF-G-A-B";
    const int accidental = note.size() != 3 ? 0 : note[1] == '#' ? 1 : note[1] == 'b' ? -1 : 0;
    const bool is_note = note.size() == (accidental == 0 ? 2U : 3U) && note[0] >= 'A' && note[0] <= 'G' &&
                         note.back() >= '0' && note.back() <= '9';
    if (!is_note) throw keel::Error("'" + std::string(note) + "' is not a note such as A4, F#2 or Bb5");
    const int degree = static_cast<int>(SCALE.find(note[0])) + accidental;
    return 440 * ratio_of(degree - 9 + 12 * (note.back() - '4'));
}

Tape& Tape::tone(const Instrument& instrument, double frequency, double seconds, double start) {
    if (!(frequency > 0 && seconds >= 0 && start >= 0 && instrument.echo < 1))
        throw keel::Error("a tone needs a frequency above 0, no negative time, and an echo below 1");
    for (std::size_t ear = 0; ear < ears_.size(); ++ear) {
        const double side = ear == 0 ? -1 : 1;
        const std::vector<double> note = render_note(
            instrument, frequency * ratio_of(side * instrument.detune / 2), seconds, {frames_in(start)});
        double gain = 1;
        for (int repeat = 0; gain >= FAINTEST; ++repeat) {
            // Echoes go from side to side.
            const double pan = repeat == 0 ? instrument.pan : repeat % 2 == 0 ? 0.7 : -0.7;
            mix_into(ears_.at(ear), note, start + repeat * instrument.echo_time,
                     gain * std::sqrt((1 + side * pan) / 2));
            gain *= instrument.echo;
        }
    }
    return *this;
}

Tape& Tape::play(const Instrument& instrument, std::string_view notes, const Rhythm& rhythm) {
    std::vector<std::string> words;
    std::istringstream text{std::string(notes)};
    for (std::string word; text >> word;)
        if (word != "|") words.push_back(word);

    const std::size_t count = words.size();
    for (std::size_t step = 0; step < count * static_cast<std::size_t>(rhythm.times); ++step) {
        const auto word = words.begin() + static_cast<std::ptrdiff_t>(step % count);
        if (*word == "." || *word == "-") continue;
        const auto next = std::find_if(word + 1, words.end(), [](const auto& later) { return later != "-"; });
        std::istringstream chord(*word);
        for (std::string note; std::getline(chord, note, '+');)
            tone(instrument, hertz(note) * ratio_of(rhythm.transpose),
                 static_cast<double>(next - word) * rhythm.step,
                 rhythm.start + static_cast<double>(step) * rhythm.step);
    }
    return *this;
}

keel::Sound Tape::effect(double peak) const {
    std::vector<float> samples(ears_[0].size());
    for (std::size_t frame = 0; frame < samples.size(); ++frame)
        samples[frame] = static_cast<float>(ears_[0][frame] + ears_[1][frame]);
    return normalized(std::move(samples), peak, 1);
}

keel::Sound Tape::loop(double seconds, double peak) const {
    if (!(seconds * RATE >= 1)) throw keel::Error("a loop must have some length");
    std::vector<float> samples(2 * frames_in(seconds));
    for (std::size_t ear = 0; ear < ears_.size(); ++ear)
        for (std::size_t frame = 0; frame < ears_.at(ear).size(); ++frame)
            samples[(2 * frame + ear) % samples.size()] += static_cast<float>(ears_.at(ear)[frame]);
    return normalized(std::move(samples), peak, 2);
}

} // namespace common
