// The engine's own CPU time is that of its systems, by the profiler, in whole frames that fall between two
// ticks. It leaves out DRAW_3D, which is a few calls into the driver and, on a software renderer, all of the
// drawing.
#include "harness.hpp"

#include <keel/keel.hpp>

#include <fmt/core.h>
#include <glm/gtc/quaternion.hpp>

namespace {

using keel::Transform3D;
using keel::Vec3;

constexpr Vec3 OVERLOOK{0, 25, 45};

class Scene3D {
public:
    explicit Scene3D(Vec3 eye, int threads = 1)
        : app({.width = 1280, .height = 720, .headless = true, .threads = threads}) {
        world.spawn(keel::look_at(eye, {}), keel::Camera3D{});
        app.frame(0.5 / 60);
    }

    bench::Contender whole_frame(std::string name = "") {
        return {std::move(name), [this] { app.frame(1.0 / 60); }};
    }

    bench::Contender own_time(std::string name = "") {
        bench::Contender contender = whole_frame(std::move(name));
        contender.timed_part = [this] {
            using namespace keel::places;
            keel::Milliseconds sum{};
            for (const keel::SystemProfile& system : profiler.systems()) {
                for (const keel::Place& place :
                     {POSES_3D_BEFORE, MODELS, MODEL_ANIMATION, POSES_3D_BLEND, GATHER_3D}) {
                    if (system.name == place.name) sum += system.time.last;
                }
            }
            return std::chrono::duration_cast<std::chrono::nanoseconds>(sum);
        };
        return contender;
    }

    void expect_drawn(std::size_t count, std::size_t draw_calls) const {
        const keel::RenderStats3D& stats = renderer.stats();
        if (stats.drawn == count && stats.draw_calls == draw_calls &&
            stats.shadow_draw_calls <= 4 * draw_calls)
            return;
        throw keel::Error(fmt::format("{} of {} meshes were drawn, in {} calls and {} for shadows",
                                      stats.drawn, count, stats.draw_calls, stats.shadow_draw_calls));
    }

