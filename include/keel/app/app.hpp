#pragma once

#include <keel/app/config.hpp>
#include <keel/app/simulation.hpp>
#include <keel/assets/assets.hpp>
#include <keel/assets/image.hpp>
#include <keel/ecs/driver.hpp>
#include <keel/ecs/world.hpp>
#include <keel/input/input.hpp>
#include <keel/platform/gamepads.hpp>
#include <keel/platform/user_settings.hpp>
#include <keel/platform/window.hpp>

#include <functional>
#include <list>
#include <optional>

namespace keel {

/// An event that any system may emit: `App::run` returns `exit_code` after this frame.
struct Quit {
    int exit_code = 0;
};
KEEL_REFLECT(keel::Quit, exit_code)

/// A world with a window, input, assets and a loop. Its resources start as Window, Gamepads, UserSettings,
/// Input, InputState, Assets, Random, Pace, RenderState and Simulation.
class App {
public:
    explicit App(AppConfig config = {});
    /// For `main`: the command line overrides `config`. After `--help`, a bad flag or a window that will not
    /// open, it prints why and ends the process, as it does for any later Error that nothing catches.
    App(AppConfig config, int argc, const char* const* argv);
    App(const App&) = delete;
    App& operator=(const App&) = delete;
    ~App() = default;

    World& world() { return world_; }
    const World& world() const { return world_; }
    /// Set-up calls take a World, and this lets them take an App.
    operator World&() { return world_; }

    /// With the command line applied.
    const AppConfig& config() const { return config_; }
    Scheduler& scheduler() { return world_.scheduler(); }
    Input& input() { return world_.resource<Input>(); }
    Window& window() { return world_.resource<Window>(); }
    Gamepads& gamepads() { return world_.resource<Gamepads>(); }
    Assets& assets() { return world_.resource<Assets>(); }
    Simulation& simulation() { return world_.resource<Simulation>(); }
    Pace& pace() { return world_.resource<Pace>(); }

    template <class Where, class Fn>
    SystemId system(const Where& where, Fn function, const SystemOptions& options = {},
                    std::source_location site = std::source_location::current()) {
        return world_.system(where, std::move(function), options, site);
    }

    template <class Key = void, class Value = Key>
    auto& insert_resource(Value&& resource) {
        return world_.insert_resource<Key>(std::forward<Value>(resource));
    }

    /// Runs frames until Quit, the window's closing or the tick limit, and returns the exit code for `main`.
    /// An error is printed and gives 1, so that everything shuts down in order. A forgotten set-up call gets
    /// a warning. In a browser's window it does not return: the program ends with the game.
    int run();

    /// One display frame with this much elapsed time. Returns how many ticks ran. Errors are thrown.
    int frame(double elapsed_seconds);

    /// `hook` runs before each frame's ticks, and may change the world as `main` may.
    void on_frame_begin(std::function<void()> hook) { frame_begin_hooks_.push_back(std::move(hook)); }
    /// `hook` runs after each frame's render phases, before the frame is shown. No system is running then, so
    /// it may change the world as `main` may.
    void on_frame_end(std::function<void()> hook) { frame_end_hooks_.push_back(std::move(hook)); }
    /// `hook` is asked about an error that cuts a frame short. If it returns true, the loop goes on.
    void on_error(std::function<bool(const Error&)> hook) { error_hooks_.push_back(std::move(hook)); }

    /// Tells a recording or a replay that the simulation was changed by something that is not input, so that
    /// it can warn of it. `what` is such as "an inspector edit".
    void note_outside_change(std::string_view what);

    /// The last frame.
    Image screenshot();

private:
    struct Progress;

    void start();
    void begin_frame();
    /// Returns the ticks that `step` ran, or zero after an error that a hook took.
    int attempt(const std::function<int()>& step);
    /// A frame's ticks and render phases, if a match times them.
    std::optional<int> play_online(double elapsed_seconds);
    bool is_online() const;
    void wait_for_mending(const Error& error);
    void end_frame();
    void warn_of_unmet_needs();
    /// One frame of `run`, which never waits. After the last it gives the exit code.
    std::optional<int> advance(Progress& progress);
    void play_frame(Progress& progress);
    /// How many more ticks `run` may take.
    std::uint64_t ticks_left(const Progress& progress);
    int finish();
    bool matches_compared_state();

    AppConfig config_;
    World world_;
    FixedStepDriver driver_{[this] { simulation().advance(); }};
    std::optional<int> exit_code_;
    int frame_depth_ = 0;
    /// How many of this frame's Quit events came from ticks that may yet be undone.
    std::size_t predicted_quits_ = 0;
    /// What cut the last frame short after a hot reload, or empty.
    std::string standing_error_;
    std::list<std::function<void()>> frame_begin_hooks_;
    std::list<std::function<void()>> frame_end_hooks_;
    std::list<std::function<bool(const Error&)>> error_hooks_;
    std::vector<const TypeInfo*> warned_of_;
};

} // namespace keel
