#pragma once

#include <keel/ecs/world.hpp>

#include <map>
#include <string>

namespace keel::resume {

/// What has happened to the local entities that the set-up spawned, such as a camera.
class LocalChanges {
public:
    /// Both as JSON.
    struct Change {
        std::string before{};
        std::string after{};
    };
    /// By entity and type.
    using Changes = std::map<std::string, Change>;

    /// Once the set-up is over.
    explicit LocalChanges(const World& world);

    Changes find(const World& world) const;
    /// Makes those of another run whose components began alike in this one.
    void apply(World& world, const Changes& changes) const;

private:
    struct Component {
        Entity entity{};
        const ComponentType* type = nullptr;
        std::string json{};
    };

    std::map<std::string, Component> at_start_;
};
KEEL_REFLECT(keel::resume::LocalChanges::Change, before, after)

} // namespace keel::resume
