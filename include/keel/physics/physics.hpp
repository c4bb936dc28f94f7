#pragma once

#include <keel/ecs/access.hpp>
#include <keel/ecs/entity.hpp>
#include <keel/physics/body.hpp>

#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

namespace keel {

namespace physics {
template <class Space>
class Bridge;
}

/// Which colliders a ray, a cast, an overlap or a list of contacts sees.
struct HitFilter {
    /// Those with a category among these.
    std::uint32_t mask_bits = 0xFFFF'FFFF;
    bool sensors = true;
    /// A collider to leave out, or a body with all of its colliders.
    Entity ignore{};
};

template <class Vec>
struct BasicHit {
    /// The collider.
    Entity entity{};
    Vec point{};
    /// Out of the collider. Zero if the ray or shape started inside it.
    Vec normal{};
    /// How far along the way, from 0 at the start to 1 at the end.
    float alpha = 0;
    /// The body that the collider belongs to.
    Entity body{};
};

template <class Vec>
struct BasicContact {
    /// The other collider.
    Entity entity{};
    Vec point{};
    /// Towards the other collider.
    Vec normal{};
    /// The body that the other collider belongs to.
    Entity body{};
    /// The collider on this side.
    Entity own{};
};

/// A ray or a shape cast, as it was recorded.
template <class Vec>
struct BasicRay {
    Vec start{};
    Vec end{};
    std::optional<BasicHit<Vec>> nearest{};
};

/// A tick's further rays are not recorded.
inline constexpr std::size_t MAX_RECORDED_RAYS = 10'000;

/// A collider as the solver has it.
template <class Transform>
struct BasicPlacement {
    /// Of its shape in the world, with its offset, its rotation and every scale that applies.
    Transform pose{};
    Entity body{};
    /// A character's is Kinematic.
    BodyType type = BodyType::Static;
};

struct PhysicsStats {
    std::size_t bodies = 0;
    std::size_t colliders = 0;
    /// Bodies that the last step simulated.
    std::size_t awake = 0;
    /// How often the solver has been told of a new, edited or removed body, collider or joint.
    std::uint64_t edits = 0;
};

/// What Physics2D and Physics3D do. Every position and direction is in world space. A call that changes an
/// entity whose spawn or body is still queued takes effect in the flush. Velocities, impulses and forces
/// for a part of a compound body go to that body. A call that finds nothing to act on does nothing, and warns
/// once unless the entity is static or kinematic.
template <class Space>
class BasicPhysics {
public:
    using Vec = typename Space::Vec;
    /// In 2D a number, counter-clockwise. In 3D a vector along the axis.
    using Spin = typename Space::Spin;
    using Rotation = typename Space::Rotation;
    using Shape = typename Space::Shape;
    using Hit = BasicHit<Vec>;
    using Contact = BasicContact<Vec>;
    using Ray = BasicRay<Vec>;
    using Placement = BasicPlacement<typename Space::Transform>;

    explicit BasicPhysics(std::unique_ptr<physics::Bridge<Space>> bridge);
    ~BasicPhysics();

    void set_velocity(Entity entity, Vec velocity);
    void set_angular_velocity(Entity entity, Spin velocity);
    /// A jump: nothing is pushed or carried on the way, and renderers do not smear it.
    void set_position(Entity entity, Vec position);

    // Impulses change the velocity at once. Forces and torques act through the next step.

    void apply_impulse(Entity entity, Vec impulse);
    void apply_impulse(Entity entity, Vec impulse, Vec point);
    void apply_angular_impulse(Entity entity, Spin impulse);
    void apply_force(Entity entity, Vec force);
    void apply_force(Entity entity, Vec force, Vec point);
    void apply_torque(Entity entity, Spin torque);

    /// Whether it is a dynamic body that has come to rest, and costs nothing until it is disturbed.
    bool is_sleeping(Entity entity) const;

    // Queries see the world as of the last step or `sync`. Any number may run at once.

    /// One hit for each collider on the way, nearest first.
    std::vector<Hit> raycast(Vec start, Vec end, const HitFilter& filter = {}) const;
    std::optional<Hit> raycast_closest(Vec start, Vec end, const HitFilter& filter = {}) const;
    /// The same for a shape that moves without turning.
    std::vector<Hit> shape_cast(const Shape& shape, Vec start, Vec end, const HitFilter& filter = {},
                                Rotation rotation = Space::UNTURNED) const;
    /// The colliders that a shape overlaps, by ascending id.
    std::vector<Entity> overlap(const Shape& shape, Vec position, const HitFilter& filter = {},
                                Rotation rotation = Space::UNTURNED) const;
    std::vector<Entity> overlap_point(Vec point, const HitFilter& filter = {}) const;
    /// The contacts of a collider, or of all of a body's colliders, that have begun and not ended.
    std::vector<Contact> contacts(Entity entity, const HitFilter& filter = {}) const;
    /// Every contact once, from the side with the lower id.
    std::vector<Contact> contacts() const;
    /// Empty if the entity has no collider.
    std::optional<Placement> placement_of(Entity collider) const;

    /// For debug drawing. It is const, so that a render system can call it; nothing simulated depends on it.
    void record_rays(bool is_recording) const;
    /// The rays and shape casts of the last whole tick, in no fixed order. Not for the simulation to read.
    const std::vector<Ray>& recorded_rays() const;

    /// Shows queries what has been spawned, written or despawned, without waiting for the next step.
    void sync();
    /// Empties the solver. Entities that still have physics components get new bodies at the next step.
    void cleanup();
    PhysicsStats stats() const;
    /// How long the last step spent in the solver. The rest of physics keeps components, characters and
    /// events up to date. Not for the simulation to read.
    std::chrono::nanoseconds solver_time() const;

    static void keel_access(Access& access);

private:
    friend class physics::Bridge<Space>;
    std::unique_ptr<physics::Bridge<Space>> bridge_;
};

} // namespace keel
