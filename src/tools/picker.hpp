#pragma once

#include "editor.hpp"
#include "pictured.hpp"

namespace keel::tools {

/// Selects and moves entities with the mouse, in the picture.
class Picker {
public:
    Picker(World& world, Editor& editor) : world_(world), editor_(editor) {}

    /// Follows this frame's mouse. Returns whether a click chose the selection.
    bool update();
    void outline_selection() const;

private:
    /// The point of the selection that the cursor holds.
    struct Grip {
        Vec3 point{};
        /// From there to the entity's origin, in the world.
        Vec3 to_origin{};
        /// Of the plane in which it moves.
        Vec3 normal{};
    };

    std::optional<Pick> find_at(Vec2 cursor) const;
    void pick(Vec2 cursor);
    void drag(Vec2 cursor);

    World& world_;
    Editor& editor_;
    std::optional<Grip> grip_;
};

} // namespace keel::tools
