// A rollback moves things to where they should have been. The picture takes them there over a few frames.
#pragma once

#include <keel/ecs/world.hpp>
#include <keel/transform/transform.hpp>

#include <vector>

namespace keel {

/// A resource, for Transform2D or Transform3D: how far each entity is drawn from where it is.
template <class Transform>
class Corrections {
public:
    explicit Corrections(World& world);

    /// What has moved further than this is shown there at once.
    void set_longest(float distance) { longest_ = distance; }

    void before_rollback();
    /// Once the tick that was the last has been reached again.
    void after_rollback();
    void begin_frame(float seconds, const EventRange<Teleported>& teleports);

    /// Above the id of every entity that has an offset. It is zero while none has.
    std::size_t id_limit() const { return offsets_.size(); }
    /// `entity.id()` is below that limit.
    void apply(Entity entity, Transform& pose) const;

private:
    struct Offset {
        Entity entity{};
        decltype(Transform::position) position{};
        decltype(Transform::rotation) rotation = Transform{}.rotation;
    };
    struct Shown {
        Entity entity{};
        std::uint32_t archetype = 0;
        Transform pose{};
    };

    ConstWorldRef world_;
    Query<Entity, const Transform, Without<Local>> transforms_;
    float longest_ = 0;
    std::vector<Shown> before_;
    /// By id.
    std::vector<Offset> offsets_;
    float seconds_since_change_ = 0;
};

} // namespace keel
