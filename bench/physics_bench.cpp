// What the bridge adds to each solver: beside the bare solver on a pile, and beside a copy of the components
// when nothing moves. And what a rollback costs, beside a tick.
#include "harness.hpp"

#include <keel/physics2d/physics2d.hpp>
#include <keel/physics3d/physics3d.hpp>

#include <box2d/box2d.h>
#include <btBulletDynamicsCommon.h>

#include <cstring>
#include <deque>

namespace physics_bench {
namespace {

using namespace keel;

// The piles, in metres. Balls and boxes alternate, start nearly packed in a bin, and may not sleep.
constexpr float SIZE = 0.2F;
constexpr float PITCH = 0.21F;
constexpr float WALL_HEIGHT = 40;
constexpr float FRICTION = 0.5F;
constexpr float ELASTICITY = 0.3F;
constexpr int SETTLING_TICKS = 90;
constexpr float PIXELS = Physics2DOptions{}.pixels_per_meter;

struct Block {
    Vec3 position{};
    Vec3 size{SIZE};
    bool is_wall = false;
    bool is_ball = false;
};

/// One row deep for 2D.
std::vector<Block> pile_of(int columns, int rows, int layers) {
    const Vec3 inside(static_cast<float>(columns + 1) * PITCH, WALL_HEIGHT,
                      static_cast<float>(rows + 1) * PITCH);
    std::vector<Block> blocks{{{inside.x / 2, -0.5F, inside.z / 2}, {inside.x + 2, 1, inside.z + 2}, true}};
    for (const float side : {-1.0F, 1.0F}) {
        const Vec3 out = (inside + 1.0F) * (side / 2);
        blocks.push_back({inside / 2.0F + Vec3(out.x, 0, 0), {1, inside.y, inside.z}, true});
        if (rows > 1) blocks.push_back({inside / 2.0F + Vec3(0, 0, out.z), {inside.x, inside.y, 1}, true});
    }
    for (int y = 0; y < layers; ++y) {
        const float stagger = y % 2 == 0 ? 0.8F : 1.2F;
        for (int z = 0; z < rows; ++z)
            for (int x = 0; x < columns; ++x)
                blocks.push_back({.position = (Vec3(x, y, z) + Vec3(stagger, 0.5F, stagger)) * PITCH,
                                  .is_ball = (x + y + z) % 2 == 0});
    }
    return blocks;
}

/// Two piles never lie alike, so they agree by how many bodies are on the floor or over it, and no higher
/// than the pile began.
std::uint64_t count_held(const std::vector<float>& heights, int layers) {
    const float top = static_cast<float>(layers + 1) * PITCH;
    return static_cast<std::uint64_t>(
        std::ranges::count_if(heights, [&](float y) { return y > 0 && y < top; }));
}

#ifdef KEEL_BENCH_BOX2D_3

class Bare2D {
public:
    static constexpr const char* NAME = "Box2D 3.1";
    static constexpr bool CAN_SHARE_WORK = true;

    explicit Bare2D(const std::vector<Block>& blocks) {
        b2WorldDef settings = b2DefaultWorldDef();
        settings.gravity = {0, -9.8F};
        settings.restitutionThreshold = 0.05F;
        settings.frictionCallback =
            settings.restitutionCallback = [](float a, int, float b, int) { return a * b; };
        world_ = b2CreateWorld(&settings);
        for (const Block& block : blocks) {
            b2BodyDef body = b2DefaultBodyDef();
            body.type = block.is_wall ? b2_staticBody : b2_dynamicBody;
            body.position = {block.position.x, block.position.y};
            body.enableSleep = false;
            const b2BodyId id = b2CreateBody(world_, &body);
            b2ShapeDef shape = b2DefaultShapeDef();
            shape.material.friction = FRICTION;
            shape.material.restitution = ELASTICITY;
            shape.density = 1 / (SIZE * SIZE * (block.is_ball ? PI / 4 : 1));
            const b2Circle circle{{}, SIZE / 2};
            const b2Polygon box = b2MakeBox(block.size.x / 2, block.size.y / 2);
            block.is_ball ? b2CreateCircleShape(id, &shape, &circle) : b2CreatePolygonShape(id, &shape, &box);
            if (!block.is_wall) bodies_.push_back(id);
        }
    }
    Bare2D(const Bare2D&) = delete;
    Bare2D& operator=(const Bare2D&) = delete;
    ~Bare2D() { b2DestroyWorld(world_); }

