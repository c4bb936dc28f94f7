#pragma once

#include <keel/app/app.hpp>
#include <keel/tools/debug_draw.hpp>

#include <filesystem>
#include <functional>
#include <memory>
#include <string>

namespace keel {

/// The names of the built-in panels.
namespace panels {
inline constexpr std::string_view INSPECTOR = "Inspector";
inline constexpr std::string_view PROFILER = "Profiler";
inline constexpr std::string_view DEBUG_DRAW = "Debug draw";
inline constexpr std::string_view TIME_TRAVEL = "Time travel";
/// In a game that calls `setup_online`.
inline constexpr std::string_view NETWORK = "Network";
} // namespace panels

struct DevToolsOptions {
    /// How far back time travel reaches, in game time. Zero keeps no history.
    float history_seconds = 30;
    /// The most that the history may hold. A larger world is kept at fewer ticks.
    std::size_t history_bytes = std::size_t{128} << 20;
    /// Where the inspector offers to save the scene.
    std::filesystem::path scene_file = "scene.json";
    /// Otherwise history begins when the panel is opened, and the hidden tools allocate nothing.
    bool history_while_closed = true;
};

/// A resource: the tool panels, which lie over the picture and take the input that is aimed at them.
class DevTools {
public:
    DevTools(App& app, const DevToolsOptions& options);
    ~DevTools();

    static void keel_access(Access& access) { access.run_alone(); }

    // Each of these three throws if no panel has that name.

    void set_open(std::string_view panel, bool is_open = true);
    bool is_open(std::string_view panel) const;
    /// The key opens and closes the panel, and the game never sees it. Key::Unknown is none.
    void set_key(std::string_view panel, Key key);

    /// While the panel is open, `draw` fills its window with Dear ImGui calls, once a frame. No system is
    /// running then, so it may change the world as `main` may.
    void add_panel(std::string name, std::function<void(World&)> draw, Key key = Key::Unknown);

    /// The entity that the inspector shows.
    Entity selected() const;
    void select(Entity entity);

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

/// Adds the inspector (F1), the profiler (F2), debug draw (F3), time travel (F4) and the network (F5). A game
/// without this call links none of Dear ImGui. Later calls return the same resource, and ignore their
/// options.
DevTools& dev_tools(App& app, const DevToolsOptions& options = {});

} // namespace keel
