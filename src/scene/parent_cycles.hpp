#pragma once

#include <keel/ecs/entity.hpp>

#include <vector>

namespace keel {

struct ParentLink {
    Entity child{};
    Entity parent{};
};

/// An entity that these links make its own ancestor, or null. No child may come twice.
Entity find_own_ancestor(std::vector<ParentLink> links);

} // namespace keel
