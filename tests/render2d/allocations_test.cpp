#include "stage.hpp"
#include "support/allocation_counter.hpp"

namespace stage {
namespace {

using SteadyFrames = Stage;

TEST_F(SteadyFrames, AllocateNothingForClips) {
    const keel::Rect clip{{10, 10}, {30, 30}};
    const Entity parent = world.spawn(keel::Clip2D{clip});
    for (int i = 0; i < 300; ++i) {
        const Entity sprite = spawn({.size = {4, 4}}, {i % 64, i / 5});
        if (i % 3 == 0) world.add_component(sprite, keel::Parent{parent});
        if (i % 7 == 0) world.add_component(sprite, keel::Clip2D{{{i % 64, 0}, {9, 64}}});
    }
    app.system(keel::Phase::Render,
               [&](keel::Shapes& shapes) { shapes.circle({32, 32}, 20, {.clip = clip}); });

    // The driver allocates too, so only the painting is counted: from the first source to the last.
    std::size_t before = 0;
    std::size_t made = 0;
    renderer.add_source(keel::Space::World, -999, [&](keel::Painter&) { before = allocations_so_far(); });
    renderer.add_source(keel::Space::World, 999,
                        [&](keel::Painter&) { made = allocations_so_far() - before; });
    app.frame(0);
    EXPECT_GT(made, 0U);
    app.frame(0);
    EXPECT_EQ(made, 0U);
}

} // namespace
} // namespace stage