    void tick() const { b2World_Step(world_, FIXED_DT, 4); }
    std::vector<float> heights() const {
        std::vector<float> all(bodies_.size());
        std::ranges::transform(bodies_, all.begin(),
                               [](b2BodyId body) { return b2Body_GetPosition(body).y; });
        return all;
    }

private:
    b2WorldId world_{};
    std::vector<b2BodyId> bodies_;
};

#else

class Bare2D {
public:
    static constexpr const char* NAME = "Box2D 2.4";
    static constexpr bool CAN_SHARE_WORK = false;

    explicit Bare2D(const std::vector<Block>& blocks) {
        for (const Block& block : blocks) {
            b2BodyDef body;
            body.type = block.is_wall ? b2_staticBody : b2_dynamicBody;
            body.position = {block.position.x, block.position.y};
            body.allowSleep = false;
            // The same outlines as the bridge's, which allow for Box2D's skin and slop.
            b2CircleShape circle;
            circle.m_radius = SIZE / 2 + b2_linearSlop / 2;
            const float inset = b2_polygonRadius - b2_linearSlop / 2;
            b2PolygonShape box;
            box.SetAsBox(block.size.x / 2 - inset, block.size.y / 2 - inset);
            b2FixtureDef fixture;
            fixture.shape = block.is_ball ? static_cast<b2Shape*>(&circle) : &box;
            // Box2D takes the geometric mean of two frictions, and the greater elasticity.
            fixture.friction = FRICTION * FRICTION;
            fixture.restitution = ELASTICITY * ELASTICITY;
            b2MassData mass;
            fixture.shape->ComputeMass(&mass, 1);
            fixture.density = 1 / mass.mass;
            world_.CreateBody(&body)->CreateFixture(&fixture);
        }
    }

    void tick() { world_.Step(FIXED_DT, 8, 3); }
    std::vector<float> heights() const {
        std::vector<float> all;
        for (const b2Body* body = world_.GetBodyList(); body; body = body->GetNext())
            if (body->GetType() == b2_dynamicBody) all.push_back(body->GetPosition().y);
        return all;
    }

private:
    b2World world_{{0, -9.8F}};
};

#endif

class Bare3D {
public:
    static constexpr const char* NAME = "Bullet";
    static constexpr bool CAN_SHARE_WORK = false;

    explicit Bare3D(const std::vector<Block>& blocks) {
        world_.setGravity({0, -9.81, 0});
        world_.getSolverInfo().m_splitImpulsePenetrationThreshold = -0.001;
        for (const Block& block : blocks) {
            btCollisionShape* shape = block.is_ball ? static_cast<btCollisionShape*>(&ball_) : &box_;
            if (block.is_wall)
                shape = &walls_.emplace_back(btVector3(block.size.x, block.size.y, block.size.z) / 2);
            const btScalar mass = block.is_wall ? 0 : 1;
            btVector3 inertia;
            shape->calculateLocalInertia(mass, inertia);
            btRigidBody::btRigidBodyConstructionInfo info(mass, nullptr, shape, inertia);
            info.m_startWorldTransform.setOrigin({block.position.x, block.position.y, block.position.z});
            info.m_friction = FRICTION;
            info.m_restitution = ELASTICITY;
            btRigidBody& body = bodies_.emplace_back(info);
            if (!block.is_wall) body.setActivationState(DISABLE_DEACTIVATION);
            world_.addRigidBody(&body);
        }
    }

