// Turning that is very fast, very slow or very long.
#include "physics/rig.hpp"

#include <numbers>

namespace {

using namespace rig;

/// How far a body's turn in each tick is from its due, at worst.
template <class D>
float worst_lag(Rig<D>& r, Entity body, float spin, int ticks) {
    float worst = 0;
    for (int i = 0; i < ticks; ++i) {
        const double before = r.angle(body);
        r.tick();
        const double lag = std::remainder(r.angle(body) - before - spin * FIXED_DT, 2 * std::numbers::pi);
        worst = std::max(worst, static_cast<float>(std::abs(lag)));
    }
    return worst;
}

template <class D>
typename D::Joint hinge_about_z(const HingeJoint& hinge) {
    typename D::Joint joint{.kind = hinge};
    if constexpr (D::METRE == 1) joint.axis = {0, 0, 1};
    return joint;
}

TEST_IN_BOTH(Spin, ASmallBallRollsOnAtFullSpeed) {
    r.floor();
    const Entity rolling = r.dynamic(-25, 0.04F, D::ball(0.04F), 0, 1);
    r.body(rolling).velocity = D::at(20, 0);
    r.body(rolling).angular_velocity = D::spin(-500);
    r.tick(100);
    EXPECT_NEAR(r.velocity(rolling).x, 20, 0.5);
}

TEST_IN_BOTH(Spin, ABallThatLandsSkiddingKeepsItsAngularMomentum) {
    r.floor();
    const Entity ball = r.dynamic(-25, 0.5F, D::ball(0.04F), 0, 1);
    r.body(ball).velocity = D::at(15, -8);
    r.tick(60);
    // A disc keeps 2/3 of its speed, and a sphere 5/7.
    EXPECT_NEAR(r.velocity(ball).x, D::METRE == 1 ? 15 * 5.0 / 7 : 10, 0.3);
}

TEST_IN_BOTH(Spin, AnyRateIsKeptAndTurnedThrough) {
    r.weightless();
    for (const BodyType type : {BodyType::Dynamic, BodyType::Kinematic}) {
        for (const float spin : {150.0F, -700.0F, 20'000.0F}) {
            const Entity top =
                r.spawn(0, 0, typename D::RigidBody{.type = type, .angular_velocity = D::spin(spin)},
                        typename D::Collider{D::box(1, 0.2F)});
            EXPECT_LT(worst_lag(r, top, spin, 30), 2e-3) << spin;
            EXPECT_NEAR(D::about_z(r.body(top).angular_velocity) / spin, 1, 1e-5);
            r.world.despawn(top);
        }
    }
}

TEST_IN_BOTH(Spin, MotorsAndTorquesReachAnyRate) {
    r.weightless();
    const Entity driven = r.spawn(0, 0, typename D::RigidBody{}, typename D::Collider{D::ball(0.1F)},
                                  hinge_about_z<D>({.motor = JointMotor{600}}));
    const Entity twisted = r.dynamic(5, 0, D::box(1, 1));
    r.physics.apply_torque(twisted, D::spin(5000 * D::METRE * D::METRE));
    r.tick(2);
    EXPECT_NEAR(D::about_z(r.body(twisted).angular_velocity), 500, 0.5);
    EXPECT_LT(worst_lag(r, driven, 600, 30), 0.01);
}

TEST_IN_BOTH(Spin, ALargeWheelAndASlowMotorDoNotFallAsleep) {
    r.weightless();
    const Entity wheel = r.dynamic(0, 0, D::box(20, 20));
    r.body(wheel).angular_velocity = D::spin(0.01F);
    const Entity hand = r.spawn(50, 0, typename D::RigidBody{}, typename D::Collider{D::box(0.2F, 0.1F)},
                                hinge_about_z<D>({.motor = JointMotor{0.01F}}));
    r.tick(180);
    EXPECT_NEAR(r.angle(wheel), 0.03, 1e-3);
    EXPECT_NEAR(r.angle(hand), 0.03, 1e-3);
}

TEST_IN_BOTH(Spin, AnAngleOfManyTurnsLosesNoPrecision) {
    r.weightless();
    for (const BodyType type : {BodyType::Dynamic, BodyType::Kinematic}) {
        const Entity fan = r.spawn(0, 0, typename D::RigidBody{.type = type, .angular_velocity = D::spin(60)},
                                   typename D::Collider{D::box(1, 0.2F)});
        r.transform(fan).rotation = D::turned(3e6F);
        EXPECT_LT(worst_lag(r, fan, 60, 900), 1e-3);
        r.body(fan).angular_velocity = D::spin(0.5F);
        EXPECT_LT(worst_lag(r, fan, 0.5F, 10), 1e-4);
        r.world.despawn(fan);
    }
}

TEST_IN_BOTH(Spin, JointsOnAWheelHoldThroughItsTurns) {
    r.weightless();
    const typename D::Collider ghost{.shape = D::box(1, 1), .mask_bits = 0};
    const Entity wheel =
        r.spawn(0, 0, typename D::RigidBody{.mass = 50}, ghost, hinge_about_z<D>({.motor = JointMotor{12}}));
    std::vector<Entity> riders;
    for (typename D::Joint joint : {typename D::Joint{}, hinge_about_z<D>({Interval{0, 0}}),
                                    typename D::Joint{.kind = SliderJoint{Interval{0, 0}}}}) {
        joint.other = wheel;
        riders.push_back(r.spawn(0, 0, typename D::RigidBody{}, ghost, joint));
        r.transform(riders.back()).rotation = D::turned(2);
    }
    r.tick(10);
    for (int i = 0; i < 200; ++i) {
        r.tick();
        for (const Entity rider : riders)
            ASSERT_NEAR(std::remainder(r.angle(rider) - r.angle(wheel), 2 * PI), 2, 0.02) << i;
    }
}

TEST(Spin2D, RotationCountsItsFirstTurns) {
    Rig<In2D> r;
    const Entity fan = r.spawn(0, 0, RigidBody2D{.angular_velocity = 10});
    r.tick(120);
    EXPECT_NEAR(r.angle(fan), 20, 0.02);
}

TEST(Spin3D, ACrookedWheelOnAHingeDoesNotRunDown) {
    Rig<In3D> r;
    const Collider3D crooked{.shape = Box3{{2, 0.2F, 0.5F}}, .rotation = glm::angleAxis(0.4F, Vec3(0, 1, 0))};
    const Entity wheel =
        r.spawn(0, 0, RigidBody3D{.angular_velocity = {0, 0, 10}}, crooked, hinge_about_z<In3D>({}));
    r.tick(600);
    EXPECT_NEAR(r.body(wheel).angular_velocity.z, 10, 0.01);
}

TEST(Spin3D, ATumblingBodyKeepsItsMomentumAndItsEnergy) {
    Rig<In3D> r;
    r.weightless();
    const Entity book = r.dynamic(0, 0, Box3{{1, 2, 3}});
    r.body(book).angular_velocity = {3, 12, 2};
    const Vec3 inertia = Vec3(13, 10, 5) / 12.0F;
    const auto momentum = [&] {
        const Quat rotation = r.transform(book).rotation;
        return rotation * (inertia * (glm::conjugate(rotation) * r.body(book).angular_velocity));
    };
    const Vec3 before = momentum();
    const float energy = dot(before, r.body(book).angular_velocity);
    r.tick(1200);
    EXPECT_LT(distance(momentum(), before), 1e-3);
    EXPECT_NEAR(dot(momentum(), r.body(book).angular_velocity) / energy, 1, 1e-3);
    EXPECT_NEAR(length(r.transform(book).rotation), 1, 1e-6);
}

TEST_IN_BOTH(Spin, AFreeBodyKeepsTheSlowestMotionUnlessItIsDamped) {
    r.weightless();
    r.spawn(0, 0, typename D::Collider{.shape = D::box(3, 3), .sensor = true});
    const Entity spinning = r.dynamic(0, 0, D::box(1, 1));
    const Entity drifting = r.dynamic(0, 5, D::box(1, 1));
    const Entity damped = r.dynamic(0, 10, D::box(1, 1));
    const Entity still = r.dynamic(0, 15, D::box(1, 1));
    r.body(spinning).angular_velocity = D::spin(0.005F);
    r.body(drifting).velocity = r.body(damped).velocity = D::at(0.005F, 0);
    r.body(damped).damping = 0.1F;
    r.tick(240);
    EXPECT_NEAR(r.angle(spinning), 0.02, 1e-4);
    EXPECT_NEAR(r.position(drifting).x, 0.02, 1e-4);
    EXPECT_TRUE(r.physics.is_sleeping(damped));
    EXPECT_TRUE(r.physics.is_sleeping(still));
}

} // namespace
