// Joints.
#include "physics/rig.hpp"

namespace {

using namespace rig;
using support::error_of;
using support::mentions;

/// A bar from x - 1 to x + 1.
template <class D>
Entity jointed_bar(Rig<D>& r, float x, typename D::Joint joint) {
    if constexpr (D::METRE == 1) {
        if (std::holds_alternative<HingeJoint>(joint.kind)) joint.axis = {0, 0, 1};
    }
    return r.spawn(x, 0, typename D::RigidBody{}, typename D::Collider{D::box(2, 0.2F)}, joint);
}

TEST_IN_BOTH(Joints, AFixedJointHoldsUntilItsOtherIsDespawned) {
    const Entity post = r.kinematic(0, 0, D::box(1, 1));
    const Entity bar = jointed_bar(r, 1, {.other = post});
    r.transform(bar).rotation = D::turned(0.5F);
    r.tick(60);
    r.body(post).velocity = D::at(0, 1);
    r.tick(60);
    EXPECT_TRUE(is_at(r.position(bar), {1, 1}));
    EXPECT_NEAR(r.angle(bar), 0.5, 0.01);
    EXPECT_TRUE(r.begins.empty());
    r.world.despawn(post);
    r.tick(60);
    EXPECT_LT(r.position(bar).y, -1);
}

TEST_IN_BOTH(Joints, AHingeSwingsToItsLimit) {
    const Entity bar =
        jointed_bar(r, 1, {.kind = HingeJoint{.limits = Interval{-0.5F, 2}}, .anchor = D::at(-1, 0)});
    r.tick(120);
    EXPECT_NEAR(r.angle(bar), -0.5, 0.04);
    EXPECT_TRUE(is_at(r.position(bar), direction(r.angle(bar))));
}

TEST_IN_BOTH(Joints, AHingeMotorTurnsCounterClockwiseWithinItsTorque) {
    const auto arm = [&](float x, float torque) {
        return jointed_bar(r, x,
                           {.kind = HingeJoint{.motor = JointMotor{1, torque * D::METRE * D::METRE}},
                            .anchor = D::at(-1, 0)});
    };
    const Entity strong = arm(0, 30 * G), weak = arm(10, G / 2);
    r.tick(30);
    EXPECT_NEAR(r.angle(strong), 0.5, 0.02);
    EXPECT_LT(r.angle(weak), -0.2);
    std::get<HingeJoint>(r.world.template get<typename D::Joint>(strong)->kind).motor->speed = -4;
    r.tick(150);
    EXPECT_NEAR(D::about_z(r.body(strong).angular_velocity), -4, 0.02);
}

TEST_IN_BOTH(Joints, ASliderRunsAlongItsAxisToItsLimit) {
    const SliderJoint slider{Interval{-D::METRE, 2 * D::METRE}, JointMotor{D::METRE, 100 * D::METRE}};
    const Entity bar = jointed_bar(r, 0, {.kind = slider});
    r.transform(bar).rotation = D::turned(0.5F);
    r.tick(60);
    EXPECT_TRUE(is_at(r.position(bar), direction(0.5F), 2 * CM));
    r.tick(120);
    EXPECT_TRUE(is_at(r.position(bar), direction(0.5F) * 2.0F));
    EXPECT_NEAR(r.angle(bar), 0.5, 0.01);
}

TEST_IN_BOTH(Joints, RodsRopesAndSpringsKeepTheirLengths) {
    const auto hung = [&](float x, const JointKind& kind) {
        return jointed_bar(r, x, {.kind = kind, .other_anchor = D::at(x, 1)});
    };
    const Entity rod = hung(0, DistanceJoint{});
    const Entity rope = hung(10, DistanceJoint{2 * D::METRE, true});
    const Entity spring = hung(20, SpringJoint{.frequency = 1, .damping_ratio = 1});
    r.body(rod).velocity = D::at(2, 0);
    r.body(spring).mass = 7;
    r.tick(15);
    EXPECT_NEAR(r.velocity(rope).y, -G / 4, 0.01);
    r.tick(165);
    EXPECT_NEAR(distance(r.position(rod), Vec2(0, 1)), 1, CM);
    EXPECT_TRUE(is_at(r.position(rope), {10, -1}));
    EXPECT_TRUE(is_at(r.position(spring), {20, -G / (4 * PI * PI)}));
}

TEST_IN_BOTH(Joints, AJointOnItsOwnEntityTowsASleeperUntilItIsRemoved) {
    r.weightless();
    const Entity tug = r.dynamic(0, 0, D::ball(0.2F)), barge = r.dynamic(-2, 0, D::ball(0.2F));
    const Entity link =
        r.world.spawn(typename D::Joint{.kind = DistanceJoint{}, .other = barge, .body = tug});
    r.tick(90);
    ASSERT_TRUE(r.physics.is_sleeping(barge));
    r.physics.apply_impulse(tug, D::at(2, 0));
    r.tick(60);
    EXPECT_TRUE(is_at(r.position(barge), {-1, 0}, 2 * CM));
    r.world.despawn(link);
    r.world.flush();
    r.physics.set_velocity(tug, D::at(5, 0));
    r.tick(5);
    EXPECT_TRUE(is_at(r.velocity(barge), {1, 0}));
}

TEST_IN_BOTH(Joints, MistakesNameTheField) {
    const Entity bar = jointed_bar(r, 0, {.other = r.spawn(0, 0)});
    EXPECT_THAT(error_of([&] { r.tick(); }), mentions(to_string(bar), "other", "no body"));
    r.world.set(bar, typename D::Joint{.kind = HingeJoint{.limits = Interval{1, -1}}});
    EXPECT_THAT(error_of([&] { r.tick(); }), mentions(to_string(bar), "kind.limits.high"));
}

} // namespace
