// Marble: roll with W, A, S and D, brake with Space, and look around with Q and E.
#include "game.hpp"

int main(int argc, char** argv) {
    keel::App app(marble::game_config(), argc, argv);
    marble::setup_game(app);
    keel::dev_tools(app);
    return app.run();
}
