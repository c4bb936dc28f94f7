#include "scene/fixture.hpp"

#include <keel/scene/python_import.hpp>

#include <glm/ext/matrix_transform.hpp>

namespace python_game {

struct Character {
    std::string name{};
    int level = 0;
    std::vector<std::string> inventory{};
};
KEEL_REFLECT(python_game::Character, name, level, inventory)

struct Numbers {
    double f = 0;
    std::int64_t i = 0;
};
KEEL_REFLECT(Numbers, f, i)

} // namespace python_game

namespace {

using namespace keel;
using python_game::Character;
using python_game::Numbers;
using support::log_of;
using support::mentions;

constexpr float INFINITE = std::numeric_limits<float>::infinity();

void import_picture(const PythonComponent& python) {
    if (python.number("width", 64) < 0) python.fail("width", "it is negative");
    python.add(Picture{python.asset<Texture>("texture_id", &PythonAssets::textures)});
}

class PythonScenes : public SceneFiles {
protected:
    std::filesystem::path python_file(std::string_view entities) const {
        return file_of(R"({"version": 1, "entities": [)" + std::string(entities) + "]}");
    }
    std::vector<Entity> load_sample(const char* name) {
        std::vector<Entity> loaded;
        log_of([&] { loaded = load_scene(world, support::samples() / "keel-scenes" / name); });
        return loaded;
    }
};

TEST_F(PythonScenes, FlatFieldsEulerAnglesAndParentsBecomeOurComponents) {
    world.spawn();
    const auto loaded = load_scene(world, python_file(R"(
        {"id": 7, "components": {"Transform3D": {"x": 1, "rot_x": 0.3, "rot_y": 1.1, "rot_z": -0.7, "parent": 1}}},
        {"id": 1, "components": {"Transform3D": {"y": 5.0, "scale_z": 2.0, "parent": 0}}},
        {"id": 2, "components": {"Transform2D": {"x": -Infinity, "y": 1e+300, "rotation": NaN, "scale_y": 3}}})"));

    Mat4 expected = glm::scale(glm::translate(Mat4{1}, {0, 5, 0}), {1, 1, 2});
    expected = glm::rotate(glm::translate(expected, {1, 0, 0}), 1.1F, {0, 1, 0});
    expected = glm::rotate(glm::rotate(expected, 0.3F, {1, 0, 0}), -0.7F, {0, 0, 1});
    const Mat4 found = world_matrix(world, loaded.at(0));
    for (int column = 0; column < 4; ++column) EXPECT_LT(distance(found[column], expected[column]), 1e-5F);
    EXPECT_FALSE(world.has_component<Parent>(loaded[1]));

    const Transform2D& flat = *world.get<Transform2D>(loaded.at(2));
    EXPECT_EQ(flat.position, Vec2(-INFINITE, INFINITE));
    EXPECT_TRUE(std::isnan(flat.rotation));
    EXPECT_EQ(flat.scale, Vec2(1, 3));
}

TEST_F(PythonScenes, NumericAssetIdsGoThroughTheCallersTable) {
    save_png({3, 1, std::vector<Pixel>(3)}, folder / "hero.png");
    const Assets& assets = setup_assets(world, {.folder = folder.path()});
    add_python_importer(world, "Sprite", import_picture);
    const auto path = python_file(R"({"components": {"Sprite": {"texture_id": 1}}},
        {"components": {"Sprite": {"texture_id": 0}}}, {"components": {"Sprite": {"texture_id": 2}}})");

    std::vector<Entity> loaded;
    const SceneLoadOptions options{.python_assets = {.textures = {{1, "hero.png"}}}};
    EXPECT_THAT(log_of([&] { loaded = load_scene(world, path, options); }), mentions("for texture_id 2,"));
    EXPECT_EQ(assets.get(world.get<Picture>(loaded.at(0))->texture)->image.width, 3);
    EXPECT_FALSE(world.get<Picture>(loaded.at(1))->texture);
    EXPECT_FALSE(world.get<Picture>(loaded.at(2))->texture);
}

TEST_F(PythonScenes, AnImporterCanRefuseTheFile) {
    add_python_importer(world, "Sprite", import_picture);
    const auto path = python_file(R"({"id": 4, "components": {"Sprite": {"width": -1}}})");
    EXPECT_THAT(support::error_of([&] { load_scene(world, path); }),
                mentions("level.json:1:", "Sprite.width", "negative", "entity 4"));
    EXPECT_EQ(world.entity_count(), 0U);
}

TEST_F(PythonScenes, ALaterImporterOverridesAnEarlierOneWhateverTheOrderInTheFile) {
    add_python_importer(world, "Eye",
                        [](const PythonComponent& python) { python.add(Transform2D{.rotation = 2}); });
    for (const Entity entity :
         load_scene(world, python_file(R"({"components": {"Eye": {}, "Transform2D": {}}},
                                                                {"components": {"Transform2D": {}, "Eye": {}}})")))
        EXPECT_EQ(world.get<Transform2D>(entity)->rotation, 2);
}

TEST_F(PythonScenes, ComponentsThatWereUnknownAreImportedByALaterProgram) {
    const auto path =
        python_file(R"({"components": {"Sprite": {"width": Infinity}, "Character": {"level": 3}}})");
    EXPECT_THAT(log_of([&] { load_scene(world, path); }), mentions("Character, Sprite"));
    save_scene(world, saved);

    World later;
    later.register_component<Character>();
    add_python_importer(later, "Sprite", import_picture);
    const Entity entity = load_scene(later, saved).at(0);
    EXPECT_TRUE(later.has_component<Picture>(entity));
    EXPECT_EQ(later.get<Character>(entity)->level, 3);
}

TEST_F(PythonScenes, AGamesOwnClassesLoadByTheirBareNames) {
    SKIP_WITHOUT_SAMPLES();
    world.register_component<Character>();
    const auto loaded = load_sample("c_user_component.json");
    const Character& first = *world.get<Character>(loaded.at(0));
    EXPECT_EQ(first.name, "Zoë Łukasz Привет 日本語 😀");
    EXPECT_EQ(first.level, 7);
    EXPECT_THAT(first.inventory, testing::ElementsAre("épée", "щит", "🗝"));
    EXPECT_THAT(world.get<Character>(loaded.at(1))->name, mentions(std::string("\0", 1), "end"));
    EXPECT_THAT(text_of(world),
                mentions(R"("waypoints": [1, 2.5, true, null, "x"])", R"("Ball": {})", "ключ"));
}

TEST_F(PythonScenes, AwkwardNumbersAreExact) {
    SKIP_WITHOUT_SAMPLES();
    world.register_component<Numbers>();
    const auto loaded = load_sample("f_awkward.json");
    ASSERT_EQ(loaded.size(), 14U);
    const auto numbers = [&](std::size_t index) { return *world.get<Numbers>(loaded[index]); };
    EXPECT_EQ(numbers(0).f, std::numeric_limits<double>::max());
    EXPECT_EQ(numbers(1).i, std::numeric_limits<std::int64_t>::min());
    EXPECT_EQ(numbers(2).f, std::numeric_limits<double>::denorm_min());
    EXPECT_EQ(numbers(2).i, 9007199254740993);
    EXPECT_TRUE(std::signbit(numbers(4).f));
    EXPECT_EQ(numbers(5).f, 0.1 + 0.2);
    EXPECT_EQ(world.get<Transform3D>(loaded[9])->position, Vec3(INFINITE, 0, 16777216));
    EXPECT_FALSE(world.has_component<Parent>(loaded[9]));
}

TEST_F(PythonScenes, EverySampleLoadsAndThenRoundTrips) {
    SKIP_WITHOUT_SAMPLES();
    const std::map<const char*, std::size_t> counts{
        {"a_sprites_physics2d.json", 12}, {"c_user_component.json", 3},  {"e_physics3d.json", 9},
        {"f_awkward.json", 14},           {"f_awkward_finite.json", 12}, {"f_empty.json", 0}};
    for (const auto& [name, count] : counts) {
        world = World();
        EXPECT_EQ(load_sample(name).size(), count) << name;
        const std::string text = text_of(world);
        World other;
        log_of([&] { load_scene(other, saved); });
        EXPECT_EQ(text_of(other), text) << name;
    }
}

} // namespace
