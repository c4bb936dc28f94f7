#include "studio.hpp"
#include "support/pictures.hpp"

namespace studio {
namespace {

using Floats = std::vector<float>;
using Bytes = std::vector<std::uint8_t>;

class Gltf : public Studio {
public:
    /// Accessor 0 is the corners of a right triangle.
    Gltf() { file.accessor(3, Floats{0, 0, 0, 2, 0, 0, 0, 1, 0}); }

    /// One node with one primitive, which has these members.
    void save(std::string_view primitive, std::string_view more = "", const std::string& name = "m.gltf") {
        file.save(folder / name,
                  fmt::format(R"("nodes": [{{"mesh": 0}}], "meshes": [{{"primitives": [{{{}}}]}}]{})",
                              primitive, more));
    }
    const Mesh& mesh() { return *assets.get(load("m.gltf").nodes.at(0).mesh); }

    static constexpr std::string_view TRIANGLE = R"("attributes": {"POSITION": 0})";
    static constexpr std::string_view SECOND = R"("attributes": {"POSITION": 1})";
    GltfWriter file;
};

TEST_F(Gltf, TextAndBinaryFilesLoadAlikeAsModelsAndAsMeshes) {
    for (const std::string name : {"m.gltf", "m.glb"}) {
        save(TRIANGLE, "", name);
        EXPECT_EQ(merged_mesh(load(name), assets).surface_area(), 1);
        EXPECT_EQ(assets.get(assets.load_or_throw<Mesh>(name))->surface_area(), 1);
    }
}

TEST_F(Gltf, AByteOrderMarkAndAnEmbeddedBufferAreFine) {
    write_file(folder / "Шар 1.GLTF", "\xEF\xBB\xBF"
                                      R"({"asset": {"version": "2.0"},
        "buffers": [{"byteLength": 12, "uri": "data:application/octet-stream;base64,AAAAAAQAAAAAAgAA"}],
        "bufferViews": [{"buffer": 0, "byteLength": 12, "byteStride": 4}],
        "accessors": [{"bufferView": 0, "componentType": 5121, "type": "VEC3", "count": 3}],
        "extensionsRequired": ["KHR_mesh_quantization"],
        "nodes": [{"mesh": 0}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}]})");
    EXPECT_EQ(merged_mesh(load("Шар 1.GLTF"), assets).surface_area(), 4);
}

TEST_F(Gltf, InterleavedAndNormalisedAttributesAreRead) {
    file.view(Floats{0, 0, 0, .1F, .2F, 1, 0, 0, .3F, .4F, 0, 1, 0, .5F, .6F}, R"(, "byteStride": 20)");
    file.accessor(R"("bufferView": 1, "componentType": 5126, "type": "VEC3", "count": 3)");
    file.accessor(R"("bufferView": 1, "byteOffset": 12, "componentType": 5126, "type": "VEC2", "count": 3)");
    file.accessor(4, Bytes{255, 0, 0, 255, 0, 55, 0, 51, 0, 0, 255, 0}, R"(, "normalized": true)");
    save(R"("attributes": {"POSITION": 1, "TEXCOORD_0": 2, "COLOR_0": 3})");
    EXPECT_THAT(mesh().positions, ElementsAre(Vec3(0, 0, 0), Vec3(1, 0, 0), Vec3(0, 1, 0)));
    EXPECT_THAT(mesh().uvs, ElementsAre(Vec2(.1F, .2F), Vec2(.3F, .4F), Vec2(.5F, .6F)));
    EXPECT_NEAR(mesh().colors.at(1).g, 0.5, 0.005) << "linear in the file, and sRGB in a Color";
    EXPECT_FLOAT_EQ(mesh().colors.at(1).a, 0.2F);
}

TEST_F(Gltf, SparseValuesReplaceThoseOfAViewOrZeros) {
    file.view(Bytes{2});
    file.view(Floats{7, 8, 9});
    const std::string sparse = R"("componentType": 5126, "type": "VEC3", "count": 3, "sparse": {"count": 1,
        "indices": {"bufferView": 1, "componentType": 5121}, "values": {"bufferView": 2}})";
    file.accessor(R"("bufferView": 0, )" + sparse);
    file.accessor(sparse);
    save(R"("attributes": {"POSITION": 1}, "targets": [{"POSITION": 2}])");
    EXPECT_THAT(mesh().positions, ElementsAre(Vec3(0), Vec3(2, 0, 0), Vec3(7, 8, 9)));
    EXPECT_THAT(mesh().morph_targets.at(0).positions, ElementsAre(Vec3(0), Vec3(0), Vec3(7, 8, 9)));
}

