#include "harness.hpp"

#include <keel/actions/actions.hpp>
#include <keel/platform/user_settings.hpp>

using namespace keel;

void fuzz::use_file(std::string_view contents) {
    save("bindings.json", contents);
    World world;
    world.insert_resource(UserSettings({.folder = folder()}));
    Input& input = setup_input(world, {800, 600});
    const Bindings defaults{{"jump", {Key::Space}}, {"left", {Key::A}}, {"right", {Key::D}}};
    try {
        setup_actions(world, {.players = {defaults, defaults}, .axes = {{"walk", {"left", "right"}}}});
        input.inject(KeyEvent{Key::Enter});
        world.tick();
        world.tick();
        world.resource<Actions>().axis("walk", 1);
    } catch (const Error& error) {
        // A bad file is only to be warned of.
        report(error.what());
    }
}
