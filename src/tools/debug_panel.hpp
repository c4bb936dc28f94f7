#pragma once

#include "physics_overlay.hpp"

#include <keel/tools/debug_draw.hpp>

namespace keel::tools {

/// Chooses what debug draw shows, and draws it.
class DebugPanel {
public:
    explicit DebugPanel(World& world);

    void set_open(bool is_open);
    /// Whether there is anything to draw, with the panel open or not.
    bool is_drawing() const { return marks_.is_shown_; }

    void show();
    void draw_in_picture();
    /// Drops the marks that last one frame.
    void end_frame();

private:
    void draw_marks(const Viewpoint& viewpoint) const;

    World& world_;
    DebugDraw& marks_;
    PhysicsOverlay physics_;
    bool shows_marks_ = true;
    bool stays_on_ = false;
};

} // namespace keel::tools
