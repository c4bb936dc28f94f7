// Machines that are mirrored, or placed from a prefab.
#include "physics/rig.hpp"
#include "support/files.hpp"

#include <keel/scene/scene.hpp>

namespace {

using namespace rig;

/// Each kind of joint under one root, in no gravity, with every part set moving.
template <class D>
struct Machine {
    Entity root;
    std::vector<Entity> parts{};

    Machine(Rig<D>& r, const typename D::Transform& pose, bool is_on_post) : root(r.world.spawn(pose)) {
        r.weightless();
        const Entity post = r.spawn(0.3F, -1, typename D::RigidBody{BodyType::Static}, Parent{root});
        r.transform(post).rotation = D::turned(0.2F);
        const JointMotor slide{D::METRE};
        const std::vector<JointKind> kinds{HingeJoint{Interval{-0.1F, 0.7F}, JointMotor{2}},
                                           HingeJoint{.motor = JointMotor{-1}},
                                           SliderJoint{Interval{0, 0.5F * D::METRE}, slide},
                                           FixedJoint{},
                                           DistanceJoint{},
                                           SpringJoint{}};
        for (const JointKind& kind : kinds) {
            typename D::Joint joint{.kind = kind, .other = is_on_post ? post : NULL_ENTITY};
            joint.anchor = D::at(-0.5F, 0.1F);
            joint.axis = D::at(2, 1);
            if constexpr (D::METRE == 1) joint.axis.z = 3;
            const auto x = static_cast<float>(parts.size());
            parts.push_back(r.spawn(x, 1, typename D::RigidBody{},
                                    typename D::Collider{.shape = D::box(1, 0.2F), .mask_bits = 0}, joint,
                                    Parent{root}));
            r.transform(parts.back()).rotation = D::turned(0.4F);
        }
    }
};

template <class D>
void expect_alike(Rig<D>& a, const std::vector<Entity>& of_a, Rig<D>& b, const std::vector<Entity>& of_b) {
    for (std::size_t i = 0; i < of_a.size(); ++i) {
        const auto& one = a.transform(of_a[i]);
        const auto& two = b.transform(of_b.at(i));
        EXPECT_LT(distance(one.position, two.position) / D::METRE, 2 * CM) << "part " << i;
        EXPECT_NEAR(a.angle(of_a[i]), b.angle(of_b[i]), 0.02) << "part " << i;
    }
}

template <class D>
std::vector<typename D::Vec> all_mirrors() {
    std::vector<typename D::Vec> mirrors;
    for (int bits = 1; bits < 1 << D::Vec::length(); ++bits) {
        typename D::Vec& signs = mirrors.emplace_back();
        for (int i = 0; i < D::Vec::length(); ++i) signs[i] = (bits >> i & 1) != 0 ? -1 : 1;
    }
    return mirrors;
}

template <class D>
std::vector<Entity> jointed_among(Rig<D>& r, std::vector<Entity> entities) {
    std::erase_if(entities,
                  [&](Entity entity) { return !r.world.template has_component<typename D::Joint>(entity); });
    return entities;
}

TEST_IN_BOTH(MirroredJoints, MoveAsTheMirrorImageOnEveryAxis) {
    for (const bool is_on_post : {false, true}) {
        Rig<D> plain;
        const Machine<D> model(plain, {}, is_on_post);
        plain.tick(40);
        for (const auto& signs : all_mirrors<D>()) {
            Rig<D> s;
            const Machine<D> image(s, {D::at(3, 2), D::turned(1), signs}, is_on_post);
            s.tick(40);
            expect_alike(plain, model.parts, s, image.parts);
        }
    }
}

TEST_IN_BOTH(MirroredJoints, GoOnWhenTheMachineIsFlippedAsItRuns) {
    for (const bool is_on_post : {false, true}) {
        Rig<D> plain, s;
        const Machine<D> model(plain, {}, is_on_post), flipped(s, {D::at(3, 2)}, is_on_post);
        plain.tick(60);
        s.tick(40);
        s.transform(flipped.root).scale.x = -1;
        s.tick(20);
        expect_alike(plain, model.parts, s, flipped.parts);
    }
}

TEST_IN_BOTH(PrefabJoints, GoWhereverTheirSceneIsPlaced) {
    typename D::Transform elsewhere{D::at(20, -7), D::turned(2)};
    elsewhere.scale.y = -1;
    for (const bool is_on_post : {false, true}) {
        // Saved in motion, and from under a parent that is not saved.
        Rig<D> first;
        const Machine<D> model(first, {D::at(1, 1), D::turned(0.3F)}, is_on_post);
        first.world.add_component(model.root, Parent{first.spawn(-4, 9)});
        first.world.flush();
        first.tick(10);
        const support::ScratchFolder folder;
        save_scene(first.world, folder / "machine.json", {.entities = std::vector{model.root}});
        const Scene prefab(support::read_file(folder / "machine.json"));
        first.tick(30);

        Rig<D> s;
        s.weightless();
        const std::vector<Entity> adopted =
            spawn_scene(s.world, prefab, {.parent = s.world.spawn(elsewhere)});
        const std::vector<Entity> moved = spawn_scene(s.world, prefab);
        s.world.add_component(moved.front(), elsewhere);
        s.world.flush();
        s.world.restore(s.world.snapshot());
        s.tick(30);
        expect_alike(first, model.parts, s, jointed_among(s, adopted));
        expect_alike(first, model.parts, s, jointed_among(s, moved));
    }
}

TEST_IN_BOTH(PrefabJoints, AnAnchorInAFileIsInItsSceneButOneInCodeIsInTheWorld) {
    const typename D::Joint rod{.kind = DistanceJoint{D::METRE}, .other_anchor = D::at(0, 1)};
    const support::ScratchFolder folder;
    const Entity bob = r.spawn(0, 0, typename D::RigidBody{}, rod);
    save_scene(r.world, folder / "bob.json", {.entities = std::vector{bob}});

    const Entity giant = r.spawn(10, 0);
    r.transform(giant).scale *= 2;
    const Entity loaded = load_scene(r.world, folder / "bob.json", {.parent = giant}).at(0);
    const Entity coded = r.spawn(-5, 0, typename D::RigidBody{}, rod, Parent{giant});
    save_scene(r.world, folder / "all.json");
    r.tick(30);
    EXPECT_TRUE(is_at(r.position(loaded), {0, 0}));
    EXPECT_TRUE(is_at(r.position(coded), {-5, 0}));
    EXPECT_TRUE(is_at(r.metres(*r.world.template get<typename D::Joint>(loaded)->other_anchor), {10, 2}));

    Rig<D> again;
    load_scene(again.world, folder / "all.json");
    again.tick(30);
    EXPECT_TRUE(is_at(again.position(loaded), {0, 0}));
}

TEST_IN_BOTH(PrefabJoints, OneSavedWithoutItsOtherHoldsOnToTheWorldThere) {
    const Entity wall = r.fixed(5, 5, D::box(1, 1));
    r.transform(wall).rotation = D::turned(1);
    const Entity shelf = r.spawn(7, 5, typename D::RigidBody{}, typename D::Joint{.other = wall});
    r.tick();
    const support::ScratchFolder folder;
    save_scene(r.world, folder / "shelf.json", {.entities = std::vector{shelf}});
    const Entity loaded = load_scene(r.world, folder / "shelf.json").at(0);
    r.tick(30);
    EXPECT_TRUE(is_at(r.position(loaded), {7, 5}));
    EXPECT_NEAR(r.angle(loaded), 0, 0.01);
}

TEST_IN_BOTH(PrefabJoints, ASliderFollowsTheScaleOfItsSceneButNotOneInCode) {
    r.weightless();
    const typename D::Joint slider{.kind = SliderJoint{Interval{0, D::METRE}, JointMotor{D::METRE}},
                                   .axis = D::at(1, 0)};
    const support::ScratchFolder folder;
    const Entity model = r.spawn(0, 0, typename D::RigidBody{}, slider);
    save_scene(r.world, folder / "piston.json", {.entities = std::vector{model}});

    const Entity giant = r.spawn(10, 0);
    r.transform(giant).scale.x = 3;
    const Entity loaded = load_scene(r.world, folder / "piston.json", {.parent = giant}).at(0);
    const Entity coded = r.spawn(0, 0, typename D::RigidBody{}, slider, Parent{giant});
    r.tick(30);
    EXPECT_NEAR(r.position(loaded).x, 0.5, 2 * CM);
    save_scene(r.world, folder / "again.json", {.entities = std::vector{loaded}});
    const Entity copy = load_scene(r.world, folder / "again.json").at(0);
    r.tick(150);
    EXPECT_NEAR(r.position(loaded).x, 1, CM);
    EXPECT_NEAR(r.position(copy).x, 1, CM);
    EXPECT_NEAR(r.position(coded).x, 1.0 / 3, CM);
}

} // namespace
