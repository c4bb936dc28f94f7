#pragma once

#include <keel/ecs/type_info.hpp>

#include <memory_resource>
#include <optional>
#include <span>
#include <vector>

namespace keel {

/// The components of entities that are yet to be spawned, so that a bad file never touches the world.
class StagedValues {
public:
    StagedValues();
    StagedValues(const StagedValues&) = delete;
    StagedValues& operator=(const StagedValues&) = delete;
    ~StagedValues();

    /// Saves copying as the lists grow. Room that is never used costs only address space.
    void expect_entities(std::size_t count);

    // These work on the entity that is being built.

    /// Null if it has none.
    void* find(const ComponentType& type) const;
    /// It must have none yet.
    void* add_default(const ComponentType& type);
    /// Moves from the value, and replaces any of its type.
    void add(ComponentValue component);
    template <class T>
    void add(T component) {
        add(ComponentValue{&component_type<T>, &component});
    }
    template <class T>
    void add(const std::optional<T>& component) {
        if (component) add(*component);
    }
    /// It must have none yet.
    void* add_copy(const ComponentType& type, const void* value);
    void remove(const ComponentType& type);

    void end_entity() { starts_.push_back(values_.size()); }
    std::size_t entity_count() const { return starts_.size() - 1; }
    std::span<const ComponentValue> components_of(std::size_t entity) const {
        return {values_.data() + starts_[entity], values_.data() + starts_[entity + 1]};
    }

private:
    void* allocate(const ComponentType& type);

    std::pmr::monotonic_buffer_resource memory_;
    std::vector<ComponentValue> values_;
    std::vector<std::size_t> starts_{0};
};

} // namespace keel
