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
        /// The type's, except that all of a local entity is local.
        Side side = Side::Local;
        bool is_event = false;
    };

    /// `const T` reads, and `T` writes. `of_entities` is Local for a use that reaches only local entities.
    template <class T>
    void component(Side of_entities = Side::Simulation) {
        const ComponentType& type = component_type<std::remove_const_t<T>>;
        add({&type, !std::is_const_v<T>, type.is_local() ? type.side : of_entities});
    }

    /// `const T` reads, and `T` writes.
    template <class T>
    void resource() {
        const TypeInfo& type = resource_type<std::remove_const_t<T>>;
        add({&type, !std::is_const_v<T>, type.side});
        if constexpr (requires { T::keel_access(*this); }) {
            reach([](Access& reached) { T::keel_access(reached); }, !std::is_const_v<T>);
        }
    }

    /// `const E` reads, and `E` emits.
    template <class E>
    void event() {
        const TypeInfo& type = event_type<std::remove_const_t<E>>;
        add({.type = &type, .writes = !std::is_const_v<E>, .side = type.side, .is_event = true});
    }

    /// Queues commands.
    void commands();
    void local_commands();

    /// Runs with nothing beside it, on the thread that runs the tick: what a window or OpenGL needs.
    void run_alone() { runs_alone_ = true; }

    void include(const Access& other);
    const std::vector<Use>& uses() const { return uses_; }
    bool runs_alone() const { return runs_alone_; }

private:
    void add(const Use& use);
    void reach(void (*declare)(Access&), bool may_write);

    std::vector<Use> uses_;
    bool runs_alone_ = false;
};

} // namespace keel
