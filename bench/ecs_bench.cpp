// Entities with two 8-byte components. Unless a row says otherwise, each world has been filled and emptied
// before it is timed. Times are for one entity.
#include "ecs_libraries.hpp"
#include "harness.hpp"

#include <fmt/core.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#include <numeric>

namespace bench {
namespace {

constexpr std::size_t MILLION = 1'000'000;

template <class T>
std::vector<T> shuffled(std::vector<T> values) {
    keel::Random random;
    for (std::size_t i = values.size() - 1; i > 0; --i) std::swap(values[i], values[random.bits() % (i + 1)]);
    return values;
}

/// A library's world, with the handles of what is in it.
template <class Library, bool IS_WIDE = false>
struct Crowd {
    explicit Crowd(std::size_t count) : entities(count) {}

    static std::shared_ptr<Crowd> used(std::size_t count) {
        auto crowd = std::make_shared<Crowd>(count);
        crowd->spawn();
        crowd->despawn();
        return crowd;
    }
    static std::shared_ptr<Crowd> full(std::size_t count) {
        auto crowd = used(count);
        crowd->spawn();
        return crowd;
    }

    void spawn() {
        for (std::size_t i = 0; i < entities.size(); ++i) {
            if constexpr (IS_WIDE)
                entities[i] = library.spawn_wide(velocity_of(i));
            else
                entities[i] = library.spawn(velocity_of(i));
        }
        library.flush();
        is_full = true;
    }
    void despawn() {
        if (!std::exchange(is_full, false)) return;
        for (const auto entity : entities) library.despawn(entity);
        library.flush();
    }
    void iterate() {
        library.each([](Position& position, const Velocity& velocity) { advance(position, velocity); });
    }
    /// Despawns one entity in a hundred, chosen at random, and spawns as many.
    void replace_some() {
        for (std::size_t i = 0; i < entities.size() / 100; ++i) {
            const std::size_t index = i * 100 + random.bits() % 100;
            library.despawn(entities[index]);
            entities[index] = library.spawn(velocity_of(index));
        }
        library.flush();
    }
    std::uint64_t checksum() {
        std::uint64_t sum = 0;
        library.each([&](Position& position, const Velocity& velocity) {
            sum += bits_of(position) + bits_of({velocity.y, velocity.x});
        });
        return sum;
    }

    Library library;
    std::vector<typename Library::Handle> entities;
    bool is_full = false;
    keel::Random random;
};

struct Arrays {
    static std::string name() { return "plain arrays"; }

    explicit Arrays(std::size_t count) : positions(count), velocities(count) {
        for (std::size_t i = 0; i < count; ++i) velocities[i] = velocity_of(i);
    }
    void iterate() {
        for (std::size_t i = 0; i < positions.size(); ++i) advance(positions[i], velocities[i]);
    }
    std::uint64_t checksum() const {
        std::uint64_t sum = 0;
        for (std::size_t i = 0; i < positions.size(); ++i)
            sum += bits_of(positions[i]) + bits_of({velocities[i].y, velocities[i].x});
        return sum;
    }

    std::vector<Position> positions;
    std::vector<Velocity> velocities;
};

/// The same memory, taken in as many pieces as there are archetypes: what the jumps alone cost a processor.
struct ArraysInPieces : Arrays {
    static std::string name() { return "plain arrays in 256 pieces"; }

    explicit ArraysInPieces(std::size_t count) : Arrays(count), order(256) {
        std::iota(order.begin(), order.end(), std::size_t{0});
        order = shuffled(std::move(order));
    }
    void iterate() {
        for (const std::size_t piece : order) {
            const std::size_t last = positions.size() * (piece + 1) / order.size();
            for (std::size_t i = positions.size() * piece / order.size(); i < last; ++i)
                advance(positions[i], velocities[i]);
        }
    }

    std::vector<std::size_t> order;
};

/// The least that a lookup through a handle with a 32-bit generation can do.
struct BareTable {
    using Handle = keel::Entity;
    static std::string name() { return "a bare slot table"; }

    Handle spawn(Velocity velocity) {
        slots.push_back({.row = static_cast<std::uint32_t>(velocities.size())});
        velocities.push_back(velocity);
        return {slots.back().row, 0};
    }
    void despawn(Handle) { slots.clear(), velocities.clear(); }
    void flush() {}
    float speed_of(Handle entity) const {
        const keel::detail::Slot& slot = slots[entity.id()];
        return slot.generation == entity.generation() ? velocities[slot.row].x : 0;
    }

