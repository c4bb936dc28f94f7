#pragma once

#include <btBulletCollisionCommon.h>

#include <array>

namespace keel::physics::bullet {

/// One tree for static shapes and one for the rest. Bullet's own broad phase moves every shape from the one
/// to the other as it rests, and never balances either, so a level laid out in rows grows trees like lists.
/// This keeps only its trees and its dropping of stale pairs.
class BroadPhase final : public btDbvtBroadphase {
public:
    explicit BroadPhase(btOverlappingPairCache& pairs) : btDbvtBroadphase(&pairs) {}

    /// `slot` becomes the proxy's filter group.
    btDbvtProxy* add(const btDbvtVolume& bounds, btCollisionObject& body, int slot);
    void move(btDbvtProxy& proxy, btDbvtVolume bounds);
    /// Its pairs must have been dropped.
    void remove(btDbvtProxy* proxy);
    /// Builds a tree anew if much of it is new.
    void tidy();

    const btDbvt& moving() const { return m_sets[DYNAMIC_SET]; }
    const btDbvt& fixed() const { return m_sets[FIXED_SET]; }

private:
    void find_pairs(btDbvtProxy& proxy);

    /// To each tree, since it was last built.
    std::array<int, 2> added_{};
    btNodeStack stack_;
};

/// Gives a function the proxies that a search of a tree finds.
template <class Visit>
struct ProxyVisitor final : btDbvt::ICollide {
    explicit ProxyVisitor(Visit function) : visit(function) {}
    using btDbvt::ICollide::Process;
    void Process(const btDbvtNode* leaf) override { visit(static_cast<btDbvtProxy*>(leaf->data)); }
    Visit visit;
};

} // namespace keel::physics::bullet
