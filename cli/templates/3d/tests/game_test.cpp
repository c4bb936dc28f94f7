// Plays the game with no window. A test fails by throwing, or by returning anything but zero.
#include "../game.hpp"

int main() {
    // A small picture is quick to draw where there is no graphics card.
    keel::App app({.width = 160, .height = 90, .headless = true});
    setup_game(app);
    keel::GameTester player(app);

    // There is a gem to the right of the marble. This throws unless it is collected within 90 ticks.
    player.press(keel::Key::D);
    player.advance_until([&] { return app.world().resource<Score>().gems == 1; }, 90);
}
