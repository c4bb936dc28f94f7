#include "bullet_contacts.hpp"

#include <algorithm>
#include <span>

namespace keel::physics::bullet {
namespace {

// In metres. The gap between the two keeps a trembling contact from ending.
constexpr btScalar TOUCHING_GAP = 0.001;
constexpr btScalar PARTED_GAP = 0.005;

btCollisionObjectWrapper wrapped(const ShapeRecord& shape) {
    return {nullptr, shape.geometry.shape.get(), shape.body, shape.pose, -1, -1};
}

const BodyRecord* body_of(const btBroadphaseProxy* proxy) {
    return static_cast<const BodyRecord*>(static_cast<const btCollisionObject*>(proxy->m_clientObject));
}

/// Whether either body will have struck something else head on before this far through the substep.
bool is_preceded(const BodyRecord& a, const BodyRecord& b, float alpha) {
    return std::min(a.first_strike, b.first_strike) < alpha - 0.01F;
}

std::span<btManifoldPoint> points_of(btPersistentManifold& manifold) {
    const auto count = static_cast<std::size_t>(manifold.getNumContacts());
    return {count > 0 ? &manifold.getContactPoint(0) : nullptr, count};
}

btScalar closing_speed(const btRigidBody& a, const btRigidBody& b, const btManifoldPoint& point) {
    const btVector3 velocity =
        b.getVelocityInLocalPoint(point.m_positionWorldOnB - b.getCenterOfMassPosition()) -
        a.getVelocityInLocalPoint(point.m_positionWorldOnA - a.getCenterOfMassPosition());
    return velocity.dot(point.m_normalWorldOnB);
}

void set_gap(btManifoldPoint& point, const btRigidBody& b, const btVector3& normal, btScalar gap) {
    point.m_normalWorldOnB = normal;
    point.m_distance1 = gap;
    point.m_positionWorldOnB = point.m_positionWorldOnA - normal * gap;
    point.m_localPointB = b.getWorldTransform().invXform(point.m_positionWorldOnB);
}

/// The fixed side of a contact point.
struct Facet {
    const ShapeRecord* shape = nullptr;
    btManifoldPoint* point = nullptr;
    btVector3 normal = point->m_normalWorldOnB;

