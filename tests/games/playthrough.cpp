#include "playthrough.hpp"

namespace support {

Playthrough::Playthrough(std::string game, Setup setup, keel::AppConfig config)
    : game_(std::move(game)), setup_(std::move(setup)), config_(std::move(config)) {
    config_.headless = true;
    if (config_.settings_folder.empty()) config_.settings_folder = folder_ / "settings";
    keel::AppConfig recorded = config_;
    recorded.threads = 1;
    recorded.record = folder_ / "run.replay";
    start(recorded);
    player_->advance();
}

void Playthrough::start(const keel::AppConfig& config) {
    player_.emplace(app_.emplace(config));
    keel::setup_assets(*app_, {.folder = std::filesystem::path(KEEL_SOURCE_DIR) / "games" / game_ / "assets",
                               .hot_reload = false});
    setup_(*app_);
}

void Playthrough::choose(std::string_view id) {
    constexpr int MOST_CONTROLS = 32;
    for (int tabs = 0; tabs < MOST_CONTROLS; ++tabs) {
        const auto* button = world().get<keel::Button>(world().resource<keel::Ui>().focused());
        if (button && (button->id.empty() ? button->text : button->id) == id) {
            player_->tap(keel::Key::Enter);
            return player_->advance();
        }
        player_->tap(keel::Key::Tab);
    }
    throw keel::Error("no open menu has a button '" + std::string(id) + "'");
}

void Playthrough::hold(keel::Key key, bool is_down) {
    if (world().resource<keel::InputState>().is_key_down(key) == is_down) return;
    if (is_down)
        player_->press(key);
    else
        player_->release(key);
}

void Playthrough::play_to_the_end(const std::function<void()>& act, int max_seconds, int ticks_a_frame) {
    for (int ticks = 0; !world().resource<keel::Ui>().is_open(common::END_MENU); ticks += ticks_a_frame) {
        if (round().outcome == common::Outcome::Undecided) {
            if (ticks > max_seconds * keel::TICKS_PER_SECOND)
                throw keel::Error("the round has not ended after " + std::to_string(max_seconds) +
                                  " seconds");
            act();
        }
        app_->frame(static_cast<double>(ticks_a_frame) / keel::TICKS_PER_SECOND);
    }
}

void Playthrough::expect_replay_matches(int sync_test) {
    const std::uint64_t ticks = world().tick_count();
    const std::uint64_t hash = world().state_hash();
    keel::AppConfig replayed = config_;
    replayed.threads = 3;
    replayed.replay = folder_ / "run.replay";
    replayed.sync_test = sync_test;
    start(replayed);
    // The replay throws at the first tick whose hash differs.
    for (std::uint64_t left = ticks; left > 0; left = ticks - world().tick_count()) {
        const std::uint64_t step = std::min<std::uint64_t>(left, keel::MAX_TICKS_PER_FRAME);
        ASSERT_GT(app_->frame(static_cast<double>(step) / keel::TICKS_PER_SECOND), 0)
            << "the replay is paused";
    }
    EXPECT_EQ(world().state_hash(), hash);
}

void Playthrough::expect_image_goes_on() {
    keel::AppConfig config = config_;
    config.draw = false;
    config.replay = folder_ / "run.replay";
    config.ignore_hashes = true;
    start(config);
    keel::Simulation& simulation = app_->simulation();
    while (simulation.step() < simulation.replay_steps() / 2) simulation.tick(simulation.take_input());
    const std::string image = keel::save_world_image(world());
    const std::uint64_t saved_hash = world().state_hash();
    keel::load_world_image(world(), image);
    std::vector<std::pair<keel::TickInput, std::uint64_t>> ticks(std::size_t{2} * keel::TICKS_PER_SECOND);
    for (auto& [input, hash] : ticks) {
        simulation.tick(input = simulation.take_input());
        hash = world().state_hash();
    }

    config.replay.clear();
    start(config);
    keel::load_world_image(world(), image);
    ASSERT_EQ(world().state_hash(), saved_hash);
    for (const auto& [input, hash] : ticks) {
        app_->simulation().tick(input);
        ASSERT_EQ(world().state_hash(), hash);
    }
}

} // namespace support
