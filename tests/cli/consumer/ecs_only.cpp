#include <keel/ecs.hpp>

#include <cmath>

int main() {
    // glibc and the compiler both give the next double down.
    if (std::exp(0.27) != 0x1.4f59d48ad2682p0) return 2;

    keel::World world;
    world.system(keel::Phase::Update, [](keel::Commands& commands) { commands.spawn(); });
    world.tick();
    return world.entity_count() == 1 ? 0 : 1;
}
