// Lantern Fox: run with the arrows, jump with Space, or use a pad, and light the way to the top.
#include "game.hpp"

int main(int argc, char** argv) {
    keel::App app({.title = "Lantern Fox", .width = 1280, .height = 720}, argc, argv);
    // Save a level in Tiled, and it changes in play.
    keel::setup_assets(app, {.hot_reload = true});
    platformer::setup_game(app);
    keel::dev_tools(app);
    return app.run();
}