TEST_F(Gltf, StripsAndFansBecomeTrianglesAndLinesAreLeftOutWithAWarning) {
    file.accessor(3, Floats(12));
    save(R"("attributes": {"POSITION": 1}, "mode": 5}, {"attributes": {"POSITION": 1}, "mode": 6},
           {"attributes": {"POSITION": 1}, "mode": 1)");
    EXPECT_THAT(log_of([&] { load("m.gltf"); }), mentions("m.gltf", "not triangles"));
    const Model& model = load("m.gltf");
    ASSERT_EQ(model.nodes.size(), 3U);
    EXPECT_THAT(assets.get(model.nodes[1].mesh)->indices, ElementsAre(0, 1, 2, 1, 3, 2));
    EXPECT_THAT(assets.get(model.nodes[2].mesh)->indices, ElementsAre(0, 1, 2, 0, 2, 3));
}

TEST_F(Gltf, NodesKeepTheirNamesTreeAndMirroredMatrices) {
    file.save(folder / "m.gltf",
              R"("scenes": [{"nodes": [1]}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "nodes": [{"name": "leaf", "mesh": 0, "matrix": [0,3,0,0, 1,0,0,0, 0,0,1,0, 5,0,0,1]},
                  {"name": "trunk", "children": [0], "translation": [0, 0, 7]}, {"name": "unused", "mesh": 0}])");
    const Entity root = instance_of(assets.load_or_throw<Model>("m.gltf"));
    const Entity leaf = find_node(world, root, "leaf");
    EXPECT_EQ(world.get<Parent>(leaf)->entity, find_node(world, root, "trunk"));
    EXPECT_EQ(find_node(world, root, "unused"), NULL_ENTITY);
    EXPECT_THAT(posed_mesh(world, leaf).positions,
                ElementsAre(is_near({5, 0, 7}), is_near({5, 6, 7}), is_near({6, 0, 7})));
}

TEST_F(Gltf, MaterialsKeepTheirFactorsMapsAndExtensions) {
    save_png(filled(2, 1, RED), folder / "my paint.png");
    const std::string png = read_file(folder / "my paint.png");
    file.view(Bytes(png.begin(), png.end()));
    save(R"("attributes": {"POSITION": 0}, "material": 0)", R"(,
        "images": [{"uri": "my%20paint.png"}, {"bufferView": 1, "mimeType": "image/png"}],
        "samplers": [{"magFilter": 9728, "wrapS": 33648, "wrapT": 33648}],
        "textures": [{"source": 0}, {"source": 1, "sampler": 0}],
        "materials": [{"name": "Paint", "alphaMode": "MASK", "alphaCutoff": 0.25, "doubleSided": true,
            "emissiveFactor": [1, 0, 0], "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 5}},
            "occlusionTexture": {"index": 1, "texCoord": 1, "strength": 0.5},
            "pbrMetallicRoughness": {"baseColorFactor": [0.214, 1, 1, 0.5], "roughnessFactor": 0.75,
                "baseColorTexture": {"index": 0, "extensions": {"KHR_texture_transform": {"scale": [2, 3]}}}}}])");
    const Material& paint = *assets.get(assets.load_or_throw<Material>("m.gltf#Paint"));
    EXPECT_NEAR(paint.color.r, 0.5, 0.001);
    EXPECT_EQ(std::tuple(paint.color.a, paint.roughness, paint.metallic, paint.emissive_strength),
              std::tuple(0.5F, 0.75F, 1.0F, 5.0F));
    EXPECT_EQ(std::tuple(paint.alpha_mode, paint.alpha_cutoff, paint.double_sided),
              std::tuple(AlphaMode::Mask, 0.25F, true));
    EXPECT_EQ(paint.color_map.scale, Vec2(2, 3));
    EXPECT_TRUE(paint.occlusion_map.uses_second_uvs);
    for (const auto& [map, options] :
         {std::pair(paint.color_map, TextureOptions{Filter::Linear, Wrap::Repeat}),
          std::pair(paint.occlusion_map, TextureOptions{Filter::Nearest, Wrap::Mirror})}) {
        EXPECT_EQ(assets.get(map.texture)->image, filled(2, 1, RED));
        EXPECT_EQ(assets.get(map.texture)->options, options);
    }
}

