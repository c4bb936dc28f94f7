// The panels are laid out after each frame's render phases, when no system is running, so they may read and
// change the world freely. Until one is opened, ImGui is not even started.
#include "debug_panel.hpp"
#include "gui.hpp"
#include "inspector.hpp"
#include "network_panel.hpp"
#include "profiler_panel.hpp"
#include "scene/save_hooks.hpp"
#include "timeline.hpp"
#include "widgets.hpp"

#include <keel/assets/json.hpp>
#include <keel/core/log.hpp>
#include <keel/tools/dev_tools.hpp>

#include <fmt/format.h>

#include <set>

namespace keel {

using namespace tools;

namespace {

/// Where a panel is until the user moves it.
enum class Home { Left, Right, Bottom, Top, Free };

struct Panel {
    std::string name{};
    Key key = Key::Unknown;
    Home home = Home::Free;
    std::function<void()> show{};
    /// Told each time that it opens or closes.
    std::function<void(bool)> on_toggle{};
    bool is_open = false;
};

/// What outlasts a restart under `keel run`.
struct Desk {
    std::set<std::string> open_panels{};
    /// Dear ImGui's own account of its windows.
    std::string layout{};
    std::uint64_t selected = 0;
};
KEEL_REFLECT(Desk, open_panels, layout, selected)

/// A side of zero fits the contents.
Rect first_area(Home home, std::size_t index) {
    constexpr float GAP = 8;
    constexpr float LEFT_WIDTH = 340;
    constexpr float RIGHT_WIDTH = 420;
    constexpr float BOTTOM_HEIGHT = 106;
    const Vec2 start{GAP, ImGui::GetFrameHeight() + GAP};
    const Vec2 end = vec(ImGui::GetIO().DisplaySize) - GAP;
    const float middle = start.x + LEFT_WIDTH + GAP;
    switch (home) {
    case Home::Left: return {start, {LEFT_WIDTH, end.y - start.y}};
    case Home::Right:
        return {{end.x - RIGHT_WIDTH, start.y}, {RIGHT_WIDTH, end.y - start.y - BOTTOM_HEIGHT - GAP}};
    case Home::Bottom: {
        const float width = std::max(end.x - middle, RIGHT_WIDTH);
        return {{end.x - width, end.y - BOTTOM_HEIGHT}, {width, BOTTOM_HEIGHT}};
    }
    case Home::Top: return {{middle, start.y}, {}};
    case Home::Free: break;
    }
    return {Vec2{middle + 120, start.y} + 24 * static_cast<float>(index), {}};
}

} // namespace

struct DevTools::Parts {
    Parts(App& owner, const DevToolsOptions& options)
        : app(owner), world(owner.world()), timeline(app, options), inspector(app, options.scene_file) {
        panels = {
            {std::string(panels::INSPECTOR), Key::F1, Home::Left, [this] { inspector.show(); }},
            {std::string(panels::PROFILER), Key::F2, Home::Right, [this] { profiler.show(); },
             [this](bool is_open) { profiler.set_open(is_open); }},
            {std::string(panels::DEBUG_DRAW), Key::F3, Home::Top, [this] { debug.show(); },
             [this](bool is_open) { debug.set_open(is_open); }},
            {std::string(panels::TIME_TRAVEL), Key::F4, Home::Bottom,
             [this] { show_time_travel(app, timeline); },
             [this](bool is_open) { timeline.set_watched(is_open); }},
        };
        app.input().add_filter([this](const DeviceEvent& event, const InputState&) { return take(event); },
                               {.reads_text = false});
        app.on_frame_end([this] { end_frame(); });
        app.on_error([this](const Error& error) { return survive(error); });
        world.ensure_resource<SaveHooks>().keepsakes["tools"] = {std::bind_front(&Parts::save_desk, this),
                                                                 std::bind_front(&Parts::load_desk, this)};
    }

    std::string save_desk() const {
        Desk desk{.layout = gui ? gui->layout() : first_layout, .selected = inspector.selected().bits()};
        for (const Panel& panel : panels)
            if (panel.is_open) desk.open_panels.insert(panel.name);
        return to_json(desk);
    }

