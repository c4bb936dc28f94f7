// Two copies of Asteroids play the same ticks. One guesses each eight wrongly and then repeats them, while a
// recording takes the hash of each. The peer runs them once, with no snapshots and no hashes.
#include "asteroids/game.hpp"
#include "harness.hpp"

#include <keel/app/rollback.hpp>

#include <filesystem>
#include <random>

namespace {

constexpr std::uint64_t ROLLED_BACK_TICKS = 8;

/// Turns, fires, and thrusts now and then.
keel::TickInput piloting_at(std::uint64_t step) {
    keel::TickInput input{.players = {{}}};
    const auto hold = [&](keel::Key key, std::uint64_t ticks, std::uint64_t of_every) {
        auto& events = input.players.front().device_events;
        if (step % of_every == 0) events.push_back({keel::KeyEvent{key, keel::Action::Press}});
        if (step % of_every == ticks) events.push_back({keel::KeyEvent{key, keel::Action::Release}});
    };
    hold(keel::Key::Left, 25, 40);
    hold(keel::Key::Space, 50, 60);
    hold(keel::Key::Up, 10, 90);
    return input;
}

/// In the third of its five waves, with ships to spare.
class AsteroidsInPlay {
public:
    explicit AsteroidsInPlay(const std::filesystem::path& recording = {}) : app(config_for(recording)) {
        keel::setup_assets(app, {.folder = ASTEROIDS_ASSETS});
        asteroids::setup_game(app);
        keel::GameTester player(app);
        player.tap(keel::Key::Enter);
        player.advance(2);
        app.world().resource<asteroids::Run>().wave = 2;
        app.world().resource<asteroids::Run>().lives = 99;
        play(600);
    }

    void play(std::uint64_t ticks) {
        for (; ticks > 0; --ticks) app.simulation().tick(piloting_at(app.simulation().step() + 1));
    }

    std::uint64_t checksum() {
        if (app.world().query<const asteroids::Rock>().empty()) throw keel::Error("no wave is being played");
        return app.world().state_hash();
    }

    keel::App app;

private:
    static keel::AppConfig config_for(const std::filesystem::path& recording) {
        keel::AppConfig config = asteroids::game_config();
        config.headless = true;
        config.draw = false;
        config.record = recording;
        return config;
    }
};

void time_rollback(const std::string& work, const std::filesystem::path& recording,
                   std::optional<double> target) {
    AsteroidsInPlay guessing(recording);
    keel::Rollback rollback(guessing.app);
    const auto guess = [&] {
        rollback.confirm(guessing.app.simulation().step());
        guessing.app.frame(0);
        for (std::uint64_t tick = 0; tick < ROLLED_BACK_TICKS; ++tick) rollback.predict({.players = {{}}});
    };
    const auto repeat = [&] {
        for (std::uint64_t step = rollback.confirmed() + 1; step <= guessing.app.simulation().step(); ++step)
            rollback.correct(step, piloting_at(step));
        rollback.catch_up();
    };

    // It rehearses too, so that both find the game's code and data in the caches.
    AsteroidsInPlay plain;
    const auto rehearse = [&] {
        plain.app.frame(0);
        keel::Simulation& simulation = plain.app.simulation();
        const keel::Checkpoint before = simulation.checkpoint();
        for (std::uint64_t tick = 0; tick < ROLLED_BACK_TICKS; ++tick)
            simulation.tick({.players = {{}}}, keel::TickKind::Repeat);
        simulation.rewind(before);
    };
    bench::compare(
        {.work = work,
         .ours = {.run = repeat, .prepare = guess, .checksum = [&] { return guessing.checksum(); }},
         .peer = bench::Contender{.name = "those 8 ticks",
                                  .run = [&] { plain.play(ROLLED_BACK_TICKS); },
                                  .prepare = rehearse,
                                  .checksum = [&] { return plain.checksum(); }},
         .target = target,
         .rounds = 201});
}

void run_rollback_suite() {
    const std::filesystem::path recording =
        std::filesystem::temp_directory_path() /
        ("keel-bench-" + std::to_string(std::random_device{}()) + ".replay");
    time_rollback("Roll back 8 ticks of Asteroids, with hashes", recording, 1.3);
    std::filesystem::remove(recording);
    time_rollback("Roll back 8 ticks of Asteroids, without", {}, {});
}

const bench::Suite ROLLBACK_SUITE("rollback", run_rollback_suite);

} // namespace