TEST_F(Gltf, ASkinnedVertexFollowsItsJointsAndNotItsOwnNode) {
    file.accessor(4, Bytes{0, 9, 9, 9, 1, 0, 0, 0, 0, 1, 0, 0});
    file.accessor(4, Floats{1, 0, 0, 0, 1, 0, 0, 0, 1, 1, 0, 0});
    file.accessor(16, Floats{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0,  0, 0, 1,
                             1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -1, 0, 0, 1});
    file.accessor(1, Floats{0, 1});
    file.accessor(4, Floats{0, 0, 0, 1, 0, 0, 1, 0});
    file.save(folder / "m.glb", R"("scenes": [{"nodes": [0]}],
        "nodes": [{"name": "arm", "mesh": 0, "skin": 0, "translation": [9, 9, 9]}, {"children": [2]}, {"translation": [1, 0, 0]}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "JOINTS_0": 1, "WEIGHTS_0": 2}}]}],
        "skins": [{"joints": [1, 2], "inverseBindMatrices": 3}],
        "animations": [{"samplers": [{"input": 4, "output": 5}],
                        "channels": [{"sampler": 0, "target": {"node": 2, "path": "rotation"}}]}])");
    const Entity root = instance_of(assets.load_or_throw<Model>("m.glb"), AnimationPlayer{"0"});
    run(30);
    // A quarter turn about (1, 0, 0), which takes the half-weighted (0, 1, 0) to (0, -1, 0).
    EXPECT_THAT(posed_mesh(world, find_node(world, root, "arm")).positions,
                ElementsAre(is_near({0, 0, 0}), is_near({1, 1, 0}), is_near({0, 0, 0})));
}

TEST_F(Gltf, MorphWeightsAnimateEveryPrimitiveOfTheirNode) {
    file.accessor(3, Floats{0, 0, 4, 0, 0, 0, 0, 0, 0});
    file.accessor(1, Floats{0, 1});
    file.accessor(1, Floats{0, 1, 1, 0});
    const std::string primitive =
        R"("attributes": {"POSITION": 0}, "targets": [{"POSITION": 1}, {"POSITION": 0}])";
    save(primitive + "}, {" + primitive,
         R"(, "animations": [{"name": "puff", "samplers": [{"input": 2, "output": 3}],
        "channels": [{"sampler": 0, "target": {"node": 0, "path": "weights"}}]}])");
    const Entity root = instance_of(assets.load_or_throw<Model>("m.gltf"), AnimationPlayer{"puff"});
    run(15);
    for (const char* part : {".0", ".1"}) {
        EXPECT_THAT(posed_mesh(world, find_node(world, root, part)).positions,
                    ElementsAre(is_near({0, 0, 1}), is_near({3.5F, 0, 0}), is_near({0, 1.75F, 0})));
    }
}

TEST_F(Gltf, ARequiredExtensionThatIsLackingIsNamed) {
    file.accessor(R"("componentType": 5123, "type": "SCALAR", "count": 3)");
    save(R"("attributes": {"POSITION": 0}, "indices": 1)",
         R"(, "extensionsRequired": ["KHR_draco_mesh_compression"])");
    EXPECT_THAT(refusal("m.gltf"), mentions("m.gltf", "KHR_draco_mesh_compression"));
}

