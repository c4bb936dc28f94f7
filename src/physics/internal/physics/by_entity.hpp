#pragma once

#include <keel/ecs/entity.hpp>

#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

namespace keel::physics {

/// Records that keep their addresses, found by entity id.
template <class T>
class ByEntity {
public:
    /// The record of whichever generation of the id has one, or null.
    T* find(Entity entity) const { return find(entity.id()); }
    T* find(std::uint32_t id) const { return id < records_.size() ? records_[id].get() : nullptr; }
    /// No record has this id or a higher one.
    std::uint32_t id_limit() const { return static_cast<std::uint32_t>(records_.size()); }
    T& operator[](Entity entity) const { return *records_[entity.id()]; }

    template <class... Arguments>
    T& add(Entity entity, Arguments&&... arguments) {
        if (entity.id() >= records_.size()) records_.resize(entity.id() + 1);
        records_[entity.id()] = std::make_unique<T>(std::forward<Arguments>(arguments)...);
        return *records_[entity.id()];
    }
    std::unique_ptr<T> take(Entity entity) { return std::move(records_[entity.id()]); }

private:
    std::vector<std::unique_ptr<T>> records_;
};

} // namespace keel::physics
