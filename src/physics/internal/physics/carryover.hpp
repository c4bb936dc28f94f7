// What physics keeps from one tick to the next outside the components, and the hooks that feed it.
#pragma once

#include "physics/call.hpp"
#include "physics/joints.hpp"
#include "physics/touching.hpp"
#include "scene/scene_adapter.hpp"

#include <keel/physics/physics.hpp>

#include <map>

namespace keel::physics {

/// What acts on a body through the next step.
template <class Space>
struct Load {
    Entity body{};
    typename Space::Vec force{};
    /// The centre of mass if empty.
    std::optional<typename Space::Vec> point{};
    typename Space::Spin torque{};

    /// Every call checks its load, but one from a world image may hold anything.
    bool is_finite() const {
        constexpr float LONGEST = 2 * Checker::LARGEST;
        return length(force) <= LONGEST && length(torque) <= LONGEST && (!point || length(*point) <= LONGEST);
    }
};

/// What one tick owes to the next, beyond the components and the solver. It is a reflected resource, so that
/// snapshots and world images hold it, and physics trusts none of its values.
template <class Space>
struct Carryover {
    /// By ascending pair. A new solver starts from them, so that begin and end events stay paired.
    std::vector<TouchingPair> touching{};
    std::vector<Load<Space>> loads{};
    /// Calls on entities that could not take them, for the flush that may change that.
    std::map<Entity, std::vector<Call<Space>>> deferred{};
    JointPlacement<Space> joint_placement{};
};

/// Repeats deferred calls in the flush that gives their entity a body, and tells scenes where joints are.
template <class Space>
class CarryoverHooks {
public:
    template <class Physics>
    static void attach(World& world) {
        world.on_add<typename Space::RigidBody>(queue_deferred);
        world.on_add<typename Space::Collider>(queue_deferred);
        world.on_add<typename Space::Character>(queue_deferred);
        world.on_add<DueCalls>(run_deferred<Physics>);
        world.ensure_resource<SceneAdapters>().all.push_back(
            {&component_type<Joint>, save_joint, spawn_joint});
    }

private:
    using Joint = typename Space::Joint;

    /// A component for the length of a flush. A hook's commands come after all that were queued before the
    /// flush, so by the time an entity has this, it has its other components and its children.
    struct DueCalls {
        std::vector<Call<Space>> calls{};
    };

    static void queue_deferred(World& world, Entity entity) {
        auto* carryover = world.get_resource<Carryover<Space>>();
        if (!carryover) return;
        if (auto entry = carryover->deferred.extract(entity))
            world.add_component(entity, DueCalls{std::move(entry.mapped())});
    }

    template <class Physics>
    static void run_deferred(World& world, Entity entity) {
        const DueCalls due = std::move(*world.get<DueCalls>(entity));
        world.remove_component<DueCalls>(entity);
        if (auto* physics = world.get_resource<Physics>()) {
            for (const auto& call : due.calls) call.make(*physics, entity);
        }
    }

    static void save_joint(const World& world, Entity entity, const SceneAdapter::IsSaved& is_saved,
                           void* value) {
        const auto* carryover = world.get_resource<Carryover<Space>>();
        *static_cast<Joint*>(value) = carryover ? carryover->joint_placement.as_saved(world, entity, is_saved)
                                                : *world.get<Joint>(entity);
    }

    static void spawn_joint(World& world, Entity entity, const SceneAdapter::FindLoaded& find) {
        world.ensure_resource<Carryover<Space>>().joint_placement.note_spawn(entity, find);
    }
};

} // namespace keel::physics