    void load_desk(const std::string& saved, bool has_world) {
        const auto desk = parse_json<Desk>(saved, "the old game's tools");
        offer_network_panel();
        for (Panel& panel : panels) set_open(panel, desk.open_panels.contains(panel.name));
        first_layout = desk.layout;
        const Entity selected = Entity::from_bits(desk.selected);
        if (has_world && world.is_alive(selected)) inspector.select(selected);
    }

    /// Only a game with `setup_online` has that panel, and it may make the call after this one.
    void offer_network_panel() {
        if (network || !world.has_resource<NetworkStats>()) return;
        network.emplace();
        panels.push_back({std::string(panels::NETWORK), Key::F5, Home::Free, [this] {
                              network->show(world.resource<NetworkStats>(), world.resource<AddedLag>(),
                                            world.resource<RenderState>().frame_dt);
                          }});
    }

    Panel& find(std::string_view name) {
        offer_network_panel();
        const auto found = std::ranges::find(panels, name, &Panel::name);
        if (found != panels.end()) return *found;
        std::vector<std::string_view> names;
        names.reserve(panels.size());
        for (const Panel& panel : panels) names.emplace_back(panel.name);
        throw Error(fmt::format("no panel is called '{}'. There are: {}", name, fmt::join(names, ", ")));
    }

    static void set_open(Panel& panel, bool is_open) {
        if (std::exchange(panel.is_open, is_open) != is_open && panel.on_toggle) panel.on_toggle(is_open);
    }

    bool is_any_open() const { return std::ranges::any_of(panels, &Panel::is_open); }

    bool take(const DeviceEvent& event) {
        const auto* key = std::get_if<KeyEvent>(&event);
        bool is_hot_key = false;
        for (Panel& panel : panels) {
            if (!key || key->key != panel.key || key->key == Key::Unknown) continue;
            if (key->action == Action::Press) set_open(panel, !panel.is_open);
            is_hot_key = true;
        }
        return is_hot_key || input.take(event);
    }

    /// A bad edit should cost an undo rather than the session, so with a panel open an error only pauses.
    bool survive(const Error& error) {
        if (!is_any_open()) return false;
        app.pace().paused = true;
        report(error.what());
        return true;
    }

    void report(std::string_view message) {
        if (std::exchange(notice, message) != message) log_error(message);
    }

    void end_frame() {
        offer_network_panel();
        const bool has_windows = is_any_open();
        app.window().lend_cursor(has_windows);
        if ((has_windows || debug.is_drawing()) && app.window().is_drawn()) {
            if (!gui) gui.emplace(setup_graphics(world), input).set_layout(first_layout);
            gui->begin(world.resource<RenderState>().frame_dt);
            lay_out();
            gui->end();
        } else if (gui) {
            gui->hide();
        }
        if (!is_any_open()) input.stand_down();
        if (input.has_keyboard()) app.input().request_text();
        // Or else the game's next click would be where the cursor was before the panels took it.
        if (const auto move = input.hand_back_cursor()) app.input().inject(*move);
        debug.end_frame();
    }

    template <class Work>
    void attempt(Work work) {
        try {
            work();
        } catch (const std::exception& error) {
            Gui::recover();
            report(error.what());
        }
    }

    void lay_out() {
        if (debug.is_drawing()) attempt([&] { debug.draw_in_picture(); });
        if (!is_any_open()) return;
        show_bar();
        // By index, since a panel may add another.
        for (std::size_t index = 0; index < panels.size(); ++index)
            if (panels[index].is_open) attempt([&] { show_window(panels[index], index); });
        const bool is_inspecting = find(panels::INSPECTOR).is_open;
        if (is_inspecting) attempt([&] { inspector.apply(); });
        input.takes_undo_keys = is_inspecting;
        input.takes_picture_clicks = is_inspecting && inspector.is_picking();
        show_notice();
    }

