#include "components.hpp"

#include <any>
#include <map>

namespace fixtures {
namespace {

using keel::Snapshot;

/// Spawns, despawns, adds and emits in storage order, so that any slip in rows or ids changes the hash.
void add_churn(World& world) {
    world.insert_resource(keel::Random{7});
    world.insert_resource(Score{});
    world.system(Phase::PreUpdate, [](keel::EventReader<Ping> pings, Score& score) {
        for (const Ping& ping : pings) score.points = (score.points * 31 + ping.number) % 100'003;
    });
    world.system(Phase::Update, [](Query<Entity, Health> living, keel::Commands& commands,
                                   keel::Random& random, keel::EventWriter<Ping> pings) {
        living.each([&](Entity entity, Health& health) {
            health.points -= random.integer(0, 9);
            if (health.points < 0) commands.despawn(entity), pings.emit({static_cast<int>(entity.id())});
            if (random.chance(0.05F)) commands.add_component(entity, Position{random.uniform()});
        });
        for (int i = 0; i < 40; ++i) commands.spawn(Health{random.integer(1, 200)});
    });
}

std::vector<std::uint64_t> hashes_of_next(int ticks, World& world) {
    std::vector<std::uint64_t> hashes;
    for (int tick = 0; tick < ticks; ++tick) world.tick(), hashes.push_back(world.state_hash());
    return hashes;
}

TEST(Snapshot, RestoringAndRunningRepeatsTheFirstRunEveryTime) {
    World world;
    add_churn(world);
    hashes_of_next(50, world);
    const Snapshot saved = world.snapshot();
    const std::uint64_t saved_hash = world.state_hash();
    const auto first_run = hashes_of_next(60, world);

    for (int again = 0; again < 2; ++again) {
        world.restore(saved);
        EXPECT_EQ(world.state_hash(), saved_hash);
        EXPECT_EQ(world.tick_count(), 50U);
        EXPECT_EQ(hashes_of_next(60, world), first_run);
    }
    EXPECT_EQ(saved.tick(), 50U);
}

TEST(Snapshot, GoesForwardAsWellAsBackAndIntoAnotherWorld) {
    World world;
    add_churn(world);
    const Snapshot empty = world.snapshot();
    hashes_of_next(50, world);
    const Snapshot later = world.snapshot();
    const auto first_run = hashes_of_next(20, world);

    world.restore(empty);
    EXPECT_EQ(world.entity_count(), 0U);
    world.restore(later);
    EXPECT_EQ(hashes_of_next(20, world), first_run);

    World other;
    other.spawn(Velocity{}, Position{});
    other.flush();
    add_churn(other);
    other.restore(later);
    EXPECT_EQ(hashes_of_next(20, other), first_run);
}

TEST(Snapshot, BringsBackRowOrderAndTheNextIds) {
    World world;
    std::vector<Entity> spawned(5);
    for (Entity& entity : spawned) entity = world.spawn(Health{});
    world.despawn(spawned[1]);
    world.flush();
    const Snapshot saved = world.snapshot();
    const Entity next = world.spawn(Health{});
    world.despawn(spawned[0]);
    world.flush();
    const Entity never_flushed = world.spawn(Health{});

    world.restore(saved);
    world.flush();
    EXPECT_THAT(world.location_of(spawned[0])->archetype->entities(),
                ElementsAre(spawned[0], spawned[4], spawned[2], spawned[3]));
    EXPECT_FALSE(world.is_alive(next) || world.is_alive(spawned[1]) || world.is_alive(never_flushed));
    EXPECT_EQ(world.spawn(), next);
}

struct Tree {
    std::string name;
    std::vector<Tree> branches;
    std::optional<std::map<int, std::string>> notes;
};

TEST(Snapshot, CopiesUnreflectedAndPresentationComponentsAndLeaksNone) {
    const auto token = std::make_shared<int>();
    World world;
    const Entity entity = world.spawn(Tree{"oak", {{"twig", {}, {}}}, {}}, Glow{2}, Counted{token}, Enemy{});
    world.flush();
    {
        const Snapshot saved = world.snapshot();
        EXPECT_EQ(saved.bytes(), sizeof(Entity) + sizeof(Tree) + sizeof(Glow) + sizeof(Counted) + 8);
        world.get<Tree>(entity)->branches.clear();
        world.remove_component<Glow>(entity);
        world.remove_component<Enemy>(entity);
        world.spawn(Counted{token});
        world.flush();
        world.restore(saved);
    }
    EXPECT_EQ(world.get<Tree>(entity)->branches.at(0).name, "twig");
    EXPECT_EQ(world.get<Glow>(entity)->strength, 2);
    EXPECT_TRUE(world.has_component<Enemy>(entity));
    EXPECT_EQ(token.use_count(), 2);
}

TEST(Snapshot, RestoresReflectedResourcesInPlaceAndLeavesOthersAlone) {
    World world;
    const Score& score = world.insert_resource(Score{1});
    world.insert_resource(Health{5});
    world.insert_resource(Ping{1});
    const Snapshot saved = world.snapshot();
    world.resource<Score>().points = world.resource<Ping>().number = 2;
    world.remove_resource<Health>();
    world.insert_resource(Position{});

    world.restore(saved);
    EXPECT_EQ(score.points, 1);
    EXPECT_EQ(world.resource<Health>().points, 5);
    EXPECT_FALSE(world.has_resource<Position>());
    EXPECT_EQ(world.resource<Ping>().number, 2);
}

TEST(Snapshot, EachReaderGetsExactlyWhatItHadYetToRead) {
    World world;
    std::vector<int> early;
    std::vector<int> late;
    const auto reader = [](std::vector<int>& into) {
        return [&into](keel::EventReader<Ping> pings) {
            for (const Ping& ping : pings) into.push_back(ping.number);
        };
    };
    world.system(Phase::PreUpdate, reader(early));
    world.system(Phase::Update, [](World& self) { self.emit(Ping{static_cast<int>(self.tick_count())}); });
    world.system(Phase::PostUpdate, reader(late));
    world.tick();
    const Snapshot saved = world.snapshot();
    hashes_of_next(3, world);

    world.restore(saved);
    early.clear();
    late.clear();
    world.tick();
    EXPECT_THAT(early, ElementsAre(1));
    EXPECT_THAT(late, ElementsAre(2));
}

struct Owner {
    std::unique_ptr<int> owned;
};
/// Claims to be copyable, and would not compile if it were copied.
struct Hoard {
    struct Chest {
        int gold = 0;
        std::optional<std::vector<std::unique_ptr<int>>> gems;
    };
    int level = 0;
    Chest chest;
};
KEEL_REFLECT(Hoard, level)

TEST(Snapshot, NamesATypeThatCannotBeCopied) {
    World world;
    const Entity owner = world.spawn(Owner{});
    world.flush();
    EXPECT_THAT(error_of([&] { world.snapshot(); }), mentions("component", "Owner", "cannot be copied"));
    world.remove_component<Owner>(owner);
    world.add_component(owner, Hoard{});
    world.flush();
    EXPECT_THAT(error_of([&] { world.snapshot(); }), mentions("component", "Hoard"));
    world.despawn(owner);
    world.flush();
    EXPECT_TRUE(world.snapshot());
    world.insert_resource(Hoard{});
    EXPECT_THAT(error_of([&] { world.snapshot(); }), mentions("resource", "Hoard"));
}

TEST(Snapshot, IsRefusedWhereTheWorldIsNotAtRest) {
    World world;
    world.spawn(Health{});
    EXPECT_THAT(error_of([&] { world.snapshot(); }), mentions("flush first"));
    world.flush();
    const Snapshot saved = world.snapshot();
    EXPECT_THAT(error_of([&] { world.restore({}); }), mentions("empty Snapshot"));
    EXPECT_THAT(error_of([&] { world.query<Health>().each([&](Health&) { world.restore(saved); }); }),
                mentions("restore after the loop"));
    world.system(Phase::Update, [&](World& self) {
        EXPECT_THAT(error_of([&] { self.snapshot(); }), mentions("on_tick_end"));
        EXPECT_THAT(error_of([&] { self.restore(saved); }), mentions("while systems are running"));
    });
    world.tick();
}

TEST(Snapshot, ATickEndHookCanSaveAndRewind) {
    World world;
    add_churn(world);
    Snapshot saved;
    std::vector<std::uint64_t> ticks;
    int restores = 0;
    world.on_restore([&](World&) { ++restores; });
    world.on_tick_end([&](World& self) {
        ticks.push_back(self.tick_count());
        if (self.tick_count() == 1) saved = self.snapshot();
        if (self.tick_count() == 3) self.restore(saved);
    });
    keel::FixedStepDriver().step(world, 6.0 / 60);
    EXPECT_THAT(ticks, ElementsAre(1, 2, 3, 2, 3, 2));
    EXPECT_EQ(restores, 2);
}

TEST(World, ShrinkingKeepsEverythingInPlace) {
    World world;
    World untouched;
    add_churn(world);
    add_churn(untouched);
    for (int round = 0; round < 5; ++round) {
        EXPECT_EQ(hashes_of_next(10, world), hashes_of_next(10, untouched));
        world.shrink_to_fit();
    }
}

TEST(Copyability, IsJudgedInsideVariantsAndAnys) {
    struct Purse {
        std::variant<int, std::vector<std::unique_ptr<int>>> coins;
    };
    struct Note {
        std::any anything;
    };
    World world;
    world.spawn(Note{7});
    world.flush();
    world.restore(world.snapshot());
    EXPECT_EQ(std::any_cast<int>(world.query_one<Note>()->anything), 7);
    world.spawn(Purse{});
    world.flush();
    EXPECT_THAT(error_of([&] { world.snapshot(); }), mentions("Purse"));
}

} // namespace
} // namespace fixtures