    keel::App app;
    keel::World& world = app.world();
    keel::Renderer3D& renderer = keel::setup_renderer_3d(app);
    keel::Profiler& profiler = keel::setup_profiler(app);
};

void drift(Transform3D& pose) {
    constexpr keel::Quat TURN{0.9999875F, 0, 0.005F, 0};
    pose.position.x += 0.01F;
    pose.rotation = TURN * pose.rotation;
}

/// Returns where they start.
std::vector<Transform3D> add_moving_cubes(Scene3D& scene, std::size_t count) {
    keel::Random random;
    std::vector<Transform3D> poses;
    for (std::size_t i = 0; i < count; ++i) {
        poses.push_back({{random.uniform(-20, 20), random.uniform(-8, 8), random.uniform(-20, 15)},
                         glm::angleAxis(random.uniform(0, 6), Vec3(random.direction(), 0)),
                         Vec3(0.1F)});
        scene.world.spawn(poses.back(), keel::MeshRenderer{});
    }
    scene.app.system(keel::Phase::Update, [](keel::Query<Transform3D, keel::With<keel::MeshRenderer>> all) {
        all.each([](Transform3D& pose) { drift(pose); });
    });
    return poses;
}

void compare_cubes_with_matrices(const std::string& work, Scene3D& scene, std::optional<double> target) {
    constexpr std::size_t COUNT = 50'000;
    std::vector<Transform3D> poses = add_moving_cubes(scene, COUNT);
    std::vector<keel::Mat4> matrices(COUNT);
    const auto build_matrices = [&] {
        for (std::size_t i = 0; i < COUNT; ++i) {
            const auto& [position, rotation, scale] = poses[i];
            const glm::mat3 axes = glm::mat3_cast(rotation);
            matrices[i] = {keel::Vec4(axes[0] * scale.x, 0), keel::Vec4(axes[1] * scale.y, 0),
                           keel::Vec4(axes[2] * scale.z, 0), keel::Vec4(position, 1)};
        }
    };
    bench::compare({.work = work,
                    .ours = scene.own_time(),
                    .peer = bench::Contender{"Loop building matrices", build_matrices,
                                             [&] { std::ranges::for_each(poses, drift); }},
                    .target = target});
    scene.expect_drawn(COUNT, 1);
}

void run_cubes_suite() {
    Scene3D scene(OVERLOOK, 0);
    compare_cubes_with_matrices("50,000 moving cubes, before the driver", scene, 2.5);
    Scene3D on_one_thread(OVERLOOK);
    compare_cubes_with_matrices("50,000 moving cubes, before the driver, one thread", on_one_thread, {});
    bench::compare(
        {.work = "Frame of those cubes, one draw call a pass", .ours = scene.whole_frame(), .rounds = 3});
}

void time_hierarchy() {
    constexpr std::size_t DEPTH = 10'000;
    Scene3D scene(OVERLOOK);
    const Transform3D step{{0.006F, 0.001F, 0}, glm::angleAxis(0.002F, Vec3(0, 1, 0))};
    const keel::MeshRenderer speck{scene.app.assets().add("speck", keel::cube_mesh(Vec3(0.05F)))};
    keel::Entity last;
    for (std::size_t i = 0; i < DEPTH; ++i) last = scene.world.spawn(step, speck, keel::Parent{last});
    bench::compare(
        {.work = "A chain of 10000 meshes, each a child of the last", .ours = scene.own_time(), .rounds = 5});
    scene.expect_drawn(DEPTH, 1);
}

/// They fill the same part of the picture, over a wide sheet, however many they are.
void add_translucent_things(Scene3D& scene, int side) {
    const keel::Color thin{1, 1, 1, 0.5F};
    scene.world.spawn(Transform3D{.position = {0, 0, -1}, .scale = {500, 500, 1}},
                      keel::MeshRenderer{.color = thin});
    const keel::MeshRenderer cube{.color = thin};
    const float step = 20 / static_cast<float>(side);
    for (int i = 0; i < side * side; ++i) {
        const Vec3 place(keel::Vec2(keel::IVec2(i % side, i / side)) * step - 10.0F, 0);
        scene.world.spawn(Transform3D{.position = place, .scale = Vec3(step * 0.9F)}, cube);
        scene.world.spawn(Transform3D{.position = place + Vec3(0, 0, step), .scale = Vec3(step)},
                          keel::Billboard{});
    }
}

void time_translucency() {
    Scene3D few({0, -10, 25});
    Scene3D many({0, -10, 25});
    add_translucent_things(few, 32);
    add_translucent_things(many, 100);
    bench::compare({.work = "10000 translucent cubes and 10000 billboards: sort",
                    .ours = many.own_time(),
                    .peer = few.own_time("Keel, 1024 of each"),
                    .target = 13});
}

/// Panes, billboards and the links of a fading chain, each behind the last.
void add_translucent_row(Scene3D& scene, int count) {
    const keel::Color thin{1, 1, 1, 0.5F};
    const keel::Entity chain = scene.world.spawn(Transform3D{});
    for (int i = 0; i < count; ++i) {
        const float z = -0.1F * static_cast<float>(i);
        scene.world.spawn(Transform3D{.position = {0, 0, z}, .scale = {1, 1, 0.02F}},
                          keel::MeshRenderer{.color = thin});
        scene.world.spawn(Transform3D{.position = {0, 0, z + 0.05F}}, keel::Billboard{});
        scene.world.spawn(Transform3D{.position = {2, 0, z}}, keel::MeshRenderer{.color = thin},
                          keel::Parent{chain});
    }
}

void time_translucent_rows() {
    Scene3D few({0, 0, 25});
    Scene3D many({0, 0, 25});
    add_translucent_row(few, 200);
    add_translucent_row(many, 2000);
    bench::compare({.work = "2000 panes, billboards and fading links in a row: sort",
                    .ours = many.own_time(),
                    .peer = few.own_time("Keel, 200 of each"),
                    .target = 16,
                    .rounds = 5});
}

void add_robots(Scene3D& scene, int count) {
    const auto robot = scene.app.assets().load_or_throw<keel::Model>(
        KEEL_SOURCE_DIR "/examples/animated_character/assets/robot.glb");
    for (int i = 0; i < count; ++i) {
        scene.world.spawn(Transform3D{.position = Vec3(keel::IVec2(i % 10, i / 10) * 2 - 9, 0)},
                          keel::ModelInstance{robot},
                          keel::AnimationPlayer{.clip = "walk", .time = static_cast<float>(i) / 128});
    }
}

void time_characters() {
    // Five skinned parts, and a morphed one.
    constexpr std::size_t PARTS = 6;
    Scene3D few({0, 0, 25});
    Scene3D many({0, 0, 25});
    add_robots(few, 10);
    add_robots(many, 100);
    bench::compare({.work = "100 animated characters: animate, skin, cull",
                    .ours = many.own_time(),
                    .peer = few.own_time("Keel, 10 characters"),
                    .target = 11});
    bench::compare({.work = "Frame of those characters",
                    .ours = many.whole_frame(),
                    .peer = few.whole_frame("Keel, 10 characters"),
                    .target = 11,
                    .rounds = 3});
    few.expect_drawn(10 * PARTS, PARTS);
    many.expect_drawn(100 * PARTS, PARTS);
}

void run_render3d_suite() {
    time_hierarchy();
    time_translucency();
    time_translucent_rows();
    time_characters();
    bench::report("Moving, shadowed cubes that hold 60 frames a second",
                  bench::most_at_60_fps([](std::size_t count) {
                      const auto scene = std::make_shared<Scene3D>(OVERLOOK);
                      add_moving_cubes(*scene, count);
                      return [scene] { scene->app.frame(1.0 / 60); };
                  }));
}

const bench::Suite CUBES_SUITE("cubes", run_cubes_suite);
const bench::Suite RENDER3D_SUITE("render3d", run_render3d_suite);

} // namespace
