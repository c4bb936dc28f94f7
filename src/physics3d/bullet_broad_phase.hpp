#pragma once

#include "bullet_swept_box.hpp"

#include <btBulletCollisionCommon.h>

#include <array>
#include <vector>

namespace keel::physics::bullet {

/// One tree for static shapes and one for the rest. Bullet's own broad phase moves every shape from the one
/// to the other as it rests, and never balances either, so a level laid out in rows grows trees like lists.
/// This keeps only its trees and its dropping of stale pairs.
///
/// Bullet reshapes a tree by the addresses of its nodes, so nothing may depend on the order of a search.
class BroadPhase final : public btDbvtBroadphase {
public:
    explicit BroadPhase(btOverlappingPairCache& pairs) : btDbvtBroadphase(&pairs) {}

    /// How far the dropping of stale pairs has got.
    struct Cleanup {
        int next = 0;
        int new_pairs = 0;
        bool is_due = false;
    };

    /// `slot` becomes the proxy's filter group, and `id` orders the two sides of its pairs. It has none until
    /// `find_pairs`, and by then no other proxy may have that id.
    btDbvtProxy* add(const btDbvtVolume& bounds, btCollisionObject& body, int slot, int id);
    void find_pairs(btDbvtProxy& proxy);
    void move(btDbvtProxy& proxy, btDbvtVolume bounds);
    /// Sets the bounds that the tree has for a proxy. False if it had those. It looks for no new pairs.
    bool set_leaf(btDbvtProxy& proxy, btDbvtVolume bounds);
    /// Its pairs must have been dropped.
    void remove(btDbvtProxy* proxy);
    /// Builds a tree anew if much of it is new.
    void tidy();

    Cleanup cleanup() const { return {m_cid, m_newpairs, m_needcleanup}; }
    void set_cleanup(const Cleanup& cleanup);

    const btDbvt& moving() const { return m_sets[DYNAMIC_SET]; }
    const btDbvt& fixed() const { return m_sets[FIXED_SET]; }

    /// Any number may run at once, unlike Bullet's ray test, which shares one stack between its callers.
    template <class Visit>
    void each_proxy_along(const SweptBox& box, const Visit& visit) const {
        for (const btDbvt& tree : m_sets)
            if (tree.m_root && box.meets(tree.m_root->volume)) search(*tree.m_root, box, visit);
    }

private:
    template <class Visit>
    static void search(const btDbvtNode& node, const SweptBox& box, const Visit& visit) {
        if (node.isleaf()) return visit(static_cast<const btDbvtProxy*>(node.data));
        for (const btDbvtNode* child : node.childs)
            if (box.meets(child->volume)) search(*child, box, visit);
    }

    /// To each tree, since it was last built.
    std::array<int, 2> added_{};
    btNodeStack stack_;
    std::vector<btDbvtProxy*> found_;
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
