#pragma once

#include "support/allocation_counter.hpp"

#include <keel/ecs/world.hpp>

#include <gtest/gtest.h>

#include <exception>

namespace support {

/// For each allocation of a new world's first tick, up to Update: fails it, and asks `is_right` a few ticks
/// later.
template <class Prepare, class IsRight>
void fail_each_allocation(Prepare prepare, IsRight is_right) {
    for (std::size_t number = 1;; ++number) {
        keel::World world;
        world.set_threads(1);
        prepare(world);
        std::size_t last = 0;
        world.system(keel::Phase::Update, [&last] {
            fail_allocation(0);
            last = allocations_so_far();
        });
        const std::size_t before = allocations_so_far();
        fail_allocation(number);
        try {
            world.tick();
        } catch (const std::exception&) { // NOLINT(bugprone-empty-catch): what matters is what follows.
        }
        fail_allocation(0);
        if (last != 0 && last - before < number) return;
        for (int tick = 0; tick < 3; ++tick) world.tick();
        EXPECT_TRUE(is_right(world)) << "after allocation " << number << " failed";
    }
}

} // namespace support
