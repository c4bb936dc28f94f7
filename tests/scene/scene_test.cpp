#include "scene/fixture.hpp"

#include <keel/assets/files.hpp>
#include <keel/assets/json.hpp>
#include <keel/core/color.hpp>
#include <keel/core/random.hpp>

#ifdef __linux__
#include <sys/resource.h>
#endif

#include <bit>
#include <csignal>
#include <locale>
#include <regex>

namespace {

using namespace keel;
using support::error_of;
using support::log_of;
using support::mentions;
using testing::ElementsAre;
using testing::Not;

struct Boss {};
KEEL_REFLECT(Boss)

enum class Mood { Calm, Angry };
KEEL_REFLECT_ENUM(Mood, Calm, Angry)

struct Potion {
    float strength = 1;
};
KEEL_REFLECT(Potion, strength)

struct Pack {
    std::string owner{};
    Mood mood = Mood::Calm;
    std::map<std::string, int> coins{};
    std::map<int, std::string> slots{};
    std::optional<std::string> note = "unread";
    std::variant<std::monostate, Potion> item{};
    Color tint{};
};
KEEL_REFLECT(Pack, owner, mood, coins, slots, note, item, tint)

struct Shelf {
    std::vector<Potion> row{};
    std::map<std::string, Potion> named{};
    std::optional<Potion> spare{};
};
KEEL_REFLECT(Shelf, row, named, spare)

struct Score {
    int points = 0;
};
KEEL_REFLECT(Score, points)

struct Tree {
    std::vector<Tree> branches{};
};
KEEL_REFLECT(Tree, branches)

struct Unreflected {
    int value = 0;
};

const std::filesystem::path VERSION_2 = std::filesystem::path(KEEL_SOURCE_DIR) / "tests/scene/version2.json";

std::string scene_with(std::string_view components) {
    return R"({"version": 2, "entities": [{"id": 1, "components": {)" + std::string(components) + "}}]}";
}

std::string replaced(const std::string& text, const char* pattern, const char* replacement) {
    return std::regex_replace(text, std::regex(pattern), replacement);
}

std::ptrdiff_t lines_in(std::string_view text) {
    return std::ranges::count(text, '\n');
}

class Scenes : public SceneFiles {
protected:
    Scenes() {
        save_png({1, 1, {{9, 9, 9, 255}}}, folder / "art/hero.png");
        prepare(world);
    }

    void prepare(World& target) const {
        setup_assets(target, {.folder = folder.path()});
        register_scene_resource<Score>(target);
        target.register_component<Boss>();
        target.register_component<Follows>();
        target.register_component<Health>();
        target.register_component<Pack>();
        target.register_component<Picture>();
        target.register_component<Shelf>();
    }

    std::string resaved(const std::filesystem::path& path) const {
        World other;
        prepare(other);
        load_scene(other, path);
        return text_of(other);
    }

