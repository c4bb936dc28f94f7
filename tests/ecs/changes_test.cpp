#include "components.hpp"

#include <cmath>
#include <limits>
#include <map>
#include <unordered_set>

namespace fixtures {
namespace {

using keel::Added;
using keel::Changed;
using keel::Removed;
using Entities = std::vector<Entity>;

/// Lists what a system is told on its latest run.
class Changes : public testing::Test {
protected:
    template <class... Terms>
    void watch(Phase phase = Phase::Update, const keel::SystemOptions& options = {}) {
        world.system(phase, [this](Query<Entity, Terms...> rows) { told_ = rows.entities(); }, options);
    }
    template <class T>
    void watch_removed(Phase phase = Phase::Update) {
        world.system(phase, [this](Removed<T> gone) { told_.assign(gone.begin(), gone.end()); });
    }
    Entities tick() {
        told_.clear();
        world.flush();
        world.tick();
        return told_;
    }

    World world;

private:
    Entities told_;
};

TEST_F(Changes, AnyWriteOfAnotherValueCountsAndNothingElseDoes) {
    watch<Changed<Health>>();
    const Entity a = world.spawn(Health{1});
    const Entity b = world.spawn(Health{2}, Enemy{});
    EXPECT_THAT(tick(), ElementsAre(a, b));
    EXPECT_THAT(tick(), IsEmpty());

    world.query<Health>().each([](Health& health) { health.points += 0; });
    world.set(a, Health{5});
    world.set(a, Health{1});
    world.add_component(b, Position{});
    EXPECT_THAT(tick(), IsEmpty());

    world.get<Health>(b)->points = 3;
    EXPECT_THAT(tick(), ElementsAre(b));
    for (auto [healths] : world.query<Health, keel::Without<Enemy>>().columns()) healths[0].points = 9;
    EXPECT_THAT(tick(), ElementsAre(a));
    world.add_component(a, Health{10}, Frozen{});
    EXPECT_THAT(tick(), ElementsAre(a));
}

TEST_F(Changes, AnEntityIsNewWhenItEntersTheQueryOrTakesADeadOnesId) {
    watch<Changed<Health>, keel::Without<Frozen>>();
    const Entity frozen = world.spawn(Health{}, Frozen{});
    const Entity first = world.spawn(Health{});
    EXPECT_THAT(tick(), ElementsAre(first));
    world.remove_component<Frozen>(frozen);
    EXPECT_THAT(tick(), ElementsAre(frozen));
    world.despawn(first);
    world.flush();
    const Entity second = world.spawn(Health{});
    ASSERT_EQ(second.id(), first.id());
    EXPECT_THAT(tick(), ElementsAre(second));
}

TEST_F(Changes, AddedIsAboutTheComponentAndNotTheQuery) {
    watch<Added<Enemy>, keel::Without<Frozen>>();
    const Entity frozen = world.spawn(Enemy{}, Frozen{});
    const Entity plain = world.spawn(Health{});
    EXPECT_THAT(tick(), IsEmpty());
    world.remove_component<Frozen>(frozen);
    world.add_component(plain, Enemy{});
    EXPECT_THAT(tick(), ElementsAre(plain));
    EXPECT_THAT(tick(), IsEmpty());
}

TEST_F(Changes, RemovedHasThoseThatLostItOrDied) {
    watch_removed<Health>();
    const Entity dies = world.spawn(Health{}, Enemy{});
    const Entity loses = world.spawn(Health{});
    const Entity moves = world.spawn(Health{});
    EXPECT_THAT(tick(), IsEmpty());
    world.remove_component<Health>(loses);
    world.despawn(dies);
    world.add_component(moves, Frozen{});
    world.despawn(world.spawn(Health{}));
    EXPECT_THAT(tick(), ElementsAre(dies, loses));
    EXPECT_THAT(tick(), IsEmpty());
}

TEST_F(Changes, SeveralTermsMustAllPass) {
    watch<Changed<Health>, Changed<const Position>>();
    const Entity one = world.spawn(Health{}, Position{});
    const Entity both = world.spawn(Health{}, Position{});
    tick();
    world.set(one, Health{1});
    world.set(both, Health{1});
    world.set(both, Position{1, 1});
    EXPECT_THAT(tick(), ElementsAre(both));
}

TEST_F(Changes, ASystemHasSeenItsOwnWrites) {
    world.insert_resource(Score{});
    world.system(Phase::Update, [](Query<Health, Changed<Health>> rows, Score& runs) {
        rows.each([&](Health& health) { health.points = std::min(health.points, 100), ++runs.points; });
    });
    const Entity entity = world.spawn(Health{120});
    tick();
    tick();
    EXPECT_EQ(world.resource<Score>().points, 1);
    world.set(entity, Health{120});
    tick();
    EXPECT_EQ(world.get<Health>(entity)->points, 100);
}

TEST_F(Changes, ASkippedSystemMissesNothingAndAConditionCanWatch) {
    bool is_on = true;
    watch<Changed<Health>>(Phase::Update, {.run_if = [&] { return is_on; }});
    int runs = 0;
    world.system(Phase::Update, [&] { ++runs; },
                 {.run_if = [](Query<Changed<Health>> changed) { return !changed.empty(); }});
    const Entity a = world.spawn(Health{});
    const Entity b = world.spawn(Health{});
    tick();
    is_on = false;
    world.set(a, Health{1});
    tick();
    world.set(b, Health{1});
    tick();
    is_on = true;
    EXPECT_THAT(tick(), ElementsAre(a, b));
    EXPECT_EQ(runs, 3);
}

TEST_F(Changes, EveryWayToReadAQueryHasOnlyTheRowsThatPass) {
    const Entity still = world.spawn(Health{1});
    const Entity hurt = world.spawn(Health{2});
    int checks = 0;
    world.system(Phase::Update, [&](Query<Entity, const Health, Changed<Health>> rows, World& own) {
        if (own.tick_count() == 1) return;
        // Rows move under the selection.
        own.despawn(still);
        own.flush();
        EXPECT_EQ(rows.single<Health>().points, 7);
        EXPECT_EQ(std::get<Entity>(*rows.first()), hurt);
        EXPECT_TRUE(rows.contains(hurt));
        EXPECT_FALSE(rows.get(still));
        for (auto [entity, health] : rows) checks += health.points;
    });
    tick();
    world.set(hurt, Health{7});
    tick();
    EXPECT_EQ(checks, 7);
}

TEST_F(Changes, ParEachGetsEachChangedRowOnceBesideOtherSystems) {
    world.set_threads(4);
    for (int i = 0; i < 5000; ++i) world.spawn(Health{i}, Position{}, Velocity{});
    world.system(Phase::Update, [](Query<Entity, Health> all) {
        all.par_each([](Entity entity, Health& health) { health.points += entity.id() % 3 == 0 ? 1 : 0; });
    });
    world.system(Phase::Update, [](Query<Position, Changed<Health>> rows) {
        rows.par_each([](Position& position) { position.x += 1; });
    });
    world.system(Phase::Update, [](Query<Velocity, Changed<Health>> rows) {
        rows.each([](Velocity& velocity) { velocity.x += 1; });
    });
    for (int i = 0; i < 20; ++i) tick();
    for (auto [entity, position, velocity] : world.query<Entity, const Position, const Velocity>()) {
        ASSERT_EQ(position.x, entity.id() % 3 == 0 ? 20.0F : 1.0F);
        ASSERT_EQ(velocity.x, position.x);
    }
}

struct Padded {
    char letter = 'a';
    double number = std::numeric_limits<double>::quiet_NaN();
    std::optional<int> maybe{};
    keel::Vec2 place{};
    float list[3] = {}; // NOLINT(modernize-avoid-c-arrays): games have them.
};

TEST_F(Changes, PaddingAndTheBitsOfANanAreNoPartOfAValue) {
    watch<Changed<Padded>>();
    const Entity entity = world.spawn(Padded{});
    tick();
    const auto padded = [&]() -> Padded& { return *world.get<Padded>(entity); };
    reinterpret_cast<unsigned char*>(&padded())[1] = 0x5A;
    padded().number = -padded().number;
    padded().maybe = 4;
    padded().maybe.reset();
    EXPECT_THAT(tick(), IsEmpty());
    padded().list[2] = 1;
    EXPECT_THAT(tick(), ElementsAre(entity));
    padded().place.y = 1;
    EXPECT_THAT(tick(), ElementsAre(entity));
}

struct Satchel {
    std::string name{};
    std::vector<Satchel> inside{};
    std::map<int, float> weights{};
    std::unordered_set<int> marks{};
    std::variant<std::monostate, int, Position> aim{};
    std::shared_ptr<int> token{};
};

TEST_F(Changes, ItLooksInsideWhatAComponentOwnsAndKeepsNoCopyTooLong) {
    watch<Changed<Satchel>>();
    const auto token = std::make_shared<int>();
    const Entity entity =
        world.spawn(Satchel{.inside = {Satchel{.name = "a name too long to be kept inline"}},
                            .weights = {{1, std::nanf("")}},
                            .token = token});
    tick();
    const auto satchel = [&]() -> Satchel& { return *world.get<Satchel>(entity); };
    const std::vector<std::function<void()>> edits{
        [&] { satchel().inside[0].name[20] = '!'; },
        [&] { satchel().weights[2] = 1; },
        [&] { satchel().marks.insert(3); },
        [&] { satchel().aim = Position{}; },
        [&] { std::get<Position>(satchel().aim).y = 1; },
    };
    for (const auto& edit : edits) {
        EXPECT_THAT(tick(), IsEmpty());
        edit();
        EXPECT_THAT(tick(), ElementsAre(entity));
    }
    world.despawn(entity);
    tick();
    EXPECT_EQ(token.use_count(), 1);
}

TEST_F(Changes, TicksAreNotToldOfWhatIsLocal) {
    EXPECT_THAT(error_of([&] { watch<Changed<Glow>>(); }), mentions("Glow>", "PreRender"));
    watch<Changed<Health>, Added<Health>>();
    world.spawn(keel::Local{}, Health{});
    EXPECT_THAT(tick(), IsEmpty());
}

TEST_F(Changes, ARenderSystemIsToldOnlyOfWhatARestoreLeftDifferent) {
    watch<Changed<Health>>(Phase::PreRender);
    world.spawn(Health{});
    const Entity hurt = world.spawn(Health{});
    const Entity local = world.spawn(keel::Local{}, Health{});
    EXPECT_THAT(tick(), testing::Contains(local));
    const keel::Snapshot saved = world.snapshot();
    world.set(hurt, Health{1});
    tick();
    world.restore(saved);
    EXPECT_THAT(tick(), ElementsAre(hurt));
    world.restore(saved);
    EXPECT_THAT(tick(), IsEmpty());
}

TEST_F(Changes, ARenderSystemWritesAgainToAnEntityThatIsSpawnedAgain) {
    world.system(Phase::PreRender, [](Query<const Health, Glow, Changed<Health>> rows) {
        rows.each(
            [](const Health& health, Glow& glow) { glow.strength = static_cast<float>(health.points); });
    });
    const keel::Snapshot empty = world.snapshot();
    for (int again = 0; again < 2; ++again) {
        world.restore(empty);
        const Entity entity = world.spawn(Health{7}, Glow{});
        tick();
        EXPECT_EQ(world.get<Glow>(entity)->strength, 7);
    }
}

TEST_F(Changes, ASystemThatIsNewerThanTheSnapshotStartsAfresh) {
    const Entity entity = world.spawn(Health{});
    world.flush();
    const keel::Snapshot saved = world.snapshot();
    watch<Changed<Health>>();
    tick();
    world.restore(saved);
    EXPECT_THAT(tick(), ElementsAre(entity));
}

/// Churns a world at random, and checks its watches against a map that is kept by hand.
template <class T>
class Churn {
public:
    explicit Churn(std::uint64_t seed) : random_(seed) {
        using Thawed = keel::Without<Frozen>;
        world_.system(Phase::Update,
                      [this](Query<Entity, Changed<T>, Thawed> changed, Query<Entity, Added<T>> added,
                             Removed<T> gone) {
                          told_ = {changed.entities(), added.entities(), Entities(gone.begin(), gone.end())};
                      },
                      {.run_if = [this] { return is_due_; }});
    }

