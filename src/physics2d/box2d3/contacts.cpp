#include "box2d3/contacts.hpp"

#include <algorithm>
#include <span>

namespace keel::physics::box2d {
namespace {

/// Metres.
constexpr float TOUCHING_GAP = 0.001F;

template <class T>
std::span<T> span_of(T* first, int count) {
    return {first, static_cast<std::size_t>(count)};
}

/// Two bodies that met in the step just taken.
class Collision {
public:
    Collision(const BodyRecord& a, const BodyRecord& b, const b2Manifold& manifold, b2Vec2 gravity, float dt)
        : a_(a),
          b_(b),
          normal_(manifold.normal),
          points_(span_of(manifold.points, manifold.pointCount)),
          pull_((a.gravity_scale - b.gravity_scale) * b2Dot(gravity, normal_)),
          dt_(dt) {}

    /// Box2D bounces with the speed that the step began with, from wherever the step ends. That gains or
    /// loses several per cent of the height, which this puts right.
    void correct_bounce(float elasticity) const {
        const b2Vec2 moved = b2Body_GetWorldCenterOfMass(b_.id) - b_.centre() -
                             (b2Body_GetWorldCenterOfMass(a_.id) - a_.centre());
        // Two points disturb each other.
        for (int pass = 0; pass < (points_.size() == 1 ? 1 : 8); ++pass) {
            for (const b2ManifoldPoint& point : points_) {
                if (point.totalNormalImpulse == 0 || -point.normalVelocity < SLOWEST_BOUNCE) continue;
                const double rebound =
                    rebound_speed({elasticity, -point.normalVelocity, pull_, dt_ / SUBSTEPS, 1,
                                   -point.separation, -point.separation - b2Dot(moved, normal_)});
                push(point, (static_cast<float>(rebound) - parting_speed(point)) * mass_at(point));
            }
        }
    }

    /// From the change in speed. Box2D's own total counts some of it twice, so half of that is only a floor,
    /// for a body that other contacts hold still.
    float impulse() const {
        b2ManifoldPoint mean{};
        float total = 0;
        for (const b2ManifoldPoint& point : points_) total += point.totalNormalImpulse;
        if (total == 0) return 0;
        for (const b2ManifoldPoint& point : points_) {
            const float share = point.totalNormalImpulse / total;
            mean.anchorA += share * point.anchorA;
            mean.anchorB += share * point.anchorB;
            mean.normalVelocity += share * point.normalVelocity;
        }
        return std::max((parting_speed(mean) - mean.normalVelocity + pull_ * dt_) * mass_at(mean), total / 2);
    }

private:
    float parting_speed(const b2ManifoldPoint& point) const {
        const auto velocity_of = [](const BodyRecord& body, b2Vec2 arm) {
            return b2Body_GetLinearVelocity(body.id) + b2CrossSV(b2Body_GetAngularVelocity(body.id), arm);
        };
        return b2Dot(velocity_of(b_, point.anchorB) - velocity_of(a_, point.anchorA), normal_);
    }

    float mass_at(const b2ManifoldPoint& point) const {
        const auto yield_of = [&](const BodyRecord& body, b2Vec2 arm) {
            const float leverage = b2Cross(arm, normal_);
            return body.inverse_mass + body.inverse_moment * leverage * leverage;
        };
        return 1 / (yield_of(a_, point.anchorA) + yield_of(b_, point.anchorB));
    }

    void push(const b2ManifoldPoint& point, float impulse) const {
        const auto apply = [&](const BodyRecord& body, b2Vec2 arm, b2Vec2 amount) {
            if (!body.is_dynamic()) return;
            b2Body_ApplyLinearImpulseToCenter(body.id, amount, false);
            b2Body_ApplyAngularImpulse(body.id, b2Cross(arm, amount), false);
        };
        apply(a_, point.anchorA, -impulse * normal_);
        apply(b_, point.anchorB, impulse * normal_);
    }

