// Asteroids: turn and thrust with the arrows, fire with Space, and hold Down for the shield.
// Up to four play together: with more pads, with H, I, J, K and L, or online.
#include "game.hpp"

int main(int argc, char** argv) {
    keel::App app(asteroids::game_config(), argc, argv);
    asteroids::setup_game(app);
    keel::dev_tools(app);
    return app.run();
}