    void step() {
        for (int left = random_.integer(0, 3) * random_.integer(0, 40); left > 0; --left) disturb();
        world_.flush();
        if (random_.chance(0.2F)) saved_.emplace_back(world_.snapshot(), seen_);
        if (!saved_.empty() && random_.chance(0.15F)) {
            const auto& [snapshot, seen] = pick(saved_);
            world_.restore(snapshot);
            seen_ = seen;
        }
        is_due_ = random_.chance(0.6F);
        world_.tick();
        if (!is_due_) return;
        EXPECT_EQ(told_, expected()) << "in tick " << world_.tick_count();
    }

private:
    struct Seen {
        int points = 0;
        bool is_frozen = false;
    };

    template <class Item>
    const Item& pick(const std::vector<Item>& items) {
        return items[static_cast<std::size_t>(random_.integer(0, static_cast<int>(items.size()) - 1))];
    }

    void disturb() {
        const T value{random_.integer(0, 2)};
        const int verb = random_.integer(0, 9);
        if (ever_.empty() || verb < 2) return ever_.push_back(world_.spawn(value));
        const Entity entity = pick(ever_);
        if (verb == 2) world_.despawn(entity);
        if (verb == 3) world_.remove_component<T>(entity);
        if (verb == 4) world_.add_component(entity, value);
        if (verb == 5) world_.add_component(entity, Frozen{});
        if (verb == 6) world_.remove_component<Frozen>(entity);
        if (verb == 7) world_.add_component(entity, Position{});
        if (verb >= 8) world_.set(entity, value);
    }

