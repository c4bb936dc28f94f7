#include "physics2d/convex.hpp"

#include "backend.hpp"
#include "physics/frames.hpp"

#include <algorithm>
#include <limits>

namespace keel::physics {
namespace {

using Point = glm::dvec2;

/// Pixels.
constexpr float SPECK = 0.01F;

double cross_of(Point a, Point b) {
    return a.x * b.y - a.y * b.x;
}

/// Drops repeats and points on a straight edge, and makes the rest run counter-clockwise.
std::vector<Vec2> corners_of(std::span<const Vec2> points) {
    std::vector<Vec2> corners(points.begin(), points.end());
    for (std::size_t i = 0, kept = 0; corners.size() > 2 && kept < corners.size();) {
        const std::size_t count = corners.size();
        i %= count;
        const Point in = Point(corners[i]) - Point(corners[(i + count - 1) % count]);
        const Point out = Point(corners[(i + 1) % count]) - Point(corners[i]);
        if (length(in) < SPECK / 2 || std::abs(cross_of(in, out)) <= 1e-5 * length(in) * length(out)) {
            corners.erase(corners.begin() + static_cast<std::ptrdiff_t>(i));
            kept = 0;
        } else {
            ++i, ++kept;
        }
    }
    double area = 0;
    for (std::size_t i = 2; i < corners.size(); ++i)
        area += cross_of(corners[i - 1] - corners[0], corners[i] - corners[0]);
    if (area < 0) std::ranges::reverse(corners);
    return corners;
}

struct PieceMaker {
    const Transform2D& placement;
    Vec2 stretch = glm::abs(placement.scale);

    Vec2 at(Vec2 point) const { return to_world(placement, point); }

    ConvexPiece rod(Vec2 start, Vec2 end, float radius) const {
        if (distance(start, end) < SPECK) return {{start}, std::max(radius, SPECK)};
        return {{start, end}, radius};
    }

    std::vector<ConvexPiece> polygon(std::vector<Vec2> points) const {
        for (Vec2& point : points) point = at(point);
        std::vector<Vec2> corners = corners_of(points);
        if (corners.size() > 2) return {{std::move(corners)}};
        const auto [start, end] = std::ranges::minmax(points, {}, [](Vec2 p) { return std::pair(p.x, p.y); });
        return {rod(start, end, 0)};
    }

    std::vector<ConvexPiece> operator()(const Circle& circle) const {
        return {{{placement.position}, circle.radius * std::max(stretch.x, stretch.y)}};
    }
    std::vector<ConvexPiece> operator()(const Box2& box) const {
        const Vec2 half = box.size / 2.0F;
        return polygon({-half, {half.x, -half.y}, half, {-half.x, half.y}});
    }
    std::vector<ConvexPiece> operator()(const Capsule2& capsule) const {
        const float radius = capsule.radius * stretch.x;
        const Vec2 half =
            turn(placement.rotation, {0, std::max(capsule.height / 2 * stretch.y - radius, 0.0F)});
        return {rod(placement.position - half, placement.position + half, radius)};
    }
    std::vector<ConvexPiece> operator()(const Segment& segment) const {
        const Vec2 along = normalize_or_zero(segment.end - segment.start);
        const float across = along == Vec2(0) ? stretch.x : length(stretch * Vec2(along.y, along.x));
        return {rod(at(segment.start), at(segment.end), segment.radius * across)};
    }
    std::vector<ConvexPiece> operator()(const Polygon& shape) const {
        return polygon({shape.points.begin(), shape.points.end()});
    }
    std::vector<ConvexPiece> operator()(const Chain& chain) const {
        std::vector<ConvexPiece> links;
        const std::size_t count = chain.points.size();
        for (std::size_t i = chain.loop ? 0 : 1; i < count; ++i)
            links.push_back(rod(at(chain.points[(i + count - 1) % count]), at(chain.points[i]), 0));
        return links;
    }
};

/// A piece's points, moved. Doubles keep normals true at a hair's breadth, far from the origin.
struct Outline {
    const std::vector<Vec2>& points;
    Point offset{};
    Point x_axis{1, 0};

