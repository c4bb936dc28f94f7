#pragma once

#include "support/errors.hpp"
#include "support/files.hpp"

#include <keel/keel.hpp>

#include <gtest/gtest.h>

namespace saving {

using namespace keel;
using namespace support;

struct Purse {
    int coins = 0;
};
KEEL_REFLECT(saving::Purse, coins)

/// One player's machine, on which a game is started again and again.
class Player : public testing::Test {
protected:
    using Setup = std::function<void(World&)>;

    void start(const Setup& setup = {}, const SaveGameOptions& options = {}, AppConfig config = {}) {
        app.reset();
        config.width = 160;
        config.height = 90;
        config.headless = true;
        config.draw = draws;
        config.settings_folder = settings.path();
        app.emplace(config);
        setup_assets(*app, {.folder = assets.path()});
        saves = &setup_save_games(*app, options);
        app->system(Phase::Render, [this](EventReader<SaveFailed> heard) {
            for (const SaveFailed& failure : heard) failures.push_back(failure);
        });
        failures.clear();
        if (setup) setup(*app);
    }
    static void with_purse(World& world) { world.insert_resource(Purse{}); }

    World& world() { return app->world(); }
    int& coins() { return world().resource<Purse>().coins; }
    void play(int ticks = 1) {
        for (; ticks > 0; --ticks) app->frame(1.0 / TICKS_PER_SECOND);
    }
    void save(const std::string& slot = "slot") {
        saves->save(slot);
        app->frame(0);
    }
    void load(const std::string& slot = "slot") {
        saves->load(slot);
        app->frame(0);
    }
    /// The log of a load that must fail in that way, and change nothing.
    std::string refusal(SaveProblem problem, const std::string& slot = "slot") {
        app->frame(0);
        const std::uint64_t before = world().state_hash();
        failures.clear();
        std::string log = log_of([&] { load(slot); });
        EXPECT_EQ(world().state_hash(), before);
        EXPECT_EQ(failures.size(), 1U);
        if (!failures.empty()) {
            EXPECT_EQ(failures.front().problem, problem) << log;
        }
        return log;
    }

    /// By name.
    std::vector<std::filesystem::path> files() const {
        std::error_code absent;
        std::vector<std::filesystem::path> found(
            std::filesystem::directory_iterator(settings / "saves", absent), {});
        std::ranges::sort(found);
        return found;
    }

    ScratchFolder settings;
    ScratchFolder assets;
    bool draws = false;
    std::vector<SaveFailed> failures;
    std::optional<App> app;
    SaveGames* saves = nullptr;
};

} // namespace saving
