#include "box2d2/contacts.hpp"

#include <box2d/b2_distance.h>

#include <optional>

namespace keel::physics::box2d {
namespace {

/// Sweeps stop a landing body before it is this far in.
constexpr float DEEPEST_LANDING = 4 * b2_linearSlop;

b2WorldManifold world_manifold(b2Contact& contact, const b2Manifold& manifold) {
    b2Fixture* a = contact.GetFixtureA();
    b2Fixture* b = contact.GetFixtureB();
    b2WorldManifold result{};
    result.Initialize(&manifold, a->GetBody()->GetTransform(), a->GetShape()->m_radius,
                      b->GetBody()->GetTransform(), b->GetShape()->m_radius);
    if (manifold.pointCount == 1) {
        result.points[1] = result.points[0];
        result.separations[1] = result.separations[0];
    }
    return result;
}

b2Fixture* opposite(b2Contact& contact, const b2Fixture* fixture) {
    return contact.GetFixtureA() == fixture ? contact.GetFixtureB() : contact.GetFixtureA();
}

/// Such fixtures carry a group index, so that others need no look at their records.
bool is_one_way(const b2Fixture* fixture) {
    return fixture->GetFilterData().groupIndex != 0;
}

/// One side of a contact.
struct Face {
    b2Fixture* fixture = nullptr;
    /// Out of the fixture.
    b2Vec2 normal{};
    float depth = 0;
    b2Vec2 point{};

    Face(b2Contact& contact, const b2Manifold& manifold, b2Fixture* side) : fixture(side) {
        const b2WorldManifold found = world_manifold(contact, manifold);
        normal = side == contact.GetFixtureA() ? found.normal : -found.normal;
        depth = -std::min(found.separations[0], found.separations[1]);
        point = 0.5F * (found.points[0] + found.points[1]);
    }

    double reach(b2Vec2 direction) const {
        const b2Transform& frame = fixture->GetBody()->GetTransform();
        b2DistanceProxy proxy;
        proxy.Set(fixture->GetShape(), 0);
        const b2Vec2 local = b2MulT(frame.q, direction);
        return double{b2Dot(frame.p, direction)} + b2Dot(proxy.GetSupportVertex(local), local) +
               proxy.m_radius;
    }

