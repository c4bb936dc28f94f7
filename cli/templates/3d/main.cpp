#include "game.hpp"

int main(int argc, char** argv) {
    keel::App app({.title = "@TITLE@", .width = 960, .height = 540}, argc, argv);
#ifndef NDEBUG // `keel build` leaves these out.
    keel::setup_assets(app, {.hot_reload = true});
    keel::dev_tools(app);
#endif
    setup_game(app);
    return app.run();
}
