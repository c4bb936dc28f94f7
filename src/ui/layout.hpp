// Widths come first, since the height of wrapped text depends on them. On each axis, what the nodes need is
// summed from the leaves up, and then room is shared out from the root down.
#pragma once

#include "stage.hpp"

namespace keel::ui {

class Arranger {
public:
    explicit Arranger(Stage& stage) : stage_(stage) {}

    /// Gives each node its `natural` and `least` width.
    void measure_widths(Sheet& sheet);
    /// Shares out the root's width, and gives each node its `natural` and `least` height for its share.
    void set_width(Sheet& sheet, float width);
    /// Shares out the height, and gives each node its place: scrolled, clipped and mirrored.
    void set_height(Sheet& sheet, float height);

private:
    /// A column or a row of a panel's children.
    struct Track {
        float natural = 0;
        float least = 0;
        float grow = 0;
        bool is_fixed = true;
        float start = 0;
        float size = 0;
    };

    void measure(Sheet& sheet, Node& node, int axis);
    void measure_leaf(Sheet& sheet, Node& node, int axis);
    void find_tracks(Sheet& sheet, const Node& panel, int axis);
    float size_tracks(float room, float gap, Alignment justify);
    void share(Sheet& sheet, Node& panel, int axis);
    void wrap(Sheet& sheet, Node& panel);
    void place(Sheet& sheet);

    Stage& stage_;
    std::vector<Track> tracks_;
};

} // namespace keel::ui
