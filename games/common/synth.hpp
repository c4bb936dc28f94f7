// A small subtractive synthesiser, with which the games make their own effects and music.
#pragma once

#include <keel/audio/sound.hpp>

#include <array>
#include <string_view>
#include <vector>

namespace common {

enum class Wave { Sine, Triangle, Square, Saw, Noise };

/// Times are in seconds and frequencies in hertz.
struct Instrument {
    Wave wave = Wave::Sine;
    double volume = 0.5;
    /// A note rises over `attack`, sinks towards `sustain` with the time constant `decay`, and after its end
    /// fades over `release`.
    double attack = 0.003;
    double decay = 0.2;
    double sustain = 0;
    double release = 0.05;
    /// Semitones above its pitch at which a note starts, and the time constant of its glide from there.
    double bend = 0;
    double bend_time = 0.05;
    /// In semitones.
    double vibrato = 0;
    /// A low-pass filter, which starts `sweep` times higher and closes as the note decays.
    double cutoff = 20'000;
    double sweep = 1;
    /// From 0 to below 1.
    double resonance = 0;
    /// Takes out what is below this, as for a cymbal.
    double low_cut = 0;
    /// Semitones between the left and right ears, which makes a wide, shimmering sound.
    double detune = 0;
    /// From -1, left, to 1.
    double pan = 0;
    /// The loudness of each repeat against the one before.
    double echo = 0;
    double echo_time = 0.25;
};

/// Of a note such as "A4", "F#2" or "Bb5".
double hertz(std::string_view note);

struct Rhythm {
    /// Seconds for each word of the notes.
    double step = 0.125;
    double start = 0;
    /// How many times the notes are played.
    int times = 1;
    /// In semitones.
    int transpose = 0;
};

/// Notes are laid on it in any order, and it grows to hold them.
class Tape {
public:
    Tape& tone(const Instrument& instrument, double frequency, double seconds, double start = 0);
    /// Each word is one step: a note, a chord such as "C4+E4+G4", "-" to hold the last, or "." for a rest. A
    /// "|" takes no time, and only marks a bar.
    Tape& play(const Instrument& instrument, std::string_view notes, const Rhythm& rhythm = {});

    /// In mono, with its loudest sample at `peak`.
    keel::Sound effect(double peak = 0.8) const;
    /// In stereo. What rings on past the end is mixed into the start, so that it repeats with no seam.
    keel::Sound loop(double seconds, double peak = 0.8) const;

private:
    std::array<std::vector<double>, 2> ears_;
};

} // namespace common
