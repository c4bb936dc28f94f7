// Plays the game with no window. A test fails by throwing, or by returning anything but zero.
#include "../game.hpp"

int main() {
    keel::App app({.width = SCREEN.x, .height = SCREEN.y, .headless = true});
    setup_game(app);
    keel::GameTester player(app);

    // There is a star to the right of the balloon. This throws unless it is collected within 90 ticks.
    player.press(keel::Key::D);
    player.advance_until([&] { return app.world().resource<Score>().stars == 1; }, 90);
}
