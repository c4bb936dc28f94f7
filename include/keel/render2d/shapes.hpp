#pragma once

#include <keel/ecs/world.hpp>
#include <keel/render2d/painter.hpp>

#include <optional>
#include <span>
#include <variant>
#include <vector>

namespace keel {

struct ShapeStyle {
    Color color{};
    /// The width of a line or an outline. Zero fills a closed shape, and makes a line one unit wide.
    float thickness = 0;
    int layer = 0;
    Space space = Space::World;
    /// For rectangles.
    float corner_radius = 0;
    Blend blend = Blend::Alpha;
    /// Only what is inside it shows. It is in the same space as the shape.
    std::optional<Rect> clip{};
};

/// A resource that any render system can draw with. A shape lasts one frame, and covers the sprites of its
/// layer; one that is asked for in PostRender covers the whole world.
class Shapes {
public:
    explicit Shapes(const World& world);

    void line(Vec2 from, Vec2 to, const ShapeStyle& style = {});
    /// Lines through the points in turn.
    void path(std::span<const Vec2> points, const ShapeStyle& style = {});
    void rect(const Rect& rect, const ShapeStyle& style = {});
    void circle(Vec2 center, float radius, const ShapeStyle& style = {});
    /// Convex or not, in either winding. To be filled it must not cross itself.
    void polygon(std::span<const Vec2> points, const ShapeStyle& style = {});
    /// A texture, upright in either space, or the `region` of it as for a Sprite. The style's colour tints
    /// it.
    void picture(const Rect& rect, Handle<Texture> texture, const Rect& region = {},
                 const ShapeStyle& style = {});

    void path(std::initializer_list<Vec2> points, const ShapeStyle& style = {}) {
        path(std::span(points), style);
    }
    void polygon(std::initializer_list<Vec2> points, const ShapeStyle& style = {}) {
        polygon(std::span(points), style);
    }

private:
    friend class Renderer2D;

    struct Triangle {
        std::array<Vec2, 3> corners{};
        Color color{};
    };

    using Shape = std::variant<RoundedBox, Triangle, Quad2D>;

    struct Entry {
        Shape shape;
        int layer = 0;
        Blend blend = Blend::Alpha;
        std::optional<Rect> clip{};
    };

    std::vector<Entry>& entries_in(Space space) { return space == Space::World ? in_world_ : on_screen_; }
    void add(const Shape& shape, const ShapeStyle& style);
    void paint(Space space, Painter& painter);

    ConstWorldRef world_;
    std::vector<Entry> in_world_;
    std::vector<Entry> on_screen_;
};
KEEL_NEEDS(Shapes, keel::setup_renderer_2d)

} // namespace keel