    void tick() { world_.stepSimulation(1.0 / 60, 4, 1.0 / 240); }
    std::vector<float> heights() const {
        std::vector<float> all;
        for (const btRigidBody& body : bodies_)
            if (!body.isStaticObject()) all.push_back(static_cast<float>(body.getCenterOfMassPosition().y()));
        return all;
    }

private:
    btSphereShape ball_{SIZE / 2};
    btBoxShape box_{btVector3(SIZE, SIZE, SIZE) / 2};
    std::deque<btBoxShape> walls_;
    std::deque<btRigidBody> bodies_;
    btDefaultCollisionConfiguration configuration_;
    btCollisionDispatcher dispatcher_{&configuration_};
    btDbvtBroadphase broad_phase_;
    btDiscreteDynamicsWorld world_{&dispatcher_, &broad_phase_, nullptr, &configuration_};
};

struct In2D : physics::Space2D {
    using Bare = Bare2D;
    static constexpr float METRE = PIXELS;
    static Physics2D& set_up(World& world) { return setup_physics_2d(world); }
    static Shape shape_of(const Block& block) {
        return block.is_ball ? Shape(Circle{SIZE / 2 * METRE}) : Box2{block.size * METRE};
    }
    /// Of 50,000 links.
    static Shape large_mesh() {
        std::vector<Vec2> points;
        for (int i = 0; i <= 50'000; ++i) points.push_back(Vec2(i, i % 2) * (SIZE * METRE));
        return Chain{points};
    }
};

struct In3D : physics::Space3D {
    using Bare = Bare3D;
    static constexpr float METRE = 1;
    static Physics3D& set_up(World& world) { return setup_physics_3d(world); }
    static Shape shape_of(const Block& block) {
        return block.is_ball ? Shape(Sphere{SIZE / 2}) : Box3{block.size};
    }
    /// Of 180,000 triangles.
    static Shape large_mesh() {
        constexpr std::uint32_t SIDE = 301;
        std::vector<Vec3> vertices;
        std::vector<std::uint32_t> indices;
        for (std::uint32_t i = 0; i < SIDE * SIDE; ++i) {
            vertices.emplace_back(i % SIDE, i % 2, i / SIDE);
            if (i % SIDE > 0 && i > SIDE)
                indices.insert(indices.end(), {i, i - 1, i - SIDE, i - 1, i - SIDE - 1, i - SIDE});
        }
        return TriangleMesh{vertices, indices};
    }
};

template <class D>
void spawn(World& world, const Block& block, bool can_sleep) {
    const typename D::Transform transform{typename D::Vec(block.position * D::METRE)};
    const typename D::Collider collider{D::shape_of(block), FRICTION, ELASTICITY};
    if (block.is_wall)
        world.spawn(transform, collider);
    else
        world.spawn(transform, collider, typename D::RigidBody{.can_sleep = can_sleep});
}

template <class D>
void compare_pile(const std::string& work, int columns, int rows, int layers) {
    const std::vector<Block> blocks = pile_of(columns, rows, layers);
    World world;
    world.set_threads(1);
    D::set_up(world);
    for (const Block& block : blocks) spawn<D>(world, block, false);
    world.flush();
    typename D::Bare bare(blocks);
    for (int i = 0; i < SETTLING_TICKS; ++i) {
        world.tick();
        bare.tick();
    }
    const auto held = [&] {
        std::vector<float> heights;
        for (const auto [transform] : world.query<const typename D::Transform, With<typename D::RigidBody>>())
            heights.push_back(transform.position.y / D::METRE);
        return count_held(heights, layers);
    };
    const bench::Contender peer{.name = D::Bare::NAME,
                                .run = [&] { bare.tick(); },
                                .checksum = [&] { return count_held(bare.heights(), layers); }};
    bench::compare({
        .work = work,
        .ours = {.name = "keel", .run = [&] { world.tick(); }, .checksum = held},
        .peer = peer,
        .target = 1.1,
        .rounds = 41,
    });
    if (!D::Bare::CAN_SHARE_WORK) return;
    world.set_threads(World().threads());
    bench::compare({
        .work = work + ", on all threads",
        .ours = {.name = "keel", .run = [&] { world.tick(); }, .checksum = held},
        .peer = peer,
        .rounds = 41,
    });
}

/// The whole tick, which is at least the bridge's own work.
template <class D>
void compare_at_rest(const std::string& work, bool is_static) {
    constexpr int SIDE = 250;
    constexpr std::size_t COUNT = 50'000;
    World world;
    const auto& physics = D::set_up(world);
    world.resource<typename D::Gravity>().acceleration = {};
    for (int i = 0; i < static_cast<int>(COUNT); ++i)
        spawn<D>(world, {.position = {i % SIDE, i / SIDE, 0}, .is_wall = is_static}, true);
    world.flush();
    do world.tick();
    while (physics.stats().awake > 0);

    const std::vector<const Archetype*> tables = world.query<const typename D::Collider>().archetypes();
    std::vector<std::byte> copy(COUNT * (sizeof(typename D::Transform) + sizeof(typename D::Collider) +
                                         sizeof(typename D::RigidBody)));
    const auto copy_components = [&] {
        std::byte* to = copy.data();
        for (const Archetype* table : tables) {
            for (const ComponentType* type : table->types()) {
                std::memcpy(to, table->column(*type), table->size() * type->size);
                to += table->size() * type->size;
            }
        }
    };
    bench::compare({
        .work = work,
        .ours = {.name = "keel", .run = [&] { world.tick(); }},
        .peer = bench::Contender{.name = "memcpy", .run = copy_components},
        .target = 3,
        .rounds = 41,
    });
}

enum class Scenery { None, Tiles, Mesh };

/// An awake pile of 500, which takes a tick and is then rolled back.
template <class D>
class RolledBackPile {
public:
    RolledBackPile(int columns, int rows, int layers, Scenery scenery) {
        constexpr int SIDE = 250;
        world_.set_threads(1);
        D::set_up(world_);
        for (const Block& block : pile_of(columns, rows, layers)) spawn<D>(world_, block, false);
        for (int i = 0; i < 50'000 && scenery == Scenery::Tiles; ++i)
            spawn<D>(world_, {.position = {i % SIDE - SIDE / 2, -2 - i / SIDE, 0}, .is_wall = true}, false);
        if (scenery == Scenery::Mesh) {
            world_.spawn(typename D::Transform{typename D::Vec(Vec3(-100, -5, -100) * D::METRE)},
                         typename D::Collider{D::large_mesh()});
        }
        world_.flush();
        for (int i = 0; i < SETTLING_TICKS; ++i) world_.tick();
        saved_ = world_.snapshot();
    }

    /// The second after a restore, since the first reads the bodies again.
    bench::Contender ticking() {
        return {.name = "a tick",
                .run = [this] { world_.tick(); },
                .prepare = [this] { go_back_and_tick(); },
                .checksum = [this] { return world_.state_hash(); }};
    }

    /// The snapshot is of a world that has moved, and the restore has a tick to undo.
    bench::Contender rolling_back(std::string name) {
        const auto run = [this] {
            latest_ = world_.snapshot();
            world_.restore(saved_);
        };
        const auto hash_two_ticks_on = [this] {
            world_.tick();
            world_.tick();
            return world_.state_hash();
        };
        return {std::move(name), run, [this] { go_back_and_tick(); }, hash_two_ticks_on};
    }

    bool is_exact() const { return saved_.parts().front()->inexact_library().empty(); }

private:
    void go_back_and_tick() {
        world_.restore(saved_);
        world_.tick();
    }

    World world_;
    Snapshot saved_;
    Snapshot latest_;
};

template <class D>
void compare_rollback(const std::string& dimension, int columns, int rows, int layers) {
    constexpr int ROUNDS = 101;
    RolledBackPile<D> pile(columns, rows, layers, Scenery::None);
    if (!pile.is_exact()) return;
    RolledBackPile<D> twin(columns, rows, layers, Scenery::None);
    const std::string work = dimension + " snapshot and restore, a pile of 500";
    bench::compare({work, 1, pile.rolling_back("keel"), twin.ticking(), 0.5, ROUNDS});

    for (const auto& [scenery, what] :
         {std::pair(Scenery::Tiles, " and 50,000 static"), std::pair(Scenery::Mesh, " and a large mesh")}) {
        RolledBackPile<D> level(columns, rows, layers, scenery);
        bench::Contender alone = pile.rolling_back("the pile alone");
        // The scenery is in the hash.
        alone.checksum = {};
        bench::compare({work + what, 1, level.rolling_back("keel"), alone, 1.1, ROUNDS});
    }
}

enum class Level { Tiles, OneBody, Hinges };

/// In one row, which is the worst order for a tree.
template <class D>
void load_and_unload(Level level, int count) {
    World world;
    world.set_threads(1);
    D::set_up(world);
    const Entity root = world.spawn(typename D::Transform{});
    if (level == Level::OneBody) world.add_component(root, typename D::RigidBody{});
    for (int i = 0; i < count; ++i) {
        const Entity part = world.spawn(typename D::Transform{typename D::Vec(Vec3(i, 0, 0) * D::METRE)},
                                        typename D::Collider{D::shape_of({})}, Parent{root});
        if (level == Level::Hinges)
            world.add_component(part, typename D::RigidBody{}, typename D::Joint{HingeJoint{}});
    }
    world.flush();
    world.tick();
    world.despawn(root);
    world.flush();
    world.tick();
}

template <class D>
void compare_growth(const std::string& work, Level level) {
    constexpr int COUNT = 20'000;
    const auto in_tenths = [&] {
        for (int i = 0; i < 10; ++i) load_and_unload<D>(level, COUNT / 10);
    };
    bench::compare({
        .work = work,
        .ours = {.name = "keel", .run = [&] { load_and_unload<D>(level, COUNT); }},
        .peer = bench::Contender{.name = "ten tenths", .run = in_tenths},
        .target = 2.5,
        .rounds = 5,
    });
}

const bench::Suite in_2d("physics2d", [] {
    compare_pile<In2D>("2D tick, a pile of 4000", 160, 1, 25);
    compare_at_rest<In2D>("2D tick, 50,000 static", true);
    compare_at_rest<In2D>("2D tick, 50,000 asleep", false);
    compare_growth<In2D>("2D load and unload, 20,000 static", Level::Tiles);
    compare_growth<In2D>("2D load and unload, a body of 20,000 shapes", Level::OneBody);
    compare_growth<In2D>("2D load and unload, 20,000 hinges", Level::Hinges);
});

const bench::Suite rolled_back("rollback", [] {
    compare_rollback<In2D>("2D", 50, 1, 10);
    compare_rollback<In3D>("3D", 10, 10, 5);
});

const bench::Suite in_3d("physics3d", [] {
    compare_pile<In3D>("3D tick, a pile of 2000", 20, 20, 5);
    compare_at_rest<In3D>("3D tick, 50,000 static", true);
    compare_at_rest<In3D>("3D tick, 50,000 asleep", false);
    compare_growth<In3D>("3D load and unload, 20,000 static", Level::Tiles);
    compare_growth<In3D>("3D load and unload, a body of 20,000 shapes", Level::OneBody);
    compare_growth<In3D>("3D load and unload, 20,000 hinges", Level::Hinges);
});

} // namespace
} // namespace physics_bench
