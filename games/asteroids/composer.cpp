// Writes the game's sounds and music. Build the target asteroids_sounds to run it.
#include <common/synth.hpp>

namespace {

using common::Instrument;
using common::Tape;
using enum common::Wave;

constexpr Instrument KICK{.volume = 0.9, .decay = 0.11, .bend = 26, .bend_time = 0.025};
constexpr Instrument SNARE{.wave = Noise, .volume = 0.4, .decay = 0.06, .cutoff = 6000, .low_cut = 700};
constexpr Instrument HAT{.wave = Noise, .volume = 0.14, .decay = 0.02, .low_cut = 7000, .pan = 0.3};
constexpr Instrument BASS{
    .wave = Saw, .volume = 0.4, .decay = 0.09, .sustain = 0.4, .cutoff = 230, .sweep = 6, .resonance = 0.4};
constexpr Instrument PAD{
    .wave = Saw, .volume = 0.08, .attack = 0.7, .sustain = 1, .release = 1.4, .cutoff = 900, .detune = 0.16};
constexpr Instrument PLUCK{.wave = Square,
                           .volume = 0.11,
                           .decay = 0.1,
                           .cutoff = 900,
                           .sweep = 5,
                           .echo = 0.45,
                           .echo_time = 0.375};
constexpr Instrument LEAD{.wave = Saw,
                          .volume = 0.17,
                          .attack = 0.02,
                          .sustain = 0.7,
                          .release = 0.2,
                          .vibrato = 0.12,
                          .cutoff = 2400,
                          .detune = 0.1,
                          .echo = 0.35,
                          .echo_time = 0.375};

/// Both tracks go round these four chords.
constexpr std::string_view CHORDS = "D3+A3+F4 Bb2+F3+D4 F3+A3+C4 C3+G3+E4";

keel::Sound title_music() {
    return Tape()
        .play(PAD, CHORDS, {.step = 4})
        .play(PLUCK, "D5 . A4 . F5 . . E5 | D5 . Bb4 . F4 . . . | C5 . A4 . F5 . . G5 | E5 . C5 . G4 . . .",
              {.step = 0.5})
        .loop(16, 0.4);
}

keel::Sound battle_music() {
    Tape tape;
    for (double start = 0; const int root : {0, -4, 3, -2, 0, -4, 3, -2}) {
        tape.play(BASS, "D2 . D2 D2 . D2 D3 . D2 . D2 D2 . D2 D3 D2",
                  {.start = start, .times = 2, .transpose = root});
        tape.play(PLUCK, "D4 . A4 . D5 . A4 D5", {.start = start, .times = 4, .transpose = root});
        start += 4;
    }
    return tape.play(PAD, CHORDS, {.step = 4, .times = 2})
        .play(KICK, "A1", {.step = 0.5, .times = 64})
        .play(SNARE, ". A1", {.step = 0.5, .start = 8, .times = 24})
        .play(HAT, ". . A1 . . . A1 A1", {.times = 32})
        .play(LEAD,
              "A4 - - - - - D5 E5 F5 - - - E5 - D5 - | F5 - - - - - D5 - Bb4 - - - - - . . |"
              " C5 - - - - - F5 G5 A5 - - - G5 - F5 - | G5 - - - - - E5 - C5 - - - E5 - - -",
              {.step = 0.25, .start = 16})
        .loop(32, 0.55);
}

keel::Sound blast() {
    return Tape()
        .tone({.wave = Noise, .volume = 1.6, .decay = 0.22, .release = 0.3, .cutoff = 180, .sweep = 22}, 100,
              0.7)
        .tone({.decay = 0.16, .bend = 20}, 48, 0.6)
        .effect(0.6);
}

} // namespace

int main() {
    const auto save = [](const char* file, const keel::Sound& sound) { keel::save_sound(sound, file); };
    save("title.ogg", title_music());
    save("battle.ogg", battle_music());
    save("blast.ogg", blast());
    save("laser.ogg",
         Tape().tone({.wave = Saw, .decay = 0.05, .bend = 24, .cutoff = 4000}, 330, 0.13).effect(0.3));
    save("clink.ogg", Tape().play({.wave = Triangle, .decay = 0.03, .bend = 5}, "A5+D#6+C3").effect(0.4));
    save("engine.ogg",
         Tape()
             .tone({.wave = Noise, .attack = 0, .sustain = 1, .release = 0, .cutoff = 260}, 100, 1.5)
             .loop(1.5, 0.35));
    save("siren.ogg", Tape()
                          .play({.wave = Triangle, .sustain = 0.6, .bend = -5}, "A5 E5", {.step = 0.16})
                          .loop(0.32, 0.14));
    save("reward.ogg", Tape().play(PLUCK, "D5 F5 A5 D6", {.step = 0.06}).effect(0.5));
    save("alert.ogg", Tape().play(LEAD, "D4+A4 . D4+A4 . A4+E5 - -", {.step = 0.09}).effect(0.4));
    save("won.ogg", Tape().play(LEAD, "D4 F#4 A4 D5 - A4 D5+F#5+A5 - - - -", {.step = 0.13}).effect(0.6));
    save("lost.ogg", Tape().play(LEAD, "A4 - F4 - E4 - D3+A3+D4 - - -", {.step = 0.18}).effect(0.6));
}
