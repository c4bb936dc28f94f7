#include "scene/fixture.hpp"

#include <rapidcheck.h>
#include <rapidjson/reader.h>

#include <bit>
#include <deque>
#include <set>
#include <unordered_map>

namespace {

using namespace keel;

enum class Team : std::int8_t { Red = -1, Blue = 1 };
KEEL_REFLECT_ENUM(Team, Red, Blue)

struct Scalars {
    float single = 0;
    double wide = 0;
    std::int64_t lowest = 0;
    std::uint64_t highest = 0;
    bool flag = false;
    Team team = Team::Red;
    std::string text{};
};
KEEL_REFLECT(Scalars, single, wide, lowest, highest, flag, team, text)

struct alignas(64) Containers {
    std::deque<Scalars> list{{.flag = true}};
    std::unordered_map<std::string, float> by_name{{"default", 1}};
    std::map<Team, Entity> captains{};
    std::set<std::string> words{};
    std::optional<std::optional<Entity>> maybe{};
    std::variant<int, Vec2, Vec3, std::string, Scalars> either{};
};
KEEL_REFLECT(Containers, list, by_name, captains, words, maybe, either)

/// Turns a stream of random numbers into values, with the awkward ones likely.
class Dice {
public:
    explicit Dice(std::uint64_t seed) : bits_(seed) {}

    std::size_t below(std::size_t limit) { return bits_() % limit; }
    template <class T>
    T among(std::initializer_list<T> choices) {
        return choices.begin()[below(choices.size())];
    }

    template <class T, class Bits>
    T real() {
        using Limits = std::numeric_limits<T>;
        if (below(2) == 0) return std::bit_cast<T>(static_cast<Bits>(bits_()));
        return among<T>({1, -1}) * among<T>({0, Limits::max(), Limits::min(), Limits::denorm_min(), T(1e16),
                                             Limits::infinity(), Limits::quiet_NaN(), T(0.1), T(1e-7)});
    }
    float single() { return real<float, std::uint32_t>(); }
    Team team() { return among({Team::Red, Team::Blue, Team{-128}}); }

    std::string text() {
        std::string made;
        for (std::size_t left = below(4); left > 0; --left) {
            made += below(4) == 0
                        ? std::string(1, static_cast<char>(bits_()))
                        : among<std::string>({"\"", "\\", "\r\n", std::string(1, '\0'), "é", "日本", "😀",
                                              "NaN", "$entity", "$bytes", "{}", "//", "/*", "\xEF\xBB\xBF",
                                              "\xED\xA0\x80", "\xF0\x9F", "\\u0041", "\x7F"});
        }
        return made;
    }

    Scalars scalars() {
        return {single(),
                real<double, std::uint64_t>(),
                among({std::numeric_limits<std::int64_t>::min(), static_cast<std::int64_t>(bits_())}),
                among<std::uint64_t>({~std::uint64_t{0}, bits_()}),
                below(2) == 0,
                team(),
                text()};
    }

    Containers containers(const std::vector<Entity>& entities) {
        const auto entity = [&] { return among({NULL_ENTITY, entities[below(entities.size())]}); };
        Containers made{.list = {}, .by_name = {}};
        for (std::size_t left = below(4); left > 0; --left) {
            made.list.push_back(scalars());
            made.by_name[text()] = single();
            made.captains[team()] = entity();
            made.words.insert(text());
        }
        if (below(3) > 0) made.maybe.emplace(among<std::optional<Entity>>({std::nullopt, entity()}));
        made.either = among<decltype(made.either)>({7, Vec2(single()), Vec3(single()), text(), scalars()});
        return made;
    }

private:
    std::mt19937_64 bits_;
};

void fill_at_random(World& world, std::uint64_t seed, std::size_t count) {
    Dice dice(seed);
    const std::vector<Entity> entities = world.upcoming_entities(count);
    for (std::size_t i = 0; i < count; ++i) {
        const Entity entity = world.spawn();
        if (dice.below(2) == 0) world.add_component(entity, dice.scalars());
        if (dice.below(2) == 0) world.add_component(entity, dice.containers(entities));
        if (dice.below(2) == 0) world.add_component(entity, Transform2D{.rotation = dice.single()});
        if (dice.below(2) == 0 && i > 0) world.add_component(entity, Parent{entities[dice.below(i)]});
    }
    world.flush();
}

bool is_strictly_valid(const std::string& json) {
    rapidjson::StringStream stream(json.c_str());
    rapidjson::BaseReaderHandler<> ignore;
    return !rapidjson::Reader().Parse<rapidjson::kParseValidateEncodingFlag>(stream, ignore).IsError();
}

using RoundTrip = SceneFiles;

TEST_F(RoundTrip, SaveLoadSaveGivesTheSameWorldAndTheSameBytes) {
    EXPECT_TRUE(rc::check([&](std::uint64_t seed) {
        World original;
        fill_at_random(original, seed, *rc::gen::inRange<std::size_t>(0, 20));
        const std::string text = text_of(original);
        RC_ASSERT(is_strictly_valid(text));

        World informed;
        informed.register_component<Scalars>();
        informed.register_component<Containers>();
        load_scene(informed, saved);
        RC_ASSERT(informed.state_hash() == original.state_hash());
        RC_ASSERT(text_of(informed) == text);

        World ignorant;
        support::log_of([&] { load_scene(ignorant, saved); });
        RC_ASSERT(text_of(ignorant) == text);
    }));
}

} // namespace
