#pragma once

#include "support/errors.hpp"
#include "support/gltf.hpp"
#include "support/vectors.hpp"

#include <keel/assets/assets.hpp>
#include <keel/model/animation_player.hpp>
#include <keel/model/instance.hpp>
#include <keel/transform/hierarchy.hpp>

namespace studio {

using namespace keel;
using namespace support;
using testing::ElementsAre;

/// A world with models and no window, whose assets are in a scratch folder.
class Studio : public testing::Test {
public:
    Studio() { setup_models(world); }

    const Model& load(const std::filesystem::path& name) {
        return *assets.get(assets.load_or_throw<Model>(name));
    }
    std::string refusal(const std::string& name) {
        return error_of([&] { assets.load_or_throw<Model>(name); });
    }

    template <class... Components>
    Entity instance_of(Handle<Model> model, Components... more) {
        const Entity root = world.spawn(Transform3D{}, ModelInstance{model}, more...);
        world.flush();
        return root;
    }

    void run(int ticks) {
        for (int tick = 0; tick < ticks; ++tick) world.tick();
    }

    ScratchFolder folder;
    World world;
    Assets& assets = setup_assets(world, {.folder = folder.path()});
};

} // namespace studio
