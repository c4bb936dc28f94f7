// Writes the game's effects and music. Build the target swarm_sounds to run it.
#include <common/synth.hpp>

namespace {

using common::Instrument;
using common::Tape;
using enum common::Wave;

/// A sixteenth note, at 132 beats a minute.
constexpr double STEP = 60.0 / 132 / 4;
constexpr double BAR = 16 * STEP;

constexpr Instrument KICK{.volume = 1, .decay = 0.11, .bend = 30, .bend_time = 0.018};
constexpr Instrument SNARE{.wave = Noise, .volume = 0.5, .decay = 0.07, .cutoff = 7000, .low_cut = 500};
constexpr Instrument HAT{.wave = Noise, .volume = 0.16, .decay = 0.02, .low_cut = 7000, .pan = 0.3};
constexpr Instrument BASS{.wave = Saw,
                          .volume = 0.42,
                          .decay = 0.09,
                          .sustain = 0.35,
                          .release = 0.02,
                          .cutoff = 220,
                          .sweep = 7,
                          .resonance = 0.4};
constexpr Instrument PLUCK{.wave = Square,
                           .volume = 0.12,
                           .decay = 0.09,
                           .cutoff = 800,
                           .sweep = 6,
                           .pan = -0.25,
                           .echo = 0.4,
                           .echo_time = 3 * STEP};
constexpr Instrument PAD{
    .wave = Saw, .volume = 0.08, .attack = 0.5, .sustain = 1, .release = 0.8, .cutoff = 900, .detune = 0.14};
constexpr Instrument LEAD{.wave = Saw,
                          .volume = 0.17,
                          .attack = 0.01,
                          .decay = 0.3,
                          .sustain = 0.6,
                          .release = 0.12,
                          .vibrato = 0.12,
                          .cutoff = 1800,
                          .sweep = 2.5,
                          .detune = 0.1,
                          .echo = 0.35,
                          .echo_time = 3 * STEP};
constexpr Instrument BELL{
    .wave = Triangle, .volume = 0.2, .decay = 0.35, .release = 0.6, .echo = 0.45, .echo_time = 3 * STEP};
constexpr Instrument BLAST{
    .wave = Noise, .volume = 1, .decay = 0.3, .release = 0.3, .cutoff = 120, .sweep = 50, .resonance = 0.3};
constexpr Instrument THUD{.volume = 0.7, .decay = 0.3, .release = 0.3, .bend = 28, .bend_time = 0.12};

constexpr const char* CHORDS = "D3+F3+A3+D4 Bb2+F3+Bb3+D4 G2+G3+Bb3+D4 A2+E3+A3+C#4";
constexpr const char* ARPEGGIO = "D4 A4 D5 F5 A4 D5 F5 A5 | D4 Bb4 D5 F5 Bb4 D5 F5 Bb5 |"
                                 " D4 G4 Bb4 D5 G4 Bb4 D5 G5 | E4 A4 C#5 E5 A4 C#5 E5 A5";

keel::Sound adrift() {
    return Tape()
        .play(PAD, CHORDS, {.step = 2 * BAR})
        .play({.volume = 0.2, .attack = 0.3, .sustain = 1, .release = 0.5}, "D2 Bb1 G1 A1", {.step = 2 * BAR})
        .play(BELL, ARPEGGIO, {.step = 4 * STEP})
        .loop(8 * BAR, 0.45);
}

keel::Sound pursuit() {
    Tape tape;
    tape.play(KICK, "A1 - - - A1 - - - A1 - - - A1 - - -", {.step = STEP, .times = 16})
        .play(SNARE, ". . . . C4 - . . . . . . C4 - . . | . . . . C4 - . . . . . . C4 - C4 C4",
              {.step = STEP, .start = 4 * BAR, .times = 6})
        .play(HAT, ". . C4 . . . C4 C4", {.step = STEP, .times = 32})
        .play(PAD, CHORDS, {.step = BAR, .times = 4})
        .play(PLUCK, ARPEGGIO, {.step = 2 * STEP, .times = 4})
        .play(LEAD,
              "D5 - - A4 - - D5 E5 | F5 - - E5 - - D5 - | Bb4 - - D5 - - G5 F5 | E5 - - - C#5 - A4 - |"
              " D5 - - F5 - - A5 - | Bb5 - - A5 - - F5 - | G5 - - F5 - - D5 - | E5 - - - - - . .",
              {.step = 2 * STEP, .start = 8 * BAR});
    constexpr std::array ROOTS{0, -4, -7, -5};
    for (std::size_t bar = 0; bar < 16; ++bar)
        tape.play(BASS, ". D2 D2 D3 . D2 D2 D3 . D2 D3 D2 . D2 A2 D3",
                  {.step = STEP, .start = static_cast<double>(bar) * BAR, .transpose = ROOTS.at(bar % 4)});
    return tape.loop(16 * BAR, 0.6);
}

} // namespace

int main() {
    keel::save_sound(adrift(), "adrift.ogg");
    keel::save_sound(pursuit(), "pursuit.ogg");

    const auto save = [](const char* file, const Tape& tape) { keel::save_sound(tape.effect(), file); };
    save("shot.ogg",
         Tape().tone({.wave = Square, .decay = 0.03, .bend = 24, .bend_time = 0.03, .cutoff = 2500}, 260,
                     0.06));
    save("kill.ogg",
         Tape().tone({.wave = Noise, .decay = 0.025, .cutoff = 700, .sweep = 5, .resonance = 0.6}, 1, 0.06));
    save("hurt.ogg",
         Tape().tone({.wave = Saw, .decay = 0.06, .bend = 10, .cutoff = 900, .resonance = 0.5}, 70, 0.12));
    save("charging.ogg", Tape().play({.wave = Triangle, .decay = 0.06}, "D5"));
    save("nova.ogg", Tape().tone(BLAST, 1, 0.7).tone(THUD, 48, 0.7));
    save("wreck.ogg", Tape().tone(BLAST, 1, 0.8).tone(THUD, 36, 1).tone(BLAST, 1, 1, 0.18));
    save("beacon.ogg", Tape().play(BELL, "D5 F5 A5 D6+A5", {.step = 0.07}).tone(THUD, 55, 0.5));
    save("won.ogg", Tape().play(LEAD, "D4 F#4 A4 D5 - A4 D5+F#5+A5 - - - - -", {.step = STEP}));
    save("lost.ogg", Tape().play(LEAD, ". . . . A3 - G3 - F3 - D3+A2 - - - - -", {.step = STEP}));
}
