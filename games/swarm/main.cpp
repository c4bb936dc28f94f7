// Swarm: light six beacons, with ten thousand drones on your tail.
#include "game.hpp"

int main(int argc, char** argv) {
    int count = 10'000;
    keel::App app({.title = "Swarm",
                   .width = 1280,
                   .height = 720,
                   .flags = {{"--count", &count, "How many drones chase you"}}},
                  argc, argv);
    if (count < 0 || count > 10'000'000) {
        keel::log_error("--count is from 0 to 10000000");
        return 2;
    }
    swarm::setup_game(app, count);
    keel::dev_tools(app, {.history_while_closed = false});
    return app.run();
}
