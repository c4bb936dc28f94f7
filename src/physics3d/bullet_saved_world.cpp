#include "bullet_saved_world.hpp"

#include <span>

namespace keel::physics::bullet {

void SavedBodies::save(const Dynamics& dynamics, std::vector<Entity>& movable) {
    bodies_.reserve(static_cast<std::size_t>(dynamics.size()));
    shapes_.reserve(bodies_.capacity());
    for (int i = 0; i < dynamics.size(); ++i) {
        const BodyRecord& body = dynamics[i];
        movable.push_back(body.entity);
        bodies_.push_back(static_cast<const BodyState&>(body));
        for (const ShapeRecord* shape : body.shapes) {
            const btDbvtProxy& proxy = *shape->proxy;
            shapes_.push_back(
                {shape->pose, btDbvtVolume::FromMM(proxy.m_aabbMin, proxy.m_aabbMax), proxy.leaf->volume});
        }
    }
}

void SavedBodies::restore(const ByEntity<BodyRecord>& records, Dynamics& dynamics,
                          BroadPhase& broad_phase) const {
    auto saved = shapes_.begin();
    for (const BodyState& state : bodies_) {
        BodyRecord& body = records[state.entity];
        static_cast<BodyState&>(body) = state;
        dynamics.relist(body);
        for (ShapeRecord* shape : body.shapes) {
            shape->pose = saved->pose;
            shape->proxy->m_aabbMin = saved->bounds.Mins();
            shape->proxy->m_aabbMax = saved->bounds.Maxs();
            broad_phase.set_leaf(*shape->proxy, saved->leaf);
            ++saved;
        }
    }
}

std::size_t SavedBodies::bytes() const {
    return std::span(bodies_).size_bytes() + std::span(shapes_).size_bytes();
}

void SavedPairs::save(const PairCache& pairs, const NarrowPhase& narrow_phase, const ShapeSlots& slots) {
    pairs_.reserve(static_cast<std::size_t>(pairs.getNumOverlappingPairs()));
    manifolds_.resize(static_cast<std::size_t>(narrow_phase.getNumManifolds()));
    std::size_t point_count = 0;
    btManifoldArray own;
    for (int i = 0; i < pairs.getNumOverlappingPairs(); ++i) {
        const btBroadphasePair& pair = pairs.getOverlappingPairArray()[i];
        pairs_.push_back(
            {slots[pair.m_pProxy0].entity, slots[pair.m_pProxy1].entity, is_touching(pair) != 0});
        if (!pair.m_algorithm) continue;
        own.resizeNoInitialize(0);
        pair.m_algorithm->getAllContactManifolds(own);
        const btPersistentManifold& manifold = *own[0];
        manifolds_[static_cast<std::size_t>(manifold.m_index1a)] = {i, manifold.getNumContacts(),
                                                                    manifold.getContactBreakingThreshold()};
        point_count += static_cast<std::size_t>(manifold.getNumContacts());
    }

    points_.reserve(point_count);
    for (int i = 0; i < narrow_phase.getNumManifolds(); ++i) {
        const btPersistentManifold& manifold = *narrow_phase.getManifoldByIndexInternal(i);
        for (int point = 0; point < manifold.getNumContacts(); ++point)
            points_.push_back(manifold.getContactPoint(point));
    }
}

void SavedPairs::restore(PairCache& pairs, NarrowPhase& narrow_phase,
                         const ByEntity<ShapeRecord*>& shapes) const {
    pairs.drop_all(narrow_phase);
    for (const Pair& saved : pairs_) {
        btBroadphasePair& pair = *pairs.addOverlappingPair(shapes[saved.a]->proxy, shapes[saved.b]->proxy);
        is_touching(pair) = saved.is_touching ? 1 : 0;
    }
    auto point = points_.begin();
    for (const Manifold& saved : manifolds_) {
        btPersistentManifold& manifold = narrow_phase.start(pairs.getOverlappingPairArray()[saved.pair]);
        manifold.setContactBreakingThreshold(saved.range);
        manifold.setNumContacts(saved.points);
        for (int i = 0; i < saved.points; ++i, ++point) manifold.getContactPoint(i) = *point;
    }
}

std::size_t SavedPairs::bytes() const {
    return std::span(pairs_).size_bytes() + std::span(manifolds_).size_bytes() +
           std::span(points_).size_bytes();
}

} // namespace keel::physics::bullet
