#include "studio.hpp"

namespace studio {
namespace {

/// By the divergence theorem, so it is right only if the surface is closed and every triangle faces out.
float volume_of(const Mesh& mesh) {
    float volume = 0;
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
        const auto corner = [&](std::size_t k) { return mesh.positions[mesh.indices[i + k]]; };
        volume += dot(corner(0), cross(corner(1), corner(2))) / 6;
    }
    return volume;
}

TEST(Primitives, HaveTheSizeAreaAndVolumeOfTheirSolids) {
    struct Solid {
        Mesh mesh;
        Vec3 size;
        float area;
        float volume;
    };
    for (const auto& [mesh, size, area, volume] :
         {Solid{cube_mesh({1, 2, 3}), {1, 2, 3}, 22, 6}, Solid{plane_mesh({2, 3}), {2, 0, 3}, 6, 0},
          Solid{sphere_mesh(2, 128), {4, 4, 4}, 16 * PI, 32 * PI / 3},
          Solid{capsule_mesh(1, 5, 128), {2, 5, 2}, 10 * PI, 13 * PI / 3},
          Solid{cylinder_mesh(1, 3, 128), {2, 3, 2}, 8 * PI, 3 * PI}}) {
        EXPECT_THAT(mesh.bounds().high, is_near(size / 2.0F));
        EXPECT_THAT(mesh.bounds().low, is_near(size / -2.0F));
        EXPECT_NEAR(mesh.surface_area(), area, area * 0.002F);
        EXPECT_NEAR(volume_of(mesh), volume, volume * 0.002F);

        Mesh smoothed = mesh;
        smoothed.smooth_normals();
        for (const std::uint32_t vertex : mesh.indices)
            ASSERT_GT(dot(smoothed.normals[vertex], mesh.normals[vertex]), 0.99F) << area;
    }
}

TEST(Primitives, RefuseImpossibleSizes) {
    EXPECT_THAT(error_of([] { sphere_mesh(-1); }), mentions("radius", "-1"));
    EXPECT_THAT(error_of([] { capsule_mesh(1, 1); }), mentions("capsule"));
    EXPECT_THAT(error_of([] { cylinder_mesh(1, 1, 2); }), mentions("segments"));
    EXPECT_THAT(error_of([] { cube_mesh({1, NAN, 1}); }), mentions("size"));
}

TEST(MeshInCode, MistakesAreNamed) {
    const auto complaint = [](auto spoil) {
        Mesh mesh = plane_mesh();
        spoil(mesh);
        return error_of([&] { mesh.check(); });
    };
    EXPECT_THAT(complaint([](Mesh& mesh) { mesh.indices[2] = 4; }), mentions("index 4", "4 positions"));
    EXPECT_THAT(complaint([](Mesh& mesh) { mesh.indices.pop_back(); }), mentions("5 indices"));
    EXPECT_THAT(complaint([](Mesh& mesh) { mesh.uvs.pop_back(); }), mentions("3 uvs"));
    EXPECT_THAT(complaint([](Mesh& mesh) { mesh.positions[1].y = NAN; }), mentions("position 1"));
}

TEST_F(Studio, PrimitivesHaveNamesThatScenesCanUse) {
    EXPECT_NEAR(assets.get(assets.load_or_throw<Mesh>("keel:sphere"))->surface_area(), PI, 0.03);
}

TEST_F(Studio, APosedMeshKeepsItsNormalsAndWindingUnderAnUnevenMirror) {
    const Entity ball =
        world.spawn(Transform3D{.scale = {-4, 1, 2}}, MeshRenderer{assets.add("ball", sphere_mesh())});
    world.flush();
    const Mesh posed = posed_mesh(world, ball);
    EXPECT_NEAR(volume_of(posed), 8 * PI / 6, 0.1);
    for (std::size_t i = 0; i < posed.positions.size(); ++i)
        ASSERT_THAT(posed.normals[i], is_near(normalize(posed.positions[i] / Vec3{16, 1, 4})));
}

} // namespace
} // namespace studio
