// Saved games against the engine's own cheapest way to copy a world, and its other way to load one.
#include "harness.hpp"

#include <keel/keel.hpp>

#include <random>

namespace {

constexpr std::size_t SAVED_COUNT = 100'000;

struct Villager {
    std::string name{};
    int health = 0;
    keel::Entity target{};
};
KEEL_REFLECT(Villager, name, health, target)

/// A game in which everything moves, so that no snapshot can share a table with the last.
class Village {
public:
    explicit Village(const std::filesystem::path& folder)
        : app({.headless = true, .settings_folder = folder, .draw = false}),
          saves(keel::setup_save_games(app)) {
        keel::setup_assets(app, {.folder = folder}).add("villager", keel::Texture{});
        app.world().register_component<Villager>();
        app.world().register_component<keel::Sprite>();
        app.system(keel::Phase::Update, [](keel::Query<keel::Transform2D> all) {
            for (auto [transform] : all) transform.position.x += 0.01F;
        });
        app.frame(0);
    }

    void fill(bool from_prefab) {
        keel::World& world = app;
        keel::Random random{1};
        const auto texture = app.assets().load<keel::Texture>("villager");
        const auto prefab = app.assets().load<keel::Scene>("villager.json");
        std::vector<keel::Entity> all;
        all.reserve(SAVED_COUNT);
        for (std::size_t i = 0; i < SAVED_COUNT; ++i)
            all.push_back(from_prefab ? keel::spawn_scene(world, *app.assets().get(prefab)).front()
                                      : world.spawn(keel::Transform2D{}, Villager{.health = 100}));
        world.flush();
        for (std::size_t i = 0; i < SAVED_COUNT; ++i) {
            *world.get<keel::Transform2D>(all[i]) = {
                {random.uniform(-1e3F, 1e3F), random.uniform(-1e3F, 1e3F)}, random.uniform(0.0F, 6.0F)};
            *world.get<Villager>(all[i]) = {"villager " + std::to_string(i), 100, all[i / 2]};
            if (i % 4 == 0) world.add_component(all[i], keel::Sprite{.texture = texture});
        }
        world.flush();
    }

    keel::App app;
    keel::SaveGames& saves;
};

void compare_saves(const std::filesystem::path& folder, bool from_prefab) {
    const std::string kind = from_prefab ? "prefab instances" : "entities";
    Village village(folder);
    village.fill(from_prefab);
    keel::Snapshot snapshot;
    const auto settle = [&] {
        village.saves.finish_saving();
        snapshot = {};
        village.app.frame(1.0 / keel::TICKS_PER_SECOND);
    };
    const auto save = [&] {
        village.saves.save("slot");
        village.app.frame(0);
    };
    bench::compare(
        {"Hold-up of saving 100,000 " + kind,
         1,
         {"Keel", save, settle},
         bench::Contender{"A snapshot", [&] { snapshot = village.app.world().snapshot(); }, settle},
         3});

    save();
    village.saves.finish_saving();
    keel::save_scene(village.app, folder / "scene.json");
    std::optional<Village> loaded;
    const auto begin = [&] { loaded.emplace(folder); };
    const auto load = [&] {
        loaded->saves.load("slot");
        loaded->app.frame(0);
    };
    const auto load_scene = [&] { keel::load_scene(loaded->app, folder / "scene.json"); };
    bench::compare({"Load a save of 100,000 " + kind,
                    SAVED_COUNT,
                    {"Keel", load, begin},
                    bench::Contender{"load_scene", load_scene, begin},
                    1});
    begin();
    load();
    if (loaded->app.world().state_hash() != village.app.world().state_hash())
        throw keel::Error("the loaded world differs");
}

void run_saves_suite() {
    const auto folder =
        std::filesystem::temp_directory_path() / ("keel-bench-" + std::to_string(std::random_device{}()));
    keel::write_file_atomically(folder / "villager.json", R"({"version": 2, "entities": [
        {"id": 1, "components": {"keel::Transform2D": {}, "Villager": {"health": 100}}}]})");
    for (const bool from_prefab : {false, true}) compare_saves(folder, from_prefab);
    std::filesystem::remove_all(folder);
}

const bench::Suite SAVES_SUITE("saves", run_saves_suite);

} // namespace
