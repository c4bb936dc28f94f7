#include "harness.hpp"

#include <keel/keel.hpp>

namespace {

constexpr int LABELS = 1000;

/// The labels lie outside the view, so that the GPU's time does not hide the shaping's.
struct LabelScene {
    LabelScene() {
        keel::setup_text(app);
        for (int i = 0; i < LABELS; ++i) app.world().spawn(keel::Transform2D{{1000, i}}, keel::TextLabel{});
        app.world().flush();
        rewrite();
        app.frame(0);
    }

    void rewrite() {
        app.world().query<keel::TextLabel>().each(
            [this](keel::TextLabel& label) { label.text = "Score " + std::to_string(++serial); });
    }

    std::size_t shaped_count() { return app.world().resource<keel::Fonts>().shaped_count(); }

    keel::App app{{.width = 64, .height = 64, .headless = true}};
    int serial = 0;
};

void run_text() {
    LabelScene unchanged;
    LabelScene changing;
    bench::compare({
        .work = "A frame of 1000 labels",
        .items = LABELS,
        .ours = {.name = "unchanged", .run = [&] { unchanged.app.frame(0); }},
        .peer = bench::Contender{.name = "all changed",
                                 .run = [&] { changing.app.frame(0); },
                                 .prepare = [&] { changing.rewrite(); }},
        .target = 0.05,
    });
    if (unchanged.shaped_count() != LABELS) throw keel::Error("unchanged labels were shaped again");
}

const bench::Suite TEXT_SUITE("text", run_text);

} // namespace
