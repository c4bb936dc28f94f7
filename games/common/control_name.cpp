#include "control_name.hpp"

namespace common {

std::string control_name(const keel::Rebinder& rebinder, const keel::Actions& actions,
                         const keel::Window& window, const char* action) {
    const std::vector<keel::Control>& controls = rebinder.bindings().at(action);
    if (controls.empty()) return "Nothing";
    // The games list the keyboard's controls first, and the pad's last.
    return keel::display_name(actions.gamepad() ? controls.back() : controls.front(), window);
}

} // namespace common
