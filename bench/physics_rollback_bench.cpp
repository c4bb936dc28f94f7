// What a rollback of physics costs, beside a tick.
#include "harness.hpp"
#include "physics_spaces.hpp"

namespace physics_bench {
namespace {

using namespace keel;

/// Of 50,000 links.
Shape2D large_mesh(In2D /*space*/) {
    std::vector<Vec2> points;
    for (int i = 0; i <= 50'000; ++i) points.push_back(Vec2(i, i % 2) * (BLOCK_SIZE * In2D::METRE));
    return Chain{points};
}

/// Of 180,000 triangles.
Shape3D large_mesh(In3D /*space*/) {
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

enum class Scenery { None, Tiles, Mesh };

/// An awake pile of 500, which takes a tick and is then rolled back.
template <class D>
class RolledBackPile {
public:
    RolledBackPile(int columns, int rows, int layers, Scenery scenery) {
        constexpr int SIDE = 250;
        constexpr int SETTLING_TICKS = 90;
        world_.set_threads(1);
        D::set_up(world_);
        for (const Block& block : pile_of(columns, rows, layers)) spawn<D>(world_, block, false);
        for (int i = 0; i < 50'000 && scenery == Scenery::Tiles; ++i)
            spawn<D>(world_, {.position = {i % SIDE - SIDE / 2, -2 - i / SIDE, 0}, .is_wall = true}, false);
        if (scenery == Scenery::Mesh) {
            world_.spawn(typename D::Transform{typename D::Vec(Vec3(-100, -5, -100) * D::METRE)},
                         typename D::Collider{large_mesh(D{})});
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

const bench::Suite rolled_back("physics_rollback", [] {
    compare_rollback<In2D>("2D", 50, 1, 10);
    compare_rollback<In3D>("3D", 10, 10, 5);
});

} // namespace
} // namespace physics_bench