TEST_F(Gltf, WhatOnlyLooksPlainerLoadsWithAWarningOfEachThingLeftOut) {
    file.accessor(2, Floats(6));
    file.accessor(1, Floats{0, 1, 2});
    file.save(folder / "m.gltf", R"("extensionsRequired": ["KHR_lights_punctual"], "cameras": [{}],
        "scenes": [{"nodes": [0]}, {"nodes": [1]}], "nodes": [{"mesh": 0}, {}], "textures": [{}],
        "materials": [{"extensions": {"KHR_materials_sheen": {}}, "normalTexture": {"index": 0}}],
        "meshes": [{"primitives": [{}, {"material": 0, "targets": [{"TANGENT": 0}],
                                        "attributes": {"POSITION": 0, "TEXCOORD_3": 1, "COLOR_1": 0}}]}],
        "animations": [{"samplers": [{"input": 2, "output": 0}], "channels": [
            {"sampler": 0, "target": {"path": "pointer"}}, {"sampler": 0, "target": {"node": 0, "path": "glow"}}]}])");
    EXPECT_THAT(log_of([&] { load("m.gltf"); }),
                mentions("m.gltf", "KHR_lights_punctual", "KHR_materials_sheen", "cameras", "default scene",
                         "texture 0", "without positions", "COLOR_1, TEXCOORD_3", "TANGENT", "move no node",
                         "unknown properties"));
    EXPECT_EQ(mesh().surface_area(), 1);

    save(TRIANGLE, R"(, "extensionsUsed": ["KHR_texture_transform"], "extras": {"extensions": {"a": 1}})",
         "n.glb");
    EXPECT_EQ(log_of([&] { load("n.glb"); }), "");
}

TEST_F(Gltf, AVertexKeepsItsFourHeaviestJoints) {
    file.accessor(4, Bytes{0, 1, 2, 3, 0, 0, 0, 0, 0, 0, 0, 0});
    file.accessor(4, Floats{2, 1, 2, 2, 1, 0, 0, 0, 1, 0, 0, 0});
    file.accessor(4, Bytes(12, 4));
    file.accessor(4, Floats{4, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0});
    save(R"("attributes": {"POSITION": 0, "JOINTS_0": 1, "WEIGHTS_0": 2, "JOINTS_1": 3, "WEIGHTS_1": 4})");
    EXPECT_THAT(log_of([&] { mesh(); }), mentions("1 vertices", "four joints"));
    EXPECT_THAT(mesh().joints[0].joints, ElementsAre(0, 4, 2, 3));
    EXPECT_EQ(mesh().joints[0].weights, Vec4(2, 4, 2, 2) / 10.0F);
    EXPECT_EQ(mesh().joints[1].weights, Vec4(0.5F, 0.5F, 0, 0));
}

TEST_F(Gltf, MapsMayUseAnyTwoSetsOfCoordinates) {
    save_png(filled(1, 1, RED), folder / "a.png");
    for (const float set : {0.0F, 3.0F, 4.0F}) file.accessor(2, Floats(6, set));
    save(R"("attributes": {"POSITION": 0, "TEXCOORD_0": 1, "TEXCOORD_3": 2, "TEXCOORD_4": 3}, "material": 0)",
         R"(,
        "images": [{"uri": "a.png"}], "textures": [{"source": 0}], "materials": [{"name": "M",
            "normalTexture": {"index": 0, "texCoord": 3}, "occlusionTexture": {"index": 0, "texCoord": 4},
            "emissiveTexture": {"index": 0, "texCoord": 5}}])");
    EXPECT_THAT(log_of([&] { mesh(); }), mentions("TEXCOORD_5"));
    const Material& material = *assets.get(assets.load_or_throw<Material>("m.gltf#M"));
    const auto uv_of = [&](const TextureMap& map) {
        return (map.uses_second_uvs ? mesh().second_uvs : mesh().uvs).at(0);
    };
    EXPECT_EQ(uv_of(material.normal_map), Vec2(3));
    EXPECT_EQ(uv_of(material.occlusion_map), Vec2(4));
}

TEST_F(Gltf, ASamplerKeepsEachAxisAndItsMinifyingFilter) {
    save_png(filled(1, 1, RED), folder / "a.png");
    save(TRIANGLE, R"(, "images": [{"uri": "a.png"}], "textures": [{"source": 0, "sampler": 0}],
        "samplers": [{"wrapS": 33071, "wrapT": 33648, "minFilter": 9984}],
        "materials": [{"name": "M", "normalTexture": {"index": 0}}])");
    const Material& material = *assets.get(assets.load_or_throw<Material>("m.gltf#M"));
    EXPECT_EQ(assets.get(material.normal_map.texture)->options,
              (TextureOptions{Filter::Linear, Wrap::Clamp, Wrap::Mirror, Filter::Nearest, Mipmaps::Nearest}));
}

