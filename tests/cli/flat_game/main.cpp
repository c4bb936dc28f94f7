// Calls each module that would use 3D, physics or sound in a whole Keel.
#include <keel/keel.hpp>

// These names are free only if the header leaves those parts out.
namespace keel {
struct Renderer3D {};
struct Physics2D {};
struct Physics3D {};
struct Audio {};
} // namespace keel

int main(int argc, char** argv) {
    keel::App app({.width = 320, .height = 240}, argc, argv);
    keel::setup_particles_2d(app);
    keel::setup_settings_menu(app);
    keel::setup_tilemaps(app);
    keel::DevTools& tools = keel::dev_tools(app);
    tools.set_open(keel::panels::INSPECTOR);
    tools.set_open(keel::panels::DEBUG_DRAW);
    return app.run();
}
