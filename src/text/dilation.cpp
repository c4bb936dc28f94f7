// FreeType's stroker offsets each contour, which turns inside out wherever the radius is more than a curve or
// a counter can hold, and leaves holes there. Here each edge is thickened by itself, and scan lines take the
// union.
#include "dilation.hpp"

#include FT_OUTLINE_H

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <span>

namespace keel::text {
namespace {

/// How far an edge may stray from the curve that it stands for, in pixels.
constexpr float FLATNESS = 0.03F;
constexpr int SCANS_IN_ROW = 8;

struct Edge {
    Vec2 from{};
    Vec2 to{};

    bool crosses(float y) const { return (from.y <= y) != (to.y <= y); }
    float x_at(float y) const { return from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y); }
};

/// Turns an outline into straight edges, in pixels with y down.
class Flattener {
public:
    static std::vector<Edge> edges_of(FT_Outline& outline) {
        using Point = const FT_Vector*;
        constexpr FT_Outline_Funcs calls{
            .move_to =
                [](Point to, void* self) {
                    of(self).pen_ = in_pixels(to);
                    return 0;
                },
            .line_to = [](Point to, void* self) { return of(self).line(in_pixels(to)); },
            .conic_to =
                [](Point control, Point to, void* self) {
                    const Vec2 pull = 2.0F * in_pixels(control);
                    return of(self).cubic((of(self).pen_ + pull) / 3.0F, (in_pixels(to) + pull) / 3.0F,
                                          in_pixels(to));
                },
            .cubic_to =
                [](Point first, Point second, Point to, void* self) {
                    return of(self).cubic(in_pixels(first), in_pixels(second), in_pixels(to));
                },
            .shift = 0,
            .delta = 0,
        };
        Flattener flattener;
        FT_Outline_Decompose(&outline, &calls, &flattener);
        return std::move(flattener.edges_);
    }

private:
    static Flattener& of(void* self) { return *static_cast<Flattener*>(self); }
    static Vec2 in_pixels(const FT_Vector* point) { return Vec2{point->x, -point->y} / 64.0F; }

    // Both return FreeType's code for success.

    int line(Vec2 to) {
        if (to != pen_) edges_.push_back({pen_, to});
        pen_ = to;
        return 0;
    }

    int cubic(Vec2 b, Vec2 c, Vec2 d) {
        const Vec2 a = pen_;
        // Wang's bound on the number of pieces.
        const float bend = std::max(length(a - 2.0F * b + c), length(b - 2.0F * c + d));
        const auto pieces = static_cast<int>(std::ceil(std::sqrt(0.75F * bend / FLATNESS)));
        for (int piece = 1; piece < pieces; ++piece) {
            const float t = static_cast<float>(piece) / static_cast<float>(pieces);
            const float s = 1 - t;
            line(s * s * s * a + 3 * s * t * (s * b + t * c) + t * t * t * d);
        }
        return line(d);
    }

    Vec2 pen_{};
    std::vector<Edge> edges_;
};

/// A stretch of a scan line.
struct Span {
    float left = std::numeric_limits<float>::max();
    float right = std::numeric_limits<float>::lowest();

    bool touches(const Span& other) const { return left <= other.right && other.left <= right; }
    void include(const Span& other) { *this = {std::min(left, other.left), std::max(right, other.right)}; }
};

/// All within `radius` of an edge is convex, and is bounded by a circle at each end and a line on each side.
Span span_near(const Edge& edge, float radius, float y) {
    Span span;
    for (const Vec2 end : {edge.from, edge.to}) {
        const float squared = radius * radius - (y - end.y) * (y - end.y);
        if (squared >= 0) span.include({end.x - std::sqrt(squared), end.x + std::sqrt(squared)});
    }
    const Vec2 along = radius * normalize(edge.to - edge.from);
    for (const Vec2 aside : {Vec2{-along.y, along.x}, Vec2{along.y, -along.x}}) {
        const Edge side{edge.from + aside, edge.to + aside};
        if (side.crosses(y)) span.include({side.x_at(y), side.x_at(y)});
    }
    return span;
}

class Scanner {
public:
    Scanner(std::span<const Edge> edges, float radius) : edges_(edges), radius_(radius) {}

