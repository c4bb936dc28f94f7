#include "support/errors.hpp"

#include <common/synth.hpp>

#include <algorithm>
#include <cmath>

namespace {

using common::Tape;

constexpr common::Instrument ORGAN{.sustain = 1, .release = 0.01};
constexpr std::size_t SECOND = keel::MIX_RATE;

int cycles_in(std::span<const float> samples) {
    int count = 0;
    for (std::size_t index = 1; index < samples.size(); ++index)
        count += samples[index - 1] < 0 && samples[index] >= 0 ? 1 : 0;
    return count;
}

float peak_of(std::span<const float> samples) {
    return std::max(std::ranges::max(samples), -std::ranges::min(samples));
}

TEST(Synth, NotesHoldsAndRestsHaveTheirPitchAndTime) {
    const keel::Sound sound = Tape().play(ORGAN, "A4 - | . Bb2", {.step = 1}).effect(0.5);
    EXPECT_NEAR(sound.duration(), 4.01, 0.001);
    EXPECT_NEAR(cycles_in(sound.samples().first(2 * SECOND)), 880, 1);
    EXPECT_EQ(peak_of(sound.samples().subspan(2 * SECOND + SECOND / 10, SECOND / 2)), 0);
    EXPECT_NEAR(cycles_in(sound.samples().subspan(3 * SECOND, SECOND)), 116.5, 1);
    EXPECT_FLOAT_EQ(peak_of(sound.samples()), 0.5F);
}

TEST(Synth, WhatRingsPastTheEndOfALoopIsHeardAtItsStart) {
    const keel::Sound sound = Tape().tone(ORGAN, 440, 0.2, 0.9).loop(1);
    EXPECT_EQ(sound.frames(), SECOND);
    EXPECT_GT(peak_of(sound.samples().first(SECOND / 10)), 0.7F);
    EXPECT_EQ(peak_of(sound.samples().subspan(SECOND / 2, SECOND)), 0);
}

TEST(Synth, AWordThatIsNoNoteIsNamed) {
    EXPECT_THAT(support::error_of([] { Tape().play(ORGAN, "C4 H2"); }), support::mentions("'H2'"));
}

} // namespace
