// Where entities are in the world, through their parents, for a renderer that asks about many in one frame.
#pragma once

#include <keel/ecs/detail/by_entity_id.hpp>
#include <keel/transform/hierarchy.hpp>

#include <utility>
#include <vector>

namespace keel {

template <class Pose>
class PoseCache {
public:
    explicit PoseCache(const Pose& identity) : identity_(identity) {}

    void forget() { ++round_; }

    /// `descend(pose, entity)` turns a parent's pose into that of `entity`. It is called once for each entity
    /// until `forget`.
    template <class Descend>
    Pose in_world(const World& world, Entity entity, Descend descend) {
        Pose pose = identity_;
        // Climbs to the first ancestor that is known, then comes down.
        while (world.is_alive(entity)) {
            Known& known = known_[entity];
            if (std::exchange(known.round, round_) == round_) {
                pose = known.pose;
                break;
            }
            climbed_.push_back(entity);
            const auto* parent = world.get<Parent>(entity);
            entity = parent ? parent->entity : NULL_ENTITY;
        }
        for (; !climbed_.empty(); climbed_.pop_back()) {
            descend(pose, climbed_.back());
            known_[climbed_.back()].pose = pose;
        }
        return pose;
    }

private:
    struct Known {
        Pose pose;
        std::uint64_t round = 0;
    };

    Pose identity_;
    detail::ByEntityId<Known> known_{Known{identity_}};
    std::vector<Entity> climbed_;
    std::uint64_t round_ = 1;
};

} // namespace keel
