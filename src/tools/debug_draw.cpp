#include <keel/tools/debug_draw.hpp>

namespace keel {

template <class Vec>
void DebugDraw::add(Kind kind, Vec position, Vec extent, const DebugStyle& style, std::string_view text) {
    detail::check_outside_par_each("a drawing");
    if (!is_shown_ || marks_.size() == MAX_MARKS) return;
    constexpr float LONGEST = 24 * 60 * 60;
    const float seconds = style.seconds > 0 ? std::min(style.seconds, LONGEST) : 0;
    const auto ticks = static_cast<int>(std::lround(seconds * TICKS_PER_SECOND));
    Mark& mark = marks_.emplace_back(Mark{
        .kind = kind,
        .is_3d = Vec::length() == 3,
        .text = std::string(text),
        .color = style.color,
        .ticks_left = std::max(ticks, world_->is_rendering() ? 0 : 1),
    });
    for (int axis = 0; axis < Vec::length(); ++axis) {
        mark.position[axis] = position[axis];
        mark.extent[axis] = extent[axis];
    }
}

DebugDraw::DebugDraw(const World& world) : world_(world) {}

void DebugDraw::line(Vec2 from, Vec2 to, const DebugStyle& style) {
    add(Kind::Line, from, to, style);
}

void DebugDraw::line(Vec3 from, Vec3 to, const DebugStyle& style) {
    add(Kind::Line, from, to, style);
}

void DebugDraw::arrow(Vec2 from, Vec2 to, const DebugStyle& style) {
    add(Kind::Arrow, from, to, style);
}

void DebugDraw::arrow(Vec3 from, Vec3 to, const DebugStyle& style) {
    add(Kind::Arrow, from, to, style);
}

void DebugDraw::point(Vec2 position, const DebugStyle& style) {
    add(Kind::Point, position, {}, style);
}

void DebugDraw::point(Vec3 position, const DebugStyle& style) {
    add(Kind::Point, position, {}, style);
}

void DebugDraw::circle(Vec2 center, float radius, const DebugStyle& style) {
    add(Kind::Ball, center, Vec2(radius * 2), style);
}

void DebugDraw::sphere(Vec3 center, float radius, const DebugStyle& style) {
    add(Kind::Ball, center, Vec3(radius * 2), style);
}

void DebugDraw::box(Vec2 center, Vec2 size, const DebugStyle& style) {
    add(Kind::Box, center, size, style);
}

void DebugDraw::box(Vec3 center, Vec3 size, const DebugStyle& style) {
    add(Kind::Box, center, size, style);
}

void DebugDraw::label(Vec2 position, std::string_view text, const DebugStyle& style) {
    add(Kind::Label, position, {}, style, text);
}

void DebugDraw::label(Vec3 position, std::string_view text, const DebugStyle& style) {
    add(Kind::Label, position, {}, style, text);
}

DebugDraw& setup_debug_draw(World& world) {
    return world.ensure_resource<DebugDraw>(world);
}

} // namespace keel