    btScalar reach(const btVector3& direction) const {
        return shape->geometry.reach(shape->pose, point->m_index1, direction);
    }
};

/// Turns each contact with a seam into one with the surface that the seam lies in.
void smooth_seams(const ShapeRecord& moving, const std::vector<Facet>& facets) {
    for (const Facet& facet : facets) {
        for (const Facet& cover : facets) {
            const bool is_same_piece =
                facet.shape == cover.shape &&
                (facet.shape->geometry.convex() || facet.point->m_index1 == cover.point->m_index1);
            if (is_same_piece || facet.normal.distance2(cover.normal) < 1e-12) continue;
            if (!is_seam(facet, cover, FLUSH)) continue;
            const btScalar lowest = -moving.geometry.reach(moving.pose, -1, -cover.normal);
            const btScalar height = std::max(facet.point->m_positionWorldOnA.dot(cover.normal), lowest);
            set_gap(*facet.point, *facet.shape->body, cover.normal, height - facet.reach(cover.normal));
            break;
        }
    }
}

/// How far off a contact point is kept. Points nearer each other than this merge, and a small body must keep
/// its corners apart. A sheet that swings down needs its far corners before they are through the floor.
btScalar range_between(const ShapeRecord& moving, const ShapeRecord& other, btScalar step) {
    const Geometry& geometry = moving.geometry;
    const btScalar range = std::clamp<btScalar>(geometry.thickness / 25, 0.002, 0.02);
    if (!geometry.is_sheet() || other.body->is_dynamic()) return range;
    const btScalar width = 2 * geometry.shape->getAngularMotionDisc();
    const btScalar speed =
        moving.body->getLinearVelocity().length() + moving.body->getAngularVelocity().length() * width;
    return std::max(range, std::min(speed * step, width / 8));
}

/// A thin body that has landed on one edge can swing its middle through a surface within a substep, and would
/// then be pushed out on the far side. If a ball at its middle strikes before `first`, that takes its place.
void sweep_core(const ShapeRecord& moving, const btVector3& way, const ShapeRecord& fixed,
                std::optional<Touch<Vec3>>& first, int& first_triangle) {
    const btScalar radius = moving.geometry.thickness * 3 / 4;
    if (fixed.body->is_dynamic() || moving.geometry.is_round || way.length() < radius) return;
    const btSphereShape core(radius);
    sweep_shape({core, moving.pose, way}, fixed, [&](const Touch<Vec3>& touch, int triangle) {
        const bool is_grazing = -way.dot(to_bullet(touch.normal)) * (1 - touch.alpha) < radius / 4;
        if (is_grazing || touch.distance < -radius || (first && first->alpha <= touch.alpha)) return;
        first = touch;
        first_triangle = triangle;
    });
}

} // namespace

PairCache::PairCache(const ShapeSlots& shapes, std::vector<ContactChange<Vec3>>& log)
    : shapes_(shapes), log_(log) {
    setOverlapFilterCallback(this);
}

bool PairCache::needBroadphaseCollision(btBroadphaseProxy* first, btBroadphaseProxy* second) const {
    const ShapeRecord& a = shapes_[first];
    const ShapeRecord& b = shapes_[second];
    return a.body != b.body && filters_agree(a, b) && (a.body->is_dynamic() || b.body->is_dynamic());
}

void PairCache::drop_removed(btDispatcher& dispatcher) {
    for (int i = getNumOverlappingPairs() - 1; i >= 0; --i) {
        const btBroadphasePair& pair = getOverlappingPairArray()[i];
        if (shapes_[pair.m_pProxy0].is_removed || shapes_[pair.m_pProxy1].is_removed)
            removeOverlappingPair(pair.m_pProxy0, pair.m_pProxy1, &dispatcher);
    }
}

void PairCache::drop_all(btDispatcher& dispatcher) {
    for (int i = getNumOverlappingPairs() - 1; i >= 0; --i) {
        btBroadphasePair& pair = getOverlappingPairArray()[i];
        is_touching(pair) = 0;
        removeOverlappingPair(pair.m_pProxy0, pair.m_pProxy1, &dispatcher);
    }
}

void PairCache::cleanOverlappingPair(btBroadphasePair& pair, btDispatcher* dispatcher) {
    if (std::exchange(is_touching(pair), 0) != 0)
        log_.push_back({shapes_[pair.m_pProxy0].entity, shapes_[pair.m_pProxy1].entity});
    btHashedOverlappingPairCache::cleanOverlappingPair(pair, dispatcher);
}

NarrowPhase::NarrowPhase(btCollisionConfiguration& configuration, const ShapeSlots& shapes,
                         std::vector<ContactChange<Vec3>>& log)
    : btCollisionDispatcher(&configuration), shapes_(shapes), log_(log) {
    // Bullet would scale thresholds by the shape of each body, which has none.
    setDispatcherFlags(0);
}

void NarrowPhase::dispatchAllCollisionPairs(btOverlappingPairCache* pairs, const btDispatcherInfo& info,
                                            btDispatcher* /*dispatcher*/) {
    step_ = info.m_timeStep;
    for (int i = 0; i < pairs->getNumOverlappingPairs(); ++i) {
        btBroadphasePair& pair = pairs->getOverlappingPairArray()[i];
        const BodyRecord* first = body_of(pair.m_pProxy0);
        const BodyRecord* second = body_of(pair.m_pProxy1);
        if (!first->isActive() && !second->isActive()) continue;
        if (!first->kept_apart.contains(second))
            collide(pair, info);
        else
            pairs->cleanOverlappingPair(pair, this);
    }

    std::ranges::stable_sort(deferred_, {}, [](const Meeting& meeting) { return meeting.a->entity; });
    std::vector<Facet> facets;
    for (auto meeting = deferred_.begin(); meeting != deferred_.end(); facets.clear()) {
        const ShapeRecord* moving = meeting->a;
        for (; meeting != deferred_.end() && meeting->a == moving; ++meeting) {
            if (meeting->b->body->is_dynamic()) continue;
            for (btManifoldPoint& point : points_of(*meeting->manifold))
                facets.push_back({meeting->b, &point});
        }
        smooth_seams(*moving, facets);
    }
    for (const Meeting& meeting : deferred_) settle(meeting);
    deferred_.clear();
}

NarrowPhase::Meeting NarrowPhase::meeting_of(btBroadphasePair& pair) const {
    Meeting meeting{&pair, &shapes_[pair.m_pProxy0], &shapes_[pair.m_pProxy1]};
    if (!meeting.a->body->is_dynamic()) std::swap(meeting.a, meeting.b);
    return meeting;
}

btCollisionAlgorithm* NarrowPhase::make_algorithm(const ShapeRecord& a, const ShapeRecord& b) {
    if (nearest_to_sphere(*a.geometry.shape, a.pose, *b.geometry.shape, b.pose))
        return make_sphere_contacts(*this, a, b);
    if (btCollisionAlgorithm* algorithm = make_face_contacts(*this, a, b)) return algorithm;
    const btCollisionObjectWrapper wrapped_a = wrapped(a);
    const btCollisionObjectWrapper wrapped_b = wrapped(b);
    return findAlgorithm(&wrapped_a, &wrapped_b, nullptr, BT_CONTACT_POINT_ALGORITHMS);
}

btPersistentManifold& NarrowPhase::start(btBroadphasePair& pair) {
    const Meeting meeting = meeting_of(pair);
    const int index = getNumManifolds();
    pair.m_algorithm = make_algorithm(*meeting.a, *meeting.b);
    // Bullet's algorithm for any two convex shapes makes its manifold when it first runs.
    if (getNumManifolds() == index) {
        const btCollisionObjectWrapper wrapped_a = wrapped(*meeting.a);
        const btCollisionObjectWrapper wrapped_b = wrapped(*meeting.b);
        btManifoldResult result(&wrapped_a, &wrapped_b);
        pair.m_algorithm->processCollision(&wrapped_a, &wrapped_b, btDispatcherInfo(), &result);
    }
    return *getManifoldByIndexInternal(index);
}

void NarrowPhase::collide(btBroadphasePair& pair, const btDispatcherInfo& info) {
    Meeting meeting = meeting_of(pair);
    const ShapeRecord& a = *meeting.a;
    const ShapeRecord& b = *meeting.b;
    if (!pair.m_algorithm) {
        const auto nearest = nearest_to_sphere(*a.geometry.shape, a.pose, *b.geometry.shape, b.pose);
        // Most neighbours in a pile never touch, and Bullet would sort their empty manifolds at every step.
        const btScalar way = a.body->getLinearVelocity().distance(b.body->getLinearVelocity()) * step_;
        if (nearest && nearest->m_distance > PARTED_GAP + way) return;
        pair.m_algorithm = make_algorithm(a, b);
    }
    const btCollisionObjectWrapper wrapped_a = wrapped(a);
    const btCollisionObjectWrapper wrapped_b = wrapped(b);
    btManifoldResult result(&wrapped_a, &wrapped_b);
    pair.m_algorithm->processCollision(&wrapped_a, &wrapped_b, info, &result);
    meeting.manifold = result.getPersistentManifold();
    meeting.manifold->setContactBreakingThreshold(range_between(a, b, step_));

    if (a.is_sensor || b.is_sensor) {
        const std::span<btManifoldPoint> points = points_of(*meeting.manifold);
        const auto inside =
            std::ranges::find_if(points, [](const auto& point) { return point.getDistance() < 0; });
        set_touching(meeting, inside == points.end() ? nullptr : &*inside);
        return meeting.manifold->clearManifold();
    }
    sweep_ahead(meeting);
    if (meeting.swept >= 0) swept_.push_back(meeting);
    if (meeting.swept >= 0 || (!b.body->is_dynamic() && meeting.manifold->getNumContacts() > 0))
        deferred_.push_back(meeting);
    else
        settle(meeting);
}

/// Adds a point where a fast body will strike in this substep. Bullet's own continuous collision would stop
/// it there with no bounce and no contact, and only if it has one convex shape.
void NarrowPhase::sweep_ahead(Meeting& meeting) const {
    const ShapeRecord& a = *meeting.a;
    const ShapeRecord& b = *meeting.b;
    if (b.body->is_dynamic() && !a.body->is_continuous && !b.body->is_continuous) return;
    const btVector3 way = (a.body->getLinearVelocity() - b.body->getLinearVelocity()) * step_;
    const btScalar thickness =
        b.body->is_dynamic() ? std::min(a.geometry.thickness, b.geometry.thickness) : a.geometry.thickness;
    if (way.length2() < thickness * thickness / 16) return;

    std::optional<Touch<Vec3>> first;
    // The default constructor leaves out fields that the solver reads.
    btManifoldPoint point({0, 0, 0}, {0, 0, 0}, {0, 0, 0}, 0);
    sweep_shape({*a.geometry.convex(), a.pose, way}, b, [&](const Touch<Vec3>& touch, int triangle) {
        const btScalar closing = -way.dot(to_bullet(touch.normal));
        if (closing > way.length() / 2) {
            for (BodyRecord* body : {a.body, b.body})
                if (body->is_dynamic()) body->first_strike = std::min(body->first_strike, touch.alpha);
        }
        // What it already rests on has its own points, and so has a seam that it would only graze.
        const bool is_grazing = closing * (1 - touch.alpha) < std::min(FLUSH, thickness);
        if (touch.alpha == 0 || is_grazing || (first && first->alpha <= touch.alpha)) return;
        first = touch;
        point.m_index1 = triangle;
    });
    if (meeting.manifold->getNumContacts() > 0) sweep_core(a, way, b, first, point.m_index1);
    if (!first) return;

    // In line with the faster body's centre, so that it stops instead of spinning on through.
    const btVector3 normal = to_bullet(first->normal).normalized();
    const btScalar gap = -way.dot(normal) * first->alpha;
    const bool is_a_faster = a.body->getLinearVelocity().length2() >= b.body->getLinearVelocity().length2();
    const btVector3& centre = (is_a_faster || !b.body->is_dynamic() ? a : b).body->getCenterOfMassPosition();
    point.m_positionWorldOnA = centre + normal * (gap - normal.dot(centre - to_bullet(first->point)));
    point.m_localPointA = a.body->getWorldTransform().invXform(point.m_positionWorldOnA);
    set_gap(point, *b.body, normal, gap);
    meeting.alpha = first->alpha;
    meeting.swept = meeting.manifold->addManifoldPoint(point, true);
}

void NarrowPhase::settle(const Meeting& meeting) {
    const BodyRecord& a = *meeting.a->body;
    const BodyRecord& b = *meeting.b->body;
    const btScalar elasticity = meeting.a->elasticity * meeting.b->elasticity;
    const bool was_touching = is_touching(*meeting.pair) != 0;
    const btManifoldPoint* touching = nullptr;
    for (int i = 0; i < meeting.manifold->getNumContacts(); ++i) {
        btManifoldPoint& point = meeting.manifold->getContactPoint(i);
        point.m_combinedFriction = meeting.a->friction * meeting.b->friction;
        point.m_combinedRestitution = 0;
        if (point.getDistance() <= (was_touching ? PARTED_GAP : TOUCHING_GAP)) touching = &point;
        // A point that already bears weight in a pile is resting or rolling.
        if (touching && (elasticity == 0 || (point.m_appliedImpulse > 0 && b.is_dynamic()))) continue;

        const btScalar closing = closing_speed(a, b, point);
        const btScalar pull = (b.getGravity() - a.getGravity()).dot(point.m_normalWorldOnB);
        const btScalar speed = closing + pull * step_;
        if (speed * step_ <= point.getDistance() || (i == meeting.swept && is_preceded(a, b, meeting.alpha)))
            continue;
        touching = &point;
        if (closing < SLOWEST_BOUNCE) continue;
        const btScalar depth = -point.getDistance();
        const double rebound = rebound_speed({elasticity, speed, pull, step_, 0, depth, depth});
        if (rebound == 0) continue;
        // Bullet would take the gap off the rebound, or add the overlap to it.
        point.m_combinedRestitution = rebound / closing;
        point.m_distance1 = 0;
    }
    if (touching) meeting.a->body->is_touched = meeting.b->body->is_touched = true;
    set_touching(meeting, touching);
}

/// `point` is null if they do not touch.
void NarrowPhase::set_touching(const Meeting& meeting, const btManifoldPoint* point) {
    if ((point != nullptr) == (is_touching(*meeting.pair) != 0)) return;
    is_touching(*meeting.pair) = point ? 1 : 0;
    ContactChange<Vec3>& change =
        log_.emplace_back(ContactChange<Vec3>{meeting.a->entity, meeting.b->entity});
    if (!point) return;
    change.began = true;
    change.point = from_bullet(meeting.b->body->getWorldTransform()(point->m_localPointB));
    if (meeting.a->is_sensor || meeting.b->is_sensor) return;
    change.normal = from_bullet(-point->m_normalWorldOnB);
    begun_.push_back({meeting.manifold, log_.size() - 1});
}

void NarrowPhase::collect_impulses() {
    for (const auto& [manifold, log_index] : begun_) {
        for (int i = 0; i < manifold->getNumContacts(); ++i)
            log_[log_index].impulse += static_cast<float>(manifold->getContactPoint(i).m_appliedImpulse);
    }
    for (const Meeting& meeting : swept_) meeting.manifold->removeContactPoint(meeting.swept);
    begun_.clear();
    swept_.clear();
}

} // namespace keel::physics::bullet
