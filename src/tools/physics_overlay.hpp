#pragma once

#include "outliner.hpp"

#include <keel/physics/physics.hpp>

namespace keel::tools {

/// Debug draw's view of 2D and 3D physics.
class PhysicsOverlay {
public:
    explicit PhysicsOverlay(const World& world) : world_(world) {}

    /// Its part of the panel. Nothing in a game without physics.
    void show_choices();
    void draw(const Viewpoint& viewpoint);
    /// Physics keeps its rays only while they are shown.
    void end_frame(bool is_shown);

private:
    template <class Space>
    void draw_space(const BasicPhysics<Space>& physics, const Viewpoint& viewpoint);

    const World& world_;
    Outliner outliner_;
    bool shows_colliders_ = true;
    bool shows_contacts_ = true;
    bool shows_joints_ = true;
    bool shows_rays_ = true;
    bool is_recording_rays_ = false;
};

} // namespace keel::tools
