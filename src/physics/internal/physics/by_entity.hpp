#pragma once

#include <keel/ecs/entity.hpp>

#include <memory>
#include <utility>
#include <vector>

namespace keel::physics {

/// Records that keep their addresses, found by entity id.
template <class T>
class ByEntity {
public:
    /// The record of whichever generation of the id has one, or null.
    T* find(Entity entity) const {
        return entity.id() < records_.size() ? records_[entity.id()].get() : nullptr;
    }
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
