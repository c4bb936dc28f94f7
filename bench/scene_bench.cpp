// The peer does only what RapidJSON is for: it parses in place into its own tree, at its default (inexact)
// precision, and writes that tree with no indentation and no wait for the disk.
#include "harness.hpp"

#include <keel/assets/assets.hpp>
#include <keel/assets/files.hpp>
#include <keel/core/random.hpp>
#include <keel/render2d/sprite.hpp>
#include <keel/scene/scene.hpp>
#include <keel/transform/hierarchy.hpp>

#include <rapidjson/document.h>
#include <rapidjson/writer.h>

#include <fstream>
#include <random>

namespace {

struct Creature {
    std::string name{};
    int health = 0;
    keel::Entity target{};
};
KEEL_REFLECT(Creature, name, health, target)

keel::World world_for_creatures() {
    keel::World world;
    world.register_component<Creature>();
    world.register_component<keel::Sprite>();
    keel::setup_assets(world).add("creature", keel::Texture{});
    return world;
}

/// A world, and its file in a scratch folder.
class SavedWorld {
public:
    explicit SavedWorld(std::size_t count) {
        const auto texture = world_.resource<keel::Assets>().load<keel::Texture>("creature");
        keel::Random random{1};
        keel::Entity previous;
        for (std::size_t i = 0; i < count; ++i) {
            const keel::Transform2D transform{{random.uniform(-1e3F, 1e3F), random.uniform(-1e3F, 1e3F)},
                                              random.uniform(0.0F, 6.0F)};
            previous = world_.spawn(transform, Creature{"creature " + std::to_string(i), 100, previous});
            if (i % 4 == 0) world_.add_component(previous, keel::Sprite{.texture = texture});
        }
        world_.flush();
        keel::save_scene(world_, file_);
    }
    SavedWorld(const SavedWorld&) = delete;
    SavedWorld& operator=(const SavedWorld&) = delete;
    ~SavedWorld() { std::filesystem::remove_all(file_.parent_path()); }

    bench::Contender save(std::string name) const {
        return {std::move(name), [this] { keel::save_scene(world_, file_); }};
    }

    bench::Contender load(std::string name) {
        return {std::move(name), [this] { keel::load_scene(loaded_, file_); },
                [this] { loaded_ = world_for_creatures(); }};
    }

    void check_load() const {
        if (loaded_.state_hash() != world_.state_hash()) throw keel::Error("the loaded world differs");
    }

    bench::Contender rapidjson_parse() const {
        return {"RapidJSON", [this] {
                    std::string text = keel::read_whole_file(file_);
                    if (rapidjson::Document().ParseInsitu(text.data()).HasParseError())
                        throw keel::Error("the scene is not valid JSON");
                }};
    }

    bench::Contender rapidjson_write() const {
        const auto tree = std::make_shared<rapidjson::Document>();
        tree->Parse<rapidjson::kParseFullPrecisionFlag>(keel::read_whole_file(file_).c_str());
        return {"RapidJSON", [this, tree] {
                    rapidjson::StringBuffer text;
                    rapidjson::Writer writer(text);
                    tree->Accept(writer);
                    std::ofstream(file_.parent_path() / "peer.json", std::ios::binary)
                        << std::string_view(text.GetString(), text.GetSize());
                }};
    }

private:
    std::filesystem::path file_ = std::filesystem::temp_directory_path() /
                                  ("keel-bench-" + std::to_string(std::random_device{}())) / "scene.json";
    keel::World world_ = world_for_creatures();
    keel::World loaded_;
};

void run_scene_suite() {
    constexpr std::size_t count = 100'000;
    SavedWorld small(count);
    bench::compare({"Save 100,000 entities", count, small.save("Keel"), small.rapidjson_write(), 3});
    bench::compare({"Load 100,000 entities", count, small.load("Keel"), small.rapidjson_parse(), 2.5});
    small.check_load();

    SavedWorld large(10 * count);
    bench::compare({"Save 1M entities", 1, large.save("1M"), small.save("100,000"), 12, 5});
    bench::compare({"Load 1M entities", 1, large.load("1M"), small.load("100,000"), 12, 5});
    large.check_load();
}

const bench::Suite SCENE_SUITE("scene", run_scene_suite);

} // namespace
