#pragma once

#include "box2d3/surfaces.hpp"

#include <keel/core/hash.hpp>

#include <unordered_map>

namespace keel::physics::box2d {

/// Decides which of Box2D's contacts count and how they bounce, and logs their beginnings and ends.
class ContactRules {
public:
    ContactRules(const Surfaces& surfaces, Units units) : surfaces_(surfaces), units_(units) {}

    void start_step(float dt, b2Vec2 gravity);
    /// Box2D's pre-solve question. Any number may run at once.
    bool is_solid(b2ShapeId a, b2ShapeId b, const b2Manifold& manifold) const;
    /// While the records hold both where the step began and where it ended.
    void finish_step(b2WorldId world, std::vector<ContactChange<Vec2>>& changes);

private:
    using Key = std::pair<std::uint64_t, std::uint64_t>;
    struct KeyHash {
        std::size_t operator()(const Key& key) const { return hash_combine(key.first, key.second); }
    };
    /// Box2D reports its end by ids that may be dead by then.
    struct Meeting {
        Entity a{};
        Entity b{};
        /// Its place among the approaches, until it has begun.
        std::optional<std::size_t> approach{};
    };
    /// Box2D calls shapes touching when they are only near.
    struct Approach {
        b2ShapeId a{};
        b2ShapeId b{};
        const BodyRecord* body_a = nullptr;
        const BodyRecord* body_b = nullptr;
        Meeting* meeting = nullptr;

        // A pile has thousands, so each is left alone until its bodies have moved enough to touch.

        float gap = 0;
        /// Between the two centres, and both bodies' swings, when it had that gap.
        b2Vec2 offset{};
        double swung = 0;

        bool may_have_arrived() const {
            const float shift = b2Distance(body_b->last_centre - body_a->last_centre, offset);
            return shift + (body_a->swung + body_b->swung - swung) >= gap;
        }
    };

    static Key key_of(b2ShapeId a, b2ShapeId b);
    bool lets_through(const Part& platform, const Part& other, const Key& key, const b2Manifold& manifold,
                      b2Vec2 normal) const;
    const b2Manifold* manifold_of(const Approach& approach);
    void drop_approach(std::size_t index);
    bool begin_if_arrived(Approach& approach, std::vector<ContactChange<Vec2>>& changes);

    const Surfaces& surfaces_;
    Units units_;
    float dt_ = 0;
    b2Vec2 gravity_{};
    /// Only looked up, never walked.
    std::unordered_map<Key, Meeting, KeyHash> meetings_;
    std::vector<Approach> approaches_;
    std::vector<b2ContactData> found_;
};

} // namespace keel::physics::box2d
