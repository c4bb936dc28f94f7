#include "support/allocation_failures.hpp"

#include <keel/assets/assets.hpp>
#include <keel/model/instance.hpp>

namespace {

using namespace keel;

TEST(ModelAllocations, NodesGrowOnceAfterMemoryRanOut) {
    const auto prepare = [](World& world) {
        setup_models(world);
        const Model arm{{{"shoulder"}, {"elbow", 0}, {"wrist", 1}}};
        world.spawn(Transform3D{}, ModelInstance{world.resource<Assets>().add("arm", arm)});
    };
    support::fail_each_allocation(prepare,
                                  [](World& world) { return world.query<PartOfModel>().count() == 3; });
}

} // namespace
