#pragma once

#include <keel/ecs/type_info.hpp>

#include <vector>

namespace keel {

/// What a system touches, from which the scheduler knows what may run beside it.
///
/// A resource that reaches beyond itself says so in a `static void keel_access(keel::Access&)`. When a system
/// takes that resource as const, the writes declared there count as reads.
class Access {
public:
    struct Use {
        const TypeInfo* type = nullptr;
        bool writes = false;
        bool is_simulation_state = false;
        bool is_render_only = false;
        bool is_event = false;
    };

    /// `const T` reads, and `T` writes.
    template <class T>
    void component() {
        const ComponentType& type = component_type<std::remove_const_t<T>>;
        uses_.push_back({&type, !std::is_const_v<T>, !type.is_presentation});
    }

    /// `const T` reads, and `T` writes.
    template <class T>
    void resource() {
        const TypeInfo& type = resource_type<std::remove_const_t<T>>;
        uses_.push_back({&type, !std::is_const_v<T>, type.schema && !type.is_presentation});
        if constexpr (requires { T::keel_access(*this); }) {
            Access reached;
            T::keel_access(reached);
            uses_.back().is_render_only = reached.is_render_only_;
            for (Use& use : reached.uses_) use.writes = use.writes && !std::is_const_v<T>;
            include(reached);
        }
    }

    /// `const E` reads, and `E` emits.
    template <class E>
    void event() {
        uses_.push_back({.type = &event_type<std::remove_const_t<E>>,
                         .writes = !std::is_const_v<E>,
                         .is_simulation_state = ForSimulation<E>,
                         .is_event = true});
    }

    /// Queues commands.
    void commands();

    /// Runs with nothing beside it, on the thread that runs the tick: what a window or OpenGL needs.
    void run_alone() { runs_alone_ = true; }

    /// Refuses the resource to simulation systems: for what would differ in a replay.
    void render_only() { is_render_only_ = true; }

    void include(const Access& other);
    const std::vector<Use>& uses() const { return uses_; }
    bool runs_alone() const { return runs_alone_; }

private:
    std::vector<Use> uses_;
    bool runs_alone_ = false;
    bool is_render_only_ = false;
};

} // namespace keel