TEST_F(Gltf, InstancesAreChildrenInTheirNodesSpace) {
    file.accessor(3, Floats{1, 0, 0, 0, 0, 5});
    file.accessor(4, Floats{0, 0, 0, 1, 0, 0, 1, 0});
    file.accessor(3, Floats{1, 1, 1, 2, 2, 2});
    file.save(folder / "m.glb", R"("extensionsRequired": ["EXT_mesh_gpu_instancing"],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "nodes": [{"name": "tree", "mesh": 0, "translation": [0, 10, 0], "extensions": {"EXT_mesh_gpu_instancing":
                   {"attributes": {"TRANSLATION": 1, "ROTATION": 2, "SCALE": 3}}}}])");
    const Entity root = instance_of(assets.load_or_throw<Model>("m.glb"));
    EXPECT_EQ(merged_mesh(load("m.glb"), assets).surface_area(), 5);
    EXPECT_THAT(posed_mesh(world, find_node(world, root, "tree.1")).positions,
                ElementsAre(is_near({0, 10, 5}), is_near({-4, 10, 5}), is_near({0, 8, 5})));
}

TEST_F(Gltf, SpecularGlossinessBecomesMetallicRoughness) {
    save_png({2, 1, {{0, 0, 0, 0}, {255, 255, 0, 255}}}, folder / "specular.png");
    save_png({2, 1, {{0, 0, 255, 51}, BLACK}}, folder / "diffuse.png");
    save(TRIANGLE, R"(, "images": [{"uri": "specular.png"}, {"uri": "diffuse.png"}],
        "textures": [{"source": 0}, {"source": 1}], "materials": [
        {"name": "paint", "extensions": {"KHR_materials_pbrSpecularGlossiness":
            {"diffuseFactor": [0, 0.214, 0, 0.5], "specularFactor": [0.04, 0.04, 0.04], "glossinessFactor": 0.25}}},
        {"name": "inlay", "extensions": {"KHR_materials_pbrSpecularGlossiness":
            {"diffuseTexture": {"index": 1}, "specularGlossinessTexture": {"index": 0}}}}])");
    const Material paint = *assets.get(assets.load_or_throw<Material>("m.gltf#paint"));
    EXPECT_NEAR(paint.color.g, 0.5, 0.001);
    EXPECT_EQ(std::tuple(paint.color.a, paint.metallic, paint.roughness), std::tuple(0.5F, 0.0F, 0.75F));

    const Material inlay = *assets.get(assets.load_or_throw<Material>("m.gltf#inlay"));
    EXPECT_THAT(assets.get(inlay.color_map.texture)->image.pixels,
                ElementsAre(Pixel{0, 0, 255, 51}, Pixel{255, 255, 0, 255}));
    EXPECT_THAT(assets.get(inlay.metallic_roughness_map.texture)->image.pixels, ElementsAre(GREEN, BLUE));
}

TEST_F(Gltf, ABufferMayBePaddedUnnamedOrNamedByAFileUri) {
    const auto area_with = [&](const std::string& name, const std::string& members) {
        write_file(folder / name,
                   R"({"asset": {"version": "2.0"}, "buffers": [{"byteLength": 9)" + members + R"(}],
            "bufferViews": [{"buffer": 0, "byteLength": 9}], "nodes": [{"mesh": 0}],
            "accessors": [{"bufferView": 0, "componentType": 5121, "type": "VEC3", "count": 3}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}]})");
        return merged_mesh(load(name), assets).surface_area();
    };
    write_file(folder / "a b.bin", std::string("\0\0\0\4\0\0\0\2\0\0\0\0", 12));
    EXPECT_EQ(area_with("a b.gltf", ""), 4);
    EXPECT_EQ(area_with("c.gltf", R"(, "uri": "file://)" + (folder / "a%20b.bin").generic_string() + '"'), 4);
    EXPECT_EQ(area_with("d.gltf", R"(, "uri": "data:;base64,AAAABAAAAAIAAAAA")"), 4);
}

TEST_F(Gltf, AccessorsAreCheckedAgainstTheirBuffers) {
    file.view(Bytes{3});
    const GltfWriter sound = file;
    const auto complaint = [&](const std::string& members) {
        file = sound;
        file.accessor(R"("componentType": 5126, )" + members);
        save(SECOND);
        return refusal("m.gltf");
    };
    EXPECT_THAT(complaint(R"("bufferView": 0, "type": "VEC3", "count": 4)"),
                mentions("mesh 0", "POSITION", "accessor 1", "past the end"));
    EXPECT_THAT(complaint(R"("bufferView": 0, "type": "VEC3", "count": 3, "byteOffset": 4)"),
                mentions("past the end"));
    EXPECT_THAT(
        complaint(R"("bufferView": 0, "type": "VEC3", "count": 1, "byteOffset": 18446744073709551612)"),
        mentions("past the end"));
    EXPECT_THAT(complaint(R"("bufferView": 5, "type": "VEC3", "count": 3)"), mentions("no buffer view 5"));
    EXPECT_THAT(complaint(R"("bufferView": 0, "type": "VEC2", "count": 3)"), mentions("2 numbers"));
    EXPECT_THAT(complaint(R"("type": "VEC3", "count": 4000000000)"), mentions("limit"));
    EXPECT_THAT(complaint(R"("type": "VEC3", "count": 3, "sparse": {"count": 1, "values": {"bufferView": 0},
                             "indices": {"bufferView": 1, "componentType": 5121}})"),
                mentions("element 3"));
}

