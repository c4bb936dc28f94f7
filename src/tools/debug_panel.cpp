#include "debug_panel.hpp"

#include "pen.hpp"
#include "widgets.hpp"

namespace keel::tools {
namespace {

constexpr Place AGE_MARKS{"debug draw", Phase::PreUpdate, -2000};

} // namespace

DebugPanel::DebugPanel(World& world) : world_(world), marks_(setup_debug_draw(world)), physics_(world) {
    world.system(AGE_MARKS, [](DebugDraw& debug) {
        for (DebugDraw::Mark& mark : debug.marks_) --mark.ticks_left;
        std::erase_if(debug.marks_, [](const DebugDraw::Mark& mark) { return mark.ticks_left <= 0; });
    });
    world.on_restore([this](World&) { marks_.marks_.clear(); });
}

void DebugPanel::set_open(bool is_open) {
    marks_.is_shown_ = is_open || stays_on_;
    if (!marks_.is_shown_) marks_.marks_.clear();
}

void DebugPanel::end_frame() {
    physics_.end_frame(is_drawing());
    std::erase_if(marks_.marks_, [](const DebugDraw::Mark& mark) { return mark.ticks_left == 0; });
}

void DebugPanel::show() {
    physics_.show_choices();
    ImGui::Checkbox("The game's marks", &shows_marks_);
    ImGui::Separator();
    ImGui::Checkbox("Stay on when closed", &stays_on_);
}

void DebugPanel::draw_in_picture() {
    for (const bool is_3d : {true, false}) {
        const std::optional<Viewpoint> viewpoint = Viewpoint::of(world_, is_3d);
        if (!viewpoint) continue;
        physics_.draw(*viewpoint);
        if (shows_marks_) draw_marks(*viewpoint);
    }
}

void DebugPanel::draw_marks(const Viewpoint& viewpoint) const {
    for (const DebugDraw::Mark& mark : marks_.marks_) {
        if (mark.is_3d != viewpoint.is_3d()) continue;
        const Pen pen(viewpoint, mark.color);
        switch (mark.kind) {
        case DebugDraw::Kind::Line: pen.line(mark.position, mark.extent); break;
        case DebugDraw::Kind::Arrow: pen.arrow(mark.position, mark.extent); break;
        case DebugDraw::Kind::Point: pen.dot(mark.position); break;
        case DebugDraw::Kind::Ball: pen.ball(mark.position, mark.extent.x / 2); break;
        case DebugDraw::Kind::Box: pen.box(mark.position, mark.extent); break;
        case DebugDraw::Kind::Label: pen.label(mark.position, mark.text); break;
        }
    }
}

} // namespace keel::tools
