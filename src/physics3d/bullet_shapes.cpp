#include "bullet_records.hpp"
#include "bullet_swept_box.hpp"

#include <keel/core/error.hpp>

#include <BulletCollision/CollisionShapes/btScaledBvhTriangleMeshShape.h>
#include <BulletCollision/CollisionShapes/btTriangleShape.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkEpaPenetrationDepthSolver.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkPairDetector.h>

#include <algorithm>
#include <cmath>

namespace keel::physics::bullet {
namespace {

/// Rounds the edges of a dynamic box or cylinder, which keeps resting contacts on Bullet's fast path. Other
/// shapes stay sharp, so that tiles meet without a groove.
constexpr btScalar MARGIN = 0.002;
/// Half the least thickness of a dynamic hull. A flat one would have no side to be on of a flat floor.
constexpr btScalar THINNEST = 0.0005;

struct ShapeMaker {
    Geometry& made;
    btVector3 scale;
    bool is_dynamic;
    ShapeCache* cache;
    btVector3 stretch = scale.absolute();

    /// For what is scaled as it is read, and must be scaled back too.
    btVector3 invertible_scale() const {
        btVector3 safe = scale;
        for (int i = 0; i < 3; ++i) safe[i] = std::copysign(std::max<btScalar>(stretch[i], 1e-9), scale[i]);
        return safe;
    }

    /// The mean square of each coordinate over its mass.
    void spread(const btVector3& squares) const {
        made.covariance = btMatrix3x3::getIdentity().scaled(squares);
    }

    btScalar radius_of(float radius) const {
        return std::max(radius * std::max(stretch.x(), stretch.z()), SPECK);
    }

    template <class Shape>
    void make_boxy(btVector3 half, btScalar share_of_box, const btVector3& share_of_squares) const {
        half.setMax({SPECK, SPECK, SPECK});
        made.shape = std::make_unique<Shape>(half);
        made.volume = share_of_box * 8 * half.x() * half.y() * half.z();
        made.thickness = half[half.minAxis()];
        made.shape->setMargin(is_dynamic ? std::min(MARGIN, made.thickness / 4) : 0);
        spread(half * half * share_of_squares);
    }

    void operator()(const Sphere& sphere) const {
        const btScalar radius = sphere.radius * stretch[stretch.maxAxis()];
        made.shape = std::make_unique<btSphereShape>(radius);
        made.volume = 4 * SIMD_PI / 3 * radius * radius * radius;
        made.thickness = radius;
        spread(btVector3(1, 1, 1) * (radius * radius / 5));
    }
    void operator()(const Box3& box) const {
        make_boxy<btBoxShape>(to_bullet(box.size) * stretch / 2, 1, btVector3(1, 1, 1) / 3);
    }
    void operator()(const Cylinder& cylinder) const {
        const btScalar radius = radius_of(cylinder.radius);
        make_boxy<btCylinderShape>({radius, cylinder.height * stretch.y() / 2, radius}, SIMD_PI / 4,
                                   {1.0 / 4, 1.0 / 3, 1.0 / 4});
    }
    void operator()(const Capsule3& capsule) const {
        const btScalar radius = radius_of(capsule.radius);
        const btScalar straight = std::max<btScalar>(capsule.height * stretch.y() - 2 * radius, 0);
        made.shape = std::make_unique<btCapsuleShape>(radius, straight);
        made.volume = SIMD_PI * radius * radius * (straight + 4 * radius / 3);
        made.thickness = radius;
        const btScalar in_caps = 4 * radius / (3 * straight + 4 * radius);
        const btScalar across = radius * radius * ((1 - in_caps) / 4 + in_caps / 5);
        const btScalar along_caps = radius * radius / 5 + 3 * radius * straight / 8 + straight * straight / 4;
        spread({across, (1 - in_caps) * straight * straight / 12 + in_caps * along_caps, across});
    }

    void operator()(const ConvexHull& source) const {
        auto shape = std::make_unique<HullShape>(
            cache ? cache->solid_of(source) : std::make_shared<const Hull>(Hull::outline_of(source.points)),
            invertible_scale());
        const Hull& hull = shape->hull();
        made.frame.setOrigin(made.frame(shape->scaled(hull.centre)));
        made.volume = hull.volume * stretch.x() * stretch.y() * stretch.z();
        made.covariance = hull.covariance.scaled(scale).transpose().scaled(scale);
        if (is_dynamic) {
            const btScalar radius = shape->inner_radius();
            made.thickness = std::max(radius, THINNEST);
            shape->setMargin(made.thickness - radius);
        }
        made.shape = std::move(shape);
    }

