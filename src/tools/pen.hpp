#pragma once

#include "viewpoint.hpp"

#include <keel/core/color.hpp>

struct ImDrawList;

namespace keel::tools {

/// Draws thin lines in a world, over its picture and under the panels.
class Pen {
public:
    /// Points are given in the space that `pose` places in the world.
    Pen(const Viewpoint& viewpoint, Color color, const Mat4& pose = Mat4{1});

    /// Where a point shows in the window. Nothing if that is well outside it.
    std::optional<Vec2> locate(Vec3 point) const;

    void line(Vec3 from, Vec3 to) const;
    void arrow(Vec3 from, Vec3 to) const;
    void dot(Vec3 point) const;
    void label(Vec3 point, std::string_view text) const;
    /// From `center + start`, turning towards `center + quarter`.
    void arc(Vec3 center, Vec3 start, Vec3 quarter, float angle = 2 * PI) const;
    /// In 2D these are a rectangle and a circle.
    void box(Vec3 center, Vec3 size) const;
    void ball(Vec3 center, float radius) const;

private:
    /// The part of a line that is in view, in the window.
    std::optional<std::pair<Vec2, Vec2>> clip(Vec3 from, Vec3 to) const;

    ImDrawList& list_;
    Mat4 to_window_;
    Vec2 window_size_;
    std::uint32_t color_;
    bool is_3d_;
};

} // namespace keel::tools
