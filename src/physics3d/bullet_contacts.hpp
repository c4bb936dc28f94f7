#pragma once

#include "bullet_records.hpp"

namespace keel::physics::bullet {

/// Bullet leaves this field of a pair to its user.
inline int& is_touching(btBroadphasePair& pair) {
    return pair.m_internalTmpValue;
}
inline int is_touching(const btBroadphasePair& pair) {
    return pair.m_internalTmpValue;
}

/// The pairs of shapes whose bounds overlap. It logs the end of any contact that it drops.
class PairCache final : public btHashedOverlappingPairCache, private btOverlapFilterCallback {
public:
    PairCache(const ShapeSlots& shapes, std::vector<ContactChange<Vec3>>& log);

    /// Drops the pairs of all removed shapes in one pass, where Bullet would make a pass for each.
    void drop_removed(btDispatcher& dispatcher);
    /// Logs nothing, so it needs no memory.
    void drop_all(btDispatcher& dispatcher);
    void removeOverlappingPairsContainingProxy(btBroadphaseProxy* /*proxy*/,
                                               btDispatcher* /*dispatcher*/) override {}
    void cleanOverlappingPair(btBroadphasePair& pair, btDispatcher* dispatcher) override;

private:
    bool needBroadphaseCollision(btBroadphaseProxy* first, btBroadphaseProxy* second) const override;

    const ShapeSlots& shapes_;
    std::vector<ContactChange<Vec3>>& log_;
};

/// Finds the contacts of each substep, sets how they grip and bounce, and logs their beginnings and ends.
class NarrowPhase final : public btCollisionDispatcher {
public:
    NarrowPhase(btCollisionConfiguration& configuration, const ShapeSlots& shapes,
                std::vector<ContactChange<Vec3>>& log);

    void dispatchAllCollisionPairs(btOverlappingPairCache* pairs, const btDispatcherInfo& info,
                                   btDispatcher* dispatcher) override;
    /// After each substep has been solved.
    void collect_impulses();
    /// Gives a pair that has no algorithm its own, and returns its manifold, which is then the last in the
    /// list.
    btPersistentManifold& start(btBroadphasePair& pair);

    /// Only ever asked for a pair that needs its manifold, even if both bodies sleep.
    bool needsCollision(const btCollisionObject* /*a*/, const btCollisionObject* /*b*/) override {
        return true;
    }

private:
    /// `a` is on a dynamic body, and the manifold's normals point towards it.
    struct Meeting {
        btBroadphasePair* pair = nullptr;
        const ShapeRecord* a = nullptr;
        const ShapeRecord* b = nullptr;
        btPersistentManifold* manifold = nullptr;
        /// The point that a sweep added, or -1, and how far through the substep it is reached.
        int swept = -1;
        float alpha = 0;
    };
    struct Begun {
        const btPersistentManifold* manifold = nullptr;
        std::size_t log_index = 0;
    };

    Meeting meeting_of(btBroadphasePair& pair) const;
    btCollisionAlgorithm* make_algorithm(const ShapeRecord& a, const ShapeRecord& b);
    void collide(btBroadphasePair& pair, const btDispatcherInfo& info);
    void sweep_ahead(Meeting& meeting) const;
    void settle(const Meeting& meeting);
    void set_touching(const Meeting& meeting, const btManifoldPoint* point);

    const ShapeSlots& shapes_;
    std::vector<ContactChange<Vec3>>& log_;
    btScalar step_ = 0;
    /// Meetings that cannot be settled until the body's others are known.
    std::vector<Meeting> deferred_;
    std::vector<Meeting> swept_;
    std::vector<Begun> begun_;
};

} // namespace keel::physics::bullet
