#pragma once

#include <keel/core/color.hpp>
#include <keel/core/math.hpp>
#include <keel/ecs/world.hpp>

#include <string>
#include <vector>

namespace keel {

namespace tools {
class DebugPanel;
}

struct DebugStyle {
    Color color = Color::hex(0xffe066);
    /// How long it stays, in game time. At zero: until the next tick, or from a render system the next frame.
    float seconds = 0;
};

/// A resource with which any system can mark the world, over everything else. A Vec2 is in the 2D world and
/// a Vec3 in the 3D one. While debug draw is hidden, every call returns at once.
class DebugDraw {
public:
    /// Any more than this at a time are dropped.
    static constexpr std::size_t MAX_MARKS = 200'000;

    explicit DebugDraw(const World& world);

    /// For skipping work that is done only to be drawn. A simulation that acts on it is not reproducible.
    bool is_shown() const { return is_shown_; }

    void line(Vec2 from, Vec2 to, const DebugStyle& style = {});
    void line(Vec3 from, Vec3 to, const DebugStyle& style = {});
    void arrow(Vec2 from, Vec2 to, const DebugStyle& style = {});
    void arrow(Vec3 from, Vec3 to, const DebugStyle& style = {});
    void point(Vec2 position, const DebugStyle& style = {});
    void point(Vec3 position, const DebugStyle& style = {});
    void circle(Vec2 center, float radius, const DebugStyle& style = {});
    void sphere(Vec3 center, float radius, const DebugStyle& style = {});
    /// Along the axes. `size` is the full size.
    void box(Vec2 center, Vec2 size, const DebugStyle& style = {});
    void box(Vec3 center, Vec3 size, const DebugStyle& style = {});
    void label(Vec2 position, std::string_view text, const DebugStyle& style = {});
    void label(Vec3 position, std::string_view text, const DebugStyle& style = {});

private:
    friend class tools::DebugPanel;

    enum class Kind { Line, Arrow, Point, Ball, Box, Label };

    struct Mark {
        Kind kind = Kind::Line;
        bool is_3d = false;
        Vec3 position{};
        /// The other end, or the size.
        Vec3 extent{};
        std::string text{};
        Color color{};
        /// Zero for a mark of one frame.
        int ticks_left = 0;
    };

    template <class Vec>
    void add(Kind kind, Vec position, Vec extent, const DebugStyle& style, std::string_view text = {});

    ConstWorldRef world_;
    bool is_shown_ = false;
    std::vector<Mark> marks_;
};
KEEL_NEEDS(DebugDraw, keel::setup_debug_draw)

/// `dev_tools` does this. Alone, it lets systems that draw stay in a build without the tools.
DebugDraw& setup_debug_draw(World& world);

} // namespace keel
