#pragma once

#include "box2d2/records.hpp"

namespace keel::physics::box2d {

/// Decides which fixtures may meet, and in which order their contacts are made. Box2D's own order, and which
/// fixture of a contact comes first, follow from the layout of its tree, which no snapshot holds. So when a
/// search first asks about a new pair, this takes over the whole search, and goes by entities instead.
class PairFilter final : public b2ContactFilter {
public:
    explicit PairFilter(b2World& world) : manager_(contact_manager_of(world)) {}

    bool ShouldCollide(b2Fixture* a, b2Fixture* b) override;

private:
    enum class Stage { Idle, Sifting, Adding };

    void add_found_pairs();
    void offer(b2Pair pair);

    b2ContactManager& manager_;
    Stage stage_ = Stage::Idle;
    /// While sifting: the pair on offer has no contact, and may have one.
    bool is_wanted_ = false;
};

} // namespace keel::physics::box2d
