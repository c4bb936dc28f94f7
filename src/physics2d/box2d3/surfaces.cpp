#include "box2d3/surfaces.hpp"

#include <bit>

namespace keel::physics::box2d {
namespace {

struct Face {
    PlacedPiece piece;
    Vec2 normal{};

    double reach(Vec2 direction) const { return piece.reach(direction); }
};

} // namespace

bool is_solid_side(const Part& part, b2Vec2 normal) {
    const std::optional<b2Vec2>& up = part.shape->solid_side;
    return !up || b2Dot(normal, b2RotateVector(part.body().pose.q, *up)) > ONE_WAY_COSINE;
}

void Surfaces::add(ShapeRecord& shape) {
    if (shape.is_sensor || shape.body->is_dynamic()) return;
    for (Part& part : shape.parts) {
        part.proxy = b2DynamicTree_CreateProxy(&tree_, b2Shape_GetAABB(part.id), 1,
                                               reinterpret_cast<std::uintptr_t>(&part));
    }
}

void Surfaces::remove(const ShapeRecord& shape) {
    for (const Part& part : shape.parts)
        if (part.proxy) b2DynamicTree_DestroyProxy(&tree_, *part.proxy);
}

void Surfaces::follow(const BodyRecord& moved) {
    for (const ShapeRecord* shape : moved.shapes)
        for (const Part& part : shape->parts)
            if (part.proxy) b2DynamicTree_MoveProxy(&tree_, *part.proxy, b2Shape_GetAABB(part.id));
}

bool Surfaces::is_on_seam(const Part& fixed, const Side& moving, const b2Manifold& manifold,
                          b2Vec2 normal) const {
    const Face face{placed(fixed, units_), {normal.x, normal.y}};
    PlacedPiece mover = placed(moving.part, units_);
    mover.position = units_.out(moving.origin);

    bool is_covered = false;
    auto visit = [&](const Part& neighbour) {
        if (neighbour.piece == fixed.piece || !filters_agree(*neighbour.shape, *moving.part.shape))
            return true;
        const PlacedPiece beside = placed(neighbour, units_);
        const Separation<Vec2> gap = separation_between(mover, beside);
        const float range = CONTACT_RANGE * units_.pixels_per_meter;
        if (gap.distance > range) return true;
        if (neighbour.shape->solid_side && gap.distance < -range) {
            // It is passing through that tile, and so through this one if the two make one surface.
            const b2Vec2 up = b2RotateVector(neighbour.body().pose.q, *neighbour.shape->solid_side);
            const Separation<Vec2> own = separation_between(mover, face.piece);
            is_covered = fixed.shape->solid_side && gap.distance < own.distance - range / 4 &&
                         has_top_at(beside, {up.x, up.y}, own.point, range);
            return !is_covered;
        }
        if (!is_solid_side(neighbour, {gap.normal.x, gap.normal.y})) return true;
        is_covered = is_seam(face, Face{beside, gap.normal}, SLOP * units_.pixels_per_meter);
        return !is_covered;
    };
    const auto callback = [](int /*proxy*/, std::uint64_t part, void* context) {
        return (*static_cast<decltype(visit)*>(context))(
            *std::bit_cast<const Part*>(static_cast<std::uintptr_t>(part)));
    };

    const b2ManifoldPoint& first = manifold.points[0];
    const b2ManifoldPoint& last = manifold.points[manifold.pointCount - 1];
    const float margin = std::max(std::abs(first.separation), std::abs(last.separation));
    const b2AABB around{b2Min(first.point, last.point) - b2Vec2{margin, margin},
                        b2Max(first.point, last.point) + b2Vec2{margin, margin}};
    b2DynamicTree_Query(&tree_, around, 1, callback, &visit);
    return is_covered;
}

} // namespace keel::physics::box2d
