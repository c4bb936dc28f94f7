#include "neon.hpp"

#include "art.hpp"
#include "ship.hpp"

namespace asteroids {
namespace {

using keel::Affine2D;
using keel::Vec3;

constexpr Color NIGHT = Color::hex(0x070512);

/// Draws in one entity's own space. Faces, halos and lines each have a layer, so each is one batch.
class Pen {
public:
    Pen(keel::Painter& painter, const Art& art, Entity entity, Color color)
        : painter_(painter), glow_(art.glow), pose_(painter.pose_of(entity)), color_(color) {}

    /// A hot core in a halo.
    void line(Vec2 from, Vec2 to, float width = 2) const {
        const Vec2 start = pose_.point(from);
        const Vec2 along = pose_.vector(to - from);
        halo(start, along, 6 * width);
        painter_.draw(keel::RoundedBox{start + along / 2.0F,
                                       {keel::length(along) + width, width},
                                       keel::angle_of(along),
                                       width / 2,
                                       0,
                                       keel::mix(color_, Color{}, 0.55F)},
                      {.layer = Lines});
    }

    void loop(std::span<const Vec2> points) const {
        for (Vec2 before = points.back(); const Vec2 point : points)
            line(std::exchange(before, point), point);
    }

    void glow(Vec2 center, float radius, float strength) const {
        light(Affine2D::of({pose_.point(center) - radius, Vec2(2 * radius)}), {}, strength);
    }

    void ring(float radius, float strength) const {
        const keel::PaintOptions options{.layer = Lines, .effect = {.blend = keel::Blend::Add}};
        for (const float depth : {1.5F, 4.0F, radius}) {
            painter_.draw(keel::RoundedBox{pose_.origin, Vec2(2 * radius), 0, radius, depth,
                                           color_.with_alpha(strength * 1.5F / depth)},
                          options);
        }
    }

    /// A triangle whose z is towards the viewer, lit from the top left however it turns.
    void facet(Vec3 a, Vec3 b, Vec3 c) const {
        const Vec3 normal = keel::normalize_or_zero(keel::cross(b - a, c - a));
        const Vec3 turned = Vec3(pose_.vector(normal), normal.z) * (normal.z < 0 ? -1.0F : 1.0F);
        const float lit = std::max(keel::dot(turned, Vec3{-0.58F, 0.68F, 0.45F}), 0.0F);
        painter_.draw_triangle({pose_.point(a), pose_.point(b), pose_.point(c)},
                               keel::mix(NIGHT, color_, 0.07F + 0.55F * lit * lit), {.layer = Faces});
    }

private:
    /// The round glow, cut in half and joined again by its middle column.
    void halo(Vec2 start, Vec2 along, float reach) const {
        constexpr float HALF = GLOW_TEXELS / 2.0F;
        const Vec2 cap = keel::normalize_or_zero(along) * reach;
        const Vec2 across{-2 * cap.y, 2 * cap.x};
        const Vec2 corner = start - across / 2.0F;
        light({cap, across, corner - cap}, {{0, 0}, {HALF, GLOW_TEXELS}}, 0.5F);
        light({along, across, corner}, {{HALF - 1, 0}, {2, GLOW_TEXELS}}, 0.5F);
        light({cap, across, corner + along}, {{HALF, 0}, {HALF, GLOW_TEXELS}}, 0.5F);
    }

    void light(const Affine2D& shape, const keel::Rect& region, float strength) const {
        painter_.draw(keel::Quad2D{shape, glow_, region, color_.with_alpha(strength)},
                      {.layer = Halos, .effect = {.blend = keel::Blend::Add}});
    }

