#include "components.hpp"

namespace {

using namespace fixtures;

TEST(RuntimeTypes, ValuesAreAddedAndRemovedInOrderWithOtherCommands) {
    World world;
    const Entity entity = world.spawn(Health{1});
    const auto token = std::make_shared<int>();
    Counted counted{token};
    Frozen frozen;
    world.commands().add_value(entity, {&keel::component_type<Counted>, &counted});
    world.commands().remove_value(entity, keel::component_type<Frozen>);
    world.commands().add_value(entity, {&keel::component_type<Frozen>, &frozen});
    world.commands().remove_value(entity, keel::component_type<Health>);
    world.flush();
    EXPECT_EQ(world.get<Counted>(entity)->token, token);
    EXPECT_EQ(token.use_count(), 2);
    EXPECT_TRUE(world.has_component<Frozen>(entity));
    EXPECT_FALSE(world.has_component<Health>(entity));
}

TEST(RuntimeTypes, AnEditRunsTheWriteHooks) {
    World world;
    world.spawn(Health{1});
    const Entity entity = world.spawn(Health{2});
    world.flush();
    int seen = 0;
    world.on_write<Health>([&](World& own, Entity written) { seen = own.get<Health>(written)->points; });
    const auto heal = [](void* value) { static_cast<Health*>(value)->points += 5; };

    EXPECT_TRUE(world.edit_value(entity, keel::component_type<Health>, heal));
    EXPECT_EQ(seen, 7);
    EXPECT_EQ(world.get_value(entity, keel::component_type<Health>), world.get<Health>(entity));
    EXPECT_FALSE(world.edit_value(keel::NULL_ENTITY, keel::component_type<Health>, heal));
    EXPECT_EQ(world.get_value(entity, keel::component_type<Position>), nullptr);
}

TEST(RuntimeTypes, TheFramesEventsAreListedByType) {
    World world;
    world.emit(Ping{1});
    world.tick();
    world.system(Phase::Update, [](keel::EventWriter<std::string> texts) { texts.emit("late"); });
    world.tick();
    const std::vector<keel::EventValues> events = world.events();
    ASSERT_EQ(events.size(), 1U);
    EXPECT_EQ(&events[0].type(), &keel::event_type<std::string>);
    ASSERT_EQ(events[0].size(), 1U);
    EXPECT_EQ(*static_cast<const std::string*>(events[0][0]), "late");
}

} // namespace