    void operator()(const TriangleMesh& mesh) const {
        if (!cache) throw Error("a TriangleMesh has no inside, so it cannot be swept");
        made.mesh = cache->tree_of(mesh);
        made.shape =
            std::make_unique<btScaledBvhTriangleMeshShape>(made.mesh->shape.get(), invertible_scale());
    }
};

template <class Visit>
struct TriangleVisitor final : btTriangleCallback {
    TriangleVisitor(Visit function, const btVector3& by) : visit(function), scale(by) {}
    void processTriangle(btVector3* corners, int /*part*/, int index) override {
        btTriangleShape triangle(corners[0] * scale, corners[1] * scale, corners[2] * scale);
        triangle.setMargin(0);
        visit(triangle, index);
    }
    Visit visit;
    btVector3 scale;
};

} // namespace

Geometry::Geometry(const Shape3D& source, const Transform3D& placement, bool is_dynamic, ShapeCache* cache)
    : frame(to_bullet(placement)),
      is_round(std::holds_alternative<Sphere>(source) || std::holds_alternative<Capsule3>(source)) {
    std::visit(ShapeMaker{*this, to_bullet(placement.scale), is_dynamic, cache}, source);
}

const btConvexShape* Geometry::convex() const {
    return shape->isConvex() ? static_cast<const btConvexShape*>(shape.get()) : nullptr;
}

std::array<btVector3, 3> Geometry::triangle(int index) const {
    const auto corner = [&](std::size_t which) {
        const int vertex = mesh->indices[3 * static_cast<std::size_t>(index) + which];
        return mesh->vertices[static_cast<std::size_t>(vertex)] * shape->getLocalScaling();
    };
    return {corner(0), corner(1), corner(2)};
}

btScalar Geometry::reach(const btTransform& pose, int piece, const btVector3& direction) const {
    const btVector3 local = direction * pose.getBasis();
    const btScalar base = pose.getOrigin().dot(direction);
    if (convex()) return base + convex()->localGetSupportingVertex(local).dot(local);
    const auto [a, b, c] = triangle(piece);
    return base + std::max({a.dot(local), b.dot(local), c.dot(local)});
}

btPointCollector nearest_points(const btConvexShape& a, const btTransform& pose_a, const btConvexShape& b,
                                const btTransform& pose_b) {
    if (const auto exact = nearest_to_sphere(a, pose_a, b, pose_b)) return *exact;
    btVoronoiSimplexSolver simplex;
    btGjkEpaPenetrationDepthSolver penetration;
    btGjkPairDetector::ClosestPointInput input;
    input.m_transformA = pose_a;
    input.m_transformB = pose_b;
    btPointCollector nearest;
    btGjkPairDetector(&a, &b, &simplex, &penetration).getClosestPoints(input, nearest, nullptr);
    return nearest;
}

void each_piece_near(const Sweep& sweep, const ShapeRecord& fixed,
                     const std::function<void(const btConvexShape&, int triangle)>& visit) {
    if (const btConvexShape* convex = fixed.geometry.convex()) return visit(*convex, -1);

    const btTransform start = fixed.pose.inverseTimes(sweep.start);
    btVector3 low;
    btVector3 high;
    sweep.shape.getAabb(start, low, high);
    // The tree is of the mesh before its scale.
    const btVector3& scale = fixed.geometry.shape->getLocalScaling();
    const btVector3 middle = (low + high) / 2 / scale;
    const btVector3 half = ((high - low) / 2 + btVector3(1, 1, 1) * (sweep.gap + SPECK)) / scale.absolute();
    const btVector3 way = sweep.translation * fixed.pose.getBasis() / scale;
    btBvhTriangleMeshShape& mesh = *fixed.geometry.mesh->shape;
    TriangleVisitor visitor(std::cref(visit), scale);
    if (const SweptBox box(middle - half, middle + half, way); box.is_short())
        mesh.processAllTriangles(&visitor, box.bounds().Mins(), box.bounds().Maxs());
    else
        mesh.performConvexcast(&visitor, middle, middle + way, -half, half);
}

} // namespace keel::physics::bullet