    std::string refusal_of(std::string_view text) {
        const std::uint64_t before = world.state_hash();
        const std::vector<Entity> next = world.upcoming_entities(1);
        std::string error = error_of([&] { load_scene(world, file_of(text)); });
        world.flush();
        EXPECT_EQ(world.state_hash(), before);
        EXPECT_EQ(world.upcoming_entities(1), next);
        return error;
    }
};

// Never edit version2.json: it stands for the saves that players already have.
TEST_F(Scenes, AVersion2FileOpensInEveryLaterRelease) {
    const std::vector<Entity> loaded = load_scene(world, VERSION_2);
    ASSERT_EQ(loaded.size(), 2U);
    EXPECT_EQ(world.resource<Score>().points, 1200);
    EXPECT_TRUE(world.has_component<Boss>(loaded[0]));
    EXPECT_EQ(world.get_component<Health>(loaded[0]), (Health{40, 0.1F}));
    EXPECT_EQ(world.get_component<Transform2D>(loaded[0]), (Transform2D{{10, -20.5F}, 1.5F, {2, 2}}));

    const Pack& pack = *world.get<Pack>(loaded[0]);
    EXPECT_EQ(pack.owner, "Zoë \"Z\"\n");
    EXPECT_EQ(pack.mood, Mood::Angry);
    EXPECT_EQ(pack.coins.at("gold"), 3);
    EXPECT_EQ(pack.slots.at(2), "key");
    EXPECT_EQ(pack.note, std::nullopt);
    EXPECT_EQ(std::get<Potion>(pack.item).strength, std::numeric_limits<float>::infinity());
    EXPECT_EQ(pack.tint, (Color{1, 0.5F, 0, 1}));

    EXPECT_EQ(world.get<Follows>(loaded[1])->leader, loaded[0]);
    EXPECT_THAT(children_of(world, loaded[0]), ElementsAre(loaded[1]));
    EXPECT_EQ(world.get_component<Transform3D>(loaded[1]), (Transform3D{{1, 2, 3}, Quat(0, 0, 1, 0)}));
    const Texture& texture = *world.resource<Assets>().get(world.get<Picture>(loaded[1])->texture);
    EXPECT_EQ(texture.image.at(0, 0).r, 9);
    EXPECT_EQ(texture.options, (TextureOptions{Filter::Linear, Wrap::Mirror}));
}

TEST_F(Scenes, SavingWritesOneComponentALineInTheOrderOfTheirNames) {
    EXPECT_EQ(resaved(VERSION_2), support::read_file(VERSION_2));
}

TEST_F(Scenes, TheBytesDoNotDependOnHowTheWorldWasBuilt) {
    world.spawn(Health{1}, Boss{});
    world.spawn(Health{2});
    world.flush();

    World other;
    const Entity gone = other.spawn();
    const Entity first = other.spawn(Boss{});
    other.spawn(Health{2});
    other.add_component(first, Health{1});
    other.despawn(gone);
    other.flush();

    EXPECT_EQ(text_of(world), text_of(world));
    EXPECT_EQ(text_of(world), text_of(other));
}

TEST_F(Scenes, EachCopyLinksToItselfInAWorldThatIsNotEmpty) {
    const Entity a = world.spawn();
    world.add_component(a, Follows{world.spawn(Follows{a})});
    world.despawn(world.spawn());
    world.flush();
    save_scene(world, saved);

    for (const auto& copy : {load_scene(world, saved), load_scene(world, saved)}) {
        ASSERT_EQ(copy.size(), 2U);
        EXPECT_EQ(world.get<Follows>(copy[0])->leader, copy[1]);
        EXPECT_EQ(world.get<Follows>(copy[1])->leader, copy[0]);
    }
    EXPECT_EQ(world.entity_count(), 6U);
}

TEST_F(Scenes, AReferenceToADeadEntityIsNotSavedAsItsSuccessor) {
    const Entity dead = world.spawn();
    world.spawn(Follows{dead});
    world.despawn(dead);
    world.flush();
    ASSERT_EQ(world.spawn().id(), dead.id());
    world.flush();
    EXPECT_THAT(text_of(world), mentions(R"("leader": null)"));
}

TEST_F(Scenes, APrefabHoldsDescendantsAndLosesLinksToTheOutside) {
    world.insert_resource(Score{5});
    const Entity outside = world.spawn(Health{1});
    const Entity root = world.spawn(Parent{outside}, Follows{outside});
    world.spawn(Parent{root}, Health{3});
    world.flush();
    EXPECT_THAT(text_of(world, {.entities = std::vector{root}}), Not(mentions("Score")));

    auto& assets = world.resource<Assets>();
    const Scene& prefab = *assets.get(assets.load_or_throw<Scene>("saved.json"));
    std::vector<std::vector<Entity>> copies;
    for (const Entity parent : world.query<Entity, With<Health>>())
        copies.push_back(spawn_scene(world, prefab, {.parent = parent}));
    world.flush();

    ASSERT_EQ(copies.size(), 2U);
    EXPECT_THAT(children_of(world, outside), ElementsAre(root, copies[0][0]));
    for (const auto& copy : copies) {
        ASSERT_EQ(copy.size(), 2U);
        EXPECT_EQ(world.get<Follows>(copy[0])->leader, NULL_ENTITY);
        EXPECT_THAT(children_of(world, copy[0]), ElementsAre(copy[1]));
    }
    EXPECT_THAT(spawn_scene(world, Scene{}), ElementsAre());
}

TEST_F(Scenes, DeadEntitiesCannotBeSavedOrBeParents) {
    const Entity dead{77, 0};
    EXPECT_THAT(error_of([&] { text_of(world, {.entities = std::vector{dead}}); }), mentions("Entity(77)"));
    EXPECT_THAT(error_of([&] { load_scene(world, VERSION_2, {.parent = dead}); }), mentions("Entity(77)"));
}

TEST_F(Scenes, TransformsLoadIntoABareWorldEvenFromASystem) {
    World bare;
    bare.register_component<Picture>();
    const auto path =
        file_of(scene_with(R"("keel::Transform2D": {"position": [3, 4]}, "Picture": {"texture": "x"})"));
    bare.system(Phase::Update, [&](World& running) { load_scene(running, path); });
    log_of([&] { bare.tick(); });
    EXPECT_EQ(*bare.query_one<Transform2D>(), (Transform2D{.position = {3, 4}}));
}

TEST_F(Scenes, ARelativePathIsAlsoLookedForAmongTheAssets) {
    file_of(scene_with(""));
    EXPECT_EQ(load_scene(world, "level.json").size(), 1U);
    EXPECT_THAT(error_of([&] { load_scene(world, "lost.json"); }), mentions((folder / "lost.json").string()));
}

TEST_F(Scenes, OnlyChosenResourcesAreKeptAndReferencesToThemStayGood) {
    Score& score = world.insert_resource(Score{7});
    world.insert_resource(Potion{});
    EXPECT_THAT(text_of(world), Not(mentions("Potion")));
    score.points = 0;
    load_scene(world, saved);
    EXPECT_EQ(score.points, 7);
}

TEST_F(Scenes, SavingSaysWhatItLeftOut) {
    world.spawn(Health{}, Unreflected{});
    world.flush();
    SceneSaveReport report;
    EXPECT_THAT(log_of([&] { report = save_scene(world, saved); }), mentions("saved.json", "Unreflected"));
    EXPECT_THAT(report.left_out, ElementsAre(mentions("Unreflected")));
}

TEST_F(Scenes, AnAssetMadeInCodeIsFoundByNameWheneverItIsAdded) {
    const Texture made{{1, 1, {{1, 2, 3, 4}}}};
    world.spawn(Picture{world.resource<Assets>().add("spark", made)});
    world.flush();
    const std::string text = text_of(world);

    World other;
    prepare(other);
    EXPECT_THAT(log_of([&] { load_scene(other, saved); }), mentions("spark"));
    EXPECT_EQ(text_of(other), text);
    other.resource<Assets>().add("spark", made);
    EXPECT_EQ(other.resource<Assets>().get(other.query_one<Picture>()->texture)->image, made.image);
}

TEST_F(Scenes, AHandleWithNoNameKeepsItsId) {
    world.spawn(Picture{{~std::uint64_t{0}}});
    world.flush();
    save_scene(world, saved);
    EXPECT_EQ(world.get<Picture>(load_scene(world, saved)[0])->texture.id, ~std::uint64_t{0});
}

TEST_F(Scenes, UnknownComponentsAndResourcesSurviveWithOneWarningAndTheirLinks) {
    World ignorant;
    ignorant.spawn();
    const std::string log = log_of([&] { load_scene(ignorant, VERSION_2); });
    EXPECT_EQ(lines_in(log), 1);
    EXPECT_THAT(log, mentions("version2.json", "Boss", "Follows", "Health", "Pack", "Score"));
    EXPECT_THAT(save_scene(ignorant, saved).left_out, ElementsAre());

    const std::vector<Entity> loaded = load_scene(world, saved);
    EXPECT_EQ(world.get<Follows>(loaded.at(2))->leader, loaded[1]);
    world.despawn(loaded[0]);
    world.flush();
    EXPECT_EQ(text_of(world), support::read_file(VERSION_2));
}

TEST_F(Scenes, UnknownFieldsSurviveAtAnyDepthBesideEditedOnes) {
    const Scene scene(R"({"version": 2, "author": "me", "entities": [{"label": "hero", "components": {
        "Health": {"armour": [1.50, NaN,], "points": 3},
        "Pack": {"item": {"Potion": {"a": 1}}},
        "Shelf": {"row": [{}, {"b": 2}], "named": {"x": {"c": 3}}, "spare": {"d": 4}}}}]})");
    const std::string log = log_of([&] {
        spawn_scene(world, scene);
        spawn_scene(world, scene);
    });
    EXPECT_EQ(lines_in(log), 1);
    EXPECT_THAT(log, mentions("Health.armour", "Potion.d"));
    world.flush();
    world.query_one<Health>()->points = 9;
    EXPECT_THAT(text_of(world),
                mentions(R"("Health": {"points": 9, "regeneration": 0.5, "armour": [1.50, "NaN"]})",
                         R"({"Potion": {"strength": 1, "a": 1}})",
                         R"([{"strength": 1}, {"strength": 1, "b": 2}])", R"({"x": {"strength": 1, "c": 3}})",
                         R"({"strength": 1, "d": 4})", R"("label": "hero")"));

    const auto path =
        file_of(R"({"version": 2, "by": "me", "resources": {"Score": {"best": 8}}, "entities": []})");
    log_of([&] { EXPECT_THAT(resaved(path), mentions(R"("by": "me")", R"({"points": 0, "best": 8})")); });
}

