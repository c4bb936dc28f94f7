#pragma once

#include <keel/ecs/entity.hpp>
#include <keel/physics/body.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

namespace keel::physics {

/// What the bridge knows of one entity.
template <class Space>
struct Node {
    using Transform = typename Space::Transform;

    Entity entity{};

    // The components, as last read.

    Entity parent{};
    Transform local{};
    std::optional<typename Space::RigidBody> rigid_body{};
    bool is_character = false;

    /// Those that have nodes, in no order.
    std::vector<Entity> children{};
    std::size_t index_in_parent = 0;

    /// It has been read together with all other entities, so its children are known.
    bool is_scanned = false;

    // What the solver has yet to hear.

    bool is_stale = false;
    /// It or an ancestor was moved, or given another parent or kind of body.
    bool is_displaced = false;
    bool is_collider_edited = false;

    // The body, as the solver has it. A collider with no body above it gets a static one.

    std::optional<typename Space::RigidBody> body{};
    Transform pose{};
    /// Where it was when the tick numbered `moved_in` began.
    Transform pose_before{};
    std::uint64_t moved_in = 0;
    /// By ascending id.
    std::vector<Entity> shapes{};
    /// Differs from every earlier one once the body's joints must be made anew.
    std::uint64_t revision = 0;

    // The collider as last read, and where the solver has it.

    std::optional<typename Space::Collider> collider{};
    Entity owner{};
    Transform placement{};
    bool is_solver_sensor = false;

    bool has_body(BodyType type) const { return body && body->type == type; }
};

} // namespace keel::physics
