// Bullet's own hull takes its centre and its inertia from a box around it, and rounds its corners to a grid,
// which breaks a flat face into shards. This one is the solid that the points enclose.
#pragma once

#include <keel/core/math.hpp>

#include <btBulletCollisionCommon.h>

#include <memory>
#include <span>
#include <vector>

namespace keel::physics::bullet {

/// Before any scale, so that colliders can share it. All but `centre` is relative to `centre`.
struct Hull {
    struct Face {
        btVector3 normal{0, 0, 0};
        /// In order around it.
        std::vector<btVector3> corners{};
    };

    /// With no faces and no mass: enough for a sweep, and quick to make.
    static Hull outline_of(std::span<const Vec3> points);
    /// The same for any order of the points.
    static Hull solid_of(std::span<const Vec3> points);

    /// Of its mass.
    btVector3 centre{0, 0, 0};
    std::vector<btVector3> vertices{};
    btVector3 low{0, 0, 0};
    btVector3 high{0, 0, 0};
    std::vector<Face> faces{};
    btScalar volume = 0;
    /// The mean of p pᵀ over its mass.
    btMatrix3x3 covariance{0, 0, 0, 0, 0, 0, 0, 0, 0};
};

/// A hull at a scale, which may mirror it but has no zero.
class HullShape final : public btConvexInternalShape {
public:
    HullShape(std::shared_ptr<const Hull> hull, const btVector3& scale);

    const Hull& hull() const { return *hull_; }
    btVector3 normal_of(const Hull::Face& face) const { return (face.normal / m_localScaling).normalized(); }
    btVector3 scaled(const btVector3& point) const { return point * m_localScaling; }
    /// From its centre to the nearest face.
    btScalar inner_radius() const;

    btVector3 localGetSupportingVertexWithoutMargin(const btVector3& direction) const override;
    void batchedUnitVectorGetSupportingVertexWithoutMargin(const btVector3* directions, btVector3* vertices,
                                                           int count) const override;
    void getAabb(const btTransform& pose, btVector3& low, btVector3& high) const override;
    /// Never asked: `set_mass` reads the hull.
    void calculateLocalInertia(btScalar /*mass*/, btVector3& inertia) const override { inertia.setZero(); }
    const char* getName() const override { return "Hull"; }

private:
    std::shared_ptr<const Hull> hull_;
};

/// a bᵀ.
inline btMatrix3x3 outer(const btVector3& a, const btVector3& b) {
    return {b * a.x(), b * a.y(), b * a.z()};
}

} // namespace keel::physics::bullet