    std::size_t size() const { return points.size(); }
    Point operator[](std::size_t index) const {
        const Point p = points[index < size() ? index : 0];
        return offset + x_axis * p.x + Point(-x_axis.y, x_axis.x) * p.y;
    }
};

/// How a corner of one outline lies to an edge of the other.
struct Clearance {
    double distance = 0;
    Point corner{};
    /// Away from the edge.
    Point normal{0, 1};
};

/// The edge of `owner` that `other` is least behind.
Clearance clearest_edge(const Outline& owner, const Outline& other) {
    Clearance best{-std::numeric_limits<double>::infinity()};
    for (std::size_t edge = 0; edge < owner.size() && owner.size() > 1; ++edge) {
        const Point along = normalize(owner[edge + 1] - owner[edge]);
        Clearance deepest{std::numeric_limits<double>::infinity(), {}, {along.y, -along.x}};
        for (std::size_t i = 0; i < other.size(); ++i) {
            const double height = dot(other[i] - owner[edge], deepest.normal);
            if (height < deepest.distance) deepest = {height, other[i], deepest.normal};
        }
        if (deepest.distance > best.distance) best = deepest;
    }
    return best;
}

/// The corner of `other` that is nearest to an edge of `owner`.
Clearance nearest_corner(const Outline& owner, const Outline& other) {
    Clearance best{std::numeric_limits<double>::infinity()};
    for (std::size_t edge = 0; edge < owner.size(); ++edge) {
        const Point along = owner[edge + 1] - owner[edge];
        const double span = dot(along, along);
        for (std::size_t i = 0; i < other.size(); ++i) {
            Point away = other[i] - owner[edge];
            if (span > 0) away -= along * std::clamp(dot(away, along) / span, 0.0, 1.0);
            if (dot(away, away) < best.distance) best = {dot(away, away), other[i], away};
        }
    }
    best.distance = std::sqrt(best.distance);
    best.normal = best.distance > 0 ? best.normal / best.distance : Point(0, 1);
    return best;
}

Separation<Vec2> separation_of(const Outline& moving, const Outline& fixed) {
    Clearance of_fixed = clearest_edge(fixed, moving);
    Clearance of_moving = clearest_edge(moving, fixed);
    const double clearest = std::max(of_fixed.distance, of_moving.distance);
    bool is_fixed_edge = of_fixed.distance >= of_moving.distance;
    if (std::isinf(clearest) || clearest >= 0) {
        const Clearance to_fixed = nearest_corner(fixed, moving);
        const Clearance to_moving = nearest_corner(moving, fixed);
        // In touch, only the edges give a direction.
        if (std::isinf(clearest) || std::min(to_fixed.distance, to_moving.distance) > 1e-9) {
            of_fixed = to_fixed;
            of_moving = to_moving;
            is_fixed_edge = to_fixed.distance <= to_moving.distance;
        }
    }
    if (!is_fixed_edge) return {of_moving.distance, of_moving.corner, -of_moving.normal};
    return {of_fixed.distance, of_fixed.corner - of_fixed.normal * of_fixed.distance, of_fixed.normal};
}

/// `moving` is shifted by `shift`.
Separation<Vec2> separation_of(const PlacedPiece& moving, Point shift, const PlacedPiece& fixed) {
    Separation<Vec2> cores =
        separation_of({moving.piece.points, Point(moving.position) + shift, moving.x_axis},
                      {fixed.piece.points, fixed.position, fixed.x_axis});
    cores.distance -= moving.piece.radius + fixed.piece.radius;
    cores.point += cores.normal * fixed.piece.radius;
    return cores;
}

} // namespace

bool is_convex_polygon(std::span<const Vec2> points) {
    const std::vector<Vec2> corners = corners_of(points);
    if (corners.size() < 3) return false;
    double turned = 0;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const Point in = corners[(i + 1) % corners.size()] - corners[i];
        const Point out = corners[(i + 2) % corners.size()] - corners[(i + 1) % corners.size()];
        turned += std::abs(std::atan2(cross_of(in, out), dot(in, out)));
    }
    // A dent or a crossing adds to the one full turn.
    return turned < 2 * PI + 1e-3;
}

std::vector<ConvexPiece> pieces_of(const Shape2D& shape, const Transform2D& placement) {
    return std::visit(PieceMaker{placement}, shape);
}

double PlacedPiece::reach(Vec2 direction) const {
    const Outline outline{piece.points, position, x_axis};
    double furthest = -std::numeric_limits<double>::infinity();
    for (std::size_t i = 0; i < outline.size(); ++i)
        furthest = std::max(furthest, dot(outline[i], Point(direction)));
    return furthest + piece.radius;
}

Separation<Vec2> separation_between(const PlacedPiece& moving, const PlacedPiece& fixed) {
    return separation_of(moving, {}, fixed);
}

bool has_top_at(const PlacedPiece& piece, Vec2 up, Vec2 point, float range) {
    const ConvexPiece above{{point + up * range}};
    const Separation<Vec2> gap = separation_between({above}, piece);
    return gap.distance > 0 && gap.distance < 2 * range && dot(gap.normal, up) > ONE_WAY_COSINE;
}

PieceSweep::PieceSweep(const Probe<Space2D>& probe)
    : probe_(probe), moving_(std::move(pieces_of(probe.shape, probe.pose).front())) {}

Rect PieceSweep::bounds(float from, float to) const {
    Vec2 low = moving_.points.front();
    Vec2 high = low;
    for (const Vec2 point : moving_.points) {
        low = glm::min(low, point);
        high = glm::max(high, point);
    }
    const float margin = moving_.radius + probe_.gap;
    low += glm::min(probe_.translation * from, probe_.translation * to) - margin;
    high += glm::max(probe_.translation * from, probe_.translation * to) + margin;
    return {low, high - low};
}

void PieceSweep::meet_seen(Entity collider, const PlacedPiece& fixed) {
    const auto separation_at = [&](double alpha) {
        return separation_of({moving_}, Point(probe_.translation) * alpha, fixed);
    };
    auto touch = advance(separation_at, probe_.translation, probe_.gap, Rules<Space2D>::TOLERANCE, reach_);
    if (!touch) return;
    touch->collider = collider;
    touches_.push_back(*touch);
    if (probe_.nearest_only) reach_ = std::min(reach_, touch->alpha);
}

} // namespace keel::physics
