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

    /// Of a triangle, after these statements.
    const Material& material_of(const std::string& statements) {
        const std::string name = fmt::format("{}.obj", ++files);
        write_file(folder / name, statements + "\n" + corners + "f 1 2 3");
        return *assets.get(load(name).nodes.at(0).material);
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

TEST_F(Obj, LinesMayGoOnEndInACommentOrEndAsOnAnOldMac) {
    EXPECT_EQ(mesh_of("# from D:\\art\\\n" + corners + "f 1 \\\r\n 2\\\n3 # top, flat").surface_area(), 1);
    EXPECT_EQ(mesh_of("v 0 0 0\rv 2 \\\r0 0\rv 0 1 0\rf 1// 2// 3//#top\r").surface_area(), 1);
    EXPECT_THAT(complaint("v 0 \\\n0 0\nf 0 1 1"), mentions("line 3"));
}

TEST_F(Obj, AFaceMayHaveHundredsOfCorners) {
    std::string text = "v 0 1 0\n";
    std::string face = "f 1";
    for (int x = 0; x <= 600; ++x) {
        text += fmt::format("v {} 0 0\n", x);
        face += fmt::format(" {}", x + 2);
    }
    EXPECT_EQ(mesh_of(text + face + "\ng next\nf 1 2 4").surface_area(), 301);
}

TEST_F(Obj, NamesOfMaterialsAndLibrariesMayHoldSpacesAndMarks) {
    write_file(folder / "my paints.mtl",
               "newmtl Oak\nKd 0.125\nnewmtl Oak  aged\nKd 0.25\nnewmtl Paint #1\nKd 0.5\n"
               "newmtl Paint #2\nkd 0.75 # pale\nnewmtl tin # a metal\nKd 1");
    write_file(folder / "more.mtl", "newmtl gold\nKd 0");
    const std::map<std::string, float> greys{{"Oak", 0.125F},      {"Oak  aged ", 0.25F}, {"Paint #2", 0.75F},
                                             {"Oak #new", 0.125F}, {"PAINT #1", 0.5F},    {"tin", 1}};
    for (const auto& [name, grey] : greys)
        EXPECT_EQ(material_of("mtllib my paints.mtl\nusemtl " + name).color, (Color{grey, grey, grey}))
            << name;
    for (const std::string list :
         {"more.mtl my paints.mtl", R"(my\ paints.mtl more.mtl # both)", R"("my paints.mtl" "more.mtl")",
          "more.mtl\nmtllib D:\\work\\My Paints.MTL"}) {
        EXPECT_EQ(material_of("mtllib " + list + "\nusemtl gold").color.r, 0) << list;
        EXPECT_EQ(material_of("usemtl tin\nmtllib " + list).color.r, 1) << list;
    }
}

TEST_F(Obj, AModelThatNamesNoLibraryUsesTheOneOfItsOwnName) {
    write_file(folder / "1.MTL", "newmtl red\nKd 1 0 0");
    EXPECT_EQ(material_of("usemtl red").color, (Color{1, 0, 0}));
}

TEST_F(Obj, ATextureIsFoundBesideItsLibraryWhateverItsOptions) {
    save_png(filled(1, 1, GREEN), folder / "paints/old bark.png");
    write_file(folder / "paints/a.mtl",
               "newmtl a\nMap_kd -s 2 4 -clamp on \"E:\\scans\\Old Bark.png\" # rough");
    const TextureMap map = material_of("mtllib paints\\a.mtl\nusemtl a").color_map;
    EXPECT_EQ(assets.name_of(map.texture), "paints/old bark.png?filter=Linear");
    EXPECT_EQ(map.scale, Vec2(2, 4));
    assets.unload(assets.load<Model>("1.obj"));
    EXPECT_EQ(assets.get(map.texture), nullptr);
}

TEST_F(Obj, WhatIsLeftOutIsNamed) {
    write_file(folder / "a.mtl", "newmtl brick\nmap_Bump -bm 0.5 dents.png\nmap_Ks shine.png");
    EXPECT_THAT(
        log_of([&] { material_of("mtllib a.mtl\nusemtl slate\nl 1 2\np 1\nf 1 2\nsurf 0 1 0 1 1 2 3"); }),
        mentions("1.obj", "\"slate\"", "dents.png", "shine.png", "lines", "points", "fewer than three",
                 "curves"));
}

TEST_F(Obj, DamageIsNamed) {
    EXPECT_THAT(complaint(corners + "f 1 2 9"), mentions("1.obj", "vertex 9"));
    EXPECT_THAT(complaint(corners + "f 1 2 -9"), mentions("vertex"));
    EXPECT_THAT(complaint(corners + "f 1//2 2//2 3//2"), mentions("normal 2"));
    EXPECT_THAT(complaint(corners + "f 0 1 2"), mentions("line 4"));
    EXPECT_THAT(complaint(corners + "v 0,5 1 1\nf 1 2 4"), mentions("line 4", "comma"));
    EXPECT_THAT(complaint(corners), mentions("no faces"));
    EXPECT_THAT(complaint(std::string("v\0 \0", 4)), mentions("UTF-8"));
    EXPECT_THAT(complaint(corners + fmt::format("f {}", fmt::join(std::vector(5000, 1), " "))),
                mentions("4096 corners"));
}

TEST_F(Obj, MaterialValuesAreNamedOnlyIfTheyWouldShow) {
    save_png(filled(1, 1, WHITE), folder / "a.png");
    const auto log_for = [&](const std::string& statements) {
        write_file(folder / "a.mtl", "newmtl a\n" + statements);
        return log_of([&] { material_of("mtllib a.mtl\nusemtl a"); });
    };
    EXPECT_THAT(log_for("Ks 1 0.8 0.2\nTf 0.5\nPs 0.3\nPc 1\naniso 0.5\nmap_Kd -mm 0.2 1 a.png"),
                mentions("Ks", "Tf", "Ps", "Pc", "aniso", "-mm"));
    EXPECT_EQ(log_for("Ks 0.5 0.5 0.5\nTf 1 1 1\nPs 0\nPc 0\nPcr 0.03\naniso 0\nmap_Kd -mm 0 1 a.png"), "");
    EXPECT_EQ(log_for("Ks 0,5\nd 0.4\nTf 0.4 0.4 0.4"), "");
}

} // namespace
} // namespace studio
