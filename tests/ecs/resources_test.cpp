#include "components.hpp"

namespace fixtures {
namespace {

struct Shape {
    virtual ~Shape() = default;
    virtual int corners() const = 0;
};

struct Square : Shape {
    int corners() const override { return 4; }
};

template <int Number>
struct Noisy {
    explicit Noisy(std::vector<int>& shared_log) : log(shared_log) {}
    Noisy(const Noisy&) = delete;
    Noisy& operator=(const Noisy&) = delete;
    ~Noisy() { log.push_back(Number); }

    std::vector<int>& log;
};

TEST(Resources, AreInsertedReplacedAndHandedBack) {
    World world;
    EXPECT_FALSE(world.has_resource<Score>());
    EXPECT_EQ(world.get_resource<Score>(), nullptr);
    EXPECT_EQ(world.remove_resource<Score>(), nullptr);
    EXPECT_THAT(error_of([&] { world.resource<Score>(); }), mentions("Score"));

    const Score first{1};
    world.insert_resource(first);
    world.insert_resource<Score>({2}).points += 10;
    EXPECT_EQ(world.ensure_resource<Score>().points, 12);
    EXPECT_EQ(world.resources().size(), 1U);
    EXPECT_EQ(world.remove_resource<Score>()->points, 12);
    EXPECT_FALSE(world.has_resource<Score>());
}

TEST(Resources, CanBeKeptUnderABaseClass) {
    World world;
    world.insert_resource<Shape>(std::make_unique<Square>());
    EXPECT_EQ(world.get_resource<Shape>()->corners(), 4);
    EXPECT_FALSE(world.has_resource<Square>());
    world.insert_resource<Shape>(Square{});
    EXPECT_EQ(world.remove_resource<Shape>()->corners(), 4);
    EXPECT_THAT(error_of([&] { world.insert_resource(std::unique_ptr<Shape>()); }),
                mentions("null", "Shape"));
}

TEST(Resources, ShutDownNewestFirstAfterComponentsEvenWhenASystemThrew) {
    std::vector<int> log;
    {
        World world;
        world.system(Phase::Update, [](Noisy<2>&) { throw std::logic_error("broken"); });
        world.spawn(std::make_unique<Noisy<0>>(log));
        world.flush();
        world.ensure_resource<Noisy<1>>(log);
        world.ensure_resource<Noisy<2>>(log);
        world.ensure_resource<Noisy<3>>(log);
        EXPECT_THROW(world.tick(), keel::Error);
    }
    EXPECT_THAT(log, ElementsAre(0, 3, 2, 1));
}

TEST(Resources, ASystemSeesLaterInsertionsAndRemovals) {
    World world;
    std::vector<int> seen;
    world.system(Phase::Update, [&](const Score* score) { seen.push_back(score ? score->points : -1); });
    world.tick();
    world.insert_resource(Score{1});
    world.tick();
    world.insert_resource(Score{2});
    world.tick();
    world.remove_resource<Score>();
    world.tick();
    EXPECT_THAT(seen, ElementsAre(-1, 1, 2, -1));
}

TEST(Resources, AMissingReferenceNamesTheSystemAndTheType) {
    World world;
    world.system(Phase::Update, [](Score&) {}, {.name = "tally"});
    EXPECT_THAT(error_of([&] { world.tick(); }), mentions("tally", "Score"));
}

} // namespace
} // namespace fixtures
