// One program cannot have two releases of a type, so these tests change the names in a save's text instead.
#include "player.hpp"
#include "saves/save_file.hpp"

namespace saving {
namespace {

struct Hero {
    int health = 10;
    float luck = 0.5F;
    Entity rival{};
};
KEEL_REFLECT(Hero, health, luck, rival)

struct Weather {
    float wind = 0;
};
KEEL_REFLECT(Weather, wind)

class Versions : public Player {
protected:
    void SetUp() override {
        start(with_purse);
        world().despawn(world().spawn());
        rival = world().spawn(Transform2D{});
        hero = world().spawn(Hero{7, 0.25F, rival}, Transform2D{});
        coins() = 3;
        save();
    }

    std::string saved_text() const {
        const std::string bytes = read_file(files().back());
        return keel::saves::SaveFile(bytes).unpack_world();
    }
    void rewrite(std::string_view from, std::string_view to) const {
        const std::string bytes = read_file(files().back());
        keel::saves::Header header = keel::saves::SaveFile(bytes).header;
        std::string text = saved_text();
        const std::size_t at = text.find(from);
        ASSERT_NE(at, std::string::npos) << from << " in " << text;
        write_file(files().back(), keel::saves::compose_file(header, "", text.replace(at, from.size(), to)));
    }

    Entity rival;
    Entity hero;
};

TEST_F(Versions, RenamedTypesAndFieldsAreFoundAndAddedFieldsKeepTheirDefaults) {
    rewrite(R"("Hero": [{"health": 7, "luck": 0.25,)", R"("Knight": [{"hp": 7,)");
    rewrite("saving::Purse", "Wallet");
    start(with_purse);
    rename_type<Hero>(world(), "Knight");
    rename_field<Hero>(world(), "hp", "health");
    rename_type<Purse>(world(), "Wallet");
    EXPECT_EQ(log_of([&] { load(); }), "");
    EXPECT_EQ(world().get<Hero>(hero)->health, 7);
    EXPECT_EQ(world().get<Hero>(hero)->luck, 0.5F);
    EXPECT_EQ(world().get<Hero>(hero)->rival, rival);
    EXPECT_EQ(coins(), 3);
}

TEST_F(Versions, WhatIsUnknownGetsOneWarningAndComesThroughTheNextSave) {
    rewrite(R"("Hero")", R"("Knight")");
    rewrite("saving::Purse", "Wallet");
    rewrite(R"("rotation": 0)", R"("rotation": 0, "spin": 4)");
    start();
    EXPECT_THAT(log_of([&] { load(); }), mentions("Knight", "Wallet", "Transform2D.spin"));
    EXPECT_EQ(log_of([&] { load(); }), "");
    EXPECT_FALSE(world().has_component<Hero>(hero));
    EXPECT_EQ(world().query<Transform2D>().count(), 2U);
    save();
    EXPECT_THAT(saved_text(), mentions(R"("spin": 4)"));

    start(with_purse);
    rename_type<Hero>(world(), "Knight");
    rename_type<Purse>(world(), "Wallet");
    log_of([&] { load(); });
    EXPECT_EQ(world().get<Hero>(hero)->rival, rival);
    EXPECT_EQ(coins(), 3);
}

TEST_F(Versions, ANewResourceIsAsTheSetUpLeftItAndARemovedOneStaysRemoved) {
    const auto windy = [](World& game) {
        with_purse(game);
        game.insert_resource(Weather{2});
    };
    start(windy);
    play();
    world().resource<Weather>().wind = 9;
    load();
    EXPECT_EQ(world().resource<Weather>().wind, 2);
    world().remove_resource<Weather>();
    save();
    start(windy);
    load();
    EXPECT_FALSE(world().has_resource<Weather>());
}

TEST_F(Versions, AValueOfTheWrongTypeIsNamedAndNothingIsLoaded) {
    rewrite(R"("health": 7)", R"("health": "full")");
    start(with_purse);
    EXPECT_THAT(refusal(SaveProblem::Unfit), mentions("Hero", "health", "full"));
}

TEST_F(Versions, ASaveThatIsNoWorldIsRefused) {
    const std::string whole = read_file(files().back());
    const std::vector<std::array<std::string_view, 3>> faults{
        {R"("ids": 3)", R"("ids": 4)", "neither alive nor dead"},
        {R"("ids": 3)", R"("ids": 4000000000)", "at most"},
        {R"("dead": [1, 1, 1])", R"("dead": [2, 1, 1])", "used twice"},
        {R"("dead": [1, 1, 1])", R"("dead": [1, 1, 2000000000])", "more than 3 entities"},
        {R"("instances": [])", R"("instances": [[0, 0]])", "the number of a file"},
        {R"("Hero": [)", R"("keel::Parent": [{"entity": {"$entity": 3}}], "Hero": [)", "its own ancestor"},
        {R"("Hero": [)", R"("keel::Parent": [], "Hero": [)", "fewer values"},
    };
    for (const auto& [from, to, cause] : faults) {
        write_file(files().back(), whole);
        rewrite(from, to);
        EXPECT_THAT(refusal(SaveProblem::Unfit), mentions(cause));
    }
}

struct OldHero {
    float fraction = 0;
};
KEEL_REFLECT(OldHero, fraction)

TEST_F(Versions, MigrationsRunInOrderFromTheSavesVersionAndTakeWhatIsOld) {
    rewrite(R"("health": 7)", R"("fraction": 0.5)");
    rewrite("saving::Purse", "Wallet");
    start(with_purse, {.version = 3});
    saves->add_migration(2, [](World& game, OldData&) { game.resource<Purse>().coins += 1; });
    saves->add_migration(0, [](World&, OldData&) { FAIL(); });
    saves->add_migration(1, [](World& game, OldData& old) {
        for (const Entity entity : old.entities_with("Hero"))
            game.get<Hero>(entity)->health = static_cast<int>(
                old.take_component<OldHero>(entity, "Hero").value_or(OldHero{}).fraction * 40);
        game.resource<Purse>().coins = old.take_resource<Purse>("Wallet").value_or(Purse{}).coins * 10;
    });
    EXPECT_EQ(log_of([&] { load(); }), "");
    EXPECT_EQ(world().get<Hero>(hero)->health, 20);
    EXPECT_EQ(coins(), 31);
    save();
    load();
    EXPECT_EQ(coins(), 31);
    EXPECT_THAT(error_of([&] { saves->add_migration(3, [](World&, OldData&) {}); }), mentions("below", "3"));
}

TEST_F(Versions, AMigrationThatThrowsUndoesTheLoad) {
    start(with_purse, {.version = 2});
    world().spawn(Transform2D{{5, 5}});
    saves->add_migration(1, [](World& game, OldData&) {
        game.spawn(Hero{});
        throw std::out_of_range("no sword");
    });
    EXPECT_THAT(refusal(SaveProblem::Unfit), mentions("no sword"));
    play();
    EXPECT_EQ(world().entity_count(), 1U);
}

} // namespace
} // namespace saving
