#include <keel/ecs.hpp>

int main() {
    keel::World world;
    world.system(keel::Phase::Update, [](keel::Commands& commands) { commands.spawn(); });
    world.tick();
    return world.entity_count() == 1 ? 0 : 1;
}
