#pragma once

#include <keel/keel.hpp>

namespace support {

/// Every set-up call that serves components.
inline void setup_whole_engine(keel::App& app) {
    keel::setup_physics_2d(app);
    keel::setup_physics_3d(app);
    keel::setup_renderer_3d(app, {.shadow_resolution = 16});
    keel::setup_particles_2d(app);
    keel::setup_particles_3d(app);
    keel::setup_animation(app);
    keel::setup_audio(app);
    keel::setup_tilemaps(app);
    keel::setup_ui(app);
}

} // namespace support
