#include "components.hpp"

namespace fixtures {
namespace {

using keel::Local;
using keel::LocalCommands;
using keel::With;

struct Label {
    std::string text{};

    static constexpr bool KEEL_SHOWN_TO_TICKS = true;
};
KEEL_PRESENTATION(Label)

struct Volume {
    float level = 1;
};
KEEL_REFLECT(Volume, level)
KEEL_PRESENTATION(Volume)

struct Aim {
    Entity at{};
};
KEEL_REFLECT(Aim, at)

/// All that a tick can learn of the world, with or without a render system that keeps local entities coming
/// and going in the same tables.
std::vector<std::uint64_t> what_ticks_see(bool has_local) {
    World world;
    std::vector<std::uint64_t> seen;
    world.on_add<Position>([&](World&, Entity entity) { seen.push_back(entity.bits()); });
    world.on_despawn([&](World&, std::span<const Entity> gone) { seen.push_back(gone.size()); });
    world.system(Phase::Update, [&](World& own, Query<Entity, const Position> all) {
        if (const auto oldest = all.first(); oldest && own.tick_count() % 3 == 0)
            own.despawn(std::get<0>(*oldest));
        seen.push_back(
            (own.tick_count() % 2 == 0 ? own.spawn(Position{}) : own.spawn(Position{}, Health{})).bits());
        all.each([&](Entity entity, const Position&) { seen.push_back(entity.bits()); });
        for (const auto [entity, position] : all) seen.push_back(entity.bits());
        seen.insert(seen.end(), {all.count(), own.entity_count(), own.archetypes().size(), own.state_hash()});
    });
    world.system(Phase::PreRender, [=](LocalCommands& local, Query<Entity, With<Local>> sparks) {
        if (!has_local) return;
        if (sparks.count() > 4) local.despawn(*sparks.first());
        local.spawn(Position{}, Health{});
        local.spawn(Position{});
    });
    for (int tick = 0; tick < 20; ++tick) {
        world.tick();
        seen.push_back(world.state_hash());
    }
    EXPECT_EQ(world.query<With<Local>>().empty(), !has_local);
    return seen;
}

TEST(LocalEntities, ChangeNothingThatATickCanSee) {
    EXPECT_EQ(what_ticks_see(true), what_ticks_see(false));
}

TEST(LocalEntities, AreDrawnInTheFrameThatSpawnsThemAndComeAfterTheOthers) {
    World world;
    const Entity early = world.spawn(Local{}, Position{1, 0});
    const Entity shared = world.spawn(Position{2, 0});
    world.flush();
    std::vector<float> drawn;
    world.system(Phase::PreRender, [](World& own) { own.spawn(Local{}, Position{3, 0}, Health{}); });
    world.system(Phase::PreRender, [](Query<Position, With<Local>> sparks) {
        for (auto [spark] : sparks) spark.x += 10;
    });
    world.system(Phase::Render, [&](Query<const Position> all) {
        for (const auto [position] : all) drawn.push_back(position.x);
    });
    world.tick();
    EXPECT_THAT(drawn, ElementsAre(2, 11, 3));
    EXPECT_TRUE(early.is_local() && !shared.is_local());
    EXPECT_EQ(to_string(early), "Entity(local 1)");
}

TEST(LocalEntities, TakeEveryCommandFromARenderSystemAndAStaleHandleStaysDead) {
    World world;
    Entity spark;
    world.system(Phase::PreRender, [&](World& own) {
        if (own.tick_count() == 1) {
            spark = own.spawn(Local{}, Position{});
            own.add_component(spark, Health{5}, Frozen{});
            own.set(spark, Position{7, 0});
        } else if (own.tick_count() == 2) {
            own.remove_component<Frozen>(spark);
            EXPECT_TRUE(own.set(spark, Health{6}));
        } else {
            own.despawn(spark);
        }
    });
    world.tick();
    EXPECT_EQ(world.get<Position>(spark)->x, 7);
    EXPECT_TRUE(world.has_component<Frozen>(spark));
    world.tick();
    EXPECT_FALSE(world.has_component<Frozen>(spark));
    EXPECT_EQ(world.get<Health>(spark)->points, 6);
    world.tick();
    const Entity next = world.spawn(Local{}, Position{});
    world.flush();
    EXPECT_EQ(next.id(), spark.id());
    EXPECT_EQ(world.get<Position>(spark), nullptr);
}

TEST(LocalEntities, NeitherSideMayReachAcross) {
    World world;
    const Entity shared = world.spawn(Position{});
    world.flush();
    EXPECT_THAT(error_of([&] { world.system(Phase::Update, [](LocalCommands&) {}); }),
                mentions("LocalCommands"));
    EXPECT_THAT(error_of([&] { world.system(Phase::Render, [](Query<Position>) {}); }), mentions("Position"));
    EXPECT_THAT(error_of([&] { world.commands().add_value(shared, {&keel::component_type<Local>}); }),
                mentions("from its spawn on"));

    world.system(Phase::Render, [=](LocalCommands& local) { local.despawn(shared); });
    EXPECT_THAT(error_of([&] { world.tick(); }), mentions("render phases cannot"));
    world.scheduler().clear();
    world.spawn(Local{}, Position{});
    world.system(Phase::Update, [](keel::Commands& commands) { commands.spawn(Local{}, Position{}); });
    EXPECT_THAT(error_of([&] { world.tick(); }), mentions("a tick cannot spawn a local entity"));
    EXPECT_TRUE(world.is_alive(shared));
}

TEST(LocalEntities, ATickFindsThemByNameOrByATypeThatIsShownToItAndMayDespawnThem) {
    World world;
    const Entity label = world.spawn(Local{}, Label{}, Position{});
    world.flush();
    world.system(Phase::Update,
                 [=](Query<Label> labels, Query<const Position> unnamed, Query<With<Local>> named) {
                     labels.single<Label>().text = "written";
                     EXPECT_FALSE(unnamed.contains(label));
                     EXPECT_EQ(named.count(), 1U);
                 });
    world.tick();
    EXPECT_EQ(world.get<Label>(label)->text, "written");
    world.system(Phase::PostUpdate, [=](keel::Commands& commands) { commands.despawn(label); });
    world.tick();
    EXPECT_FALSE(world.is_alive(label));
}

TEST(LocalEntities, RunOnlyTheHooksThatAskAndWhatThoseEmitNeverReachesATick) {
    World world;
    std::string ran;
    world.on_add<Position>([&](World&, Entity) { ran += "plain "; });
    world.on_add<Position>(
        [&](World& own, Entity) {
            ran += "both ";
            own.emit(Ping{});
        },
        {.local_too = true});
    world.on_add<Glow>([&](World&, Entity) { ran += "glow "; });
    world.system(Phase::Update, [&](keel::EventReader<Ping> pings) { EXPECT_THAT(pings, IsEmpty()); });
    world.spawn(Local{}, Position{}, Glow{});
    world.flush();
    world.tick();
    EXPECT_EQ(ran, "both glow ");
}

TEST(LocalEntities, AHandleToOneIsHashedAsNull) {
    World world;
    Aim& aim = world.insert_resource(Aim{});
    const std::uint64_t hash = world.state_hash();
    aim.at = world.spawn(Local{});
    world.flush();
    EXPECT_EQ(world.state_hash(), hash);
}

TEST(LocalState, IsLeftAloneByARestoreExceptOnAnEntityThatComesBack) {
    World world;
    Volume& volume = world.insert_resource(Volume{});
    const Entity survivor = world.spawn(Position{1, 0}, Glow{1}, Label{"old"});
    const Entity victim = world.spawn(Position{2, 0}, Glow{2}, Label{"victim"});
    const Entity old_local = world.spawn(Local{}, Position{});
    world.flush();
    const keel::Snapshot saved = world.snapshot();

    volume.level = 0.5F;
    world.set(survivor, Position{9, 0});
    world.set(survivor, Glow{9});
    world.set(survivor, Label{"a new text that is too long to lie within its string"});
    world.add_component(survivor, Health{});
    world.despawn(victim);
    world.despawn(old_local);
    const Entity new_local = world.spawn(Local{}, Position{5, 0}, std::make_unique<int>());
    world.flush();
    world.spawn(Position{}, Glow{7}, Label{"in the victim's place"});
    world.flush();
    world.snapshot();
    world.restore(saved);

    EXPECT_EQ(volume.level, 0.5F);
    EXPECT_EQ(world.get<Position>(survivor)->x, 1);
    EXPECT_EQ(world.get<Glow>(survivor)->strength, 9);
    EXPECT_THAT(world.get<Label>(survivor)->text, mentions("a new text"));
    EXPECT_EQ(world.get<Glow>(victim)->strength, 2);
    EXPECT_EQ(world.get<Label>(victim)->text, "victim");
    EXPECT_FALSE(world.is_alive(old_local));
    EXPECT_EQ(world.get<Position>(new_local)->x, 5);
}

TEST(ConfirmedEvents, ComeAtOnceWhereNothingIsPredictedAndOnlyToRenderSystems) {
    World world;
    std::vector<int> heard;
    world.system(Phase::Update, [](World& own) { own.emit(Ping{static_cast<int>(own.tick_count())}); });
    world.system(Phase::PreRender, [](keel::EventWriter<Ping> pings) { pings.emit({-1}); });
    world.system(Phase::Render, [&](keel::ConfirmedEventReader<Ping> pings) {
        for (const Ping& ping : pings) heard.push_back(ping.number);
    });
    keel::FixedStepDriver driver;
    for (const int ticks : {2, 0, 1}) driver.step(world, ticks / 60.0);
    EXPECT_THAT(heard, ElementsAre(1, 2, 3));
    EXPECT_THAT(error_of([&] { world.system(Phase::Update, [](keel::ConfirmedEventReader<Ping>) {}); }),
                mentions("ConfirmedEventReader", "Update"));
}

} // namespace
} // namespace fixtures
