#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/vectors.hpp"

#include <keel/assets/assets.hpp>
#include <keel/physics3d/mesh_shapes.hpp>
#include <keel/physics3d/physics3d.hpp>
#include <keel/scene/scene.hpp>

namespace keel {
namespace {

using namespace support;

TEST(MeshColliders, ABallSettlesInAGrooveFromAFileAndAHullRestsOnItsFace) {
    const ScratchFolder folder;
    // A right-angled groove along z, and a shelf at its rim.
    write_file(folder / "groove.obj",
               "v -3 3 -2\nv -3 3 2\nv 0 0 2\nv 0 0 -2\nv 3 3 2\nv 3 3 -2\nv 9 3 2\nv 9 3 -2\n"
               "f 1 2 3 4\nf 4 3 5 6\nf 6 5 7 8\n");
    World maker;
    Assets& assets = setup_assets(maker, {.folder = folder.path()});
    setup_physics_3d(maker);
    const Mesh& groove = *assets.get(assets.load_or_throw<Mesh>("groove.obj"));
    maker.spawn(Transform3D{}, Collider3D{.shape = triangle_mesh_of(groove)});
    maker.spawn(Transform3D{.position = {0.1F, 1.5F, 0}}, RigidBody3D{.damping = 1, .angular_damping = 1},
                Collider3D{.shape = Sphere{0.5F}});
    maker.spawn(Transform3D{.position = {6, 4, 0}}, RigidBody3D{},
                Collider3D{.shape = convex_hull_of(cube_mesh({1, 0.5F, 1}))});
    maker.flush();
    save_scene(maker, folder / "scene.json");

    World world;
    setup_physics_3d(world);
    const std::vector<Entity> loaded = load_scene(world, folder / "scene.json");
    for (int tick = 0; tick < 240; ++tick) world.tick();
    EXPECT_THAT(world.get<Transform3D>(loaded[1])->position, is_near({0, std::sqrt(0.5F), 0}, 0.02F));
    EXPECT_THAT(world.get<Transform3D>(loaded[2])->position, is_near({6, 3.25F, 0}, 0.02F));
}

TEST(MeshColliders, VerticesAtOnePositionBecomeOneAndABadMeshIsRefused) {
    const TriangleMesh cube = triangle_mesh_of(cube_mesh());
    EXPECT_EQ(cube.vertices.size(), 8U);
    EXPECT_EQ(cube.indices.size(), 36U);
    EXPECT_THAT(error_of([] { triangle_mesh_of({{{}}, {0, 0, 7}}); }), mentions("index 7"));
}

} // namespace
} // namespace keel
