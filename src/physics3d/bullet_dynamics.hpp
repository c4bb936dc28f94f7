#pragma once

#include "bullet_records.hpp"

namespace keel::physics::bullet {

/// Holds only the bodies that can move: static ones need nothing but their shapes in the broad phase.
class Dynamics final : public btDiscreteDynamicsWorld {
public:
    Dynamics(btDispatcher& dispatcher, btBroadphaseInterface& broad_phase,
             btCollisionConfiguration& configuration);

    int size() const { return m_nonStaticRigidBodies.size(); }
    BodyRecord& operator[](int index) const {
        return static_cast<BodyRecord&>(*m_nonStaticRigidBodies[index]);
    }

    // Bullet's own would search its lists.

    void add(BodyRecord& body);
    void remove(const BodyRecord& body);
    void add(btTypedConstraint& joint);
    void remove(btTypedConstraint& joint);

    /// Puts a body at its `getWorldArrayIndex`, as a restore does for all of them.
    void relist(BodyRecord& body);

    using btDiscreteDynamicsWorld::internalSingleStepSimulation;

private:
    void updateAabbs() override {}
    void createPredictiveContacts(btScalar /*step*/) override {}
    void predictUnconstraintMotion(btScalar step) override;
    /// Bullet's would search all joints for each island.
    void solveConstraints(btContactSolverInfo& info) override;
    /// Bullet's would turn no body by more than 45 degrees in a step.
    void integrateTransforms(btScalar step) override;
    /// Bullet's two seconds before sleep are a global, so this runs its clock faster instead.
    void updateActivationState(btScalar step) override {
        btDiscreteDynamicsWorld::updateActivationState(4 * step);
    }
};

} // namespace keel::physics::bullet