    void show_bar() {
        ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
        const bool is_shown = ImGui::BeginMainMenuBar();
        ImGui::PopStyleVar();
        if (!is_shown) return;
        ImGui::PushStyleVar(ImGuiStyleVar_FrameRounding, 0);
        ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {1, 0});
        ImGui::PushStyleColor(ImGuiCol_Button, 0U);
        for (Panel& panel : panels) {
            const std::string key =
                panel.key == Key::Unknown ? "" : summary_of(schema_of<Key>(), &panel.key) + "  ";
            if (toggle_button((key + panel.name).c_str(), panel.is_open)) set_open(panel, !panel.is_open);
        }
        bool& is_paused = app.pace().paused;
        constexpr float STATE_WIDTH = 72;
        ImGui::SetCursorPosX(std::max(ImGui::GetCursorPosX(), ImGui::GetWindowWidth() - STATE_WIDTH - 110));
        show_text(fmt::format("tick {}", with_commas(world.tick_count())), palette::DIM);
        ImGui::SetCursorPosX(std::max(ImGui::GetCursorPosX(), ImGui::GetWindowWidth() - STATE_WIDTH));
        if (toggle_button(is_paused ? "Paused###state" : "Running###state", is_paused, STATE_WIDTH))
            is_paused = !is_paused;
        ImGui::PopStyleColor();
        ImGui::PopStyleVar(2);
        ImGui::EndMainMenuBar();
    }

    static void show_window(Panel& panel, std::size_t index) {
        const Rect area = first_area(panel.home, index);
        ImGui::SetNextWindowPos(im(area.position), ImGuiCond_FirstUseEver);
        ImGui::SetNextWindowSize(im(area.size), ImGuiCond_FirstUseEver);
        bool stays_open = true;
        if (ImGui::Begin(panel.name.c_str(), &stays_open,
                         area.size == Vec2{} ? ImGuiWindowFlags_AlwaysAutoResize : 0))
            panel.show();
        ImGui::End();
        if (!stays_open) set_open(panel, false);
    }

    void show_notice() {
        if (notice.empty()) return;
        const Vec2 size = vec(ImGui::GetIO().DisplaySize);
        ImGui::SetNextWindowPos(im(size * Vec2{0.6F, 0.3F}), ImGuiCond_Appearing, {0.5F, 0});
        ImGui::SetNextWindowSize({std::min(400.0F, size.x), 0});
        ImGui::PushStyleColor(ImGuiCol_Border, im(palette::RED));
        if (ImGui::Begin("Error###notice", nullptr,
                         ImGuiWindowFlags_NoCollapse | ImGuiWindowFlags_NoResize)) {
            show_wrapped(notice, palette::TEXT);
            if (ImGui::Button("Dismiss")) notice.clear();
        }
        ImGui::End();
        ImGui::PopStyleColor();
    }

    App& app;
    World& world;
    Timeline timeline;
    Inspector inspector;
    ProfilerPanel profiler{world};
    DebugPanel debug{world};
    std::optional<NetworkPanel> network;
    std::deque<Panel> panels;
    GuiInput input{app.window()};
    std::optional<Gui> gui;
    std::string first_layout;
    /// The last error, until it is dismissed.
    std::string notice;
};

DevTools::DevTools(App& app, const DevToolsOptions& options)
    : parts_(std::make_unique<Parts>(app, options)) {}

DevTools::~DevTools() = default;

void DevTools::set_open(std::string_view panel, bool is_open) {
    Parts::set_open(parts_->find(panel), is_open);
}

bool DevTools::is_open(std::string_view panel) const {
    return parts_->find(panel).is_open;
}

void DevTools::set_key(std::string_view panel, Key key) {
    parts_->find(panel).key = key;
}

void DevTools::add_panel(std::string name, std::function<void(World&)> draw, Key key) {
    if (name.empty() || !draw) throw Error("a panel needs a name and a function that draws it");
    if (std::ranges::count(parts_->panels, name, &Panel::name) > 0)
        throw Error(fmt::format("there is already a panel called '{}'", name));
    parts_->panels.push_back(
        {std::move(name), key, Home::Free, std::bind_front(std::move(draw), std::ref(parts_->world))});
}

Entity DevTools::selected() const {
    return parts_->inspector.selected();
}

void DevTools::select(Entity entity) {
    parts_->inspector.select(entity);
}

DevTools& dev_tools(App& app, const DevToolsOptions& options) {
    return app.world().ensure_resource<DevTools>(app, options);
}

} // namespace keel
