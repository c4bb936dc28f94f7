#include "mass.hpp"

namespace keel::physics {

void MassSpread::Area::add(double area, glm::dvec2 centre, double squared_gyration) {
    size += area;
    first_moment += centre * area;
    second_moment += area * (squared_gyration + dot(centre, centre));
}

void MassSpread::Area::add(const ConvexPiece& piece) {
    const glm::dvec2 first = piece.points.front();
    if (piece.points.size() < 3) {
        const glm::dvec2 last = piece.points.back();
        const double radius = std::max(piece.radius, 0.01F);
        const double span = distance(first, last);
        const glm::dvec2 centre = (first + last) / 2.0;
        add(2 * radius * span, centre, (span * span + 4 * radius * radius) / 12);
        add(PI * radius * radius, centre,
            radius * radius / 2 + span * span / 4 + span * 4 * radius / (3 * PI));
    }
    for (std::size_t i = 2; i < piece.points.size(); ++i) {
        const glm::dvec2 u = glm::dvec2(piece.points[i - 1]) - first;
        const glm::dvec2 v = glm::dvec2(piece.points[i]) - first;
        add((u.x * v.y - u.y * v.x) / 2, first + (u + v) / 3.0, (dot(u, u) + dot(v, v) - dot(u, v)) / 18);
    }
}

MassSpread::Result MassSpread::result(const RigidBody2D& body) const {
    Area area = solid_.size > 0 ? solid_ : sensing_;
    if (!(area.size > 0)) area.add(ConvexPiece{{Vec2(0)}, Circle{}.radius});
    const glm::dvec2 centre = area.first_moment / area.size;
    const auto gyration = static_cast<float>(area.second_moment / area.size - dot(centre, centre));
    return {centre, body.moment > 0 ? body.moment : body.mass * gyration};
}

} // namespace keel::physics