TEST_F(Scenes, RenamedTypesAndFieldsOpenAndAreSavedUnderTheirNewNames) {
    rename_type<Health>(world, "Life");
    rename_field<Health>(world, "hp", "points");
    rename_type<Potion>(world, "Flask");
    rename_field<Potion>(world, "power", "strength");
    const auto path = file_of(scene_with(R"("Life": {"hp": 7}, "Pack": {"item": {"Flask": {"power": 2}}})"));
    EXPECT_EQ(log_of([&] { load_scene(world, path); }), "");
    EXPECT_THAT(text_of(world), mentions(R"("Health": {"points": 7, "regeneration": 0.5})",
                                         R"({"Potion": {"strength": 2}})"));
    EXPECT_THAT(error_of([&] { rename_field<Health>(world, "hp", "pionts"); }), mentions("Health", "pionts"));
    EXPECT_THAT(refusal_of(scene_with(R"("Life": {"hp": 7, "points": 8})")), mentions("points", "twice"));
}

TEST_F(Scenes, AWrongValueInTheSecondOfThreeEntitiesLoadsNothing) {
    EXPECT_THAT(refusal_of(R"({"version": 2, "resources": {"Score": {"points": 1}}, "entities": [
{"id": 10, "components": {"Pack": {"owner": "long enough to be on the heap"}}},
{"id": 20, "components": {"Health": {"points": "many"}}},
{"id": 30, "components": {}}]})"),
                mentions("level.json:3:48", "entity 20", "Health.points", "whole number", "\"many\""));
}

