#include "scrolling.hpp"

namespace keel::ui {

Hit scroller_of(Hit hit, int axis) {
    while (hit && hit.node->overflow()[axis] == 0) hit = hit.parent();
    return hit;
}

bool scroll_by(Stage& stage, const Hit& scroller, int axis, double distance) {
    if (!scroller || !std::isfinite(distance)) return false;
    if (axis == 0 && scroller.sheet->is_mirrored) distance = -distance;
    double& scroll = stage.scrolls[scroller.entity()][axis];
    const double wanted = std::clamp(scroll + distance, 0.0, scroller.node->overflow()[axis]);
    return std::abs(std::exchange(scroll, wanted) - wanted) > 0.01;
}

void scroll_to_show(Stage& stage, const Node& scroller, int axis, double start, double end) {
    double& scroll = stage.scrolls[scroller.entity][axis];
    scroll = std::min(std::max(scroll, end - scroller.rect.size[axis]), start);
    scroll = std::clamp(scroll, 0.0, scroller.overflow()[axis]);
}

void reveal(Stage& stage, const Hit& hit) {
    if (!hit) return;
    stage.offer(hit, WidgetAction::Reveal);
    for (const int axis : {0, 1}) {
        // How far the scrollers inside will have moved it.
        double moved = 0;
        for (Hit around = scroller_of(hit.parent(), axis); around;
             around = scroller_of(around.parent(), axis)) {
            const Node& panel = *around.node;
            const Rect& rect = hit.node->rect;
            const float inside = axis == 0 && hit.sheet->is_mirrored
                                     ? end_of(panel.rect).x - end_of(rect).x
                                     : rect.position[axis] - panel.rect.position[axis];
            const double start = inside + panel.scroll[axis] - moved;
            const double margin =
                panel.container ? std::max(panel.container->padding, panel.container->gap) : 0;
            scroll_to_show(stage, panel, axis, start - margin, start + rect.size[axis] + margin);
            moved += stage.scrolls[panel.entity][axis] - panel.scroll[axis];
        }
    }
}

ScrollBar scroll_bar_of(const Stage& stage, const Hit& scroller, int axis) {
    const Node& node = *scroller.node;
    const UiTheme& theme = stage.theme_of(*scroller.sheet, node);
    const float thickness = theme.text_size / 4;
    // A panel with no padding has its bar in the gap beside it.
    const bool is_outside = node.container ? node.container->padding <= 0 : !node.kind->is_control;
    const float depth = is_outside ? -theme.gap / 2 : 1.5F * thickness;
    const float margin = is_outside ? 0 : std::max(theme.corner_radius, thickness);
    const int across = 1 - axis;

    Rect track;
    track.position[axis] = margin;
    track.size[axis] = std::max(node.rect.size[axis] - 2 * margin, 0.0F);
    track.position[across] = node.rect.size[across] - depth - thickness / 2;
    track.size[across] = thickness;
    Rect thumb = track;
    const auto share = static_cast<float>(node.rect.size[axis] / node.content[axis]);
    thumb.size[axis] = std::min(std::max(track.size[axis] * share, 5 * thickness), track.size[axis]);
    thumb.position[axis] +=
        (track.size[axis] - thumb.size[axis]) * static_cast<float>(node.scroll[axis] / node.overflow()[axis]);
    for (Rect* part : {&track, &thumb}) {
        if (scroller.sheet->is_mirrored) part->position.x = node.rect.size.x - end_of(*part).x;
        part->position += node.rect.position;
    }
    return {track, thumb};
}

} // namespace keel::ui
