// All that the bridge asks of a solver, in the game's units. Bodies, shapes and joints go by their entities,
// and whatever reaches a solver has been checked.
#pragma once

#include <keel/ecs/entity.hpp>
#include <keel/physics/body.hpp>
#include <keel/physics/joints.hpp>

#include <cstddef>
#include <functional>
#include <memory>
#include <string_view>
#include <vector>

namespace keel::physics {

/// Two colliders began or ceased to touch at one place. They may touch at several.
template <class Vec>
struct ContactChange {
    Entity a{};
    Entity b{};
    bool began = false;
    Vec point{};
    /// From a to b.
    Vec normal{};
    float impulse = 0;
};

/// Where a step left a body.
template <class Space>
struct Motion {
    Entity body{};
    typename Space::Vec position{};
    typename Space::Rotation rotation{};
    typename Space::Vec velocity{};
    typename Space::Spin angular_velocity{};
};

/// A joint with nothing left to fill in, and with its bodies' scales and mirrors applied.
template <class Space>
struct Link {
    JointKind kind{};
    Entity body{};
    /// NULL_ENTITY is the world.
    Entity other{};
    typename Space::Vec anchor{};
    typename Space::Vec other_anchor{};
    typename Space::Vec axis{};
    typename Space::Rotation rest_rotation{};
    bool collide = false;
};

/// A shape that moves through the world to see what it comes within `gap` of. A ray is a ball of no radius,
/// and an overlap query goes nowhere.
template <class Space>
struct Probe {
    const typename Space::Shape& shape;
    typename Space::Transform pose{};
    typename Space::Vec translation{};
    float gap = 0;
    std::function<bool(Entity collider)> sees{};
    /// Allows leaving out whatever lies beyond a touch already found.
    bool nearest_only = false;
};

/// Where a probe met one convex piece of a collider.
template <class Vec>
struct Touch {
    Entity collider{};
    Vec point{};
    /// Out of the collider.
    Vec normal{};
    float alpha = 0;
    /// The probe's gap, or less if it started closer: negative inside.
    float distance = 0;
};

/// All of a solver that does not follow from its static bodies and its shapes: the other bodies, the joints
/// and the contacts. It names them by their entities, so it suits any solver of its kind and outlives them
/// all.
class SolverState {
public:
    SolverState() = default;
    SolverState(const SolverState&) = delete;
    SolverState& operator=(const SolverState&) = delete;
    virtual ~SolverState() = default;

    virtual std::size_t bytes() const = 0;

    /// The bodies that are not static.
    std::vector<Entity> movable;
};

template <class Space>
class Solver {
public:
    using Vec = typename Space::Vec;
    using Spin = typename Space::Spin;
    using Transform = typename Space::Transform;
    using RigidBody = typename Space::RigidBody;
    using Collider = typename Space::Collider;

    Solver() = default;
    Solver(const Solver&) = delete;
    Solver& operator=(const Solver&) = delete;
    virtual ~Solver() = default;

    /// The most that a step may use. It never changes a result.
    virtual void set_threads(int /*count*/) {}
    /// How many bodies and pieces of shapes it holds. It keeps memory for the most that it has ever held.
    virtual std::size_t size() const = 0;

    // Every change wakes the bodies that it may affect.

    virtual void set_gravity(Vec gravity) = 0;

    /// Scale plays no part in a body's pose. A `configure` follows once it has its shapes.
    virtual void add_body(Entity body, BodyType type, const Transform& pose) = 0;
    /// It has no shapes left. Its joints go with it.
    virtual void remove_body(Entity body) = 0;
    /// Takes all but the type, and works out the mass from the body's shapes. Its joints are then made anew.
    virtual void configure(Entity body, const RigidBody& settings) = 0;
    virtual void place(Entity body, const Transform& pose) = 0;
    virtual void set_velocity(Entity body, Vec velocity, Spin angular_velocity) = 0;
    /// How far a static body was moved and turned to where it is, for its one-way colliders to catch what
    /// they passed. It holds until it is set again.
    virtual void set_shift(Entity /*body*/, Vec /*shift*/, Spin /*turn*/) {}
    /// At the centre of mass, through the next step.
    virtual void add_force(Entity body, Vec force, Spin torque) = 0;
    /// Also restarts its wait for sleep.
    virtual void wake(Entity body) = 0;

    virtual bool is_sleeping(Entity body) const = 0;
    virtual Vec centre_of_mass(Entity body) const = 0;
    /// The change in angular velocity that an angular impulse makes.
    virtual Spin spin_from(Entity body, Spin impulse) const = 0;

    /// `placement` is relative to the body, and includes the collider's offset and every scale.
    virtual void add_shape(Entity collider, Entity body, const Collider& settings,
                           const Transform& placement) = 0;
    /// A `configure` or a `remove_body` of its body follows, before any step or sweep.
    virtual void remove_shape(Entity collider) = 0;
    /// Ends a batch of added and removed bodies and shapes, before they are configured. In a batch, nothing
    /// is placed or given a velocity once a shape has been added.
    virtual void finish_shapes() {}

    virtual void add_joint(Entity joint, const Link<Space>& link) = 0;
    /// Does nothing if there is none.
    virtual void remove_joint(Entity joint) = 0;

    /// Appends the bodies that were awake, and how contacts with dynamic bodies changed since the last step.
    virtual void step(float dt, std::vector<Motion<Space>>& motions,
                      std::vector<ContactChange<Vec>>& changes) = 0;

    /// In any order that addresses play no part in. Writes nothing, not even a cache.
    virtual std::vector<Touch<Vec>> sweep(const Probe<Space>& probe) const = 0;

    // Snapshots. For them to be exact, no result may depend on anything but the saved state and on what
    // static bodies and shapes there are: not on the order in which those came, nor on the layout of a search
    // tree.

    /// The library's name, if it cannot be saved. The three calls after this are then never made.
    virtual std::string_view inexact_library() const { return {}; }
    virtual std::unique_ptr<const SolverState> save() const { return nullptr; }
    /// False if the state is of a solver with other options.
    virtual bool can_restore(const SolverState& /*state*/) const { return true; }
    /// It has the bodies and the shapes that it had then, with the static ones in their places.
    virtual void restore(const SolverState& /*state*/) {}
};

/// What the shared code must know of a dimension beyond its types. Each specialises it with:
///   `Ball`, the round shape, and `Hollow`, the shape that has no inside;
///   `TOLERANCE`, within which a sweep has arrived, and `SKIN`, the gap that characters keep;
///   `LONGEST_GLIDE`, beyond which a body's move in one tick is a jump;
///   `check(const Checker&, const Shape&)`, which throws for a shape that cannot be built.
template <class Space>
struct Rules;

/// Few probes come near more shapes than this.
inline constexpr std::size_t USUAL_NEIGHBOURS = 32;

/// A one-way collider holds what touches it within about 70 degrees of its up.
inline constexpr float ONE_WAY_COSINE = 0.35F;

template <class A, class B>
bool filters_agree(const A& a, const B& b) {
    return (a.category_bits & b.mask_bits) != 0 && (b.category_bits & a.mask_bits) != 0;
}

} // namespace keel::physics