TEST_F(Scenes, EachKindOfMistakeIsNamed) {
    const auto refusal = [&](std::string_view components) { return refusal_of(scene_with(components)); };
    EXPECT_THAT(refusal(R"("Health": {"points": 3000000000})"), mentions("2147483647"));
    EXPECT_THAT(refusal(R"("Health": {"points": 1.5})"), mentions("whole number", "1.5"));
    EXPECT_THAT(refusal(R"("Health": {"regeneration": 1e39})"), mentions("32 bits"));
    EXPECT_THAT(refusal(R"("Health": {}, "Health": {})"), mentions("Health", "twice"));
    EXPECT_THAT(refusal(R"("Alien": {}, "Alien": {})"), mentions("Alien", "twice"));
    EXPECT_THAT(refusal(R"("Health": 3)"), mentions("an object"));
    EXPECT_THAT(refusal(R"("Pack": {"mood": "Sad"})"), mentions("Pack.mood", "Calm, Angry"));
    EXPECT_THAT(refusal(R"("Pack": {"tint": [1, 1, 1]})"), mentions("an array of 4", "an array of 3"));
    EXPECT_THAT(refusal(R"("Pack": {"item": {"Sword": {}}})"), mentions("none, Potion"));
    EXPECT_THAT(refusal(R"("Pack": {"coins": {"a": 1, "a": 2}})"), mentions("coins.a", "twice"));
    EXPECT_THAT(refusal(R"("Follows": {"leader": "boss"})"), mentions("Follows.leader", "$entity"));
    EXPECT_THAT(refusal(R"("keel::Parent": {"entity": 1})"), mentions("entity 1 is its own ancestor"));
    EXPECT_THAT(refusal_of(R"({"version": 2, "entities": [{"id": 2, "components": {}}, {"id": 2}]})"),
                mentions("two entities have the id 2"));
    EXPECT_THAT(refusal_of(R"({"version": 2, "entities": [{"componets": {}}]})"), mentions("\"components\""));
    EXPECT_THAT(refusal_of(R"({"version": 2, "resources": {"Score": []}, "entities": [{"components": {}}]})"),
                mentions("resources.Score"));
    EXPECT_THAT(refusal_of(R"({"entities": []})"), mentions("\"version\" is missing"));
    EXPECT_THAT(refusal_of(R"({"version": 4, "things": []})"), mentions("version 4", "newer", "version 3"));
}