    std::vector<keel::detail::Slot> slots;
    std::vector<Velocity> velocities;
};

struct KeelColumns : KeelLibrary {
    template <class Body>
    void each(Body body) {
        for (auto [positions, velocities] : world.query<Position, const Velocity>().columns()) {
            for (std::size_t i = 0; i < positions.size(); ++i) body(positions[i], velocities[i]);
        }
    }
};

struct KeelById : KeelLibrary {
    template <class Body>
    void each(Body body) {
        for (auto [position, velocity] : world.query<Position, const Velocity>()) body(position, velocity);
    }
};

template <class Subject>
Contender iterating(std::string name, std::shared_ptr<Subject> subject) {
    return {.name = std::move(name),
            .run = [=] { subject->iterate(); },
            .checksum = [=] { return subject->checksum(); }};
}

// Each kind of work makes a contender for any library.

template <class Library>
struct Iterate {
    static Contender of(std::size_t count) {
        if constexpr (std::derived_from<Library, Arrays>)
            return iterating(Library::name(), std::make_shared<Library>(count));
        else
            return iterating(Library::name(), Crowd<Library>::full(count));
    }
};

template <class Library>
struct IterateArchetypes {
    static Contender of(std::size_t count) {
        const auto crowd = std::make_shared<Crowd<Library>>(count);
        crowd->spawn();
        for (std::size_t i = 0; i < count; ++i) {
            with_eight([&]<int... N> {
                ((i >> N & 1 ? crowd->library.template add<Mark<N>>(crowd->entities[i]) : void()), ...);
            });
        }
        crowd->library.flush();
        return iterating(Library::name(), crowd);
    }
};

template <std::derived_from<Arrays> Library>
struct IterateArchetypes<Library> : Iterate<Library> {};

template <class Library>
struct IterateAfterChurn {
    static Contender of(std::size_t count) {
        const auto crowd = Crowd<Library>::full(count);
        // Long enough for row order to have lost all likeness to id order.
        for (int tick = 0; tick < 300; ++tick) crowd->replace_some();
        Contender contender = iterating(Library::name(), crowd);
        contender.prepare = [=] { crowd->replace_some(); };
        return contender;
    }
};

/// Keel's spawns into an empty table are not copied, so there is a row with a resident too.
template <class Library, bool IS_WIDE = false, bool HAS_RESIDENT = false>
struct Spawn {
    static Contender of(std::size_t count) {
        const auto crowd = Crowd<Library, IS_WIDE>::used(count);
        if (HAS_RESIDENT) crowd->library.spawn({});
        return {Library::name(), [=] { crowd->spawn(); }, [=] { crowd->despawn(); },
                [=] { return crowd->checksum(); }};
    }
};

template <class Library>
struct SpawnInNewWorld {
    static Contender of(std::size_t count) {
        const auto crowd = std::make_shared<std::optional<Crowd<Library>>>();
        return {Library::name(), [=] { (*crowd)->spawn(); }, [=] { crowd->emplace(count); },
                [=] { return (*crowd)->checksum(); }};
    }
};

template <class Library, bool IS_WIDE = false, bool IS_SHUFFLED = false>
struct Despawn {
    static Contender of(std::size_t count) {
        const auto crowd = Crowd<Library, IS_WIDE>::used(count);
        const auto prepare = [crowd] {
            crowd->spawn();
            if (IS_SHUFFLED) crowd->entities = shuffled(std::move(crowd->entities));
        };
        return {Library::name(), [=] { crowd->despawn(); }, prepare, [=] { return crowd->checksum(); }};
    }
};

template <class Library>
struct Get {
    static Contender of(std::size_t count) {
        const auto crowd = Crowd<Library>::full(count);
        const auto total = std::make_shared<std::uint64_t>();
        const auto run = [crowd, total, order = shuffled(crowd->entities)] {
            Library& library = crowd->library;
            std::uint64_t sum = 0;
            for (const auto entity : order) sum += std::bit_cast<std::uint32_t>(library.speed_of(entity));
            *total = sum;
        };
        return {.name = Library::name(), .run = run, .checksum = [=] { return *total; }};
    }
};

template <class Library, bool IS_WIDE = false, bool IS_SHUFFLED = false>
struct AddRemove {
    static Contender of(std::size_t count) {
        const auto crowd = Crowd<Library, IS_WIDE>::full(count);
        const auto most_with_health = std::make_shared<std::size_t>();
        const auto run = [crowd, most_with_health] {
            Library& library = crowd->library;
            for (const auto entity : crowd->entities) library.template add<Health>(entity);
            library.flush();
            *most_with_health = library.with_health();
            for (const auto entity : crowd->entities) library.remove_health(entity);
            library.flush();
        };
        // A new order each round, or the rows would settle into it.
        const auto prepare = [crowd] {
            if (IS_SHUFFLED) crowd->entities = shuffled(std::move(crowd->entities));
        };
        return {Library::name(), run, prepare,
                [=] { return crowd->checksum() + *most_with_health - crowd->library.with_health(); }};
    }
};

template <class Library>
using SpawnWide = Spawn<Library, true>;
template <class Library>
using SpawnBesideOne = Spawn<Library, false, true>;
template <class Library>
using DespawnWide = Despawn<Library, true>;
template <class Library>
using AddRemoveWide = AddRemove<Library, true>;
template <class Library>
using AddRemoveShuffled = AddRemove<Library, false, true>;
template <class Library>
using DespawnShuffled = Despawn<Library, false, true>;

#ifndef KEEL_BENCH_ENTT
using EnttLibrary = void;
using EnttGroup = void;
using EnttPool = void;
#endif
#ifndef KEEL_BENCH_FLECS
using FlecsLibrary = void;
#endif

/// A peer of `void` is not installed, which leaves a row with our time alone if it had a target.
template <template <class> class Work, class Peer, class Ours = KeelLibrary>
void row(const std::string& work, std::optional<double> target = {}, std::size_t count = MILLION) {
    std::optional<Contender> peer;
    if constexpr (!std::is_void_v<Peer>) peer = Work<Peer>::of(count);
    if (!peer && !target) return;
    const bool is_short = count <= MILLION / 10 || std::derived_from<Peer, Arrays>;
    compare({work, count, Work<Ours>::of(count), peer, target, is_short ? 201 : 15});
}

void run_main_rows() {
    row<Iterate, Arrays>("Iterate with each", 1.05);
    row<Iterate, Arrays, KeelColumns>("Iterate with columns()", 1.05);
    row<Iterate, EnttLibrary>("Iterate with each");
    row<Iterate, EnttGroup>("Iterate with each");
    row<Iterate, FlecsLibrary>("Iterate with each");
    row<IterateArchetypes, Arrays>("Iterate over 256 archetypes", 1.15);
    row<IterateArchetypes, ArraysInPieces>("Iterate over 256 archetypes");
    row<IterateArchetypes, EnttGroup>("Iterate over 256 archetypes");
    row<IterateArchetypes, FlecsLibrary>("Iterate over 256 archetypes");
    row<Iterate, EnttLibrary, KeelById>("Range-for in id order", 1);
    row<IterateAfterChurn, EnttLibrary, KeelById>("Range-for, 1% replaced each tick", 1);
    row<Spawn, EnttLibrary>("Spawn one at a time, with the flush", 1.0 / 3);
    row<Spawn, FlecsLibrary>("Spawn one at a time, with the flush");
    row<Get, EnttLibrary>("Get in random order", 0.5);
    row<Get, EnttPool>("Get in random order");
    row<Get, FlecsLibrary>("Get in random order");
    row<Get, BareTable>("Get in random order");
    row<AddRemove, EnttLibrary>("Add then remove, with the flushes", 1);
    row<AddRemove, FlecsLibrary>("Add then remove, with the flushes");
    row<Despawn, EnttLibrary>("Despawn, with the flush", 0.25);
    row<Despawn, FlecsLibrary>("Despawn, with the flush");
}

void compare_ten_million_with_one() {
    const auto life_of = [](std::size_t count, int lives) {
        return [lives, crowd = Crowd<KeelLibrary>::used(count)] {
            for (int life = 0; life < lives; ++life) {
                crowd->spawn();
                crowd->iterate();
                crowd->despawn();
            }
        };
    };
    compare({"Spawn, iterate and despawn 10M",
             10 * MILLION,
             {.run = life_of(10 * MILLION, 1)},
             Contender{"1M, ten times", life_of(MILLION, 10)},
             1.5,
             5});
}

void report_memory() {
#ifdef __GLIBC__
    const auto allocated = [] { return static_cast<double>(mallinfo2().uordblks + mallinfo2().hblkhd); };
    Crowd<KeelLibrary> crowd(MILLION);
    const double before = allocated();
    crowd.spawn();
    crowd.library.world.shrink_to_fit();
    const double overhead = (allocated() - before) / MILLION - sizeof(Position) - sizeof(Velocity);
    report("Bytes an entity beyond its components", overhead, 24);
#endif
}

void run_other_shapes() {
    for (const std::size_t count : {10'000U, 100'000U}) {
        const auto of = [&](std::string_view work) {
            return fmt::format("{}, {},000 entities", work, count / 1000);
        };
        row<Iterate, Arrays>(of("Iterate"), {}, count);
        row<IterateAfterChurn, EnttLibrary, KeelById>(of("Range-for, 1% replaced"), 1, count);
        row<Spawn, EnttLibrary>(of("Spawn"), {}, count);
        row<Get, EnttLibrary>(of("Get"), {}, count);
        row<AddRemove, EnttLibrary>(of("Add then remove"), {}, count);
        row<Despawn, EnttLibrary>(of("Despawn"), {}, count);
    }
    row<SpawnInNewWorld, EnttLibrary>("Spawn in a new world");
    row<SpawnBesideOne, EnttLibrary>("Spawn into a table that is not empty");
    row<AddRemoveShuffled, EnttLibrary>("Add then remove in random order");
    row<DespawnShuffled, EnttLibrary>("Despawn in random order");
    row<SpawnWide, EnttLibrary>("Spawn, ten components");
    row<AddRemoveWide, EnttLibrary>("Add then remove, ten components");
    row<DespawnWide, EnttLibrary>("Despawn, ten components");
    compare_ten_million_with_one();
    report_memory();
}

const Suite ECS_SUITE("ecs", run_main_rows);
const Suite ECS_SHAPES_SUITE("ecs-shapes", run_other_shapes);

} // namespace
} // namespace bench
