#include "studio.hpp"

namespace {

using namespace studio;
using keel::AudioOutput;

TEST(Timing, ASoundEndsOnTheTickThatItsLengthAndPitchGive) {
    for (const AudioOutput output : {AudioOutput::Silent, AudioOutput::Memory}) {
        Game game({.output = output});
        const auto sound = game.add(sine(400, 0.5));
        const Voice fast = game.audio.play(sound, {.pitch = 2});
        const Entity entity = game.world.spawn(AudioSource{.sound = sound});
        game.audio.stop(game.audio.play(sound));
        game.run(14);
        EXPECT_TRUE(game.audio.is_playing(fast));
        game.run(1);
        EXPECT_FALSE(game.audio.is_playing(fast));
        game.run(14);
        EXPECT_TRUE(game.world.get<AudioSource>(entity)->playing);
        game.run(1);
        EXPECT_FALSE(game.world.get<AudioSource>(entity)->playing);
        game.run(5);
        ASSERT_EQ(game.finished.size(), 2U);
        EXPECT_EQ(game.finished[0].voice, fast);
        EXPECT_EQ(game.finished[1].entity, entity);
        EXPECT_EQ(game.finished[1].sound, sound);
    }
}

std::uint64_t hash_after_two_seconds(const keel::AudioOptions& options, int rate, float pitch = 1) {
    Game game(options);
    const auto sound = game.add(sine(400, 0.13));
    game.audio.play(sound, {.pitch = pitch, .loop = true});
    game.audio.play(sound);
    game.app.system(Phase::Update, [&](keel::EventReader<keel::SoundFinished> events,
                                       keel::Commands& commands, keel::Audio& audio) {
        for (const keel::SoundFinished& event : events) {
            if (event.entity)
                audio.play(sound);
            else
                commands.spawn(AudioSource{.sound = sound});
        }
    });
    game.app.system(Phase::Render, [&](keel::Audio& audio, keel::AudioVolumes& volumes, float dt) {
        audio.play(sound);
        volumes.master = dt;
    });
    for (int frame = 0; frame < 2 * rate; ++frame) game.app.frame(1.0 / rate);
    EXPECT_GT(game.finished.size(), 10U);
    return game.world.state_hash();
}

TEST(Timing, TheStateHashIsTheSameWithAndWithoutAMixerAtAnyFrameRate) {
    const std::uint64_t silent = hash_after_two_seconds({.output = AudioOutput::Silent}, 60);
    EXPECT_EQ(hash_after_two_seconds({.output = AudioOutput::Memory, .voices = 1}, 144), silent);
    EXPECT_EQ(hash_after_two_seconds({.output = AudioOutput::Memory}, 20), silent);
    EXPECT_NE(hash_after_two_seconds({.output = AudioOutput::Silent}, 60, 1.1F), silent);
}

TEST(Timing, OnlyRenderSystemsHearThatMusicEnded) {
    Game game({.output = AudioOutput::Silent});
    std::array<std::size_t, 2> heard{};
    game.app.system(Phase::Update,
                    [&](keel::EventReader<keel::MusicFinished> events) { heard[0] += events.size(); });
    game.app.system(Phase::Render,
                    [&](keel::EventReader<keel::MusicFinished> events) { heard[1] += events.size(); });
    game.audio.play_music(game.add(keel::Music(sine(400, 0.5))), {.loop = false});
    game.run(30);
    EXPECT_THAT(heard, ElementsAre(0, 0));
    game.run(1);
    EXPECT_THAT(heard, ElementsAre(0, 1));
    game.run(60);
    EXPECT_THAT(heard, ElementsAre(0, 1));
}

TEST(Timing, TheSimulationCannotAskAboutARenderSystemsSound) {
    Game game({.output = AudioOutput::Silent});
    const auto sound = game.add(sine(400, 1));
    Voice voice;
    game.app.system(Phase::Update, [&](const keel::Audio& audio) { EXPECT_FALSE(audio.is_playing(voice)); });
    game.app.system(Phase::Render, [&](keel::Audio& audio) {
        voice = audio.play(sound);
        EXPECT_TRUE(audio.is_playing(voice));
    });
    EXPECT_THAT(error_of([&] { game.run(2); }), mentions("only a render system"));
}

TEST(Misuse, IsNamedEvenWithNoMixer) {
    Game game({.output = AudioOutput::Silent});
    const auto sound = game.add(sine(400, 1));
    EXPECT_THAT(error_of([&] { game.audio.play({}); }), mentions("null"));
    EXPECT_THAT(error_of([&] { game.audio.play(sound, {.volume = NAN}); }), mentions("volume"));
    EXPECT_THAT(error_of([&] { game.audio.play_at(sound, keel::Vec2{NAN, 0}); }), mentions("nan"));
    EXPECT_THAT(error_of([&] { game.audio.stop_music(-1); }), mentions("fade", "-1"));
    EXPECT_THAT(error_of([&] { game.audio.take_recording(); }), mentions("AudioOutput::Memory"));
    EXPECT_THAT(error_of([] { Game({.voices = 0}); }), mentions("voices"));
    EXPECT_THAT(error_of([] { Sound({0, 0, 0}, 44'100, 2); }), mentions("even"));
    EXPECT_THAT(error_of([] { Sound({0}, 0); }), mentions("sample rate"));
    EXPECT_THAT(error_of([] { Sound::generate(1, [](double time) { return 1 / time; }); }),
                mentions("sample 0", "inf"));
    EXPECT_THAT(error_of([] { Sound::generate(1e9, [](double) { return 0; }); }), mentions("at most"));

    const Entity entity = game.world.spawn(AudioSource{.sound = sound, .range = -1});
    EXPECT_THAT(error_of([&] { game.run(1); }), mentions(to_string(entity), "range"));
    game.world.despawn(entity);
    const Voice voice = game.audio.play(sound);
    game.app.system(Phase::Render, [voice](keel::Audio& audio) { audio.stop(voice); });
    EXPECT_THAT(error_of([&] { game.run(1); }), mentions("render system", "simulation started"));
}

} // namespace
