// Writes the game's sounds and music. Build the target platformer_sounds to run it.
#include <common/synth.hpp>

#include <filesystem>

namespace {

using common::Instrument;
using common::Tape;
using common::Wave;

constexpr Instrument BELL{
    .wave = Wave::Triangle, .decay = 0.25, .release = 0.3, .echo = 0.25, .echo_time = 0.12};

void save(const std::string& name, const keel::Sound& sound) {
    keel::save_sound(sound, "sounds/" + name + ".ogg");
}

void write_effects() {
    constexpr Instrument HOP{
        .wave = Wave::Square, .decay = 0.08, .bend = -12, .bend_time = 0.06, .cutoff = 2200};
    constexpr Instrument THUD{.decay = 0.04, .bend = 14, .bend_time = 0.02};
    constexpr Instrument PUFF{.wave = Wave::Noise, .volume = 0.3, .decay = 0.03, .cutoff = 1500};
    constexpr Instrument BOING{
        .wave = Wave::Triangle, .decay = 0.2, .bend = -24, .bend_time = 0.09, .vibrato = 1.5};
    constexpr Instrument YELP{
        .wave = Wave::Saw, .decay = 0.12, .bend = 17, .bend_time = 0.08, .cutoff = 2500};
    constexpr Instrument WATER{.wave = Wave::Noise, .attack = 0.02, .decay = 0.16, .cutoff = 700, .sweep = 6};
    constexpr Instrument BUBBLE{.volume = 0.25, .decay = 0.04, .bend = -12, .bend_time = 0.03};

    save("jump", Tape().tone(HOP, 620, 0.12).effect(0.25));
    save("land", Tape().tone(THUD, 80, 0.08).tone(PUFF, 440, 0.06).effect(0.25));
    save("berry",
         Tape().play({.wave = Wave::Triangle, .decay = 0.09}, "G5 D6 -", {.step = 0.055}).effect(0.4));
    save("stomp", Tape().tone(THUD, 150, 0.1).tone(PUFF, 440, 0.1).tone(BUBBLE, 900, 0.08, 0.04).effect(0.6));
    save("spring", Tape().tone(BOING, 520, 0.35).effect(0.5));
    save("hurt", Tape().tone(YELP, 200, 0.25).tone(PUFF, 440, 0.1).effect(0.55));
    save("splash", Tape().tone(WATER, 440, 0.5).play(BUBBLE, ". . A4 . E5 C5", {.step = 0.06}).effect(0.6));
    save("lantern", Tape().play(BELL, "G4 D5 G5 B5 D6 -", {.step = 0.07}).effect(0.5));
    save("gate", Tape().play(BELL, "D5 G5 B5 D6 - B5 D6+G6 - - -", {.step = 0.1}).effect(0.6));
    save("won", Tape()
                    .play(BELL, "G4+B4 - D5 G5 C5+E5 - G5 C6 D5+A5 - F#5 A5 G5+B5+D6 - - -", {.step = 0.14})
                    .effect(0.7));
    save("lost", Tape().play(BELL, "B4 A4 G4 E4 - D#4 - B3+E4 - -", {.step = 0.17}).effect(0.6));
}

/// A skipping tune in G, in sixteen bars of six quavers.
void write_day_music() {
    constexpr double STEP = 0.17;
    constexpr Instrument PIPE{.wave = Wave::Square,
                              .volume = 0.2,
                              .attack = 0.015,
                              .sustain = 0.5,
                              .vibrato = 0.12,
                              .cutoff = 1900,
                              .echo = 0.25,
                              .echo_time = 3 * STEP};
    constexpr Instrument HARP{
        .wave = Wave::Triangle, .volume = 0.16, .decay = 0.14, .detune = 0.08, .pan = -0.3};
    constexpr Instrument BASS{.wave = Wave::Triangle, .volume = 0.42, .decay = 0.3, .sustain = 0.3};
    constexpr Instrument SHAKER{
        .wave = Wave::Noise, .volume = 0.06, .decay = 0.025, .low_cut = 5000, .pan = 0.4};
    Tape tape;
    tape.play(PIPE,
              "G4 - B4 D5 - B4 | E5 - G5 E5 - D5 | C5 - E5 G5 - E5 | D5 - - A4 - . | "
              "G4 - B4 D5 - G5 | B5 - A5 G5 - E5 | C5 E5 G5 F#5 - A5 | G5 - - - . . | "
              "B5 - G5 D5 - G5 | B5 A5 G5 E5 - . | G5 - E5 C5 - E5 | A5 G5 F#5 D5 - . | "
              "D5 G5 A5 B5 - D6 | B5 - G5 E5 - G5 | A5 G5 E5 D5 - F#5 | G5 - - - . .",
              {STEP});
    tape.play(HARP,
              "G3 B3 D4 G4 D4 B3 | E3 G3 B3 E4 B3 G3 | E3 G3 C4 E4 C4 G3 | F#3 A3 D4 F#4 D4 A3 | "
              "G3 B3 D4 G4 D4 B3 | E3 G3 B3 E4 B3 G3 | E3 G3 C4 F#3 A3 D4 | G3 B3 D4 G4 D4 B3",
              {.step = STEP, .times = 2});
    tape.play(BASS, "G2 D3 | E2 B2 | C3 G2 | D3 A2 | G2 D3 | E2 B2 | C3 D3 | G2 D2",
              {.step = 3 * STEP, .times = 2});
    tape.play(SHAKER, "A4 . A4", {.step = STEP, .times = 32});
    save("day", tape.loop(16 * 6 * STEP));
}

/// A music box in E minor, in eight slow bars.
void write_night_music() {
    constexpr double STEP = 0.3;
    constexpr Instrument BOX{
        .volume = 0.3, .decay = 0.5, .release = 0.6, .echo = 0.35, .echo_time = 1.5 * STEP};
    constexpr Instrument PLUCK{
        .wave = Wave::Triangle, .volume = 0.16, .decay = 0.3, .release = 0.2, .pan = 0.3};
    constexpr Instrument PAD{.wave = Wave::Saw,
                             .volume = 0.07,
                             .attack = 0.7,
                             .sustain = 1,
                             .release = 0.8,
                             .cutoff = 650,
                             .detune = 0.12};
    Tape tape;
    tape.play(BOX,
              "B4 - E5 - G5 - F#5 E5 | G5 - - - E5 - - . | D5 - G5 - B5 - A5 G5 | A5 - - - F#5 - - . | "
              "G5 - B5 - E6 - D6 B5 | C6 - B5 - G5 - E5 . | D5 - G5 A5 B5 - G5 - | F#5 - A5 - D5 - - .",
              {STEP});
    tape.play(PLUCK,
              "E3 B3 E4 B3 G4 B3 E4 B3 | C3 G3 C4 G3 E4 G3 C4 G3 | G3 D4 G4 D4 B4 D4 G4 D4 | D3 A3 D4 A3 F#4 "
              "A3 D4 A3",
              {.step = STEP, .times = 2});
    tape.play(PAD, "E2+B2+G3 C2+G2+E3 G2+D3+B3 D2+A2+F#3", {.step = 8 * STEP, .times = 2});
    save("night", tape.loop(8 * 8 * STEP));
}

} // namespace

int main() {
    std::filesystem::create_directories("sounds");
    write_effects();
    write_day_music();
    write_night_music();
}
