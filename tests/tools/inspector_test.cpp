#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/pictures.hpp"
#include "tools/desk.hpp"

#include <map>

namespace inspected {

enum class Team { Red, Blue };
KEEL_REFLECT_ENUM(Team, Red, Blue)

struct Fighter {
    float speed = 200;
    std::uint8_t lives = 3;
    bool is_armed = false;
    Team team = Team::Red;
    std::string motto = "onward";
    keel::Entity rival{};
    int unlisted = 0;
};
KEEL_REFLECT(Fighter, speed, lives, is_armed, team, motto, rival)

struct Sword {
    float reach = 2;
};
KEEL_REFLECT(Sword, reach)

struct Bow {
    int arrows = 12;
};
KEEL_REFLECT(Bow, arrows)

struct Pack {
    std::vector<int> coins{11, 22, 33};
    std::map<std::string, int> keys{{"gold", 1}};
    std::optional<float> lamp{};
    std::variant<Sword, Bow> weapon{};
};
KEEL_REFLECT(Pack, coins, keys, lamp, weapon)

struct Match {
    int round = 1;
    keel::Entity champion{};
};
KEEL_REFLECT(Match, round, champion)

struct Scored {
    int points = 0;
};
KEEL_REFLECT(Scored, points)

struct Unique {
    std::unique_ptr<int> number;
};

namespace {

using keel::Entity;
using keel::Key;
using keel::Name;
using keel::Parent;
using keel::Sprite;
using keel::Transform2D;
using keel::Vec2;
using testing::ElementsAre;

class Inspector : public testing::Test, public support::Desk {
protected:
    void inspect(Entity entity) {
        tap(Key::F1);
        tools.select(entity);
        frames(2);
    }

