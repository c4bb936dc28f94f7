// Random commands, applied both to a world and to a map that applies them in the most obvious way.
#include "components.hpp"

#include <rapidcheck.h>

#include <map>

namespace fixtures {
namespace {

struct Modelled {
    std::optional<int> health;
    std::optional<std::string> name;
    bool is_frozen = false;

    bool operator==(const Modelled&) const = default;
};

class ModelledWorld {
public:
    void perform(int verb, std::size_t pick, int number) {
        // Dead and pending entities are as likely to be picked as living ones.
        const Entity e = handles_[pick % handles_.size()];
        const std::string name = "long enough for the heap " + std::to_string(number);
        const auto change = [&](auto edit) {
            if (queued_.contains(e)) edit(queued_[e]);
        };
        switch (verb) {
        case 0: born(world_.spawn(), {}); break;
        case 1: born(world_.spawn(Health{number}), {.health = number, .name = {}}); break;
        case 2: born(world_.spawn(name, Frozen{}, Health{number}), {number, name, true}); break;
        case 3: world_.despawn(e), queued_.erase(e); break;
        case 4:
            world_.add_component(e, Health{number}), change([&](Modelled& m) { m.health = number; });
            break;
        case 5: world_.add_component(e, name), change([&](Modelled& m) { m.name = name; }); break;
        case 6: world_.add_component(e, Frozen{}), change([](Modelled& m) { m.is_frozen = true; }); break;
        case 7: world_.remove_component<Health>(e), change([](Modelled& m) { m.health.reset(); }); break;
        case 8: world_.remove_component<std::string>(e), change([](Modelled& m) { m.name.reset(); }); break;
        case 9: world_.remove_component<Frozen>(e), change([](Modelled& m) { m.is_frozen = false; }); break;
        case 10: flush(); break;
        case 11: flush(), saved_ = {world_.snapshot(), visible_, handles_}; break;
        default: restore();
        }
    }

    void flush() {
        check();
        world_.flush();
        visible_ = queued_;
        check();
    }

private:
    struct Saved {
        keel::Snapshot snapshot;
        std::map<Entity, Modelled> entities;
        std::vector<Entity> handles;
    };

    void restore() {
        if (!saved_.snapshot) return;
        world_.restore(saved_.snapshot);
        queued_ = visible_ = saved_.entities;
        for (const Entity e : handles_) RC_ASSERT(world_.is_alive(e) == visible_.contains(e));
        // The handles that were made since will be made again.
        handles_ = saved_.handles;
        check();
    }

    void born(Entity e, const Modelled& modelled) {
        RC_ASSERT(std::ranges::find(handles_, e) == handles_.end());
        handles_.push_back(e);
        queued_[e] = modelled;
    }

    void check() {
        std::vector<std::pair<const Entity, Modelled>> found;
        for (auto [e, health, name] :
             world_.query<Entity, keel::Optional<Health>, keel::Optional<std::string>>()) {
            RC_ASSERT(health == world_.get<Health>(e));
            found.emplace_back(e, Modelled{health ? std::optional(health->points) : std::nullopt,
                                           name ? std::optional(*name) : std::nullopt,
                                           world_.has_component<Frozen>(e)});
        }
        RC_ASSERT(std::ranges::equal(found, visible_));
        for (const Entity e : handles_) RC_ASSERT(world_.is_alive(e) == visible_.contains(e));

        std::vector<Entity> thawed;
        for (const auto& [e, modelled] : visible_) {
            if (modelled.health && !modelled.is_frozen) thawed.push_back(e);
        }
        RC_ASSERT((world_.query<Health, keel::Without<Frozen>>().entities()) == thawed);
    }

    World world_;
    Saved saved_;
    std::vector<Entity> handles_{keel::NULL_ENTITY};
    std::map<Entity, Modelled> queued_;
    std::map<Entity, Modelled> visible_;
};

TEST(Model, ARunOfCommandsLeavesRowsAsSingleFlushesDo) {
    const auto rows_after = [](std::size_t first, std::size_t last, bool flush_each) {
        keel::World world;
        std::vector<Entity> all(1500);
        for (int i = 0; Entity & e : all) e = world.spawn(std::string(20, 'x') + std::to_string(i++));
        world.flush();
        const auto on_each = [&](std::size_t from, auto command) {
            for (std::size_t i = from; i < last; ++i) {
                command(all[i]);
                if (flush_each) world.flush();
            }
            world.flush();
        };
        on_each(first, [&](Entity e) { world.add_component(e, Health{static_cast<int>(e.id())}); });
        on_each(first + 100, [&](Entity e) { world.remove_component<Health>(e); });
        on_each(first + 200, [&](Entity e) { world.despawn(e); });

        std::vector<std::tuple<Entity, std::string, int>> rows;
        world.query<Entity, std::string, keel::Optional<Health>>().each(
            [&](Entity e, const std::string& name, const Health* health) {
                EXPECT_EQ(world.get<std::string>(e), &name);
                rows.emplace_back(e, name, health ? health->points : 0);
            });
        return rows;
    };
    // All of a table, its last rows, and rows that leave holes.
    for (const auto& [first, last] : {std::pair{0U, 1500U}, {700U, 1500U}, {0U, 1499U}, {100U, 900U}})
        EXPECT_EQ(rows_after(first, last, false), rows_after(first, last, true));
}

TEST(Model, RandomCommandsAgreeWithAMap) {
    const auto property = [] {
        const auto step = rc::gen::tuple(rc::gen::resize(100, rc::gen::inRange(0, 13)),
                                         rc::gen::arbitrary<std::size_t>(), rc::gen::arbitrary<int>());
        ModelledWorld world;
        for (const auto& [verb, pick, number] :
             *rc::gen::container<std::vector<std::tuple<int, std::size_t, int>>>(step)) {
            // Runs of one verb are applied in batches.
            const std::size_t repeats = verb < 10 && number % 2 == 0 ? pick % 7 : 1;
            for (std::size_t i = 0; i < repeats; ++i) world.perform(verb, pick + i * (pick % 3), number);
        }
        world.flush();
    };
    EXPECT_TRUE(rc::check(property));
}

} // namespace
} // namespace fixtures
