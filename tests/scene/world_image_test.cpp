#include "support/errors.hpp"
#include "support/files.hpp"

#include <keel/ecs.hpp>
#include <keel/scene/world_image.hpp>
#include <keel/transform/hierarchy.hpp>

#include <map>
#include <unordered_set>

namespace imaged {

using keel::Entity;
using keel::World;
using support::error_of;
using support::mentions;

enum class Mood { Calm, Angry };
KEEL_REFLECT_ENUM(Mood, Calm, Angry)

struct Beast {
    keel::Vec2 place{};
    double age = 0;
    std::int8_t luck = 0;
    std::uint64_t genes = 0;
    Mood mood = Mood::Calm;
    std::string name{};
    Entity prey{};
    std::vector<std::optional<int>> meals{};
    std::map<std::string, bool> tricks{};
    std::unordered_set<int> scents{};
    std::variant<std::monostate, float, Mood> dream{};
};
KEEL_REFLECT(imaged::Beast, place, age, luck, genes, mood, name, prey, meals, tricks, scents, dream)

struct Tame {};

struct Collar {
    std::string text{};
};
KEEL_REFLECT(imaged::Collar, text)
KEEL_PRESENTATION(Collar)

struct Census {
    int births = 0;
};
KEEL_REFLECT(imaged::Census, births)

struct Born {
    Entity beast{};
};
KEEL_REFLECT(imaged::Born, beast)

struct Secret {
    int number = 0;
};

struct HalfListed {
    int listed = 0;
    int unlisted = 0;
};
KEEL_REFLECT(imaged::HalfListed, listed)

struct Holder {
    std::vector<HalfListed> items{};
};
KEEL_REFLECT(imaged::Holder, items)

struct Nest {
    std::vector<Nest> inside{};
};
KEEL_REFLECT(imaged::Nest, inside)

namespace {

/// What happens depends on the order of rows, on the ids that come next, and on events from the tick before.
void breed(keel::Query<Entity, Beast> beasts, keel::Random& random, keel::Commands& commands,
           keel::EventWriter<Born> births) {
    beasts.each([&](Entity entity, Beast& beast) {
        beast.place.x += random.uniform();
        beast.scents.insert(random.integer(-50, 50));
        if (random.chance(0.1F)) commands.despawn(entity);
        if (random.chance(0.1F)) commands.add_component(entity, Tame{});
    });
    const Entity prey = beasts.empty() ? keel::NULL_ENTITY : std::get<0>(*beasts.first());
    const Entity born = commands.spawn(Beast{.age = 0.1,
                                             .luck = -128,
                                             .genes = random.bits(),
                                             .mood = Mood::Angry,
                                             .name = "Zoë",
                                             .prey = prey,
                                             .meals = {1, std::nullopt},
                                             .tricks = {{"sit", true}},
                                             .dream = Mood::Angry});
    commands.spawn(keel::Parent{born}, Collar{"tag"});
    births.emit({born});
}

World zoo(int ticks = 0) {
    World world;
    keel::setup_transforms(world);
    world.insert_resource(keel::Random{5});
    world.system(keel::Phase::PreUpdate, [](World& own, keel::EventReader<Born> births) {
        if (!births.empty())
            own.ensure_resource<Census>().births += static_cast<int>(births.back().beast.id());
    });
    world.system(keel::Phase::Update, breed);
    for (; ticks > 0; --ticks) world.tick();
    return world;
}

/// Its watcher runs every fifth tick, so it is always behind.
World watched_zoo(int ticks = 0) {
    World world = zoo();
    world.system(keel::Phase::PreUpdate,
                 [](keel::Query<Entity, keel::Changed<Beast>> changed,
                    keel::Query<Entity, keel::Added<Tame>> tamed, keel::Removed<Beast> gone,
                    keel::Random& random) {
                     const auto mix = [&](const auto& entities) {
                         for (const Entity entity : entities)
                             random = keel::Random{random.bits() + entity.bits()};
                         random.bits();
                     };
                     mix(changed), mix(tamed), mix(gone);
                 },
                 {.run_if = [](const World& own) { return own.tick_count() % 5 == 0; }});
    for (; ticks > 0; --ticks) world.tick();
    return world;
}

/// With the checksum that its other bytes call for.
std::string sealed(std::string image) {
    std::uint64_t sum = keel::hash_text(std::string_view(image).substr(0, image.size() - 8));
    for (std::size_t at = image.size() - 8; at < image.size(); ++at, sum >>= 8)
        image[at] = static_cast<char>(sum);
    return image;
}

TEST(WorldImage, WorldsThatLoadOneGoOnAsTheOriginalWhateverTheyHeld) {
    World original = zoo(40);
    const std::string image = keel::save_world_image(original);
    World fresh = zoo();
    World used = zoo(75);
    used.spawn(Tame{}, Collar{});
    for (World* world : {&fresh, &used}) {
        keel::load_world_image(*world, image);
        EXPECT_EQ(world->tick_count(), 40U);
        EXPECT_EQ(keel::save_world_image(*world), image);
    }
    for (int tick = 0; tick < 60; ++tick) {
        for (World* world : {&original, &fresh, &used}) world->tick();
        ASSERT_EQ(fresh.state_hash(), original.state_hash()) << tick;
        ASSERT_EQ(used.state_hash(), original.state_hash()) << tick;
    }
}

TEST(WorldImage, CarriesWhatSystemsHaveYetToSee) {
    World original = watched_zoo(43);
    const std::string image = keel::save_world_image(original);
    World other = watched_zoo(7);
    keel::load_world_image(other, image);
    EXPECT_EQ(keel::save_world_image(other), image);
    for (int tick = 0; tick < 20; ++tick) {
        original.tick(), other.tick();
        ASSERT_EQ(other.state_hash(), original.state_hash()) << tick;
    }
}

// The same file is read and written on every platform.
TEST(WorldImage, Version1OpensAndIsWhatThisWorldGives) {
    const std::string image =
        support::read_file(std::filesystem::path(KEEL_SOURCE_DIR) / "tests/scene/version1.image");
    World original = zoo(12);
    EXPECT_EQ(keel::save_world_image(original), image);
    World world = zoo();
    keel::load_world_image(world, image);
    EXPECT_EQ(world.state_hash(), original.state_hash());
    EXPECT_EQ(world.query_one<Beast>()->name, "Zoë");
}

TEST(WorldImage, LeavesWhatIsLocalAloneAndBringsLabelsToNewEntities) {
    World host;
    const Entity both = host.spawn(Collar{"the host's"});
    const Entity later = host.spawn(Collar{"new"});
    host.spawn(keel::Local{}, Secret{});
    host.flush();
    World guest;
    guest.spawn(Collar{"the guest's"});
    const Entity menu = guest.spawn(keel::Local{}, Collar{"menu"});
    guest.flush();
    keel::load_world_image(guest, keel::save_world_image(host));
    EXPECT_EQ(guest.get<Collar>(both)->text, "the guest's");
    EXPECT_EQ(guest.get<Collar>(later)->text, "new");
    EXPECT_EQ(guest.get<Collar>(menu)->text, "menu");
    EXPECT_EQ(guest.entity_count(), 3U);
}

TEST(WorldImage, NamesWhatItCannotCarry) {
    const auto refusal = [](auto add) {
        World world;
        add(world);
        world.flush();
        return error_of([&] { keel::save_world_image(world); });
    };
    EXPECT_THAT(refusal([](World& world) { world.spawn(Secret{}); }),
                mentions("component", "Secret", "KEEL_REFLECT"));
    EXPECT_THAT(refusal([](World& world) { world.insert_resource(Holder{}); }),
                mentions("resource", "Holder", "HalfListed has a field"));
    EXPECT_THAT(refusal([](World& world) {
                    world.system(keel::Phase::Update, [](keel::EventReader<Secret>) {});
                    world.emit(Secret{});
                }),
                mentions("event", "Secret"));
    EXPECT_THAT(refusal([](World& world) {
                    Nest* nest = &world.insert_resource(Nest{});
                    for (int depth = 0; depth < 60; ++depth) nest = &nest->inside.emplace_back();
                }),
                mentions("nested more than 100"));
}

TEST(WorldImage, ABadOneIsRefusedWithItsCauseAndChangesNothing) {
    const std::string image = keel::save_world_image(zoo(12));
    World world = zoo(3);
    const std::uint64_t hash = world.state_hash();
    const auto refusal = [&](const std::string& bytes) {
        return error_of([&] { keel::load_world_image(world, bytes); });
    };
    const auto replaced = [&](std::string_view old, std::string_view with) {
        return sealed(std::string(image).replace(image.find(old), old.size(), with));
    };
    EXPECT_THAT(refusal(""), mentions("does not begin"));
    EXPECT_THAT(refusal("keel-image 1\n"), mentions("ends too soon"));
    EXPECT_THAT(refusal(image.substr(0, image.size() / 2)), mentions("cut short"));
    EXPECT_THAT(refusal(replaced("image 1", "image 2")), mentions("version 2", "newer"));
    EXPECT_THAT(refusal(replaced("imaged::Beast", "imaged::Feast")), mentions("imaged::Feast", "lacks"));
    EXPECT_THAT(refusal(replaced("luck:int", "luck:f32")), mentions("imaged::Beast", "luck:f32", "luck:int"));
    EXPECT_THAT(refusal(keel::save_world_image(World())), mentions("keel::Random"));
    EXPECT_EQ(world.state_hash(), hash);
}

TEST(WorldImage, WithAnyOneByteChangedIsRefusedOrPlays) {
    const std::string image = keel::save_world_image(watched_zoo(9));
    int loaded = 0;
    for (std::size_t at = 0; at < image.size() - 8; ++at) {
        for (const int change : {1, -1, 0x80}) {
            std::string changed = image;
            changed[at] = static_cast<char>(changed[at] + change);
            World world = watched_zoo();
            try {
                keel::load_world_image(world, sealed(changed));
            } catch (const keel::Error&) {
                ASSERT_EQ(world.entity_count(), 0U);
                continue;
            }
            ++loaded;
            world.tick();
            for (const Entity entity : world.query<Entity>()) keel::world_matrix(world, entity);
        }
    }
    EXPECT_GT(loaded, 100);
}

} // namespace
} // namespace imaged
