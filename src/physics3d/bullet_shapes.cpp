#include "physics3d/bullet_records.hpp"

#include <BulletCollision/CollisionShapes/btTriangleShape.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkEpaPenetrationDepthSolver.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkPairDetector.h>

#include <algorithm>

namespace keel::physics::bullet {
namespace {

/// Metres: the size that a scale of zero leaves.
constexpr btScalar SPECK = 1e-4;
/// Rounds a dynamic body's edges, which keeps resting contacts on Bullet's fast path. Other shapes stay
/// sharp, so that tiles meet without a groove.
constexpr btScalar MARGIN = 0.002;

struct ShapeMaker {
    Geometry& made;
    btVector3 scale;
    btVector3 stretch = scale.absolute();

    btScalar radius_of(float radius) const {
        return std::max(radius * std::max(stretch.x(), stretch.z()), SPECK);
    }

    template <class Shape>
    void make_boxy(btVector3 half, btScalar share_of_box) const {
        half.setMax({SPECK, SPECK, SPECK});
        made.shape = std::make_unique<Shape>(half);
        made.volume = share_of_box * 8 * half.x() * half.y() * half.z();
        made.thickness = half[half.minAxis()];
    }

    void operator()(const Sphere& sphere) const {
        const btScalar radius = sphere.radius * stretch[stretch.maxAxis()];
        made.shape = std::make_unique<btSphereShape>(radius);
        made.volume = 4 * SIMD_PI / 3 * radius * radius * radius;
        made.thickness = radius;
    }
    void operator()(const Box3& box) const { make_boxy<btBoxShape>(to_bullet(box.size) * stretch / 2, 1); }
    void operator()(const Cylinder& cylinder) const {
        const btScalar radius = radius_of(cylinder.radius);
        make_boxy<btCylinderShape>({radius, cylinder.height * stretch.y() / 2, radius}, SIMD_PI / 4);
    }
    void operator()(const Capsule3& capsule) const {
        const btScalar radius = radius_of(capsule.radius);
        const btScalar straight = std::max<btScalar>(capsule.height * stretch.y() - 2 * radius, 0);
        made.shape = std::make_unique<btCapsuleShape>(radius, straight);
        made.volume = SIMD_PI * radius * radius * (straight + 4 * radius / 3);
        made.thickness = radius;
    }

    void operator()(const ConvexHull& hull) const {
        auto shape = std::make_unique<btConvexHullShape>();
        btVector3 centre(0, 0, 0);
        for (const Vec3 point : hull.points)
            centre += to_bullet(point) * scale / btScalar(hull.points.size());
        for (const Vec3 point : hull.points) shape->addPoint(to_bullet(point) * scale - centre, false);
        shape->setMargin(0);
        shape->recalcLocalAabb();
        btVector3 low;
        btVector3 high;
        shape->getAabb(btTransform::getIdentity(), low, high);
        const btVector3 size = high - low + btVector3(SPECK, SPECK, SPECK);
        made.shape = std::move(shape);
        made.frame.setOrigin(made.frame(centre));
        made.volume = size.x() * size.y() * size.z();
        made.thickness = size[size.minAxis()] / 2;
    }

