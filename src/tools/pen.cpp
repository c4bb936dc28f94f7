#include "pen.hpp"

#include "widgets.hpp"

#include <array>

namespace keel::tools {
namespace {

constexpr float LINE_WIDTH = 1.5F;
/// About half a million lines. A frame's further ones are left out.
constexpr int MOST_VERTICES = 2'000'000;

} // namespace

Pen::Pen(const Viewpoint& viewpoint, Color color, const Mat4& pose)
    : list_(*ImGui::GetBackgroundDrawList()),
      to_window_(viewpoint.to_window() * pose),
      window_size_(vec(ImGui::GetIO().DisplaySize)),
      color_(packed(color)),
      is_3d_(viewpoint.is_3d()) {}

std::optional<std::pair<Vec2, Vec2>> Pen::clip(Vec3 from, Vec3 to) const {
    if (list_.VtxBuffer.Size > MOST_VERTICES) return std::nullopt;
    // Wide enough for a label to slide out of view.
    constexpr float MARGIN = 200;
    const Vec4 start = to_window_ * Vec4(from, 1);
    const Vec4 end = to_window_ * Vec4(to, 1);
    float enters = 0;
    float leaves = 1;
    for (const Vec4 plane :
         {Vec4{0, 0, 1, 0}, Vec4{1, 0, 0, MARGIN}, Vec4{0, 1, 0, MARGIN},
          Vec4{-1, 0, 0, window_size_.x + MARGIN}, Vec4{0, -1, 0, window_size_.y + MARGIN}}) {
        const float start_inside = glm::dot(plane, start);
        const float end_inside = glm::dot(plane, end);
        if (!std::isfinite(start_inside + end_inside) || (start_inside < 0 && end_inside < 0))
            return std::nullopt;
        if (start_inside < 0) enters = std::max(enters, start_inside / (start_inside - end_inside));
        if (end_inside < 0) leaves = std::min(leaves, start_inside / (start_inside - end_inside));
    }
    if (enters > leaves) return std::nullopt;
    const auto at = [&](float along) {
        const Vec4 point = mix(start, end, along);
        return Vec2(point) / point.w;
    };
    return std::pair(at(enters), at(leaves));
}

std::optional<Vec2> Pen::locate(Vec3 point) const {
    const auto shown = clip(point, point);
    return shown ? std::optional(shown->first) : std::nullopt;
}

void Pen::line(Vec3 from, Vec3 to) const {
    if (const auto shown = clip(from, to))
        list_.AddLine(im(shown->first - 0.5F), im(shown->second - 0.5F), color_, LINE_WIDTH);
}

void Pen::arrow(Vec3 from, Vec3 to) const {
    line(from, to);
    const auto shown = clip(from, to);
    if (!shown || !locate(to)) return;
    const auto [tail, tip] = *shown;
    const Vec2 back = normalize_or_zero(tail - tip) * std::min(9.0F, distance(tail, tip) / 2);
    list_.AddTriangleFilled(im(tip), im(tip + rotated(back, -0.45F)), im(tip + rotated(back, 0.45F)), color_);
}

void Pen::dot(Vec3 point) const {
    if (const auto shown = locate(point)) list_.AddCircleFilled(im(*shown), 3, color_, 8);
}

void Pen::label(Vec3 point, std::string_view text) const {
    const auto shown = locate(point);
    if (!shown || text.empty()) return;
    const Vec2 size = vec(ImGui::CalcTextSize(text.data(), text.data() + text.size()));
    const Vec2 corner = glm::floor(*shown - size / 2.0F);
    const Vec2 padding{4, 1};
    list_.AddRectFilled(im(corner - padding), im(corner + size + padding),
                        packed(palette::WELL.with_alpha(0.75F)), 3);
    list_.AddText(im(corner), color_, text.data(), text.data() + text.size());
}

void Pen::arc(Vec3 center, Vec3 start, Vec3 quarter, float angle) const {
    // A pile of small balls needs few sides each.
    constexpr float MOST_SIDES = 64;
    const auto radius_along = [&](Vec3 offset) {
        const auto middle = locate(center);
        const auto edge = locate(center + offset);
        return middle && edge ? distance(*middle, *edge) : MOST_SIDES * MOST_SIDES;
    };
    const float sides =
        std::clamp(5 * std::sqrt(std::max(radius_along(start), radius_along(quarter))), 8.0F, MOST_SIDES);
    const int steps = static_cast<int>(std::ceil(sides * angle / (2 * PI)));
    Vec3 from = center + start;
    for (int step = 1; step <= steps; ++step) {
        const Vec2 turn = direction(angle * static_cast<float>(step) / static_cast<float>(steps));
        const Vec3 to = center + start * turn.x + quarter * turn.y;
        line(std::exchange(from, to), to);
    }
}

void Pen::box(Vec3 center, Vec3 size) const {
    // A corner's bits say at which end of each axis it is, so an edge joins two that differ in one bit.
    const auto corner = [&](int bits) {
        return center + size * (Vec3(bits & 1, bits >> 1 & 1, bits >> 2) - 0.5F);
    };
    const int corners = is_3d_ ? 8 : 4;
    for (int bits = 0; bits < corners; ++bits) {
        for (int axis = 1; axis < corners; axis *= 2)
            if ((bits & axis) == 0) line(corner(bits), corner(bits | axis));
    }
}

void Pen::ball(Vec3 center, float radius) const {
    arc(center, {radius, 0, 0}, {0, radius, 0});
    if (!is_3d_) return;
    arc(center, {0, radius, 0}, {0, 0, radius});
    arc(center, {0, 0, radius}, {radius, 0, 0});
}

} // namespace keel::tools
