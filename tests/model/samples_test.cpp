// Third-party models, against figures that were worked out with no model loader.
#include "studio.hpp"

#include <keel/assets/json.hpp>

#include <map>

namespace studio {
namespace {

struct ClipFacts {
    std::optional<std::string> name;
    std::size_t channels = 0;
    float duration = 0;
};
KEEL_REFLECT(ClipFacts, name, channels, duration)

struct ModelFacts {
    std::size_t triangles = 0;
    std::optional<std::size_t> scene_triangles;
    std::size_t joints = 0;
    std::vector<ClipFacts> clips;
    std::optional<std::array<Vec3, 2>> scene_bounds;
    std::optional<std::array<Vec3, 2>> bounds;
    std::optional<float> surface_area;
};
KEEL_REFLECT(ModelFacts, triangles, scene_triangles, joints, clips, scene_bounds, bounds, surface_area)

struct SampleFacts {
    std::map<std::string, ModelFacts> gltf;
    std::map<std::string, ModelFacts> obj;
};
KEEL_REFLECT(SampleFacts, gltf, obj)

void expect_geometry(const Mesh& mesh, const ModelFacts& facts) {
    EXPECT_EQ(mesh.triangle_count(), facts.scene_triangles.value_or(facts.triangles));
    if (const auto bounds = facts.bounds ? facts.bounds : facts.scene_bounds) {
        EXPECT_THAT(mesh.bounds().low, is_near(bounds->front()));
        EXPECT_THAT(mesh.bounds().high, is_near(bounds->back()));
    }
    if (facts.surface_area) {
        EXPECT_NEAR(mesh.surface_area(), *facts.surface_area, *facts.surface_area * 0.001F);
    }
}

void expect_animation(const Model& model, const ModelFacts& facts) {
    std::size_t joints = 0;
    for (const Skin& skin : model.skins) joints += skin.joints.size();
    EXPECT_EQ(joints, facts.joints);
    ASSERT_EQ(model.clips.size(), facts.clips.size());
    for (std::size_t i = 0; i < facts.clips.size(); ++i) {
        EXPECT_EQ(model.clips[i].name, facts.clips[i].name.value_or(std::to_string(i)));
        EXPECT_EQ(model.clips[i].channels.size(), facts.clips[i].channels);
        EXPECT_NEAR(model.clips[i].duration(), facts.clips[i].duration, 1e-4);
    }
}

TEST_F(Studio, EverySampleModelAgreesWithItsFigures) {
    SKIP_WITHOUT_SAMPLES();
    SampleFacts all;
    log_of([&] { all = load_json<SampleFacts>(samples() / "assets/expected.json"); });
    ASSERT_FALSE(all.gltf.empty() || all.obj.empty());
    all.gltf.merge(all.obj);
    for (const auto& [name, facts] : all.gltf) {
        SCOPED_TRACE(name);
        const Model& model = load(samples() / "assets" / name);
        expect_geometry(merged_mesh(model, assets), facts);
        expect_animation(model, facts);
    }
}

TEST_F(Studio, TheSimpleSkinSampleBendsItsTopAQuarterTurnAfterOneSecond) {
    SKIP_WITHOUT_SAMPLES();
    instance_of(assets.load_or_throw<Model>(samples() / "assets/gltf/SimpleSkin.gltf"), AnimationPlayer{"0"});
    const Entity strip = world.query<Entity, With<MeshRenderer>>().entities().at(0);
    const Mesh rest = posed_mesh(world, strip);
    run(60);
    const Mesh bent = posed_mesh(world, strip);
    const Vec3 joint = world_matrix(world, world.query_one<ModelInstance>()->nodes.back())[3];
    const Vec3 arm = rest.positions.back() - joint;
    EXPECT_THAT(bent.positions.front(), is_near(rest.positions.front()));
    EXPECT_THAT(bent.positions.back(), is_near(joint + Vec3(-arm.y, arm.x, 0), 1e-3F));
}

} // namespace
} // namespace studio
