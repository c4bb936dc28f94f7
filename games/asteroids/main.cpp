// Asteroids: turn and thrust with the arrows, fire with Space, and hold Down for the shield.
#include "game.hpp"

int main(int argc, char** argv) {
    keel::App app(asteroids::game_config(), argc, argv);
    asteroids::setup_game(app);
    keel::dev_tools(app);
    return app.run();
}
