// Which body takes a call, such as an impulse, that names an entity.
#pragma once

#include "physics/tree.hpp"

#include <keel/core/log.hpp>

#include <mutex>
#include <set>
#include <string>
#include <string_view>

namespace keel::physics {

/// What a call can act on. Each includes the one before.
enum class ActsOn { DynamicBody, MovableBody, MovableBodyOrCharacter };

template <class Space>
class Recipients {
public:
    explicit Recipients(typename Tree<Space>::Components components) : components_(components) {}

    bool takes(Entity entity, ActsOn kind) const {
        const auto row = components_.get(entity);
        if (!row) return false;
        const auto [transform, body, collider, character, parent] = *row;
        if (!transform) return false;
        if (character && kind == ActsOn::MovableBodyOrCharacter) return true;
        if (!body) return false;
        return kind == ActsOn::DynamicBody ? body->type == BodyType::Dynamic : body->type != BodyType::Static;
    }

    /// The entity itself if it is a body or a character, or the one that its collider is part of, or none.
    Entity owner_of(Entity entity) const {
        for (int height = 0; height <= MAX_DEPTH; ++height) {
            const auto row = components_.get(entity);
            if (!row) break;
            const auto [transform, body, collider, character, parent] = *row;
            if (transform && (body || character)) return entity;
            if (!parent || (height == 0 && !collider)) break;
            entity = parent->entity;
        }
        return NULL_ENTITY;
    }

    /// Warns once for each call and reason. Games push whatever a ray hits, so scenery is no mistake.
    void report_dropped(std::string_view call, Entity entity) {
        const auto row = components_.get(entity);
        if (!row) return;
        const auto [transform, body, collider, character, parent] = *row;
        const auto owner = components_.get(owner_of(entity));
        const bool is_character = owner && std::get<const typename Space::Character*>(*owner);
        if (!is_character && transform && (body || collider)) return;

        const std::scoped_lock lock(mutex_);
        if (!reported_.emplace(call, is_character).second) return;
        log_warning(std::string(call) + " does nothing to " + to_string(entity) +
                    (is_character
                         ? ": a character has no mass and no spin, so write its controller's velocity"
                         : ": it needs a transform, and a rigid body or a collider"));
    }

private:
    typename Tree<Space>::Components components_;
    /// Calls may come from a par_each.
    std::mutex mutex_;
    std::set<std::pair<std::string_view, bool>> reported_;
};

} // namespace keel::physics