    const BodyRecord& a_;
    const BodyRecord& b_;
    b2Vec2 normal_;
    std::span<const b2ManifoldPoint> points_;
    float pull_;
    float dt_;
};

} // namespace

ContactRules::Key ContactRules::key_of(b2ShapeId a, b2ShapeId b) {
    return std::minmax(b2StoreShapeId(a), b2StoreShapeId(b));
}

void ContactRules::start_step(float dt, b2Vec2 gravity) {
    dt_ = dt;
    gravity_ = gravity;
}

bool ContactRules::is_solid(b2ShapeId a, b2ShapeId b, const b2Manifold& manifold) const {
    if (manifold.pointCount == 0) return true;
    const auto stops = [&](const Part& own, const Part& other, b2Vec2 other_arm, b2Vec2 normal) {
        if (own.shape->solid_side && lets_through(own, other, key_of(a, b), manifold, normal)) return false;
        return own.body().is_dynamic() ||
               !surfaces_.is_on_seam(own, {other, manifold.points[0].point - other_arm}, manifold, normal);
    };
    return stops(part_of(a), part_of(b), manifold.points[0].anchorB, manifold.normal) &&
           stops(part_of(b), part_of(a), manifold.points[0].anchorA, -manifold.normal);
}

/// A one-way collider takes hold only of what comes down on its top, and then keeps hold.
bool ContactRules::lets_through(const Part& platform, const Part& other, const Key& key,
                                const b2Manifold& manifold, b2Vec2 normal) const {
    if (!is_solid_side(platform, normal)) return true;
    if (meetings_.contains(key)) return false;
    const BodyRecord& body = platform.body();
    const b2Vec2 shift = body.shift + b2CrossSV(body.shift_angle, manifold.points[0].point - body.pose.p);
    const float closing =
        b2Dot(body.velocity - other.body().velocity, normal) + std::max(b2Dot(shift, normal), 0.0F) / dt_;
    const float depth =
        -std::min(manifold.points[0].separation, manifold.points[manifold.pointCount - 1].separation);
    return closing < -SLOWEST_BOUNCE || depth > CONTACT_RANGE + closing * dt_;
}

void ContactRules::finish_step(b2WorldId world, std::vector<ContactChange<Vec2>>& changes) {
    const b2ContactEvents events = b2World_GetContactEvents(world);
    for (const b2ContactEndTouchEvent& event : span_of(events.endEvents, events.endCount)) {
        const auto ended = meetings_.find(key_of(event.shapeIdA, event.shapeIdB));
        if (ended == meetings_.end()) continue;
        if (const Meeting& meeting = ended->second; meeting.approach)
            drop_approach(*meeting.approach);
        else
            changes.push_back({meeting.a, meeting.b});
        meetings_.erase(ended);
    }
    for (const b2ContactBeginTouchEvent& event : span_of(events.beginEvents, events.beginCount)) {
        const ShapeRecord& a = *part_of(event.shapeIdA).shape;
        const ShapeRecord& b = *part_of(event.shapeIdB).shape;
        Meeting& meeting = meetings_[key_of(event.shapeIdA, event.shapeIdB)];
        meeting = {a.entity, b.entity, approaches_.size()};
        approaches_.push_back({event.shapeIdA, event.shapeIdB, a.body, b.body, &meeting});
    }
    for (std::size_t i = approaches_.size(); i-- > 0;) {
        Approach& approach = approaches_[i];
        if (approach.may_have_arrived() && begin_if_arrived(approach, changes)) drop_approach(i);
    }
}

void ContactRules::drop_approach(std::size_t index) {
    approaches_.back().meeting->approach = index;
    approaches_[index].meeting->approach.reset();
    approaches_[index] = approaches_.back();
    approaches_.pop_back();
}

/// Null if the two are asleep.
const b2Manifold* ContactRules::manifold_of(const Approach& approach) {
    // The other may be the ground, with thousands of contacts.
    const b2BodyId body = (approach.body_a->is_dynamic() ? approach.body_a : approach.body_b)->id;
    if (!b2Body_IsAwake(body)) return nullptr;
    const int capacity = b2Body_GetContactCapacity(body);
    if (std::ssize(found_) < capacity) found_.resize(static_cast<std::size_t>(capacity));
    for (const b2ContactData& contact :
         span_of(found_.data(), b2Body_GetContactData(body, found_.data(), capacity)))
        if (contact.shapeIdA.index1 == approach.a.index1 && contact.shapeIdB.index1 == approach.b.index1)
            return &contact.manifold;
    return nullptr;
}

bool ContactRules::begin_if_arrived(Approach& approach, std::vector<ContactChange<Vec2>>& changes) {
    const b2Manifold* manifold = manifold_of(approach);
    if (!manifold) return false;
    const b2ManifoldPoint& first = manifold->points[0];
    const b2ManifoldPoint& last = manifold->points[manifold->pointCount - 1];
    const auto has_arrived = [](const b2ManifoldPoint& point) {
        return point.totalNormalImpulse > 0 || point.separation <= TOUCHING_GAP;
    };
    if (!has_arrived(first) && !has_arrived(last)) {
        // The manifold is from before the step's move.
        const BodyRecord& from = *approach.body_a;
        const BodyRecord& to = *approach.body_b;
        approach.gap = std::min(first.separation, last.separation) - TOUCHING_GAP;
        approach.offset = to.centre() - from.centre();
        approach.swung = (from.swung - from.swing) + (to.swung - to.swing);
        return false;
    }

    const ShapeRecord& a = *part_of(approach.a).shape;
    const ShapeRecord& b = *part_of(approach.b).shape;
    const Collision collision(*a.body, *b.body, *manifold, gravity_, dt_);
    const float elasticity = a.elasticity * b.elasticity;
    if (elasticity > 0 && a.body->type != b.body->type) collision.correct_bounce(elasticity);
    const b2Vec2 point =
        0.5F * ((has_arrived(first) ? first : last).point + (has_arrived(last) ? last : first).point);
    changes.push_back({a.entity,
                       b.entity,
                       true,
                       units_.out(point),
                       {manifold->normal.x, manifold->normal.y},
                       collision.impulse() * units_.pixels_per_meter});
    return true;
}

} // namespace keel::physics::box2d