TEST_F(Scenes, AHookThatRefusesAComponentUndoesTheLoad) {
    world.on_add<Follows>([](World&, Entity) { throw Error("no followers"); });
    EXPECT_THAT(error_of([&] { load_scene(world, VERSION_2); }), mentions("version2.json", "no followers"));
    EXPECT_EQ(world.entity_count(), 0U);
    EXPECT_FALSE(world.has_resource<Score>());
}

TEST_F(Scenes, HandEditedVariantsLoadTheSame) {
    const std::string plain = support::read_file(VERSION_2);
    const std::string commented = "/* a */" + replaced(plain, "\n", " // b\n") + "// the end";
    for (const std::string& variant :
         {"\xEF\xBB\xBF" + plain, replaced(plain, "\n", "\r\n"), replaced(plain, "\n *", "\t"), commented,
          replaced(commented, "\n", "\r"), replaced(plain, R"(([\]}])(\n *[\]}]))", "$1,$2"),
          replaced(plain, "\"Infinity\"", "Infinity"), replaced(plain, ": 40", ": 4.0e1")}) {
        ASSERT_NE(variant, plain);
        EXPECT_EQ(resaved(file_of(variant)), plain) << variant;
    }
}

TEST_F(Scenes, BrokenTextIsRefusedWithItsLineAndColumn) {
    EXPECT_THAT(refusal_of("{\r\n\"a\": \"\\n\\n\"\r\n  \"b\": 1}"), mentions("level.json:3:3", "comma"));
    EXPECT_THAT(refusal_of("\xEF\xBB\xBF{'version': 2}"), mentions(":1:2", "double quotes"));
    EXPECT_THAT(refusal_of("{\n\"name\": \"Zo\xEB\"}"), mentions(":2:", "UTF-8"));
    for (std::size_t length = 20; length < 40; ++length) {
        const std::string cut_short = "{\"" + std::string(length, 'a') + "\xF0";
        EXPECT_THAT(error_of([&] { const Scene scene(cut_short); }), mentions("UTF-8"));
    }
    EXPECT_THAT(refusal_of(std::string("\xFF\xFE{\0}\0", 6)), mentions("UTF-16"));
    EXPECT_THAT(refusal_of(""), mentions(":1:1", "ends"));
    const std::string whole = support::read_file(VERSION_2);
    for (std::size_t size = 1; size < whole.size() - 1; size += 7)
        EXPECT_THAT(refusal_of(whole.substr(0, size)), mentions("level.json:"));
}

