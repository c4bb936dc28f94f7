#include "game.hpp"

int main(int argc, char** argv) {
    // The picture keeps its shape in any window.
    keel::App app({.title = "@TITLE@", .width = SCREEN.x, .height = SCREEN.y, .virtual_resolution = {SCREEN}},
                  argc, argv);
#ifndef NDEBUG // `keel build` leaves these out.
    keel::setup_assets(app, {.hot_reload = true});
    keel::dev_tools(app);
#endif
    setup_game(app);
    return app.run();
}
