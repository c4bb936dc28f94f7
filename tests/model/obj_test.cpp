#include "studio.hpp"
#include "support/pictures.hpp"

namespace studio {
namespace {

class Obj : public Studio {
public:
    const Mesh& mesh_of(const std::string& text) {
        const std::string name = fmt::format("{}.obj", ++files);
        write_file(folder / name, text);
        return *assets.get(assets.load_or_throw<Mesh>(name));
    }
    std::string complaint(const std::string& text) {
        return error_of([&] { mesh_of(text); });
    }

    const std::string corners = "v 0 0 0\nv 2 0 0\nv 0 1 0\n";
    int files = 0;
};

TEST_F(Obj, AConcaveFaceKeepsItsAreaFromAnyCornerAndEitherSide) {
    const std::string u_shape = "v 0 0 0\nv 3 0 0\nv 3 0 2\nv 2 0 2\nv 2 0 1\nv 1 0 1\nv 1 0 2\nv 0 0 2\n";
    for (int start = 0; start < 8; ++start) {
        for (const int step : {1, 7}) {
            std::string face = "f";
            for (int corner = 0; corner < 8; ++corner)
                face += fmt::format(" {}", (start + corner * step) % 8 + 1);
            const Mesh& mesh = mesh_of(u_shape + face);
            EXPECT_EQ(mesh.triangle_count(), 6U);
            EXPECT_EQ(mesh.surface_area(), 5) << face;
        }
    }
}

TEST_F(Obj, AFaceWithAHoleKeepsIt) {
    EXPECT_EQ(
        mesh_of(
            "v 0 0 0\nv 3 0 0\nv 3 3 0\nv 0 3 0\nv 1 1 0\nv 2 1 0\nv 2 2 0\nv 1 2 0\nf 1 2 3 4 1 5 8 7 6 5")
            .surface_area(),
        8);
}

TEST_F(Obj, AByteOrderMarkCrlfAndNegativeIndicesChangeNothing) {
    const Mesh& mesh =
        mesh_of("\xEF\xBB\xBFv 0 0 0\r\nv 2 0 0 # a, b\r\nv 0 1 0\r\nvt 0 0.25\r\nf -3/1 -2/1 -1/1\r\n");
    EXPECT_EQ(mesh.surface_area(), 1);
    EXPECT_EQ(mesh.uvs.at(0), Vec2(0, 0.75F)) << "OBJ counts v from the bottom";
}

TEST_F(Obj, MissingNormalsAreFlatExceptInASmoothingGroup) {
    const std::string roof = "v 0 1 0\nv 0 1 1\nv 1 0 0\nv -1 0 0\n";
    EXPECT_THAT(mesh_of(roof + "f 1 2 3\nf 2 1 4").normals, testing::Each(Vec3(0)));
    EXPECT_THAT(mesh_of(roof + "s 1\nf 1 2 3\nf 2 1 4").normals.at(0), is_near({0, 1, 0}));
}

TEST_F(Obj, ObjectsAreNodesWithAPartForEachMaterial) {
    save_png(filled(1, 1, GREEN), folder / "art/maps/leaf.png");
    write_file(folder / "art/paint.mtl",
               "newmtl glass\nKd 1 0.5 0\nd 0.25\nNs 30\nnewmtl leaf\nmap_Kd maps\\leaf.png\n");
    write_file(folder / "art/m.obj",
               "mtllib paint.mtl\n" + corners +
                   "o Pot\nusemtl glass\nf 1 2 3\nusemtl leaf\nf 3 2 1\no Lid\nf 1 2 3\n");
    const Model& model = load("art/m.obj");
    ASSERT_EQ(model.nodes.size(), 4U);
    EXPECT_EQ(std::tuple(model.nodes[0].name, model.nodes[1].name, model.nodes[3].name),
              std::tuple("Pot", "Pot.0", "Lid"));
    const Material& glass = *assets.get(model.nodes[1].material);
    EXPECT_EQ(std::tuple(glass.color, glass.alpha_mode, glass.roughness),
              std::tuple(Color{1, 0.5F, 0, 0.25F}, AlphaMode::Blend, 0.5F));
    EXPECT_EQ(assets.get(assets.get(model.nodes[2].material)->color_map.texture)->image.at(0, 0), GREEN);
}

TEST_F(Obj, AMissingLibraryIsAWarningUnlessOneHasTheModelsName) {
    const std::string text = "mtllib old.mtl\nusemtl red\n" + corners + "f 1 2 3";
    write_file(folder / "plain.obj", text);
    EXPECT_THAT(log_of([&] { load("plain.obj"); }), mentions("plain.obj", "old.mtl"));
    write_file(folder / "new one.obj", text);
    write_file(folder / "new one.mtl", "newmtl red\nKd 1 0 0");
    EXPECT_EQ(assets.get(load("new one.obj").nodes.at(0).material)->color, (Color{1, 0, 0}));
}

TEST_F(Obj, DamageIsNamed) {
    EXPECT_THAT(complaint(corners + "f 1 2 9"), mentions("1.obj", "vertex 9"));
    EXPECT_THAT(complaint(corners + "f 1 2 -9"), mentions("vertex"));
    EXPECT_THAT(complaint(corners + "f 1//2 2//2 3//2"), mentions("normal 2"));
    EXPECT_THAT(complaint(corners + "f 0 1 2"), mentions("line 4"));
    EXPECT_THAT(complaint(corners + "v 0,5 1 1\nf 1 2 4"), mentions("line 4", "comma"));
    EXPECT_THAT(complaint(corners), mentions("no faces"));
    EXPECT_THAT(complaint(std::string("v\0 \0", 4)), mentions("UTF-8"));
    EXPECT_THAT(complaint(corners + fmt::format("f {}", fmt::join(std::vector(300, 1), " "))),
                mentions("255 corners"));
}

} // namespace
} // namespace studio
