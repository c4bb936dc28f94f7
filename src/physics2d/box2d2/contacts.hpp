#pragma once

#include "box2d2/records.hpp"

#include <exception>
#include <unordered_map>
#include <unordered_set>

namespace keel::physics::box2d {

/// Decides which of Box2D's contacts count and how they bounce, and logs their beginnings and ends.
class ContactRules final : public b2ContactListener {
public:
    ContactRules(AwakeList& awake, Units units) : awake_(awake), units_(units) {}

    void start_step(float substep, b2Vec2 gravity);
    void finish_substep();
    void finish_step(std::vector<ContactChange<Vec2>>& changes);

    // For snapshots, between steps.

    /// The contacts that edits have ended since the last step.
    const std::vector<ContactChange<Vec2>>& log() const { return log_; }
    bool is_withheld(const b2Contact& contact) const {
        return !withheld_.empty() && withheld_.contains(&contact);
    }
    /// Forgets every contact.
    void reset(const std::vector<ContactChange<Vec2>>& log);
    void withhold(const b2Contact& contact) { withheld_.insert(&contact); }

    void BeginContact(b2Contact* contact) override;
    void EndContact(b2Contact* contact) override;
    void PreSolve(b2Contact* contact, const b2Manifold* old_manifold) override;
    void PostSolve(b2Contact* contact, const b2ContactImpulse* impulse) override;

private:
    template <class Work>
    void shielded(Work work) noexcept;
    void begin(b2Contact* contact);
    void end(b2Contact* contact);
    void judge(b2Contact* contact);
    void note_solved(b2Contact* contact, const b2ContactImpulse* impulse);
    bool is_let_through(b2Contact& contact, b2Fixture* side, bool is_new) const;
    void log_begin(b2Contact& contact, b2Vec2 point, b2Vec2 normal);
    float restitution_of(b2Contact& contact, float elasticity) const;

    AwakeList& awake_;
    Units units_;
    float substep_ = 0;
    b2Vec2 gravity_{0, 0};
    std::vector<ContactChange<Vec2>> log_;
    /// What a callback threw, for `finish_step` to throw.
    std::exception_ptr failure_;
    /// Disabled from when they are solved until the substep ends.
    std::vector<b2Contact*> unswept_;

    // These are only looked up, never walked, so addresses order nothing.

    /// Box2D has just called it touching, and asks PreSolve next.
    const b2Contact* beginning_ = nullptr;
    /// Touching, but not yet solid: a seam, or the wrong side of a one-way collider.
    std::unordered_set<const b2Contact*> withheld_;
    /// Where in the log this step's beginnings are.
    std::unordered_map<const b2Contact*, std::size_t> begun_;
};

} // namespace keel::physics::box2d
