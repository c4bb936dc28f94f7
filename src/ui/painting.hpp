#pragma once

#include "stage.hpp"

namespace keel::ui {

/// Paints the sheets, and over them what is being dragged or a tooltip.
class StagePainter {
public:
    explicit StagePainter(Stage& stage) : stage_(stage) {}

    void paint(Painter& painter);

private:
    void paint_sheet(Sheet& sheet);
    void paint_node(const Sheet& sheet, Node& node, float alpha);
    void paint_scroll_bar(const Hit& scroller, int axis);
    void paint_carried(int layer);
    void paint_tooltip(int layer);

    Stage& stage_;
    /// The placing of what floats over the sheets. It has no nodes.
    Sheet overlay_;
    /// Of the last frame's tooltip.
    std::optional<Rect> tooltip_part_;
};

/// Whether the player has rested on a widget with a tooltip for long enough.
bool is_tooltip_due(const Stage& stage);

} // namespace keel::ui
