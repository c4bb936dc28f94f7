#include "app/flags.hpp"
#include "app/match_driver.hpp"
#include "app/recorder.hpp"
#include "app/resume.hpp"
#include "app/state_listing.hpp"
#include "assets/registry.hpp"
#include "ecs/running_world.hpp"
#include "platform/host.hpp"
#include "replayer.hpp"
#include "scene/origins.hpp"
#include "sync_test.hpp"

#include <keel/app/app.hpp>
#include <keel/assets/files.hpp>
#include <keel/core/log.hpp>
#include <keel/core/random.hpp>
#include <keel/gfx/graphics.hpp>
#include <keel/platform/user_file.hpp>
#include <keel/profiler/profiler.hpp>
#include <keel/transform/hierarchy.hpp>

#include <fmt/core.h>

#include <chrono>

namespace keel {
namespace {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

constexpr Place ADOPT_TICK{"adopt tick", Phase::PreUpdate, places::TICK_INPUT.rank - 1};
constexpr Place NOTE_RELOADS{"note reloads", Phase::PreUpdate, places::ASSETS.rank + 1};

/// A resource: the file that `--compare-state` names.
struct ComparedState {
    std::string listing;
    std::uint64_t step = 0;
};

void note_reloads(World& world, EventReader<AssetReloaded> reloads) {
    for (const AssetReloaded& reload : reloads)
        world.resource<Simulation>().note_outside_change(fmt::format("a hot reload of \"{}\"", reload.name));
}

/// Whether the ticks that a game runs by itself must go through the Simulation too.
bool counts_every_tick(const AppConfig& config) {
    return !config.record.empty() || !config.replay.empty() || !config.dump_state.empty() ||
           !config.compare_state.empty();
}

bool is_replaying(const World& world) {
    const auto& simulation = world.resource<Simulation>();
    return simulation.step() < simulation.replay_steps();
}

/// Zero for no limit.
double frame_rate_limit(const AppConfig& config, const Window& window) {
    if (!window.is_visible()) return TICKS_PER_SECOND;
    if (config.max_fps > 0 || !window.has_vsync()) return config.max_fps;
    // Far enough above the display's rate to matter only where vsync silently does nothing.
    constexpr double FASTEST_COMMON_DISPLAY = 240;
    return window.refresh_rate() > 0 ? window.refresh_rate() * 1.25 : FASTEST_COMMON_DISPLAY;
}

void report_fatal(const std::exception& error, bool is_headless) {
    log_error(error.what());
    if (!is_headless) host::show_fatal_error(error.what());
}

/// Gives an Error that escapes from `main` the same report as one from `run`, in place of an abort.
void report_uncaught_errors(bool is_headless) {
    static bool is_unseen = false;
    is_unseen = is_headless;
    static const std::terminate_handler before = std::set_terminate([] {
        try {
            if (const std::exception_ptr thrown = std::current_exception()) std::rethrow_exception(thrown);
        } catch (const Error& error) {
            report_fatal(error, is_unseen);
            std::fflush(nullptr);
            std::_Exit(1);
        } catch (...) {
            before();
        }
        before();
    });
}

} // namespace

App::App(AppConfig config) : config_(std::move(config)) {
    adopt_recorded_settings(config_);
    start();
}

App::App(AppConfig config, int argc, const char* const* argv) : config_(std::move(config)) {
    try {
        exit_code_ = apply_flags(config_, argc, argv);
        if (!exit_code_) {
            adopt_recorded_settings(config_);
            // What the command line says wins over what was recorded.
            apply_flags(config_, argc, argv);
            start();
            resume::attach(*this, [this] { exit_code_ = 0; });
        }
    } catch (const std::exception& error) {
        report_fatal(error, config_.headless);
        exit_code_ = 1;
    }
    report_uncaught_errors(config_.headless);
    if (!exit_code_) return;
    world_ = World();
    std::exit(*exit_code_);
}

void App::start() {
    if (config_.threads != 0) world_.set_threads(config_.threads);
    Window& opened = world_.ensure_resource<Window>(WindowOptions{
        .title = config_.title,
        .size = {config_.width, config_.height},
        .vsync = config_.vsync,
        .resizable = config_.resizable,
        .fullscreen = config_.fullscreen,
        .headless = config_.headless,
        .headless_pixel_density = config_.headless_pixel_density,
    });
    opened.set_virtual_resolution(config_.virtual_resolution);
    opened.set_drawing(config_.draw);
    if (!config_.headless) setup_graphics(world_);
    world_.ensure_resource<Gamepads>(config_.headless);
    if (!config_.replay.empty()) world_.ensure_resource<ReadOnlyUserFiles>();
    world_.insert_resource(
        UserSettings({.name = config_.settings_name.empty() ? config_.title : config_.settings_name,
                      .folder = config_.settings_folder,
                      .headless = config_.headless},
                     world_.get_resource<ReadOnlyUserFiles>()));
    world_.ensure_resource<Simulation>(world_);
    if (!config_.compare_state.empty()) {
        auto& compared = world_.insert_resource(ComparedState{read_whole_file(config_.compare_state)});
        compared.step = tick_of_listing(compared.listing, config_.compare_state.string());
        config_.ticks = compared.step;
        config_.ignore_hashes = true;
    }
    if (!config_.replay.empty()) world_.ensure_resource<Replayer>(world_, config_);
    setup_input(world_, opened.size()).hold_cursor_while([&opened] { return opened.is_cursor_captured(); });
    setup_assets(world_);
    setup_transforms(world_);
    Origins::of(world_);
    world_.insert_resource(Random{config_.seed});
    world_.insert_resource(Pace{});
    world_.insert_resource(RenderState{});
    if (!config_.trace.empty()) setup_profiler(world_).start_trace(config_.trace);
    if (!config_.record.empty()) world_.ensure_resource<Recorder>(world_, config_);
    if (config_.sync_test != 0) world_.ensure_resource<SyncTest>(world_, config_.sync_test);
    if (counts_every_tick(config_))
        world_.system(ADOPT_TICK, [](World& world) { world.resource<Simulation>().adopt_tick(); });
    world_.system(NOTE_RELOADS, note_reloads);
}

void App::begin_frame() {
    gamepads().poll(input());
    if (!window().poll(input())) exit_code_ = 0;
    // What was queued outside the loop, such as the spawns in main, is there for the next tick.
    world_.flush();
    if (frame_begin_hooks_.empty()) return;
    const detail::Nesting nesting(frame_depth_, detail::MAX_LOOP_DEPTH);
    if (nesting.is_too_deep())
        throw Error("an on_frame_begin hook keeps starting frames, which would never end");
    const detail::RunningWorld running(&world_);
    for (const auto& hook : frame_begin_hooks_) hook();
    world_.flush();
}

/// The cause may be a slip in the file that was just saved, which the next save can mend.
void App::wait_for_mending(const Error& error) {
    if (std::exchange(standing_error_, error.what()) != error.what())
        log_error(fmt::format("{}. The game goes on, since a file was reloaded", error.what()));
}

int App::attempt(const std::function<int()>& step) {
    const bool was_paused = world_.ensure_resource<Pace>().paused;
    const bool was_replaying = is_replaying(world_);
    int ticks = 0;
    predicted_quits_ = 0;
    try {
        const detail::RunningWorld running(&world_);
        auto* sync_test = world_.get_resource<SyncTest>();
        if (sync_test) sync_test->begin_frame();
        ticks = step();
        if (sync_test) sync_test->end_frame();
        standing_error_.clear();
    } catch (const DiskFullError& error) {
        log_error(error.what());
    } catch (const Error& error) {
        if (std::ranges::any_of(error_hooks_, [&](const auto& takes) { return takes(error); })) return 0;
        if (was_replaying || assets().registry().reload_count() == 0) throw;
        wait_for_mending(error);
    }
    // The press that ended one of the game's pauses was never the simulation's, so it is not in the replay.
    if (was_replaying && !was_paused) world_.resource<Pace>().paused = false;
    // The recorded game may have run more ticks in the frame in which it quit.
    if (const auto quits = world_.read_events<Quit>(); quits.size() > predicted_quits_ && !was_replaying)
        exit_code_ = quits[predicted_quits_].exit_code;
    return ticks;
}

bool App::is_online() const {
    const auto* match = world_.get_resource<detail::MatchDriver>();
    return match && match->confirmed_tick();
}

std::optional<int> App::play_online(double elapsed_seconds) {
    auto* match = world_.get_resource<detail::MatchDriver>();
    if (!match && (config_.online.host || !config_.online.join.empty()))
        throw Error("--host and --join are for a game that calls keel::setup_online, and this one does not");
    const auto played = match ? match->advance(elapsed_seconds, config_.ticks) : std::nullopt;
    if (!played) return std::nullopt;
    predicted_quits_ = world_.read_events<Quit>().size();
    if (!config_.screenshot.empty() && config_.ticks && match->confirmed_tick() == config_.ticks)
        window().set_drawing(true);
    FixedStepDriver::render(world_, played->alpha, elapsed_seconds);
    return played->ticks;
}

void App::end_frame() {
    const detail::Nesting nesting(frame_depth_, detail::MAX_LOOP_DEPTH);
    if (nesting.is_too_deep())
        throw Error("an on_frame_end hook keeps starting frames, which would never end");
    const detail::RunningWorld running(&world_);
    for (const auto& hook : frame_end_hooks_) {
        try {
            hook();
        } catch (const DiskFullError& error) {
            log_error(error.what());
        }
    }
    if (const auto* graphics = world_.get_resource<Graphics>()) graphics->present();
}

int App::frame(double elapsed_seconds) {
    begin_frame();
    const int ticks = attempt([&] {
        const std::optional<int> online = play_online(elapsed_seconds);
        return online ? *online : driver_.step(world_, elapsed_seconds);
    });
    end_frame();
    return ticks;
}

void App::note_outside_change(std::string_view what) {
    simulation().note_outside_change(what);
}

Image App::screenshot() {
    if (window().is_visible() && !window().is_drawn() && !window().is_context_lost())
        throw Error("there is no picture, since drawing is off: use --ticks, or Window::set_drawing(true) "
                    "and a frame");
    return setup_graphics(world_).screenshot();
}

struct App::Progress {
    std::uint64_t ticks = 0;
    Clock::time_point last_frame = Clock::now();
};

std::uint64_t App::ticks_left(const Progress& progress) {
    const std::uint64_t last = config_.ticks.value_or(std::numeric_limits<std::uint64_t>::max());
    std::uint64_t left = last - std::min(last, progress.ticks);
    // The game may have run some ticks by itself.
    if (const auto* compared = world_.get_resource<ComparedState>())
        left = std::min(left, compared->step - std::min(compared->step, simulation().step()));
    if (!world_.has_resource<Replayer>()) return left;
    // Time travel moves the replay along with the world.
    return is_replaying(world_) ? std::min(left, simulation().replay_steps() - simulation().step()) : 0;
}

int App::run() {
    exit_code_.reset();
    Progress progress;
    std::optional<int> status;
    // A match keeps real time, and a browser's socket is served only between frames.
    while (config_.headless && !status && !is_online()) status = advance(progress);
    if (!status) {
        status = host::run_frames({.frame = [&] { return advance(progress); },
                                   .rate_limit = [this] { return frame_rate_limit(config_, window()); },
                                   .shut_down = [this] { world_ = World(); }});
    }
    if (const auto* files = world_.get_resource<ReadOnlyUserFiles>()) files->guard_this_thread();
    return *status;
}

std::optional<int> App::advance(Progress& progress) {
    try {
        if (ticks_left(progress) == 0)
            frame(0);
        else
            play_frame(progress);
        if (!exit_code_ && ticks_left(progress) > 0) return std::nullopt;
        return finish();
    } catch (const std::exception& error) {
        report_fatal(error, config_.headless);
        return 1;
    }
}

void App::play_frame(Progress& progress) {
    if (config_.headless) {
        if (is_replaying(world_)) world_.ensure_resource<Pace>().paused = false;
        if (ticks_left(progress) == 1 && !config_.screenshot.empty()) window().set_drawing(true);
    }
    begin_frame();
    const Clock::time_point now = Clock::now();
    const Seconds elapsed = now - std::exchange(progress.last_frame, now);
    const auto most = static_cast<int>(std::min<std::uint64_t>(ticks_left(progress), MAX_TICKS_PER_FRAME));
    const int ticks = attempt([&] {
        if (const std::optional<int> online = play_online(elapsed.count())) return *online;
        return config_.headless ? driver_.step_once(world_) : driver_.step(world_, elapsed.count(), most);
    });
    // Headless, a paused frame counts as a tick, since nobody is there to end the pause.
    progress.ticks += config_.headless ? 1 : static_cast<std::uint64_t>(ticks);
    if (is_online()) progress.ticks = *world_.resource<detail::MatchDriver>().confirmed_tick();
    end_frame();
    warn_of_unmet_needs();
}

bool App::matches_compared_state() {
    const std::string name = config_.compare_state.string();
    const std::string& theirs = world_.resource<ComparedState>().listing;
    const std::string where = "in " + name;
    const std::string differences =
        describe_differences({list_state(simulation().checkpoint()), "here"}, {theirs, where});
    if (differences.empty())
        log_info(fmt::format("at tick {}, the state is the same as {}", simulation().step(), where));
    else
        log_error(fmt::format("at tick {}, the state differs:{}", simulation().step(), differences));
    return differences.empty();
}

int App::finish() {
    if (!config_.dump_state.empty() || !config_.compare_state.empty()) world_.flush();
    if (auto* profiler = world_.get_resource<Profiler>()) profiler->stop_trace();
    if (!config_.screenshot.empty()) {
        save_png(screenshot(), config_.screenshot);
        log_info(fmt::format("saved the last frame as {}", config_.screenshot.string()));
    }
    if (!config_.dump_state.empty())
        write_file_atomically(config_.dump_state, list_state(simulation().checkpoint()));
    if (!config_.compare_state.empty() && !matches_compared_state()) return 1;
    if (const auto* test = world_.get_resource<SyncTest>(); test && !test->report()) return 1;
    if (const auto* replayer = world_.get_resource<Replayer>();
        replayer && !replayer->report(simulation().step()))
        return 1;
    if (config_.print_hash) fmt::print("hash {:016x}\n", world_.state_hash());
    return standing_error_.empty() ? exit_code_.value_or(0) : 1;
}

void App::warn_of_unmet_needs() {
    for (const auto& [type, message] : world_.unmet_needs()) {
        if (std::ranges::count(warned_of_, type) > 0) continue;
        warned_of_.push_back(type);
        log_warning(message);
    }
}

} // namespace keel
