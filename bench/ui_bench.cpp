#include "harness.hpp"

#include <keel/keel.hpp>

namespace {

constexpr int WIDGETS = 1000;

/// Times a frame's input, layout and painting. The software rasterizer that follows would hide all else.
struct WidgetScreen {
    explicit WidgetScreen(keel::IVec2 size) : app({.width = size.x, .height = size.y, .headless = true}) {
        using keel::places::UI_INPUT;
        using keel::places::UI_LAYOUT;
        keel::setup_ui(app);
        const auto start = [this](keel::World&) { started = bench::Clock::now(); };
        app.system(keel::Place{"before input", UI_INPUT.phase, UI_INPUT.rank - 1}, start);
        app.system(keel::Place{"after input", UI_INPUT.phase, UI_INPUT.rank + 1},
                   [this](keel::World&) { spent = bench::Clock::now() - started; });
        app.system(keel::Place{"before layout", UI_LAYOUT.phase, UI_LAYOUT.rank - 1}, start);
        keel::setup_renderer_2d(app).add_source(
            keel::Space::Screen, 301, [this](keel::Painter&) { spent += bench::Clock::now() - started; });
    }

    void show(std::vector<keel::WidgetTree> widgets) {
        keel::spawn_menu(app, {.id = "menu"}, std::move(widgets));
        app.world().resource<keel::Ui>().open("menu");
        app.frame(0);
    }

    bench::Contender contender(std::string name, std::function<void()> prepare) {
        return {.name = std::move(name),
                .run = [this] { app.frame(0); },
                .prepare = std::move(prepare),
                .timed_part = [this] { return spent; }};
    }

    keel::App app;
    bench::Clock::time_point started;
    std::chrono::nanoseconds spent{};
};

/// All of them are in view.
struct CrowdedScreen : WidgetScreen {
    CrowdedScreen() : WidgetScreen({1920, 1080}) {
        app.world().resource<keel::Ui>().set_scale(0.35F);
        std::vector<keel::WidgetTree> widgets;
        for (int index = 0; index < WIDGETS / 4; ++index)
            widgets.insert(widgets.end(), {keel::Button{next_text()}, keel::Caption{next_text()},
                                           keel::Toggle{next_text()}, keel::ProgressBar{next_text()}});
        show({keel::grid(20, std::move(widgets))});
    }

    std::string next_text() { return "Item " + std::to_string(++serial); }

    template <class... Widgets>
    void rewrite() {
        (app.world().query<Widgets>().each([this](Widgets& widget) { widget.text = next_text(); }), ...);
    }

    int serial = 100'000;
};

/// It scrolls by a row in each frame, from its middle on.
struct ListScreen : WidgetScreen {
    explicit ListScreen(int rows) : WidgetScreen({640, 480}) {
        keel::ListBox list{.selected = rows / 2, .shown_rows = 8};
        for (int index = 0; index < rows; ++index)
            list.rows.push_back({"Item " + std::to_string(100'000 + index), "12"});
        show({list});
    }

    void step() { app.input().inject(keel::KeyEvent{keel::Key::Down}); }
};

void run_ui() {
    CrowdedScreen unchanged;
    CrowdedScreen changing;
    bench::compare({
        .work = "Input, layout and painting of 1000 widgets",
        .items = WIDGETS,
        .ours = unchanged.contender("unchanged", [] {}),
        .peer = changing.contender(
            "all changed",
            [&] { changing.rewrite<keel::Button, keel::Caption, keel::Toggle, keel::ProgressBar>(); }),
        .target = 0.2,
    });
    ListScreen long_list(100'000);
    ListScreen short_list(100);
    bench::compare({
        .work = "The same for a list that scrolls",
        .ours = long_list.contender("100,000 rows", [&] { long_list.step(); }),
        .peer = short_list.contender("100 rows", [&] { short_list.step(); }),
        .target = 1.5,
        .rounds = 41,
    });
}

const bench::Suite UI_SUITE("ui", run_ui);

} // namespace