    void operator()(const TriangleMesh& mesh) const {
        // What Bullet's compact tree can index.
        constexpr int MOST_QUANTIZED = 1 << 21;
        for (const Vec3 vertex : mesh.vertices) made.vertices.push_back(to_bullet(vertex) * scale);
        for (const std::uint32_t index : mesh.indices) made.indices.push_back(static_cast<int>(index));
        const auto count = static_cast<int>(made.indices.size() / 3);
        made.triangles = std::make_unique<btTriangleIndexVertexArray>(
            count, made.indices.data(), int{3 * sizeof(int)}, static_cast<int>(made.vertices.size()),
            made.vertices.front().m_floats, int{sizeof(btVector3)});
        made.shape = std::make_unique<btBvhTriangleMeshShape>(made.triangles.get(), count < MOST_QUANTIZED);
    }
};

template <class Visit>
struct TriangleVisitor final : btTriangleCallback {
    explicit TriangleVisitor(Visit function) : visit(function) {}
    void processTriangle(btVector3* corners, int /*part*/, int index) override {
        btTriangleShape triangle(corners[0], corners[1], corners[2]);
        triangle.setMargin(0);
        visit(triangle, index);
    }
    Visit visit;
};

} // namespace

Geometry::Geometry(const Shape3D& source, const Transform3D& placement, bool is_dynamic)
    : frame(to_bullet(placement)),
      is_round(std::holds_alternative<Sphere>(source) || std::holds_alternative<Capsule3>(source)) {
    std::visit(ShapeMaker{*this, to_bullet(placement.scale)}, source);
    if (!is_round) shape->setMargin(is_dynamic ? std::min(MARGIN, thickness / 4) : 0);
}

const btConvexShape* Geometry::convex() const {
    return shape->isConvex() ? static_cast<const btConvexShape*>(shape.get()) : nullptr;
}

std::array<btVector3, 3> Geometry::triangle(int index) const {
    const auto corner = [&](std::size_t which) {
        return vertices[static_cast<std::size_t>(indices[3 * static_cast<std::size_t>(index) + which])];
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
    const btVector3 way = sweep.translation * fixed.pose.getBasis();
    btVector3 low;
    btVector3 high;
    sweep.shape.getAabb(btTransform(start.getBasis()), low, high);
    const btVector3 margin = btVector3(1, 1, 1) * (sweep.gap + SPECK);
    auto& mesh = static_cast<btBvhTriangleMeshShape&>(*fixed.geometry.shape);
    TriangleVisitor visitor(std::cref(visit));
    if (way.fuzzyZero())
        mesh.processAllTriangles(&visitor, start.getOrigin() + low - margin,
                                 start.getOrigin() + high + margin);
    else
        mesh.performConvexcast(&visitor, start.getOrigin(), start.getOrigin() + way, low - margin,
                               high + margin);
}

void sweep_shape(const Sweep& sweep, const ShapeRecord& fixed,
                 const std::function<void(const Touch<Vec3>&, int triangle)>& found) {
    each_piece_near(sweep, fixed, [&](const btConvexShape& piece, int triangle) {
        const auto separation_at = [&](double alpha) -> Separation<Vec3> {
            const btTransform pose(sweep.start.getBasis(),
                                   sweep.start.getOrigin() + sweep.translation * alpha);
            const btPointCollector nearest = nearest_points(sweep.shape, pose, piece, fixed.pose);
            // Bullet has no answer for shapes that touch exactly.
            if (!nearest.m_hasResult) return {0, from_bullet(pose.getOrigin()), {}};
            return {nearest.m_distance, from_bullet(nearest.m_pointInWorld),
                    from_bullet(nearest.m_normalOnBInWorld)};
        };
        auto touch = advance(separation_at, from_bullet(sweep.translation), sweep.gap,
                             Rules<Space3D>::TOLERANCE, sweep.reach);
        if (!touch) return;
        touch->collider = fixed.entity;
        found(*touch, triangle);
    });
}

void set_mass(BodyRecord& body, const RigidBody3D& settings) {
    const bool has_solid = !std::ranges::all_of(body.shapes, &ShapeRecord::is_sensor);
    btCompoundShape whole(false);
    std::vector<btScalar> masses;
    btScalar volume = 0;
    for (const ShapeRecord* shape : body.shapes) {
        if (shape->is_sensor && has_solid) continue;
        whole.addChildShape(shape->geometry.frame, shape->geometry.shape.get());
        volume += masses.emplace_back(shape->geometry.volume + SPECK * SPECK * SPECK);
    }
    for (btScalar& mass : masses) mass *= settings.mass / volume;

    const btTransform pose = body.pose();
    btVector3 inertia;
    if (masses.empty()) {
        body.centre.setIdentity();
        btSphereShape(Sphere{}.radius).calculateLocalInertia(settings.mass, inertia);
    } else {
        whole.calculatePrincipalAxisTransform(masses.data(), body.centre, inertia);
    }
    body.setMassProps(settings.mass, settings.lock_rotation ? btVector3(0, 0, 0) : inertia);
    body.setFlags(settings.lock_rotation ? 0 : BT_ENABLE_GYROSCOPIC_FORCE_IMPLICIT_BODY);
    body.setCenterOfMassTransform(pose * body.centre);
}

} // namespace keel::physics::bullet