    keel::Painter& painter_;
    keel::Handle<keel::Texture> glow_;
    Affine2D pose_;
    Color color_;
};

/// Cuts the outline like a gem: a crown of facets up to a smaller ring, and a low peak inside that.
void draw_rock(const Pen& pen, std::span<const Vec2> outline, float radius) {
    const auto rim = [&](std::size_t i) { return Vec3(outline[i % outline.size()], 0); };
    const auto shoulder = [&](std::size_t i) {
        return (rim(i) + rim(i + 1)) * (i % outline.size() % 3 == 0 ? 0.22F : 0.33F) +
               Vec3{0, 0, radius * 0.5F};
    };
    const Vec3 peak = rim(1) * 0.12F + Vec3{0, 0, radius * 0.72F};
    for (std::size_t i = 0; i < outline.size(); ++i) {
        pen.facet(rim(i), rim(i + 1), shoulder(i));
        pen.facet(shoulder(i), rim(i + 1), shoulder(i + 1));
        pen.facet(shoulder(i), shoulder(i + 1), peak);
    }
    pen.loop(outline);
}

void draw_ship(const Pen& pen, const Ship& ship, const Hull& hull) {
    const auto [right, nose, left, notch] = SHIP_OUTLINE;
    for (const Vec2 wing : {left, right}) pen.facet({wing, 0}, {nose, 0}, {notch, 9});
    pen.loop(SHIP_OUTLINE);
    pen.glow({}, 70, 0.3F);
    if (ship.reload > 0.1F) pen.glow(nose, 34, 1);
    // A shield that is about to drop grows faint first.
    const float left_in_shield = ship.free_shield > 0 ? ship.free_shield : 3 * ship.energy;
    if (hull.is_shielded) pen.ring(SHIELD_RADIUS, keel::clamp(left_in_shield, 0.25F, 1.0F));
}

void draw_saucer(const Pen& pen, const Saucer& saucer) {
    constexpr std::array DISH{Vec2{-33, -2}, Vec2{-16, -13}, Vec2{16, -13},
                              Vec2{33, -2},  Vec2{16, 7},    Vec2{-16, 7}};
    constexpr std::array DOME{Vec2{-13, 7}, Vec2{13, 7}, Vec2{7, 18}, Vec2{-7, 18}};
    for (Vec2 before = DISH.back(); const Vec2 point : DISH)
        pen.facet({std::exchange(before, point), 0}, {point, 0}, {0, -2, 12});
    pen.loop(DISH);
    pen.loop(DOME);
    for (const float x : {-15.0F, 0.0F, 15.0F}) pen.line({x - 1, -3}, {x + 1, -3}, 3);
    // The dome brightens before each shot, as a warning.
    pen.glow({0, 10}, 60, std::pow(saucer.reload.fraction(), 4.0F));
}

void draw_power(const Pen& pen, const keel::Timer& life) {
    const bool is_blinking = life.fraction() > 0.75F && std::fmod(life.elapsed, 0.3) < 0.12;
    if (is_blinking) return;
    for (const float angle : {0.0F, 2 * keel::PI / 3, -2 * keel::PI / 3})
        pen.line(keel::direction(angle) * 4.0F, keel::direction(angle) * 11.0F, 3);
    pen.ring(18, 1);
    pen.glow({}, 60, 0.5F);
}

void draw_field(keel::World& world, keel::Painter& painter) {
    const Art& art = world.resource<Art>();
    const auto pen_for = [&](Entity entity, const Hull& hull) {
        return Pen(painter, art, entity, keel::mix(hull.color, Color{}, hull.flash));
    };
    for (const auto [entity, hull, collider] :
         world.query<Entity, const Hull, const keel::Collider2D, With<Rock>>())
        draw_rock(pen_for(entity, hull), std::get<keel::Polygon>(collider.shape).points, hull.radius);
    for (const auto [entity, hull, saucer] : world.query<Entity, const Hull, const Saucer>())
        draw_saucer(pen_for(entity, hull), saucer);
    for (const auto [entity, hull, ship] : world.query<Entity, const Hull, const Ship>())
        draw_ship(pen_for(entity, hull), ship, hull);
    for (const auto [entity, life] : world.query<Entity, const keel::Timer, With<Power>>())
        draw_power(Pen(painter, art, entity, POWER_COLOR), life);
    for (const auto [entity, shot] : world.query<Entity, const Shot>())
        Pen(painter, art, entity, shot.color).line({-7, 0}, {3, 0}, 4);
}

} // namespace

void setup_neon(keel::World& world) {
    keel::setup_renderer_2d(world).add_source(
        keel::Space::World, 0, [&world](keel::Painter& painter) { draw_field(world, painter); });
}

} // namespace asteroids
