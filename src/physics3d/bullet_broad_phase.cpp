#include "bullet_broad_phase.hpp"

#include <algorithm>
#include <bit>
#include <span>
#include <utility>
#include <vector>

namespace keel::physics::bullet {
namespace {

/// Metres that a shape may move before its place in the tree must change.
constexpr btScalar SLACK = 0.05;

void collect(btDbvtNode* node, std::vector<btDbvtNode*>& leaves, std::vector<btDbvtNode*>& branches) {
    if (node->isleaf()) return leaves.push_back(node);
    branches.push_back(node);
    for (btDbvtNode* child : node->childs) collect(child, leaves, branches);
}

/// Halves the leaves along the axis on which they spread most.
btDbvtNode* build(std::span<btDbvtNode*> leaves, std::vector<btDbvtNode*>& spare_branches) {
    if (leaves.size() == 1) return leaves.front();
    btVector3 low = leaves.front()->volume.Center();
    btVector3 high = low;
    for (const btDbvtNode* leaf : leaves) {
        low.setMin(leaf->volume.Center());
        high.setMax(leaf->volume.Center());
    }
    const int axis = (high - low).maxAxis();
    const std::size_t half = leaves.size() / 2;
    // The id settles ties, so that every standard library gives the same halves.
    std::ranges::nth_element(leaves, leaves.begin() + static_cast<std::ptrdiff_t>(half), {},
                             [&](const btDbvtNode* leaf) {
                                 return std::pair(leaf->volume.Mins()[axis] + leaf->volume.Maxs()[axis],
                                                  static_cast<const btDbvtProxy*>(leaf->data)->m_uniqueId);
                             });
    btDbvtNode* branch = spare_branches.back();
    spare_branches.pop_back();
    branch->childs[0] = build(leaves.first(half), spare_branches);
    branch->childs[1] = build(leaves.subspan(half), spare_branches);
    for (btDbvtNode* child : branch->childs) child->parent = branch;
    Merge(branch->childs[0]->volume, branch->childs[1]->volume, branch->volume);
    return branch;
}

void rebuild(btDbvt& tree, btDbvtNode* top) {
    btDbvtNode* const parent = top->parent;
    btDbvtNode*& link = parent ? parent->childs[parent->childs[1] == top ? 1 : 0] : tree.m_root;
    std::vector<btDbvtNode*> leaves;
    std::vector<btDbvtNode*> branches;
    collect(top, leaves, branches);
    link = build(leaves, branches);
    link->parent = parent;
}

bool is_too_tall(int height, int leaves) {
    return height > 2 * static_cast<int>(std::bit_width(static_cast<unsigned>(leaves)));
}

/// As in a scapegoat tree: if a new leaf lies too deep, rebuilds the least subtree that is too tall for its
/// size.
void keep_shallow(btDbvt& tree, btDbvtNode* leaf) {
    int depth = 0;
    for (const btDbvtNode* node = leaf; node->parent; node = node->parent) ++depth;
    if (!is_too_tall(depth, tree.m_leaves)) return;
    btDbvtNode* top = leaf;
    for (int height = 0, leaves = 1; !is_too_tall(height, leaves); ++height) {
        leaves += btDbvt::countLeaves(top->parent->childs[top->parent->childs[0] == top ? 1 : 0]);
        top = top->parent;
    }
    rebuild(tree, top);
}

} // namespace

btDbvtProxy* BroadPhase::add(const btDbvtVolume& bounds, btCollisionObject& body, int slot, int id) {
    auto* proxy = new btDbvtProxy(bounds.Mins(), bounds.Maxs(), &body, slot, 0);
    proxy->m_uniqueId = id;
    proxy->stage = body.isStaticObject() ? FIXED_SET : DYNAMIC_SET;
    proxy->leaf = m_sets[proxy->stage].insert(bounds, proxy);
    ++added_.at(static_cast<std::size_t>(proxy->stage));
    keep_shallow(m_sets[proxy->stage], proxy->leaf);
    return proxy;
}

void BroadPhase::move(btDbvtProxy& proxy, btDbvtVolume bounds) {
    proxy.m_aabbMin = bounds.Mins();
    proxy.m_aabbMax = bounds.Maxs();
    if (proxy.stage == FIXED_SET) {
        // With no slack, like a new one: no snapshot holds a static shape's bounds.
        if (!set_leaf(proxy, bounds)) return;
    } else {
        btDbvt& tree = m_sets[DYNAMIC_SET];
        if (!tree.update(proxy.leaf, bounds, SLACK)) return;
        keep_shallow(tree, proxy.leaf);
    }
    find_pairs(proxy);
    m_needcleanup = true;
}

bool BroadPhase::set_leaf(btDbvtProxy& proxy, btDbvtVolume bounds) {
    if (!NotEqual(proxy.leaf->volume, bounds)) return false;
    btDbvt& tree = m_sets[proxy.stage];
    tree.update(proxy.leaf, bounds);
    keep_shallow(tree, proxy.leaf);
    return true;
}

void BroadPhase::set_cleanup(const Cleanup& cleanup) {
    m_cid = cleanup.next;
    m_newpairs = cleanup.new_pairs;
    m_needcleanup = cleanup.is_due;
}

void BroadPhase::remove(btDbvtProxy* proxy) {
    m_sets[proxy->stage].remove(proxy->leaf);
    delete proxy;
}

void BroadPhase::tidy() {
    for (std::size_t i = 0; i < added_.size(); ++i) {
        btDbvt& tree = m_sets[i];
        if (!tree.m_root || added_.at(i) <= tree.m_leaves / 2) continue;
        rebuild(tree, tree.m_root);
        added_.at(i) = 0;
    }
}

void BroadPhase::find_pairs(btDbvtProxy& proxy) {
    found_.clear();
    ProxyVisitor note([&](btDbvtProxy* other) {
        if (other != &proxy) found_.push_back(other);
    });
    moving().collideTVNoStackAlloc(moving().m_root, proxy.leaf->volume, stack_, note);
    if (proxy.stage == DYNAMIC_SET)
        fixed().collideTVNoStackAlloc(fixed().m_root, proxy.leaf->volume, stack_, note);
    std::ranges::sort(found_, {}, &btDbvtProxy::m_uniqueId);
    for (btDbvtProxy* other : found_) m_paircache->addOverlappingPair(&proxy, other);
    m_newpairs += static_cast<int>(found_.size());
}

} // namespace keel::physics::bullet
