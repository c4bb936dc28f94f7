#pragma once

#include <keel/ecs/entity.hpp>

#include <array>
#include <vector>

namespace keel::detail {

/// A value for each id. Ids are dense on each side, but the two sides' are far apart.
template <class T>
class ByEntityId {
public:
    explicit ByEntityId(T unset = {}) : unset_(unset) {}

    /// Makes room for it, which may move the others.
    T& operator[](Entity entity) {
        std::vector<T>& values = sides_[entity.is_local()];
        if (entity.index() >= values.size()) [[unlikely]]
            values.resize(entity.index() + std::size_t{1}, unset_);
        return values[entity.index()];
    }

    const T& get(Entity entity) const {
        const std::vector<T>& values = sides_[entity.is_local()];
        return entity.index() < values.size() ? values[entity.index()] : unset_;
    }

private:
    T unset_;
    std::array<std::vector<T>, 2> sides_;
};

} // namespace keel::detail