TEST_F(Gltf, IndicesAndReferencesAreChecked) {
    file.accessor(1, Bytes{0, 1, 3});
    file.accessor(4, Bytes(12, 1));
    file.accessor(4, Floats(12, 1));
    save(R"("attributes": {"POSITION": 0}, "indices": 1)");
    EXPECT_THAT(refusal("m.gltf"), mentions("mesh 0", "index 3"));
    save(R"("attributes": {"POSITION": 0}, "material": 2)");
    EXPECT_THAT(refusal("m.gltf"), mentions("no material 2"));

    const auto complaint = [&](const std::string& members) {
        file.save(folder / "m.gltf", members);
        return refusal("m.gltf");
    };
    EXPECT_THAT(complaint(R"("scenes": [{"nodes": [0]}], "nodes": [{"children": [1]}, {"children": [0]}])"),
                mentions("own ancestor"));
    EXPECT_THAT(complaint(R"("nodes": [{"children": [2]}, {"children": [2]}, {}])"),
                mentions("node 2", "two parents"));
    EXPECT_THAT(complaint(R"("nodes": [{"translation": [1, 2]}])"), mentions("node 0", "translation"));
    EXPECT_THAT(complaint(R"("nodes": [{"mesh": 0, "skin": 0}], "skins": [{"joints": [0]}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "JOINTS_0": 2, "WEIGHTS_0": 3}}]}])"),
                mentions("joint 1"));
    EXPECT_THAT(
        complaint(R"("nodes": [{}], "animations": [{"name": "wave", "samplers": [{"input": 1, "output": 0,
        "interpolation": "CUBICSPLINE"}], "channels": [{"sampler": 0, "target": {"node": 0, "path": "scale"}}]}])"),
        mentions("wave", "27 numbers"));
    EXPECT_THAT(complaint(R"("extras": )" + std::string(100000, '[') + std::string(100000, ']')),
                mentions("128"));
}

TEST_F(Gltf, AMissingBufferAndEveryTruncationAreErrors) {
    save(TRIANGLE);
    std::filesystem::remove(folder / "data +1.bin");
    EXPECT_THAT(refusal("m.gltf"), mentions("data +1.bin"));

    save(TRIANGLE, "", "m.glb");
    const std::string whole = read_file(folder / "m.glb");
    for (std::size_t size = 0; size < whole.size(); size += 7) {
        write_file(folder / "m.glb", whole.substr(0, size));
        EXPECT_THAT(refusal("m.glb"), mentions("m.glb"));
    }
}

TEST_F(Gltf, ASoleBufferMayBeRenamedWithItsFile) {
    save(TRIANGLE);
    const std::string bytes = read_file(folder / "data +1.bin");
    std::filesystem::remove(folder / "data +1.bin");
    write_file(folder / "m.bin", bytes + "from another export");
    EXPECT_THAT(refusal("m.gltf"), mentions("data +1.bin"));
    write_file(folder / "m.bin", bytes);
    EXPECT_EQ(mesh().surface_area(), 1);
}

} // namespace
} // namespace studio