TEST_F(Scenes, ABrokenCommentOrStringIsRefusedWhereItGoesWrong) {
    EXPECT_THAT(refusal_of("{\"version\": 2, /x }"), mentions(":1:17", "comment"));
    EXPECT_THAT(refusal_of("{\"version\": 2} / "), mentions(":1:17", "comment"));
    EXPECT_THAT(refusal_of("{\"version\": /*/ 2}"), mentions("ends before"));
    EXPECT_THAT(refusal_of("{\"a // b\tc\": 2}"), mentions(":1:9", "tab"));
    EXPECT_THAT(refusal_of("{\"a\\nb\xFF\": 2}"), mentions("UTF-8"));
}

TEST(Json, AShortDecimalIsTheNearestFloat) {
    keel::Random random{5};
    for (int round = 0; round < 20'000; ++round) {
        std::string text = std::to_string(random.bits() % (round % 2 == 0 ? 40'000'000 : 2000));
        if (const auto point = static_cast<std::size_t>(random.bits() % text.size()); point > 0)
            text.insert(point, ".");
        if (random.chance(0.5F)) text.insert(0, "-");
        // An exponent leads to the general parser.
        ASSERT_EQ(std::bit_cast<std::uint32_t>(keel::parse_json<float>(text)),
                  std::bit_cast<std::uint32_t>(keel::parse_json<float>(text + "e0")))
            << text;
    }
}

TEST_F(Scenes, NestingAndSizeHaveLimits) {
    EXPECT_THAT(refusal_of(std::string(1'000'000, '[')), mentions("128 levels"));
    std::filesystem::resize_file(file_of(""), MAX_FILE_SIZE + 1);
    EXPECT_THAT(error_of([&] { load_scene(world, folder / "level.json"); }),
                mentions("level.json", "1024 MiB"));

    Tree tree;
    for (int i = 0; i < 64; ++i) tree = Tree{{tree}};
    world.spawn(tree);
    world.flush();
    EXPECT_THAT(error_of([&] { save_scene(world, saved); }), mentions("saved.json", "128 levels"));
}

TEST_F(Scenes, AFileOfManyPiecesIsWhole) {
    for (int i = 0; i < 8000; ++i) world.spawn(Health{i});
    world.flush();
    save_scene(world, saved);
    World other;
    prepare(other);
    load_scene(other, saved);
    EXPECT_EQ(other.state_hash(), world.state_hash());
}

TEST_F(Scenes, AGermanLocaleAndForeignPathsChangeNothing) {
    const auto path = folder / "Spielstände 日本/мой уровень.JSON";
    const std::locale before = std::locale::global(std::locale("de_DE.UTF-8"));
    load_scene(world, VERSION_2);
    save_scene(world, path);
    const std::string text = resaved(path);
    std::locale::global(before);
    EXPECT_EQ(text, support::read_file(VERSION_2));
}

#ifdef __linux__
/// A limit on file size stops a write partway: with a fatal signal or, if that is ignored, as a full disk
/// does.
void save_with_room_for_100_bytes(const World& world, const std::filesystem::path& path) {
    const rlimit no_core{0, 0};
    setrlimit(RLIMIT_CORE, &no_core);
    const rlimit room{100, 100};
    setrlimit(RLIMIT_FSIZE, &room);
    save_scene(world, path);
}

using ScenesDeathTest = Scenes;

TEST_F(ScenesDeathTest, TheOldFileIsWholeAfterAFullDiskOrAKill) {
    const std::string old = text_of(world);
    load_scene(world, VERSION_2);
    const auto fill_disk = [&] {
        std::signal(SIGXFSZ, SIG_IGN);
        const std::string error = error_of([&] { save_with_room_for_100_bytes(world, saved); });
        std::_Exit(error.find("saved.json") == std::string::npos);
    };
    EXPECT_EXIT(fill_disk(), testing::ExitedWithCode(0), "");
    EXPECT_EQ(support::read_file(saved), old);
    EXPECT_EQ(std::ranges::distance(std::filesystem::directory_iterator(folder.path())), 2)
        << "a draft is left";

    EXPECT_EXIT(save_with_room_for_100_bytes(world, saved), testing::KilledBySignal(SIGXFSZ), "");
    EXPECT_EQ(support::read_file(saved), old);
    EXPECT_EQ(text_of(world), support::read_file(VERSION_2));
}
#endif

} // namespace