    std::array<Entities, 3> expected() {
        std::array<Entities, 3> lists;
        auto& [changed, added, gone] = lists;
        std::map<Entity, Seen> now;
        for (auto [entity, value] : world_.query<Entity, const T>()) {
            const bool is_frozen = world_.has_component<Frozen>(entity);
            now[entity] = {value.points, is_frozen};
            const auto before = seen_.find(entity);
            const bool is_new = before == seen_.end();
            if (is_new) added.push_back(entity);
            if (!is_frozen && (is_new || before->second.is_frozen || before->second.points != value.points))
                changed.push_back(entity);
        }
        for (const auto& [entity, value] : seen_)
            if (!now.contains(entity)) gone.push_back(entity);
        seen_ = std::move(now);
        return lists;
    }

    World world_;
    keel::Random random_;
    Entities ever_;
    bool is_due_ = true;
    std::array<Entities, 3> told_;
    std::map<Entity, Seen> seen_;
    std::vector<std::pair<keel::Snapshot, std::map<Entity, Seen>>> saved_;
};

struct Wordy {
    int points = 0;
    std::string text = "long enough to be kept on the heap";
};

TEST_F(Changes, AgreeWithAHandKeptMapThroughChurnSkipsAndRestores) {
    for (std::uint64_t seed = 1; seed <= 6 && !HasFailure(); ++seed) {
        Churn<Health> plain(seed);
        Churn<Wordy> owning(seed);
        for (int step = 0; step < 200 && !HasFailure(); ++step) plain.step(), owning.step();
    }
}

} // namespace
} // namespace fixtures