    Fighter& fighter(Entity entity) { return *world.get<Fighter>(entity); }
    /// With no camera, y goes up from the bottom of the window.
    static Vec2 on_screen(Vec2 position) { return {position.x, 900 - position.y}; }
};

TEST_F(Inspector, EditsEachKindOfPlainField) {
    const Entity hero = world.spawn(Fighter{.unlisted = 7});
    const Entity foe = world.spawn(Name{"foe"});
    tap(Key::F1);
    click("#1");
    ASSERT_EQ(tools.selected(), hero);

    fill_in("speed", "12.5");
    fill_in("lives", "999");
    click(box_of("is_armed"));
    click("Red");
    click("Blue");
    fill_in("motto", "100% ##s %n");
    fill_in("rival", "2");
    EXPECT_EQ(fighter(hero).speed, 12.5F);
    EXPECT_EQ(fighter(hero).lives, 255);
    EXPECT_TRUE(fighter(hero).is_armed);
    EXPECT_EQ(fighter(hero).team, Team::Blue);
    EXPECT_EQ(fighter(hero).motto, "100% ##s %n");
    EXPECT_EQ(fighter(hero).rival, foe);
    EXPECT_EQ(fighter(hero).unlisted, 7);
}

TEST_F(Inspector, EditsListsMapsOptionalsAndVariants) {
    const Entity mule = world.spawn(Pack{});
    inspect(mule);
    const auto pack = [&] { return *world.get<Pack>(mule); };

    click("coins");
    fill_in("2", "44");
    click("×", 1);
    click("Add");
    EXPECT_THAT(pack().coins, ElementsAre(22, 44, 0));
    click("coins");

    click("keys");
    fill_in("\"gold\"", "5");
    fill_in("new key", "iron");
    click("Add");
    EXPECT_THAT(pack().keys, ElementsAre(std::pair("gold", 5), std::pair("iron", 0)));
    click("×", 1);
    EXPECT_THAT(pack().keys, ElementsAre(std::pair("iron", 0)));

    click(box_of("lamp"));
    EXPECT_EQ(pack().lamp, 0.0F);
    click("Sword");
    click("Bow");
    fill_in("arrows", "3");
    EXPECT_EQ(std::get<Bow>(pack().weapon).arrows, 3);
}

TEST_F(Inspector, GivesTheGameOnlyTheFinishedNumber) {
    const Entity hero = world.spawn(Fighter{});
    inspect(hero);
    fill_in("speed", "0.5", false);
    EXPECT_EQ(fighter(hero).speed, 200);
    tap(Key::Enter);
    EXPECT_EQ(fighter(hero).speed, 0.5F);

    fill_in("speed", "9", false);
    tap(Key::Escape);
    EXPECT_EQ(fighter(hero).speed, 0.5F);
}

TEST_F(Inspector, UndoesAWholeDragAndNothingThatTheGameDid) {
    const Entity hero = world.spawn(Fighter{});
    inspect(hero);
    drag(box_of("speed"), box_of("speed") + Vec2{100, 0});
    const float dragged = fighter(hero).speed;
    EXPECT_GT(dragged, 250);

    fighter(hero).lives = 1;
    tap_with_control(Key::Z);
    EXPECT_EQ(fighter(hero).speed, 200);
    EXPECT_EQ(fighter(hero).lives, 1);
    click("Redo");
    EXPECT_EQ(fighter(hero).speed, dragged);
}

TEST_F(Inspector, EditsAResource) {
    const Match& match = world.insert_resource(Match{});
    tap(Key::F1);
    click("Resources");
    click("Match");
    fill_in("round", "-4");
    EXPECT_EQ(match.round, -4);
    click("Undo");
    EXPECT_EQ(match.round, 1);
}

TEST_F(Inspector, SetsAHandleByTheAssetsName) {
    const auto skin = app.assets().add("skin", keel::Texture{support::filled(1, 1, support::RED)});
    const Entity box = world.spawn(Sprite{});
    inspect(box);
    fill_in("texture", "skin");
    EXPECT_EQ(world.get<Sprite>(box)->texture, skin);
    EXPECT_THAT(support::log_of([&] { fill_in("texture", "absent.png"); }), support::mentions("absent.png"));
    EXPECT_EQ(world.get<Sprite>(box)->texture, skin);
}

TEST_F(Inspector, AddsAndRemovesComponentsWithUndo) {
    world.register_component<Sword>();
    const Entity hero = world.spawn(Fighter{.motto = "mine", .unlisted = 7});
    inspect(hero);
    click("Add component");
    type("swo");
    click("Sword");
    EXPECT_TRUE(world.has_component<Sword>(hero));
    click("×");
    EXPECT_FALSE(world.has_component<Fighter>(hero));

    click("Undo");
    ASSERT_TRUE(world.has_component<Fighter>(hero));
    EXPECT_EQ(fighter(hero).motto, "mine");
    EXPECT_EQ(fighter(hero).unlisted, 7);
    click("Undo");
    EXPECT_FALSE(world.has_component<Sword>(hero));
}

TEST_F(Inspector, SpawnsInTheMiddleOfTheView) {
    keel::setup_renderer_2d(app);
    world.spawn(keel::Camera2D{.position = {-70, 30}});
    tap(Key::F1);
    click("Spawn");
    click("Sprite");
    ASSERT_TRUE(world.has_component<Sprite>(tools.selected()));
    EXPECT_EQ(world.get<Transform2D>(tools.selected())->position, Vec2(-70, 30));
    click("Undo");
    EXPECT_EQ(world.entity_count(), 1U);
}

TEST_F(Inspector, DuplicatesATreeWhoseCopiesReferToEachOther) {
    const Entity root = world.spawn(Name{"knight"});
    world.spawn(Parent{root}, Fighter{.rival = root});
    inspect(root);
    click("Duplicate");
    const Entity copy = tools.selected();
    ASSERT_NE(copy, root);
    ASSERT_EQ(keel::children_of(world, copy).size(), 1U);
    EXPECT_EQ(fighter(keel::children_of(world, copy)[0]).rival, copy);
    click("Undo");
    EXPECT_EQ(world.entity_count(), 2U);
}

TEST_F(Inspector, UndoingADespawnMendsReferencesAndEarlierSteps) {
    const Entity hero = world.spawn(Fighter{});
    world.spawn(Parent{hero}, Sword{5});
    const Entity foe = world.spawn(Fighter{.rival = hero});
    const Match& match = world.insert_resource(Match{.champion = hero});
    inspect(hero);
    fill_in("speed", "1");
    click("Despawn");
    EXPECT_EQ(world.entity_count(), 1U);

    click("Undo");
    const Entity back = tools.selected();
    ASSERT_TRUE(world.is_alive(back));
    EXPECT_EQ(world.get<Sword>(keel::children_of(world, back).at(0))->reach, 5);
    EXPECT_EQ(fighter(foe).rival, back);
    EXPECT_EQ(match.champion, back);
    click("Undo");
    EXPECT_EQ(fighter(back).speed, 200);
}

TEST_F(Inspector, NamesAComponentThatCannotBeCopied) {
    inspect(world.spawn(Unique{}));
    EXPECT_THAT(support::log_of([&] { click("Duplicate"); }),
                support::mentions("cannot be copied", "Unique"));
    EXPECT_EQ(world.entity_count(), 1U);
    EXPECT_THAT(support::log_of([&] { click("Despawn"); }), support::mentions("Unique", "cannot be undone"));
    EXPECT_EQ(world.entity_count(), 0U);
}

TEST_F(Inspector, RefusesAParentCycleAndAnUnknownId) {
    const Entity root = world.spawn(Parent{});
    world.spawn(Parent{root});
    inspect(root);
    EXPECT_THAT(support::log_of([&] { fill_in("entity", "2"); }), support::mentions("cycle"));
    EXPECT_THAT(support::log_of([&] { fill_in("entity", "77"); }), support::mentions("no entity", "77"));
    EXPECT_TRUE(shows("no entity has the id"));
    EXPECT_FALSE(world.get<Parent>(root)->entity);
}

TEST_F(Inspector, ListsTheTreeAndSearchesByNameComponentAndId) {
    const Entity cart = world.spawn(Name{"Cart 50% ##1"});
    world.spawn(Name{"wheel"}, Parent{cart});
    world.spawn(Sword{});
    tap(Key::F1);
    EXPECT_TRUE(shows("Cart 50% ##1"));
    EXPECT_FALSE(shows("wheel"));
    click(find("#1") - Vec2{18, 0});
    EXPECT_GT(find("#2").x, find("#1").x);

    const Vec2 search = find("Search 3 entities by name, component or id");
    const auto ids_found_by = [&](const std::string& words) {
        click(search);
        tap_with_control(Key::A);
        type(words);
        std::vector<std::string> ids = texts();
        std::erase_if(ids, [](const std::string& text) { return !text.starts_with('#'); });
        return ids;
    };
    EXPECT_THAT(ids_found_by("WHE"), ElementsAre("#2"));
    EXPECT_THAT(ids_found_by("swo"), ElementsAre("#3"));
    EXPECT_THAT(ids_found_by("name 1"), ElementsAre("#1"));
    EXPECT_THAT(ids_found_by("name sword"), ElementsAre());
}

TEST_F(Inspector, ReachesTheLastOfAMillionEntities) {
    Entity last;
    for (int i = 0; i < 1'000'000; ++i) last = world.spawn(Sword{});
    tap(Key::F1);
    frames(20);
    tools.select(last);
    frames(3);
    EXPECT_TRUE(shows("#1000000"));
    click("#999999");
    EXPECT_EQ(tools.selected().id(), 999'999U);
}

TEST_F(Inspector, ListsArchetypesAndEvents) {
    const keel::Snapshot start = world.snapshot();
    for (int i = 0; i < 1200; ++i) world.spawn(Sword{}, Bow{});
    app.system(keel::Phase::Update, [](keel::EventWriter<Scored> scores) { scores.emit({30}); });
    tap(Key::F1);
    click("Archetypes");
    EXPECT_TRUE(shows("Bow, Sword"));
    click("1,200");
    click("#3");
    EXPECT_EQ(tools.selected().id(), 3U);
    click("Events");
    EXPECT_TRUE(shows("points 30"));
    app.pace().paused = true;
    world.restore(start);
    frames();
    EXPECT_FALSE(shows("points 30"));
}

TEST_F(Inspector, PicksTheSpriteThatShowsUnderTheCursor) {
    keel::setup_renderer_2d(app);
    keel::Image clear_on_the_right = support::filled(2, 1, support::RED);
    clear_on_the_right.at(1, 0) = {};
    const Transform2D place{.position = {700, 400}};
    const Entity front = world.spawn(
        place, Sprite{.texture = app.assets().add("half", keel::Texture{clear_on_the_right}), .layer = 1});
    const Entity behind = world.spawn(place, Sprite{});
    const Entity unseen = world.spawn(Transform2D{.position = {900, 100}});
    tap(Key::F1);
    for (const auto& [point, entity] :
         {std::pair(Vec2{680, 400}, front), {{720, 400}, behind}, {{903, 102}, unseen}, {{600, 600}, {}}}) {
        click(on_screen(point));
        EXPECT_EQ(tools.selected(), entity);
    }
}

TEST_F(Inspector, DragsAChildThroughATurnedCameraAndAScaledParent) {
    const keel::Renderer2D& renderer = keel::setup_renderer_2d(app);
    world.spawn(keel::Camera2D{.zoom = 2, .rotation = 0.4F});
    const Entity parent = world.spawn(Transform2D{.position = {-300, 0}, .rotation = 1, .scale = {2, 2}});
    const Transform2D start{.position = keel::rotated({170, 0}, -1)};
    const Entity child = world.spawn(start, Sprite{}, Parent{parent});
    tap(Key::F1);
    const auto shown_at = [&] { return renderer.view().world_to_screen(renderer.drawn_position(child)); };
    const Vec2 from = shown_at();
    drag(from + 20.0F, from + 20.0F + Vec2{120, 60});
    EXPECT_LT(keel::distance(shown_at(), from + Vec2{120, 60}), 0.01F);
    click("Undo");
    EXPECT_EQ(*world.get<Transform2D>(child), start);
}

TEST_F(Inspector, SavesTheSceneAndAsksBeforeReplacingAFile) {
    const support::ScratchFolder folder;
    const std::filesystem::path file = folder / "my level é.json";
    world.spawn(Sword{9});
    tap(Key::F1);
    click("Save scene");
    click("scene.json");
    tap_with_control(Key::A);
    app.input().inject(keel::TextEvent{file.string()});
    tap(Key::Enter);
    EXPECT_TRUE(shows("Replace"));

    keel::World other;
    other.register_component<Sword>();
    EXPECT_EQ(other.get<Sword>(keel::load_scene(other, file).at(0))->reach, 9);
}

} // namespace
} // namespace inspected