    /// What is covered at that height. The spans do not overlap, and are good until the next call.
    std::span<const Span> scan(float y) {
        spans_.clear();
        crossings_.clear();
        for (const Edge& edge : edges_) {
            if (y < std::min(edge.from.y, edge.to.y) - radius_ ||
                y > std::max(edge.from.y, edge.to.y) + radius_)
                continue;
            add(span_near(edge, radius_, y));
            if (edge.crosses(y)) crossings_.emplace_back(edge.x_at(y), edge.to.y > edge.from.y ? 1 : -1);
        }
        std::ranges::sort(crossings_);
        int winding = 0;
        for (std::size_t i = 0; i + 1 < crossings_.size(); ++i) {
            winding += crossings_[i].second;
            if (winding != 0) add({crossings_[i].first, crossings_[i + 1].first});
        }
        // In order, `add` joins all that overlap.
        std::ranges::sort(spans_, {}, &Span::left);
        unjoined_.swap(spans_);
        spans_.clear();
        for (const Span& span : unjoined_) add(span);
        return spans_;
    }

private:
    void add(const Span& span) {
        if (span.left >= span.right) return;
        if (!spans_.empty() && spans_.back().touches(span))
            spans_.back().include(span);
        else
            spans_.push_back(span);
    }

    std::span<const Edge> edges_;
    float radius_;
    std::vector<Span> spans_;
    std::vector<Span> unjoined_;
    /// Where the outline crosses the scan line, and whether downwards (1) or upwards (-1).
    std::vector<std::pair<float, int>> crossings_;
};

/// Changes the coverage of all from `x` rightwards. Each of `steps` is a pixel's difference from the one
/// before.
void add_step(std::vector<float>& steps, float x, float change) {
    const float inside = std::clamp(x, 0.0F, static_cast<float>(steps.size() - 2));
    const auto pixel = static_cast<std::size_t>(inside);
    const float missed = inside - static_cast<float>(pixel);
    steps[pixel] += change * (1 - missed);
    steps[pixel + 1] += change * missed;
}

} // namespace

GlyphBitmap rasterize_dilated(FT_Outline& outline, float radius) {
    const std::vector<Edge> edges = Flattener::edges_of(outline);
    if (edges.empty()) return {};
    Vec2 low = edges.front().from;
    Vec2 high = low;
    for (const Edge& edge : edges) {
        low = glm::min(low, edge.to);
        high = glm::max(high, edge.to);
    }
    const Vec2 corner = glm::floor(low - radius);
    GlyphBitmap bitmap{IVec2(corner), IVec2(glm::ceil(high + radius) - corner)};

    const auto width = static_cast<std::size_t>(bitmap.size.x);
    bitmap.coverage.reserve(width * static_cast<std::size_t>(bitmap.size.y));
    Scanner scanner(edges, radius);
    std::vector<float> steps;
    for (int row = 0; row < bitmap.size.y; ++row) {
        steps.assign(width + 2, 0);
        for (int scan = 0; scan < SCANS_IN_ROW; ++scan) {
            const float y =
                corner.y + static_cast<float>(row) + (static_cast<float>(scan) + 0.5F) / SCANS_IN_ROW;
            for (const Span& span : scanner.scan(y)) {
                add_step(steps, span.left - corner.x, 255.0F / SCANS_IN_ROW);
                add_step(steps, span.right - corner.x, -255.0F / SCANS_IN_ROW);
            }
        }
        std::partial_sum(steps.begin(), steps.end(), steps.begin());
        for (const float covered : std::span(steps).first(width))
            bitmap.coverage.push_back(
                static_cast<std::uint8_t>(std::lround(std::clamp(covered, 0.0F, 255.0F))));
    }
    return bitmap;
}

} // namespace keel::text
