#include "support/errors.hpp"

#include <keel/transform/hierarchy.hpp>

namespace {

using keel::Entity;
using keel::Parent;
using keel::Transform2D;
using testing::ElementsAre;
using testing::IsEmpty;

/// A > B > C.
class Family : public testing::Test {
public:
    Family() { world.flush(); }

    keel::World world;
    Entity a = world.spawn(Transform2D{});
    Entity b = world.spawn(Transform2D{}, Parent{a});
    Entity c = world.spawn(Transform2D{}, Parent{b});
};

TEST_F(Family, DespawningAParentTakesItsChildren) {
    world.despawn(b);
    world.flush();
    EXPECT_TRUE(world.is_alive(a));
    EXPECT_FALSE(world.is_alive(c));
    EXPECT_THAT(children_of(world, a), IsEmpty());
}

TEST_F(Family, ARestoreBringsBackTheTreeAsItWas) {
    const keel::Snapshot saved = world.snapshot();
    world.set(c, Parent{a});
    world.despawn(b);
    world.flush();
    world.spawn(Parent{c});
    world.flush();

    keel::World other;
    for (keel::World* restored : {&world, &other}) {
        restored->restore(saved);
        EXPECT_THAT(children_of(*restored, a), ElementsAre(b));
        EXPECT_THAT(children_of(*restored, b), ElementsAre(c));
        EXPECT_THAT(children_of(*restored, c), IsEmpty());
        restored->despawn(b);
        restored->flush();
        EXPECT_EQ(restored->entity_count(), 1U);
    }
}

TEST_F(Family, ACycleIsUndoneAndNamesItsEntities) {
    world.add_component(a, Parent{c});
    const Entity later = world.spawn();
    EXPECT_THAT(support::error_of([&] { world.flush(); }),
                support::mentions("cycle", to_string(a), to_string(b), to_string(c)));
    EXPECT_EQ(world.get<Parent>(a)->entity, keel::NULL_ENTITY);
    EXPECT_TRUE(world.is_alive(later));
    world.despawn(c);
    world.flush();
    EXPECT_TRUE(world.is_alive(a));
}

TEST_F(Family, SettingACycleFailsAtOnceAndKeepsTheOldParent) {
    EXPECT_THAT(support::error_of([&] { world.set(b, Parent{c}); }), support::mentions("cycle"));
    EXPECT_THAT(support::error_of([&] { world.set(c, Parent{c}); }), support::mentions("cycle"));
    EXPECT_EQ(world.get<Parent>(b)->entity, a);
    EXPECT_EQ(world.get<Parent>(c)->entity, b);
}

TEST_F(Family, ACycleWrittenThroughAPointerCannotHang) {
    world.get<Parent>(b)->entity = c;
    EXPECT_THAT(support::error_of([&] { world_matrix(world, c); }), support::mentions("cycle"));
    EXPECT_THAT(support::error_of([&] { world.flush(); }), support::mentions("cycle"));
    EXPECT_EQ(world_matrix(world, c), keel::Mat4{1});
}

TEST_F(Family, AParentAndItsChildMayChangePlacesThroughPointers) {
    world.get<Parent>(b)->entity = c;
    world.get<Parent>(c)->entity = a;
    world.flush();
    EXPECT_THAT(children_of(world, a), ElementsAre(c));
    EXPECT_THAT(children_of(world, c), ElementsAre(b));
    EXPECT_THAT(children_of(world, b), IsEmpty());
}

TEST_F(Family, ALongChainMayBeMadeFromEitherEndAndStillRefusesACycle) {
    const std::vector<Entity> links = world.upcoming_entities(100'000);
    for (std::size_t i = 1; i < links.size(); ++i) world.spawn(Parent{links[i]});
    world.spawn(Parent{c});
    world.flush();
    EXPECT_THAT(support::error_of([&] { world.set(b, Parent{links.front()}); }), support::mentions("cycle"));
    world.despawn(b);
    world.flush();
    EXPECT_EQ(world.entity_count(), 1U);
}

TEST_F(Family, APendingEntityHasNoPlaceYet) {
    const Entity pending = world.spawn(Transform2D{{5, 0}});
    EXPECT_THAT(support::error_of([&] { world_matrix(world, pending); }), support::mentions("flush"));
}

TEST_F(Family, EveryWayOfWritingAParentIsFollowed) {
    world.get<Parent>(c)->entity = a;
    world.flush();
    EXPECT_THAT(children_of(world, a), ElementsAre(b, c));

    world.set(c, Parent{b});
    EXPECT_THAT(children_of(world, b), ElementsAre(c));

    world.query<Parent>().each([&](Parent& parent) { parent.entity = a; });
    world.despawn(b);
    world.flush();
    EXPECT_THAT(children_of(world, a), ElementsAre(c));

    world.remove_component<Parent>(c);
    world.despawn(a);
    world.flush();
    EXPECT_TRUE(world.is_alive(c));
}

TEST_F(Family, AParentAndItsChildCanSwapRoles) {
    world.get<Parent>(b)->entity = c;
    world.get<Parent>(c)->entity = a;
    world.flush();
    EXPECT_THAT(children_of(world, a), ElementsAre(c));
    EXPECT_THAT(children_of(world, c), ElementsAre(b));
}

TEST_F(Family, AChildOfADeadParentDiesToo) {
    world.despawn(c);
    const Entity orphan = world.spawn(Parent{c});
    world.flush();
    EXPECT_FALSE(world.is_alive(orphan));
}

TEST_F(Family, AReusedIdInheritsNoChildren) {
    world.despawn(a);
    world.flush();
    const Entity heir = world.spawn();
    const Entity bystander = world.spawn();
    world.flush();
    ASSERT_EQ(heir.id(), a.id());
    EXPECT_THAT(children_of(world, heir), IsEmpty());
    world.despawn(heir);
    world.flush();
    EXPECT_TRUE(world.is_alive(bystander));
}

TEST_F(Family, WorldMatrixGoesThroughTheChain) {
    world.set(a, Transform2D{.position = {20, 0}, .rotation = keel::PI / 2, .scale = {2, 2}});
    world.set(b, Transform2D{.position = {1, 0}});
    world.set(c, Transform2D{.position = {0, 3}});
    const keel::Vec4 origin = world_matrix(world, c)[3];
    EXPECT_NEAR(origin.x, 14, 1e-5);
    EXPECT_NEAR(origin.y, 2, 1e-5);
}

TEST(Hierarchy, TransformsIn3DScaleThenRotateThenTranslate) {
    keel::World world;
    const Entity root =
        world.spawn(keel::Transform3D{.position = {0, 5, 0},
                                      .rotation = glm::angleAxis(keel::PI / 2, keel::Vec3{0, 1, 0}),
                                      .scale = {3, 1, 1}});
    const Entity group = world.spawn(Parent{root});
    const Entity leaf = world.spawn(keel::Transform3D{.position = {1, 0, 0}}, Parent{group});
    world.flush();
    EXPECT_LT(keel::distance(keel::Vec3(world_matrix(world, leaf)[3]), keel::Vec3(0, 5, -3)), 1e-5);
}

TEST(Hierarchy, AChildMayBeSpawnedBeforeItsParent) {
    keel::World world;
    const std::vector<Entity> ids = world.upcoming_entities(2);
    world.spawn(Parent{ids[1]});
    world.spawn(Transform2D{});
    world.flush();
    EXPECT_THAT(children_of(world, ids[1]), ElementsAre(ids[0]));
}

TEST(Hierarchy, TenThousandLevelsWork) {
    keel::World world;
    const Entity root = world.spawn();
    Entity leaf = root;
    for (int i = 0; i < 10'000; ++i) leaf = world.spawn(Transform2D{.position = {1, 0}}, Parent{leaf});
    world.flush();
    EXPECT_EQ(world_matrix(world, leaf)[3].x, 10'000);
    world.despawn(root);
    world.flush();
    EXPECT_EQ(world.entity_count(), 0U);
}

} // namespace
