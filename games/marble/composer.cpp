// Writes the game's sounds and music. Build the target marble_sounds to run it.
#include <common/synth.hpp>

namespace {

using common::hertz;
using common::Instrument;
using common::Tape;
using enum common::Wave;

constexpr Instrument BELL{.volume = 0.4, .decay = 0.25, .release = 0.4, .echo = 0.3, .echo_time = 0.12};
constexpr Instrument THUD{.volume = 0.8, .decay = 0.04, .bend = 12, .bend_time = 0.012};
constexpr Instrument CLICK{.wave = Noise, .volume = 0.4, .attack = 0.001, .decay = 0.012, .cutoff = 3000};

/// Sixteen unhurried bars in C, of which the second eight have a tune.
keel::Sound music() {
    constexpr double STEP = 0.3;
    constexpr double BAR = 8 * STEP;
    constexpr Instrument PAD{.wave = Saw,
                             .volume = 0.05,
                             .attack = 0.8,
                             .sustain = 1,
                             .release = 1,
                             .cutoff = 800,
                             .detune = 0.12};
    constexpr Instrument BASS{
        .wave = Triangle, .volume = 0.3, .attack = 0.01, .decay = 0.5, .sustain = 0.3, .release = 0.15};
    constexpr Instrument MALLET{
        .volume = 0.17, .decay = 0.16, .release = 0.2, .pan = -0.3, .echo = 0.35, .echo_time = 1.5 * STEP};
    constexpr Instrument FLUTE{.wave = Triangle,
                               .volume = 0.2,
                               .attack = 0.04,
                               .decay = 0.6,
                               .sustain = 0.5,
                               .release = 0.25,
                               .vibrato = 0.1,
                               .pan = 0.25,
                               .echo = 0.3,
                               .echo_time = 3 * STEP};
    constexpr Instrument SHAKER{
        .wave = Noise, .volume = 0.03, .attack = 0.01, .decay = 0.03, .low_cut = 6000, .pan = 0.4};
    return Tape()
        .play(PAD, "E3+G3+B3 | E3+A3+C4 | F3+A3+E4 | G3+B3+D4", {.step = BAR, .times = 4})
        .play(BASS, "C2 - - G2 . . C3 . | A1 - - E2 . . A2 . | F2 - - C3 . . F2 . | G2 - - D2 . . B1 .",
              {.step = STEP, .times = 4})
        .play(MALLET,
              "C4 G4 E5 G4 B4 G4 E5 . | A3 E4 C5 E4 G4 E4 C5 . |"
              " F4 A4 E5 A4 C5 A4 E5 . | G4 B4 D5 B4 A4 G4 D4 .",
              {.step = STEP, .times = 4})
        .play(SHAKER, ". C4 . C4 . C4 C4 C4", {.step = STEP, .start = 4 * BAR, .times = 12})
        .play(FLUTE,
              "G5 - - E5 D5 - E5 - | C5 - - - . . A4 C5 | E5 - - F5 E5 - C5 - | D5 - - - - . . . |"
              " G5 - - A5 B5 - G5 - | A5 - E5 - - . D5 E5 | F5 - E5 - C5 - A4 - | B4 - D5 - - - . .",
              {.step = STEP, .start = 8 * BAR})
        .loop(16 * BAR, 0.6);
}

keel::Sound rolling() {
    constexpr Instrument GRIT{
        .wave = Noise, .attack = 0.2, .sustain = 1, .release = 0.2, .cutoff = 320, .resonance = 0.5};
    return Tape().tone(GRIT, 100, 2).loop(2);
}

} // namespace

int main() {
    constexpr Instrument BOING{.wave = Triangle, .decay = 0.3, .bend = -24, .bend_time = 0.12, .vibrato = 1};
    constexpr Instrument WHISTLE{.decay = 0.3, .bend = 24, .bend_time = 0.3};
    constexpr Instrument HORN{.wave = Saw,
                              .volume = 0.25,
                              .attack = 0.02,
                              .decay = 0.4,
                              .sustain = 0.5,
                              .release = 0.4,
                              .cutoff = 1400,
                              .sweep = 2};
    const auto save = [](const char* file, const keel::Sound& sound) { keel::save_sound(sound, file); };
    save("music.ogg", music());
    save("roll.ogg", rolling());
    save("knock.ogg", Tape().tone(THUD, 190, 0.12).tone(CLICK, 100, 0.03).effect());
    save("gem.ogg", Tape().play(BELL, "C6 G6", {.step = 0.06}).effect(0.5));
    save("checkpoint.ogg", Tape().play(BELL, "G4 C5 E5 G5", {.step = 0.08}).effect(0.5));
    save("click.ogg",
         Tape().tone(CLICK, 100, 0.03).tone(THUD, 80, 0.2, 0.07).tone(CLICK, 100, 0.03, 0.07).effect());
    save("spring.ogg", Tape().tone(BOING, hertz("G5"), 0.6).effect(0.6));
    save("fall.ogg", Tape().tone(WHISTLE, hertz("C4"), 0.7).effect(0.5));
    save("return.ogg", Tape().play(BELL, "C5 G5 C6", {.step = 0.04}).effect(0.3));
    save("won.ogg", Tape()
                        .play(HORN, "G3 C4 E4 G4 - E4 C4+E4+G4+C5 - - -", {.step = 0.13})
                        .play(BELL, "C6 E6 G6 C7", {.step = 0.09, .start = 0.8})
                        .effect());
    save("lost.ogg", Tape().play(HORN, "E4 - Eb4 - D4 - A3+Db4 - - - -", {.step = 0.15}).effect(0.6));
}
