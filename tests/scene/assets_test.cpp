// How a scene finds the assets that it names, and how long they stay.
#include "scene/fixture.hpp"

#include <keel/assets/image.hpp>

namespace {

using namespace keel;

class SceneAssets : public SceneFiles {
protected:
    SceneAssets() {
        world.register_component<Picture>();
        write_scene("cave.json", "caves/moss.png");
        save_png({1, 1, {Pixel{}}}, folder / "caves/moss.png");
    }

    void write_scene(const std::string& name, const std::string& texture) const {
        support::write_file(folder / "caves" / name,
                            R"({"version": 2, "entities": [{"components": {"Picture": {"texture": ")" +
                                texture + R"("}}}]})");
    }
    Handle<Texture> texture_of(Entity entity) const { return world.get<Picture>(entity)->texture; }
    Entity spawn(Handle<Scene> scene) { return spawn_scene(world, *assets.get(scene)).at(0); }
    bool has_moss_after_ticks() {
        world.tick();
        world.tick();
        return assets.get(moss) != nullptr;
    }

    Assets& assets = setup_assets(world, {.folder = folder.path()});
    Handle<Texture> moss = World().ensure_resource<Assets>().add("caves/moss.png", Texture{});
};

TEST_F(SceneAssets, AFileThatIsNotAmongTheAssetsIsFoundBesideTheScene) {
    write_scene("a.json", R"(E:\\Scans\\MOSS.png)");
    EXPECT_EQ(texture_of(load_scene(world, "caves/a.json").at(0)), moss);
    const Entity spawned = spawn(assets.load<Scene>("caves/a.json"));
    world.flush();
    EXPECT_EQ(texture_of(spawned), moss);

    const Handle<Texture> made = assets.add("moss.png", Texture{});
    write_scene("b.json", "moss.png");
    EXPECT_EQ(texture_of(load_scene(world, "caves/b.json").at(0)), made);
}

TEST_F(SceneAssets, ASceneIsFoundInAnyCaseButAnExactSpellingComesFirst) {
    EXPECT_EQ(load_scene(world, "Caves/CAVE.json").size(), 1U);
    save_scene(World(), folder / "caves/CAVE.json");
    EXPECT_EQ(load_scene(world, "caves/CAVE.json").size(), 0U);
}

TEST_F(SceneAssets, TheyStayUntilBothTheSceneAndItsEntitiesHaveGone) {
    const Handle<Scene> cave = assets.load<Scene>("caves/cave.json");
    world.despawn(spawn(cave));
    EXPECT_TRUE(has_moss_after_ticks());
    const Entity first = spawn(cave);
    const Entity second = spawn(cave);
    assets.unload(cave);
    world.despawn(first);
    EXPECT_TRUE(has_moss_after_ticks());
    world.despawn(second);
    EXPECT_FALSE(has_moss_after_ticks());
}

TEST_F(SceneAssets, WhatAnotherSceneOrTheGameLoadedStays) {
    write_scene("a.json", "caves/moss.png");
    const Handle<Scene> cave = assets.load<Scene>("caves/cave.json");
    const Handle<Scene> other = assets.load<Scene>("caves/a.json");
    world.despawn(spawn(cave));
    world.despawn(spawn(other));
    assets.unload(cave);
    EXPECT_TRUE(has_moss_after_ticks());
    assets.load<Texture>("caves/moss.png");
    assets.unload(other);
    EXPECT_TRUE(has_moss_after_ticks());
}

TEST_F(SceneAssets, TheyStayForAnEntityThatASnapshotBroughtBack) {
    const Handle<Scene> cave = assets.load<Scene>("caves/cave.json");
    const Entity first = spawn(cave);
    world.flush();
    const Snapshot snapshot = world.snapshot();
    world.despawn(first);
    for (int i = 0; i < 2000; ++i) {
        world.despawn(spawn(cave));
        world.flush();
    }
    world.restore(snapshot);
    assets.unload(cave);
    EXPECT_TRUE(has_moss_after_ticks());
}

} // namespace
