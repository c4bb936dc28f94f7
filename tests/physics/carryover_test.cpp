// What physics keeps outside the components, as a world image reads and writes it: by schema.
#include "physics/playground.hpp"

#include <limits>

namespace {

using namespace rig;

ResourceValue carryover_of(const World& world) {
    for (const ResourceValue& resource : world.resources())
        if (resource.type->schema && resource.type->schema().name.starts_with("keel::physics::Carryover<"))
            return resource;
    throw Error("the world has no carryover");
}

/// Writes anything that the types allow, and expects each struct on the way to list all of its fields.
struct Scrambler {
    Random& random;
    void* value;

    void fill(const Schema& schema, void* part) const { std::visit(Scrambler{random, part}, schema.shape); }
    std::size_t below(std::size_t count) const { return static_cast<std::size_t>(random.bits() % count); }

    void operator()(const shape::Float& /*number*/) const {
        using Limits = std::numeric_limits<float>;
        constexpr std::array VALUES{0.0F, 1.0F, -3.0F, 1e30F, Limits::infinity(), Limits::quiet_NaN()};
        *static_cast<float*>(value) = VALUES.at(below(random.chance(0.7F) ? 3 : VALUES.size()));
    }
    void operator()(const shape::Enum& enumeration) const { enumeration.number.set(value, below(10)); }
    void operator()(const shape::Reference& entity) const {
        entity.set(value, random.chance(0.8F) ? below(70) : random.bits());
    }
    void operator()(const shape::Struct& object) const {
        EXPECT_FALSE(object.has_unlisted_fields);
        for (const shape::Field& field : object.fields) fill(field.schema(), field.in(value));
    }
    void operator()(const shape::List& list) const {
        if (list.resize) list.resize(value, below(20));
        for (std::size_t i = 0; i < list.size(value); ++i) fill(list.element(), list.at(value, i));
    }
    void operator()(const shape::Map& map) const {
        EXPECT_TRUE(map.is_sorted);
        for (std::size_t i = below(4); i > 0; --i) {
            const BoxedValue key = map.key().make();
            fill(map.key(), key.get());
            fill(map.mapped(), map.insert(value, key.get()));
        }
    }
    void operator()(const shape::Optional& optional) const {
        if (random.chance(0.5F)) fill(optional.element(), optional.emplace(value));
    }
    void operator()(const shape::Variant& variant) const {
        const auto& chosen = variant.alternatives[below(variant.alternatives.size())];
        fill(chosen.schema(), chosen.emplace(value));
    }
    void operator()(const auto& /*other*/) const {}
};

TEST_IN_BOTH(Carryover, ListsEveryFieldAndStaysOutOfTheHash) {
    const std::uint64_t hash = r.world.state_hash();
    const auto [type, value] = carryover_of(r.world);
    ASSERT_EQ(std::get<shape::Struct>(type->schema().shape).fields.size(), 4U);
    for (std::uint64_t seed = 0; seed < 10; ++seed) {
        Random random{seed};
        Scrambler{random, nullptr}.fill(type->schema(), value);
    }
    EXPECT_EQ(r.world.state_hash(), hash);
}

TEST_IN_BOTH(Carryover, AnyValuesGiveAnErrorOrAreIgnored) {
    Playground<D> game;
    game.build();
    game.r.tick(20);
    const Snapshot sound = game.r.world.snapshot();
    for (std::uint64_t seed = 0; seed < 30; ++seed) {
        game.r.world.restore(sound);
        Random random{seed};
        const auto [type, value] = carryover_of(game.r.world);
        Scrambler{random, nullptr}.fill(type->schema(), value);
        // A new solver starts from the carryover, as after an image is loaded.
        if (seed % 2 == 0) game.r.physics.cleanup();
        game.r.physics.sync();
        game.queries();
        for (int i = 0; i < 3; ++i) {
            try {
                game.r.tick();
            } catch (const Error& error) {
                EXPECT_THAT(error.what(),
                            testing::AnyOf(support::mentions("set_"), support::mentions("apply_"),
                                           support::mentions("Joint")));
            }
        }
        for (const auto [transform] : game.r.world.template query<const typename D::Transform>())
            ASSERT_LT(length(transform.position), 1000 * D::METRE) << seed;
    }
}

TEST_IN_BOTH(Carryover, ACharactersOwnAccountsAreChecked) {
    const float nan = std::numeric_limits<float>::quiet_NaN();
    r.spawn(0, 0, typename D::Character{.inherited_velocity = D::at(nan, 0), .rewrite_ticks = 1},
            typename D::Collider{D::ball(0.5F)});
    EXPECT_THAT(support::error_of([&] { r.tick(); }), support::mentions("inherited_velocity"));
}

} // namespace