    /// False where a one-way collider is met from below, or from the side.
    bool is_solid_side() const {
        const std::optional<b2Vec2>& up = shape_of(fixture).solid_side;
        return !up || b2Dot(normal, fixture->GetBody()->GetWorldVector(*up)) > ONE_WAY_COSINE;
    }
};

/// Whether `test` passes for the other side of any other solid contact of a body.
template <class Test>
bool any_neighbour(b2Contact& contact, b2Body& body, Test test) {
    for (b2ContactEdge* edge = body.GetContactList(); edge; edge = edge->next) {
        b2Contact& beside = *edge->contact;
        b2Fixture* a = beside.GetFixtureA();
        b2Fixture* b = beside.GetFixtureB();
        if (&beside == &contact || a->IsSensor() || b->IsSensor()) continue;
        if (test(beside, a->GetBody() == &body ? b : a)) return true;
    }
    return false;
}

/// Box2D may not have brought a contact up to date yet. Empty if the two do not touch now.
std::optional<Face> current_face(b2Contact& contact, b2Fixture* side) {
    b2Manifold manifold;
    contact.Evaluate(&manifold, contact.GetFixtureA()->GetBody()->GetTransform(),
                     contact.GetFixtureB()->GetBody()->GetTransform());
    return manifold.pointCount > 0 ? std::optional(Face(contact, manifold, side)) : std::nullopt;
}

bool is_on_seam(b2Contact& contact, b2Fixture* fixed) {
    if (fixed->GetBody()->GetType() == b2_dynamicBody) return false;
    const b2Fixture* moving = opposite(contact, fixed);
    const auto covers = [&](b2Contact& beside, b2Fixture* neighbour) {
        if (neighbour->GetBody()->GetType() == b2_dynamicBody || opposite(beside, neighbour) != moving)
            return false;
        const std::optional<Face> cover = current_face(beside, neighbour);
        if (!cover) return false;
        // A contact is enabled until it is first judged.
        const bool holds =
            !is_one_way(neighbour) || (cover->is_solid_side() && beside.IsEnabled() &&
                                       (beside.IsTouching() || cover->depth < DEEPEST_LANDING));
        return holds && is_seam(Face(contact, *contact.GetManifold(), fixed), *cover, b2_linearSlop);
    };
    return any_neighbour(contact, *opposite(contact, fixed)->GetBody(), covers);
}

/// Whether a one-way fixture's top passes by a point.
bool has_top_at(b2Fixture* fixture, b2Vec2 point, Units units) {
    const b2Transform& pose = fixture->GetBody()->GetTransform();
    const b2Vec2 up = b2Mul(pose.q, *shape_of(fixture).solid_side);
    return physics::has_top_at({*part_of(fixture).piece, units.out(pose.p), {pose.q.c, pose.q.s}},
                               {up.x, up.y}, units.out(point), DEEPEST_LANDING * units.pixels_per_meter);
}

/// Whether a contact that has just been solved held through the whole step, so that a sweep would add
/// nothing.
bool has_held(b2Contact& contact, float substep) {
    b2Fixture* a = contact.GetFixtureA();
    b2Fixture* b = contact.GetFixtureB();
    if (is_one_way(a) || is_one_way(b)) return false;
    const b2Fixture* moving = a->GetBody()->GetType() == b2_dynamicBody ? a : b;
    const float turn =
        std::abs(a->GetBody()->GetAngularVelocity() - b->GetBody()->GetAngularVelocity()) * substep;
    if (moving->GetType() != b2Shape::e_circle &&
        turn * moving->GetAABB(0).GetExtents().Length() > b2_linearSlop)
        return false;
    // Sweeps work only while the cores within the two skins are apart.
    const float skins = a->GetShape()->m_radius + b->GetShape()->m_radius;
    return Face(contact, *contact.GetManifold(), a).depth <
           std::min(skins - b2_linearSlop / 2, 4 * b2_linearSlop);
}

/// How far a face of a static body came out along its normal before this step.
float rise_of(const Face& face) {
    b2Body* body = face.fixture->GetBody();
    const BodyRecord& record = body_of(body);
    const b2Vec2 shift = record.shift + b2Cross(record.shift_angle, face.point - body->GetPosition());
    return std::max(b2Dot(shift, face.normal), 0.0F);
}

/// Whether a body has just come down on a one-way face.
bool is_landing(const Face& face, const b2Body& body, float substep) {
    const float closing = b2Dot(face.fixture->GetBody()->GetLinearVelocityFromWorldPoint(face.point) -
                                    body.GetLinearVelocityFromWorldPoint(face.point),
                                face.normal) +
                          rise_of(face) / substep;
    // Two dynamic bodies are not swept, so one may be a whole step's fall into the other.
    return face.is_solid_side() && closing >= -SLOWEST_BOUNCE &&
           face.depth <= DEEPEST_LANDING + closing * substep;
}

float falling_share(const b2Body& body) {
    return body.GetType() == b2_dynamicBody ? body.GetGravityScale() : 0;
}

} // namespace

void ContactRules::start_step(float substep, b2Vec2 gravity) {
    substep_ = substep;
    gravity_ = gravity;
}

void ContactRules::finish_substep() {
    for (b2Contact* contact : unswept_) contact->SetEnabled(true);
    unswept_.clear();
}

void ContactRules::finish_step(std::vector<ContactChange<Vec2>>& changes) {
    if (failure_) std::rethrow_exception(failure_);
    changes.insert(changes.end(), log_.begin(), log_.end());
    log_.clear();
    if (!begun_.empty()) begun_ = {};
}

void ContactRules::reset(const std::vector<ContactChange<Vec2>>& log) {
    if (failure_) std::rethrow_exception(failure_);
    log_ = log;
    withheld_.clear();
}

/// Box2D cannot be unwound: its stack allocator would abort.
template <class Work>
void ContactRules::shielded(Work work) noexcept {
    if (failure_) return;
    try {
        work();
    } catch (...) {
        failure_ = std::current_exception();
    }
}

void ContactRules::BeginContact(b2Contact* contact) {
    shielded([&] { begin(contact); });
}

void ContactRules::EndContact(b2Contact* contact) {
    shielded([&] { end(contact); });
}

void ContactRules::PreSolve(b2Contact* contact, const b2Manifold* /*old_manifold*/) {
    shielded([&] { judge(contact); });
}

void ContactRules::PostSolve(b2Contact* contact, const b2ContactImpulse* impulse) {
    shielded([&] { note_solved(contact, impulse); });
}

void ContactRules::begin(b2Contact* contact) {
    b2Fixture* a = contact->GetFixtureA();
    b2Fixture* b = contact->GetFixtureB();
    if (a->IsSensor() || b->IsSensor())
        return log_begin(*contact, (a->IsSensor() ? b : a)->GetAABB(0).GetCenter(), {0, 0});
    beginning_ = contact;
    awake_.add(a->GetBody());
    awake_.add(b->GetBody());
}

void ContactRules::end(b2Contact* contact) {
    b2Fixture* a = contact->GetFixtureA();
    b2Fixture* b = contact->GetFixtureB();
    awake_.add(a->GetBody());
    awake_.add(b->GetBody());
    if (withheld_.erase(contact) == 0) log_.push_back({shape_of(a).entity, shape_of(b).entity});
}

void ContactRules::judge(b2Contact* contact) {
    b2Fixture* a = contact->GetFixtureA();
    b2Fixture* b = contact->GetFixtureB();
    const bool is_new =
        std::exchange(beginning_, nullptr) == contact || (!withheld_.empty() && withheld_.erase(contact) > 0);
    const bool passes = is_let_through(*contact, a, is_new) || is_let_through(*contact, b, is_new);
    if (passes || is_on_seam(*contact, a) || is_on_seam(*contact, b)) {
        contact->SetEnabled(false);
        // What has slipped off a one-way collider must land on it anew.
        if (passes && !is_new) log_.push_back({shape_of(a).entity, shape_of(b).entity});
        if (passes || is_new) withheld_.insert(contact);
        return;
    }
    if (is_new) {
        const Face face(*contact, *contact->GetManifold(), a);
        log_begin(*contact, face.point, face.normal);
        contact->SetFriction(a->GetFriction() * b->GetFriction());
        contact->SetRestitutionThreshold(0);
    }
    // A contact that already bears weight is resting or rolling.
    const b2Manifold& manifold = *contact->GetManifold();
    const bool is_loaded = manifold.points[0].normalImpulse > 0 && !is_new;
    const float elasticity = a->GetRestitution() * b->GetRestitution();
    const bool is_in_pile = is_loaded && a->GetBody()->GetType() == b->GetBody()->GetType();
    contact->SetRestitution(elasticity > 0 && !is_in_pile ? restitution_of(*contact, elasticity) : 0);
}

void ContactRules::note_solved(b2Contact* contact, const b2ContactImpulse* impulse) {
    b2Body* a = contact->GetFixtureA()->GetBody();
    b2Body* b = contact->GetFixtureB()->GetBody();
    awake_.add(a);
    awake_.add(b);
    // Box2D would sweep it next, and scan every contact of the world again for each one that sank a little.
    if (a->GetType() != b->GetType() && has_held(*contact, substep_)) {
        contact->SetEnabled(false);
        unswept_.push_back(contact);
    }
    if (!body_of(a).has_new_contact || !body_of(b).has_new_contact) return;
    const auto begun = begun_.find(contact);
    if (begun == begun_.end()) return;
    for (int i = 0; i < impulse->count; ++i)
        log_[begun->second].impulse += impulse->normalImpulses[i] * units_.pixels_per_meter;
}

/// A one-way collider takes hold only of what comes down on its top, and then keeps hold.
bool ContactRules::is_let_through(b2Contact& contact, b2Fixture* side, bool is_new) const {
    if (!is_one_way(side)) return false;
    const Face face(contact, *contact.GetManifold(), side);
    if (!face.is_solid_side()) return true;
    if (!is_new) return false;

    // Tiles make one surface and fixtures one body, so what has been decided beside this contact goes for it.
    b2Body& body = *opposite(contact, side)->GetBody();
    const b2Vec2 on_surface = face.point + face.depth / 2 * face.normal;
    const auto is_beside = [&](b2Fixture* neighbour) {
        return is_one_way(neighbour) && has_top_at(neighbour, on_surface, units_);
    };
    const auto holds = [&](b2Contact& beside, b2Fixture* neighbour) {
        return beside.IsTouching() && !withheld_.contains(&beside) && is_beside(neighbour) &&
               opposite(beside, neighbour) == opposite(contact, side);
    };
    const auto is_passed = [&](b2Contact& beside, b2Fixture* neighbour) {
        if ((beside.IsTouching() && !withheld_.contains(&beside)) || !is_beside(neighbour)) return false;
        const std::optional<Face> other = current_face(beside, neighbour);
        if (!other || other->depth <= face.depth + b2_linearSlop) return false;
        // One that begins in this step may not have been judged yet.
        return beside.IsTouching() || !is_landing(*other, body, substep_);
    };
    if (any_neighbour(contact, body, holds)) return false;
    return !is_landing(face, body, substep_) || any_neighbour(contact, body, is_passed);
}

void ContactRules::log_begin(b2Contact& contact, b2Vec2 point, b2Vec2 normal) {
    b2Fixture* a = contact.GetFixtureA();
    b2Fixture* b = contact.GetFixtureB();
    begun_[&contact] = log_.size();
    body_of(a->GetBody()).has_new_contact = body_of(b->GetBody()).has_new_contact = true;
    log_.push_back({shape_of(a).entity, shape_of(b).entity, true, units_.out(point), {normal.x, normal.y}});
}

/// What makes Box2D, which multiplies the closing speed by it, give the true rebound.
float ContactRules::restitution_of(b2Contact& contact, float elasticity) const {
    b2Body* a = contact.GetFixtureA()->GetBody();
    b2Body* b = contact.GetFixtureB()->GetBody();
    const Face face(contact, *contact.GetManifold(), contact.GetFixtureA());
    const float closing =
        b2Dot(a->GetLinearVelocityFromWorldPoint(face.point) - b->GetLinearVelocityFromWorldPoint(face.point),
              face.normal);
    if (closing < SLOWEST_BOUNCE) return 0;

    Impact impact{.elasticity = elasticity,
                  .speed = closing,
                  .pull = (falling_share(*a) - falling_share(*b)) * b2Dot(gravity_, face.normal),
                  .step = substep_};
    // A body that has left its start is being stopped in mid-step, with gravity already in its velocity.
    b2Body* faster = a->GetLinearVelocity().LengthSquared() > b->GetLinearVelocity().LengthSquared() ? a : b;
    const float travelled = b2Distance(faster->GetWorldCenter(), body_of(faster).start);
    if (travelled > 0 && faster->GetType() != b2_staticBody) {
        impact.fraction = std::min(travelled / (faster->GetLinearVelocity().Length() * substep_), 1.0F);
        impact.depth = face.depth - b2_linearSlop;
    } else {
        impact.speed += impact.pull * substep_;
    }
    return impact.speed > 0 ? static_cast<float>(rebound_speed(impact) / impact.speed) : 0;
}

} // namespace keel::physics::box2d
