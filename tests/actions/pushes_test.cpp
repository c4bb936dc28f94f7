#include "played.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"

namespace played {
namespace {

using support::error_of;
using support::mentions;

TEST(Pushes, OneIsOneMoreControlOfItsActionInTicksAndFrames) {
    Game game;
    game.rebinder.push("jump", 1);
    EXPECT_EQ(game.tick(), "+jump");
    EXPECT_EQ(game.tick({down(Key::Space)}), "jump");
    game.rebinder.push("jump", 0);
    EXPECT_EQ(game.tick(), "jump");
    EXPECT_EQ(game.tick({up(Key::Space)}), "-jump");
    EXPECT_EQ(game.frames, game.ticks);
}

TEST(Pushes, AnAxisIsAnalogueAndItsTremblingIsOnePress) {
    Game game({}, 2);
    for (const auto& [value, seen] :
         {std::pair{-0.25F, ""}, {-0.5F, "+left"}, {-0.45F, "left"}, {1.0F, "-left +right"}}) {
        game.rebinder.push_axis("x", value, 1);
        EXPECT_EQ(game.tick(), "");
        EXPECT_EQ(describe(*game.simulated, 1), seen);
        EXPECT_EQ(game.simulated->axis("x", 1), value);
    }
    game.rebinder.push_axis("x", -7);
    game.tick();
    EXPECT_EQ(game.simulated->axis("x"), -1);
}

TEST(Pushes, ATapIsSeenOnceAtAnyFrameRate) {
    for (const double rate : {20.0, 60.0, 240.0}) {
        Game game;
        for (int frame = 0; frame < 200; ++frame) {
            if (frame % 10 == 0) game.rebinder.push("jump", 1);
            game.rebinder.push("jump", 0);
            game.app.frame(1 / rate);
        }
        for (std::vector<std::string>* seen : {&game.ticks, &game.frames}) {
            std::erase(*seen, "");
            EXPECT_EQ(*seen, std::vector<std::string>(20, "+-jump")) << rate;
        }
    }
}

TEST(Pushes, AfterAPauseTicksLearnOnlyHowTheyStand) {
    Game game;
    game.rebinder.push("back", 1);
    game.tick();
    game.app.pace().paused = true;
    for (const char* action : {"fire", "jump"}) game.rebinder.push(action, 1);
    for (const char* action : {"fire", "back"}) game.rebinder.push(action, 0);
    game.tick();
    EXPECT_EQ(game.frames.back(), "-back +-fire +jump");
    game.app.pace().paused = false;
    EXPECT_EQ(game.tick(), "-back jump");
}

TEST(Pushes, ASnapshotKeepsThemAndTheNextLiveTickCatchesUp) {
    Game game;
    game.rebinder.push("jump", 1);
    game.tick();
    const keel::Snapshot jumping = game.app.world().snapshot();
    game.rebinder.push("jump", 0);
    game.rebinder.push("fire", 1);
    game.tick();

    game.app.world().restore(jumping, {.with_input = true});
    game.app.world().resource<keel::Simulation>().tick({.players = {{}}});
    EXPECT_EQ(game.ticks.back(), "jump");
    EXPECT_EQ(game.tick(), "fire -jump");
}

TEST(Pushes, AReplayHasThemAndCombinationsAndIgnoresLiveOnes) {
    const support::ScratchFolder folder;
    std::vector<std::string> recorded;
    {
        Game game({.record = folder / "game.replay"});
        game.rebinder.bind("save", {Combination{Key::LeftAlt, Key::S}});
        game.rebinder.push_axis("x", 0.7F);
        game.tick({down(Key::LeftAlt), down(Key::S)});
        game.tick();
        game.rebinder.push_axis("x", 0);
        game.tick();
        recorded = game.ticks;
    }
    EXPECT_THAT(recorded, testing::ElementsAre("+right +save", "right save", "-right save"));
    Game game({.replay = folder / "game.replay"});
    game.rebinder.push("jump", 1);
    for (int tick = 0; tick < 3; ++tick) game.tick();
    EXPECT_EQ(game.ticks, recorded);
}

TEST(Pushes, MisuseIsNamed) {
    Game game;
    EXPECT_THAT(error_of([&] { game.rebinder.push("jmup", 1); }), mentions("'jmup'", "jump, left"));
    EXPECT_THAT(error_of([&] { game.rebinder.push_axis("y", 1); }), mentions("axis called 'y'", "[x]"));
    EXPECT_THAT(error_of([&] { game.rebinder.push("jump", 1, 1); }), mentions("player 1"));
    EXPECT_THAT(error_of([&] { game.rebinder.push("jump", std::nanf("")); }),
                mentions("'jump'", "not a number"));
}

} // namespace
} // namespace played
