#include "studio.hpp"
#include "support/files.hpp"

#include <keel/app/rollback.hpp>
#include <keel/render2d/camera.hpp>

namespace {

using namespace studio;
using keel::Music;

class Mix : public testing::Test, public Game {
public:
    keel::AudioVolumes& volumes = world.resource<keel::AudioVolumes>();
};

TEST_F(Mix, AnEffectHasItsVolumeAndPitchAndBothCanChange) {
    const Voice voice = audio.play(add(sine(400, 2)));
    EXPECT_NEAR(tone(hear(), 400), 1, 0.01);
    audio.set_volume(voice, 2);
    audio.set_pitch(voice, 1.5F);
    const Sound changed = hear();
    EXPECT_NEAR(tone(changed, 600), 2, 0.02);
    EXPECT_NEAR(tone(changed, 400), 0, 0.01);
}

TEST_F(Mix, StereoKeepsItsSidesAndMonoIsCentred) {
    std::vector<float> left_only;
    for (const float sample : channel(sine(400, 1, 22'050))) left_only.insert(left_only.end(), {sample, 0});
    audio.play(add(Sound(left_only, 22'050, 2)));
    audio.play(add(Sound::generate(1, [](double time) { return LEVEL * std::sin(TAU * 700 * time); })));
    const Sound heard = hear();
    EXPECT_NEAR(tone(heard, 400, LEFT), 1, 0.01);
    EXPECT_NEAR(tone(heard, 400, RIGHT), 0, 0.001);
    EXPECT_NEAR(tone(heard, 700, LEFT), 0.6, 0.01);
    EXPECT_NEAR(tone(heard, 700, RIGHT), 0.6, 0.01);
}

TEST(Clicks, StoppingOrMutingASineAtItsPeakMakesNone) {
    using Ending = std::function<void(Game&, Voice)>;
    // After five ticks, 75 Hz has done six and a quarter turns.
    for (const Ending& end : std::vector<Ending>{
             [](Game& game, Voice voice) { game.audio.stop(voice); },
             [](Game& game, Voice voice) { game.audio.set_volume(voice, 0); },
             [](Game& game, Voice) { game.audio.stop_all(); },
             [](Game& game, Voice) { game.app.pace().paused = true; },
             [](Game& game, Voice) { game.world.resource<keel::AudioVolumes>().master = 0; }}) {
        Game game;
        const Voice voice = game.audio.play(game.add(sine(75, 1)));
        game.run(5);
        end(game, voice);
        game.run(3);
        const Sound heard = game.audio.take_recording();
        EXPECT_GT(channel(heard)[4000], 0.75F * LEVEL);
        EXPECT_LT(steepest(heard, 75), 1.5);
        EXPECT_LT(peak(game.hear()), 1e-4);
    }
}

TEST_F(Mix, MusicStoppedAtItsPeakDoesNotClick) {
    audio.play_music(add(Music(sine(75, 1))));
    run(5);
    audio.stop_music();
    run(3);
    EXPECT_NEAR(steepest(audio.take_recording(), 75), 1.2, 0.3);
    EXPECT_LT(peak(hear()), 1e-4);
}

TEST(Loops, AClipOf3000FramesHasNoGapAsAnEffectOrAsMusic) {
    for (const bool is_music : {false, true}) {
        Game game;
        const Sound clip = sine(160, 3000.0 / keel::MIX_RATE);
        if (is_music)
            game.audio.play_music(game.add(Music(clip)));
        else
            game.audio.play(game.add(clip), {.loop = true});
        game.hear();
        game.app.frame(2);
        game.run(60);
        const Sound heard = game.audio.take_recording();
        // One sample lost or gained at each join would put the turns out of step.
        EXPECT_NEAR(tone(heard, 160), 1, 0.002);
        EXPECT_LT(steepest(heard, 160), 1.01);
    }
}

TEST_F(Mix, TheThreeVolumesMultiply) {
    audio.play(add(sine(400, 1)), {.loop = true});
    audio.play_music(add(Music(sine(700, 1))), {.volume = 0.5F});
    EXPECT_NEAR(tone(hear(), 700), 0.5, 0.005);
    volumes = {.master = 0.5F, .effects = 3, .music = 0.5F};
    const Sound heard = hear();
    EXPECT_NEAR(tone(heard, 400), 0.5, 0.005);
    EXPECT_NEAR(tone(heard, 700), 0.125, 0.005);
    volumes.effects = 0;
    EXPECT_NEAR(tone(hear(), 400), 0, 0.001);
}

TEST_F(Mix, MusicCrossfadesAndFadesOutInAStraightLine) {
    audio.play_music(add(Music(sine(400, 1))));
    run(10);
    const auto second = add(Music(sine(700, 1)));
    audio.play_music(second, {.fade = 2});
    run(25);
    const Sound quarter = hear();
    EXPECT_NEAR(tone(quarter, 400), 0.75, 0.02);
    EXPECT_NEAR(tone(quarter, 700), 0.25, 0.02);
    run(90);
    audio.play_music(second, {.fade = 2});
    const Sound after = hear();
    EXPECT_NEAR(tone(after, 400), 0, 0.001);
    EXPECT_NEAR(tone(after, 700), 1, 0.01);

    audio.stop_music(1);
    run(25);
    EXPECT_NEAR(tone(hear(), 700), 0.5, 0.02);
    run(30);
    EXPECT_LT(peak(hear()), 1e-4);
}

TEST_F(Mix, MusicRepeatsFromItsLoopStart) {
    std::vector<float> samples = channel(sine(400, 0.25));
    for (const float sample : channel(sine(800, 0.05))) samples.push_back(sample);
    audio.play_music(add(Music(Sound(samples))), {.loop_start = 0.25});
    EXPECT_GT(tone(hear(), 400), 0.5);
    run(10);
    for (int i = 0; i < 5; ++i) EXPECT_GT(tone(hear(), 800), 0.59);
}

TEST_F(Mix, ManyLoudSoundsAreLimitedRatherThanClipped) {
    const auto sound = add(sine(400, 1));
    for (int i = 0; i < 20; ++i) audio.play(sound);
    const Sound heard = hear();
    EXPECT_NEAR(peak(heard), 0.95, 0.06);
    EXPECT_LT(tone(heard, 1200), tone(heard, 400) / 50);
}

TEST(Voices, TheLeastImportantGoUnheardUntilThereIsRoom) {
    Game game({.output = keel::AudioOutput::Memory, .voices = 3});
    const auto play = [&](double hertz, float volume, int priority) {
        return game.audio.play(game.add(sine(hertz, 1)),
                               {.volume = volume, .loop = true, .priority = priority});
    };
    const auto audible = [&] {
        const Sound heard = game.hear();
        std::vector<int> tones;
        for (int hertz = 100; hertz <= 500; hertz += 100)
            if (tone(heard, hertz) > 0.05) tones.push_back(hertz);
        return tones;
    };
    const Voice important = play(100, 0.1F, 1);
    play(200, 1, 0);
    play(300, 1, 0);
    EXPECT_THAT(audible(), ElementsAre(100, 200, 300));
    play(400, 1, 0);
    const Voice quiet = play(500, 0.5F, 0);
    EXPECT_THAT(audible(), ElementsAre(100, 300, 400));
    EXPECT_TRUE(game.audio.is_playing(quiet));
    game.audio.stop(important);
    EXPECT_THAT(audible(), ElementsAre(200, 300, 400));
}

TEST_F(Mix, AFloodOfSoundsDoesNotUseUpTheDevice) {
    const auto noise = add(sine(400, 1));
    for (int tick = 0; tick < 30; ++tick) {
        for (int i = 0; i < 100; ++i) audio.play(noise, {.volume = 0.01F});
        run(1);
    }
    audio.play(add(sine(700, 1)));
    EXPECT_NEAR(tone(hear(), 700), 1, 0.02);
}

TEST(Frames, AShortSoundIsHeardWholeAndOnceAtAnyFrameRateOrTimeScale) {
    for (const auto& [rate, scale] :
         {std::pair{10.0, 1.0}, {60.0, 1.0}, {144.0, 1.0}, {60.0, 4.0}, {60.0, 0.2}}) {
        Game game;
        game.app.pace().time_scale = scale;
        game.world.spawn(AudioSource{.sound = game.add(sine(400, 0.05))});
        for (int frame = 0; frame < rate; ++frame) game.app.frame(1 / rate);
        EXPECT_NEAR(tone(game.audio.take_recording(), 400), 0.05, 0.001) << rate << " " << scale;
    }
}

TEST_F(Mix, APauseHoldsTheSimulationsSoundsButNotMusicOrAMenus) {
    const Voice held = audio.play(add(sine(75, 0.5)));
    audio.play_music(add(Music(sine(700, 1))));
    const auto blip = add(sine(1000, 0.5));
    int frames = 0;
    app.system(Phase::Render, [&](keel::Audio& menu) {
        if (++frames == 6) menu.play(blip);
    });
    run(5);
    app.pace().paused = true;
    const Sound paused = hear();
    EXPECT_NEAR(tone(paused, 700), 1, 0.01);
    EXPECT_NEAR(tone(paused, 1000), 1, 0.01);
    audio.stop_music();
    run(60);
    EXPECT_LT(peak(hear()), 1e-4);
    EXPECT_TRUE(audio.is_playing(held));

    app.pace().paused = false;
    run(12);
    EXPECT_NEAR(steepest(audio.take_recording(), 75), 1.2, 0.3);
    run(13);
    EXPECT_FALSE(audio.is_playing(held));
}

TEST_F(Mix, In2DASourcePansAndFadesByItsWorldPosition) {
    const Entity ears = world.spawn(Transform2D{.position = {1000, 0}}, keel::AudioListener{});
    const Entity parent = world.spawn(Transform2D{.position = {900, 0}});
    world.spawn(Transform2D{.position = {100, 0}}, keel::Parent{parent},
                AudioSource{.sound = add(sine(400, 1)), .loop = true});
    const auto at = [&](keel::Vec2 offset) {
        world.flush();
        world.get<Transform2D>(parent)->position = keel::Vec2{900, 0} + offset;
        const Sound heard = hear();
        return keel::Vec2{tone(heard, 400, LEFT), tone(heard, 400, RIGHT)};
    };
    const keel::Vec2 centre = at({0, 0});
    EXPECT_GT(centre.x, 0.5);
    EXPECT_NEAR(centre.x, centre.y, 0.01);
    EXPECT_NEAR(at({0, 500}).x, centre.x / 4, 0.01);
    const keel::Vec2 beside = at({5, 0});
    EXPECT_NEAR(beside.x / beside.y, 1, 0.1);
    const keel::Vec2 right = at({400, 0});
    EXPECT_GT(right.y, 4 * right.x);
    EXPECT_NEAR(at({-400, 0}).x, right.y, 0.01);
    EXPECT_LT(glm::length(at({1000, 0})), 1e-4);
    world.get<keel::AudioListener>(ears)->active = false;
    EXPECT_NEAR(at({1000, 0}).x, 1, 0.01);
}

TEST_F(Mix, AListenerOnA2DCameraHearsFromTheCentreOfTheView) {
    world.spawn(keel::Camera2D{.position = {5000, 0}}, keel::AudioListener{});
    audio.play_at(add(sine(400, 1)), keel::Vec2{4700, 0});
    const Sound heard = hear();
    EXPECT_GT(tone(heard, 400, LEFT), 0.3);
    EXPECT_LT(tone(heard, 400, RIGHT), 0.15);
}

TEST_F(Mix, In3DTheListenersTurningMovesASoundAcross) {
    const Entity ears =
        world.spawn(keel::Transform3D{.position = {0, 2, 0}, .scale = {3, 3, 3}}, keel::AudioListener{});
    audio.play_at(add(sine(400, 1)), keel::Vec3{0, 2, -5}, {.loop = true, .range = 10});
    const Sound ahead = hear();
    EXPECT_NEAR(tone(ahead, 400, LEFT), tone(ahead, 400, RIGHT), 0.01);
    EXPECT_GT(tone(ahead, 400), 0.1);
    world.get<keel::Transform3D>(ears)->rotation =
        glm::angleAxis(std::numbers::pi_v<float> / 2, keel::Vec3{0, 1, 0});
    const Sound turned_left = hear();
    EXPECT_GT(tone(turned_left, 400, RIGHT), 4 * tone(turned_left, 400, LEFT));
}

TEST_F(Mix, AnEntityThatReusesAnIdInheritsNoSound) {
    const auto hum = add(sine(400, 1));
    const Entity first = world.spawn(AudioSource{.sound = hum, .loop = true});
    EXPECT_NEAR(tone(hear(), 400), 1, 0.01);
    world.despawn(first);
    world.flush();
    const Entity second = world.spawn(AudioSource{.sound = hum, .playing = false});
    ASSERT_EQ(second.id(), first.id());
    EXPECT_LT(peak(hear()), 1e-4);
    EXPECT_EQ(world.get<AudioSource>(second)->time, 0);
    EXPECT_THAT(finished, IsEmpty());
}

TEST_F(Mix, ASourceFollowsItsFields) {
    std::vector<float> samples = channel(sine(400, 1));
    for (const float sample : channel(sine(700, 1))) samples.push_back(sample);
    const Entity entity = world.spawn(AudioSource{.sound = add(Sound(samples)), .time = 1});
    EXPECT_GT(tone(hear(), 700), 0.5);
    AudioSource& source = *world.get<AudioSource>(entity);
    source.time = 0;
    EXPECT_GT(tone(hear(), 400), 0.5);
    source.playing = false;
    EXPECT_LT(peak(hear()), 1e-4);
    EXPECT_FLOAT_EQ(source.time, 8.0F / 60);
    source.playing = true;
    hear();
    source.sound = add(sine(1000, 1));
    source.volume = 0.5F;
    EXPECT_NEAR(tone(hear(), 1000), 0.5, 0.01);
    EXPECT_FLOAT_EQ(source.time, 8.0F / 60);
}

TEST_F(Mix, ASourceThatHasEndedPlaysTheNextSoundThatItIsGiven) {
    const Entity entity = world.spawn(AudioSource{.sound = add(sine(400, 0.1))});
    run(20);
    AudioSource& source = *world.get<AudioSource>(entity);
    EXPECT_LT(peak(hear()), 1e-4);
    source.sound = add(sine(700, 0.2));
    EXPECT_NEAR(tone(hear(), 700), 1, 0.01);
    run(20);
    EXPECT_EQ(finished.size(), 2U);
    source = {.sound = add(sine(1000, 1)), .playing = false};
    EXPECT_LT(peak(hear()), 1e-4);
}

TEST_F(Mix, APausedSourceThatIsGivenAnotherSoundWaitsAtItsStart) {
    const Entity entity = world.spawn(AudioSource{.sound = add(sine(400, 1))});
    run(20);
    AudioSource& source = *world.get<AudioSource>(entity);
    source.playing = false;
    run(2);
    source.sound = add(sine(700, 1));
    EXPECT_LT(peak(hear()), 1e-4);
    EXPECT_EQ(source.time, 0);
}

TEST_F(Mix, ACopiedSourcePlaysByItselfAndARemovedOneStops) {
    const Entity first = world.spawn(AudioSource{.sound = add(sine(400, 1)), .loop = true});
    run(6);
    const Entity second = world.spawn(*world.get<AudioSource>(first));
    run(2);
    world.remove_component<AudioSource>(first);
    EXPECT_NEAR(tone(hear(), 400), 1, 0.01);
    world.remove_component<AudioSource>(second);
    EXPECT_LT(peak(hear()), 1e-4);
    EXPECT_THAT(finished, IsEmpty());
}

TEST_F(Mix, AStoppedVoiceIsGoneAtOnceAndLeavesTheOthers) {
    const Voice stopped = audio.play(add(sine(400, 1)));
    const Voice kept = audio.play(add(sine(700, 1)));
    audio.stop(stopped);
    EXPECT_FALSE(audio.is_playing(stopped));
    EXPECT_TRUE(audio.is_playing(kept));
    EXPECT_NEAR(tone(hear(), 400), 0, 0.001);
    EXPECT_THAT(finished, IsEmpty());
}

TEST_F(Mix, ARestoreTakesSoundsBackButLeavesThePlayersVolumes) {
    std::vector<float> samples = channel(sine(400, 1));
    for (const float sample : channel(sine(700, 1))) samples.push_back(sample);
    audio.play(add(Sound(samples)));
    run(10);
    const keel::Snapshot saved = world.snapshot();
    const std::uint64_t hash = world.state_hash();
    audio.play(add(sine(1000, 1)), {.loop = true});
    volumes.master = 0.5F;
    run(60);
    EXPECT_NEAR(tone(hear(), 700), 0.3, 0.01);

    world.restore(saved);
    EXPECT_EQ(world.state_hash(), hash);
    const Sound heard = hear();
    EXPECT_NEAR(tone(heard, 400), 0.3, 0.01);
    EXPECT_NEAR(tone(heard, 700) + tone(heard, 1000), 0, 0.001);
}

TEST_F(Mix, ARollbackOfAFewTicksIsNotHeard) {
    audio.play(add(sine(100, 2)));
    hear();
    for (int i = 0; i < 10; ++i) {
        const keel::Snapshot saved = world.snapshot();
        run(3);
        world.restore(saved);
    }
    EXPECT_NEAR(tone(audio.take_recording(), 100), 1, 0.002);
}

/// A, B and C start sounds, of which the third is short, and M and N start and stop music.
struct Piano : Game {
    Piano() {
        const std::array notes{add(sine(300, 2)), add(sine(500, 2)), add(sine(800, 0.03))};
        const ScratchFolder folder;
        keel::save_sound(sine(1100, 2), folder / "tune.wav");
        const auto tune = app.assets().load<keel::Music>((folder / "tune.wav").string());
        app.system(Phase::Update, [=](const keel::InputState& input, keel::Audio& own) {
            const std::array keys{keel::Key::A, keel::Key::B, keel::Key::C};
            for (std::size_t note = 0; note < notes.size(); ++note)
                if (input.is_key_pressed(keys.at(note))) own.play(notes.at(note));
            if (input.is_key_pressed(keel::Key::M)) own.play_music(tune);
            if (input.is_key_pressed(keel::Key::N)) own.stop_music();
        });
        app.simulation().set_driver([this](const keel::TickInput& input) { rollback.predict(input); });
    }

    static keel::TickInput press(keel::Key key) { return {{{.device_events = {{keel::KeyEvent{key}}}}}}; }
    void play(keel::Key key) {
        app.input().inject(keel::KeyEvent{key});
        run(1);
    }

    keel::Rollback rollback{app};
};

TEST(MixOfRepeatedTicks, IsSampleForSampleThatOfAStraightRun) {
    std::array<Piano, 2> pianos;
    for (Piano& piano : pianos) {
        for (const keel::Key key : {keel::Key::Z, keel::Key::A, keel::Key::M, keel::Key::C, keel::Key::Z,
                                    keel::Key::N, keel::Key::M, keel::Key::Z, keel::Key::B, keel::Key::Z}) {
            piano.play(key);
            if (&piano == &pianos[1]) piano.rollback.correct(1, {});
        }
    }
    const Sound straight = pianos[0].audio.take_recording();
    EXPECT_GT(peak(straight), 2 * LEVEL);
    EXPECT_EQ(channel(pianos[1].audio.take_recording()), channel(straight));
}

TEST(MixOfRepeatedTicks, GainsWhatACorrectionStartsAndLosesWhatItUndoes) {
    Piano piano;
    piano.run(2);
    piano.play(keel::Key::A);
    piano.run(3);
    piano.audio.take_recording();
    // The new sound takes the first one's voice, and that must not start again.
    piano.run(3);
    piano.rollback.correct(1, Piano::press(keel::Key::B));
    piano.run(3);
    EXPECT_NEAR(tone(piano.audio.take_recording(), 300), 1, 0.01);
    EXPECT_NEAR(tone(piano.hear(), 500), 1, 0.01);

    piano.rollback.correct(3, {});
    piano.rollback.correct(2, Piano::press(keel::Key::C));
    piano.run(6);
    EXPECT_GT(tone(piano.audio.take_recording(), 800), 0.2);
    const Sound after = piano.hear();
    EXPECT_NEAR(tone(after, 300), 0, 0.001);
    EXPECT_NEAR(tone(after, 500), 1, 0.01);
}

TEST_F(Mix, TwoWorldsEachHaveTheirOwn) {
    audio.play(add(sine(400, 1)));
    {
        Game other;
        other.audio.play(other.add(sine(700, 1)));
        EXPECT_NEAR(tone(hear(), 700), 0, 0.001);
        EXPECT_NEAR(tone(other.hear(), 700), 1, 0.01);
    }
    EXPECT_NEAR(tone(hear(), 400), 1, 0.01);
}

} // namespace
