#include "bullet_dynamics.hpp"

#include <BulletCollision/CollisionDispatch/btSimulationIslandManager.h>

#include <algorithm>
#include <cmath>
#include <vector>

namespace keel::physics::bullet {
namespace {

int island_of(const btTypedConstraint* joint) {
    return std::max(joint->getRigidBodyA().getIslandTag(), joint->getRigidBodyB().getIslandTag());
}

/// Gathers small islands, since each call of the solver has a cost of its own.
class IslandBatch final : public btSimulationIslandManager::IslandCallback {
public:
    IslandBatch(btDiscreteDynamicsWorld& world, const btContactSolverInfo& info)
        : world_(world), info_(info) {
        for (int i = 0; i < world.getNumConstraints(); ++i) all_joints_.push_back(world.getConstraint(i));
        std::ranges::stable_sort(all_joints_, {}, island_of);
    }

    void processIsland(btCollisionObject** bodies, int body_count, btPersistentManifold** manifolds,
                       int manifold_count, int island) override {
        const auto joints = std::ranges::equal_range(all_joints_, island, {}, island_of);
        bodies_.insert(bodies_.end(), bodies, bodies + body_count);
        manifolds_.insert(manifolds_.end(), manifolds, manifolds + manifold_count);
        joints_.insert(joints_.end(), joints.begin(), joints.end());
        if (std::ssize(joints_) + std::ssize(manifolds_) > info_.m_minimumSolverBatchSize) solve();
    }

    void solve() {
        world_.getConstraintSolver()->solveGroup(bodies_.data(), static_cast<int>(bodies_.size()),
                                                 manifolds_.data(), static_cast<int>(manifolds_.size()),
                                                 joints_.data(), static_cast<int>(joints_.size()), info_,
                                                 nullptr, world_.getDispatcher());
        bodies_.clear();
        manifolds_.clear();
        joints_.clear();
    }

private:
    btDiscreteDynamicsWorld& world_;
    const btContactSolverInfo& info_;
    std::vector<btTypedConstraint*> all_joints_;
    std::vector<btCollisionObject*> bodies_;
    std::vector<btPersistentManifold*> manifolds_;
    std::vector<btTypedConstraint*> joints_;
};

/// About a vector, by its length.
btQuaternion turn_by(const btVector3& turn) {
    const btScalar angle = turn.length();
    return angle > 0 ? btQuaternion(turn, angle) : btQuaternion::getIdentity();
}

/// Bullet's gyroscopic force damps a wobble, which suits a body that something holds. This one must keep it.
bool is_tumbling(const BodyRecord& body) {
    return body.can_wobble && !body.is_touched && body.joints.empty();
}

/// Keeps the angular momentum exactly, and the energy with no drift. The motion splits into a turn about the
/// momentum, and turns about the body's axes of least and most inertia, each of which has a formula.
btQuaternion tumble(BodyRecord& body, btScalar step) {
    constexpr btScalar MOST_TURN = 0.1;
    const btVector3& inverse = body.getInvInertiaDiagLocal();
    const int light = inverse.maxAxis();
    const int heavy = inverse.minAxis();
    const btScalar middle = inverse[3 - light - heavy];
    btQuaternion rotation = body.getOrientation();
    const auto to_body = [&](const btVector3& v) { return quatRotate(rotation.inverse(), v); };
    const btVector3 momentum = quatRotate(rotation, to_body(body.getAngularVelocity()) / inverse);
    const auto turn_about = [&](int axis, btScalar time) {
        btVector3 turn(0, 0, 0);
        turn[axis] = (inverse[axis] - middle) * to_body(momentum)[axis] * time;
        rotation *= turn_by(turn);
    };

    const btScalar parts =
        std::clamp<btScalar>(std::ceil(body.getAngularVelocity().length() * step / MOST_TURN), 1, 64);
    for (int i = 0; i < static_cast<int>(parts); ++i) {
        turn_about(light, step / parts / 2);
        turn_about(heavy, step / parts);
        turn_about(light, step / parts / 2);
    }
    rotation = (turn_by(momentum * (middle * step)) * rotation).normalized();
    body.setAngularVelocity(quatRotate(rotation, to_body(momentum) * inverse));
    return rotation;
}

} // namespace

Dynamics::Dynamics(btDispatcher& dispatcher, btBroadphaseInterface& broad_phase,
                   btCollisionConfiguration& configuration)
    : btDiscreteDynamicsWorld(&dispatcher, &broad_phase, nullptr, &configuration) {
    getSolverInfo().m_restitutionVelocityThreshold = 0;
    // Deeper overlaps are undone without adding speed, so that a dead landing does not hop.
    getSolverInfo().m_splitImpulsePenetrationThreshold = -0.001;
}

void Dynamics::add(BodyRecord& body) {
    body.setWorldArrayIndex(size());
    m_collisionObjects.push_back(&body);
    m_nonStaticRigidBodies.push_back(&body);
}

void Dynamics::remove(const BodyRecord& body) {
    const int index = body.getWorldArrayIndex();
    (*this)[size() - 1].setWorldArrayIndex(index);
    m_collisionObjects.removeAtIndex(index);
    m_nonStaticRigidBodies.removeAtIndex(index);
}

void Dynamics::relist(BodyRecord& body) {
    m_collisionObjects[body.getWorldArrayIndex()] = &body;
    m_nonStaticRigidBodies[body.getWorldArrayIndex()] = &body;
}

void Dynamics::add(btTypedConstraint& joint) {
    joint.setUserConstraintId(m_constraints.size());
    m_constraints.push_back(&joint);
}

void Dynamics::remove(btTypedConstraint& joint) {
    const int index = joint.getUserConstraintId();
    m_constraints[m_constraints.size() - 1]->setUserConstraintId(index);
    m_constraints.removeAtIndex(index);
}

void Dynamics::predictUnconstraintMotion(btScalar step) {
    for (int i = 0; i < size(); ++i) {
        BodyRecord& body = (*this)[i];
        body.is_touched = false;
        body.first_strike = 1;
        if (body.is_dynamic() && body.isActive()) body.applyDamping(step);
    }
}

void Dynamics::solveConstraints(btContactSolverInfo& info) {
    for (int i = 0; i < size(); ++i) {
        BodyRecord& body = (*this)[i];
        // A bearing takes all of the gyroscopic force, and would leave only its damping.
        const bool needs_force = body.can_wobble && body.bearings == 0 && !is_tumbling(body);
        body.setFlags(needs_force ? BT_ENABLE_GYROSCOPIC_FORCE_IMPLICIT_BODY : 0);
    }
    IslandBatch batch(*this, info);
    getSimulationIslandManager()->buildAndProcessIslands(getDispatcher(), this, &batch);
    batch.solve();
}

void Dynamics::integrateTransforms(btScalar step) {
    for (int i = 0; i < size(); ++i) {
        BodyRecord& body = (*this)[i];
        if (!body.isActive()) continue;
        btTransform next = body.getWorldTransform();
        next.getOrigin() += body.getLinearVelocity() * step;
        if (!body.getAngularVelocity().isZero()) {
            next.setRotation(is_tumbling(body)
                                 ? tumble(body, step)
                                 : turn_by(body.getAngularVelocity() * step) * next.getRotation());
        }
        body.setCenterOfMassTransform(next);
    }
}

} // namespace keel::physics::bullet
