// A world with some of everything, and seeded scripts that meddle with it.
#pragma once

#include "physics/rig.hpp"

#include <keel/core/hash.hpp>
#include <keel/core/random.hpp>

#include <algorithm>

namespace rig {

/// What a script may do to an entity.
enum class Role { Loose, Tile, Part, Walker, Lift, Link };
struct Cast {
    Role role = Role::Loose;
};

/// What a game can see of physics after one tick.
struct Observed {
    std::uint64_t state = 0;
    std::uint64_t events = 0;
    std::uint64_t queries = 0;
    std::uint64_t stats = 0;

    bool operator==(const Observed&) const = default;
    friend std::ostream& operator<<(std::ostream& stream, const Observed& seen) {
        return stream << "state " << seen.state << ", events " << seen.events << ", queries " << seen.queries
                      << ", stats " << seen.stats;
    }
};

template <class D>
class Playground {
public:
    using Transform = typename D::Transform;
    using RigidBody = typename D::RigidBody;
    using Collider = typename D::Collider;
    using Character = typename D::Character;
    using Joint = typename D::Joint;

    Rig<D> r;

    void build() {
        random_ = {};
        r.world.set_threads(1);
        r.fixed(0, -3, D::terrain({{-30, 4}, {-10, 0}, {0, 0}, {10, 0}, {30, 4}}));
        for (int i = -12; i <= 12; ++i)
            r.spawn(0.5F * float_of(i), -0.25F, solid(D::box(0.5F, 0.5F)), Cast{Role::Tile});
        r.spawn(1, 0.5F, Collider{.shape = D::box(2, 1), .sensor = true}, Cast{Role::Tile});
        Collider ledge = solid(D::prism({{-1, 0}, {1, 0}, {1, 0.1F}, {-1, 0.1F}}));
        if constexpr (requires { ledge.one_way; }) ledge.one_way = true;
        r.spawn(-1, 0.6F, ledge, Cast{Role::Tile});
        r.spawn(4, 0.2F, RigidBody{BodyType::Kinematic}, solid(D::box(1, 0.3F)), Cast{Role::Lift});
        r.spawn(4, 1, Character{}, solid(D::capsule(0.2F, 1)), Cast{Role::Walker});
        r.spawn(-3, 1, Character{}, solid(D::box(0.4F, 0.8F)), Cast{Role::Walker});
        // Apart from the rest, so that it falls asleep.
        for (int i = 0; i < 3; ++i) r.dynamic(8.5F, -2.8F + 0.41F * float_of(i), D::box(0.4F, 0.4F));
        for (int i = 0; i < 20; ++i) spawn_loose(0.45F * float_of(i % 7 - 3), 0.3F + 0.5F * float_of(i / 7));
        for (int i = 0; i < 5; ++i) spawn_joint(i);
        for (int i = 0; i < 4; ++i) spawn_part();
    }

    /// One tick of a script. It acts after the tick too, so that a snapshot finds edits waiting.
    Observed play(std::uint64_t script) {
        random_ = {hash_combine(script, r.world.tick_count())};
        drive();
        meddle();
        r.begins.clear();
        r.ends.clear();
        r.tick();
        meddle();
        return {r.world.state_hash(), hash_of(r.begins) ^ hash_of(r.ends), queries(), stats()};
    }

    std::uint64_t queries() {
        std::uint64_t hash = 0;
        const auto add = [&](const auto& found) {
            hash = hash_combine(hash, hash_of(found.entity) + hash_of(found.point) + hash_of(found.normal));
        };
        for (const auto& hit : r.ray({-9, 0.2F}, {9, 0.1F})) add(hit);
        for (const auto& hit : r.physics.shape_cast(D::ball(0.3F), D::at(0.25F, 4), D::at(0.25F, -5)))
            add(hit);
        // Down the join between two tiles, where their hits tie.
        if (const auto hit = r.physics.raycast_closest(D::at(-5.25F, 3), D::at(-5.25F, -5))) add(*hit);
        for (const auto& contact : r.physics.contacts()) add(contact);
        for (const Entity body : cast(Role::Loose))
            hash = hash_combine(hash, r.physics.is_sleeping(body) ? 1 : 0);
        return hash;
    }

private:
    static float float_of(int number) { return static_cast<float>(number); }
    static Collider solid(const typename D::Shape& shape) { return {shape, 0.6F, 0.4F}; }

    template <class T>
    static std::uint64_t hash_of(const T& value) {
        return hash_fields(0, schema_of<T>(), &value);
    }

    std::uint64_t stats() const {
        const PhysicsStats stats = r.physics.stats();
        return hash_of(std::vector<std::uint64_t>{stats.bodies, stats.colliders, stats.awake, stats.edits});
    }

    std::vector<Entity> cast(Role role) {
        std::vector<Entity> found;
        for (const auto [entity, member] : r.world.template query<Entity, const Cast>())
            if (member.role == role) found.push_back(entity);
        std::ranges::sort(found);
        return found;
    }

    Entity any(Role role) {
        const std::vector<Entity> all = cast(role);
        if (all.empty()) return {};
        return all[static_cast<std::size_t>(random_.integer(0, static_cast<int>(all.size()) - 1))];
    }

    Vec2 within(float reach) {
        const float x = random_.uniform(-reach, reach);
        return {x, random_.uniform(-reach, reach)};
    }
    typename D::Vec vector(float reach) {
        const Vec2 v = within(reach);
        return D::at(v.x, v.y);
    }

    typename D::Shape any_shape() {
        switch (random_.integer(0, 4)) {
        case 0: return D::ball(0.2F);
        case 1: return D::capsule(0.12F, 0.45F);
        case 2: return D::prism({{-0.2F, -0.15F}, {0.2F, -0.15F}, {0, 0.2F}});
        default: return D::box(0.4F, 0.35F);
        }
    }

    void spawn_loose(float x, float y) {
        const bool is_continuous = random_.chance(0.2F);
        r.spawn(x, y, RigidBody{.continuous = is_continuous}, solid(any_shape()), Cast{Role::Loose});
    }

    void spawn_part() {
        const Entity body = any(Role::Loose);
        const Vec2 offset = within(0.3F);
        Collider collider = solid(any_shape());
        collider.sensor = random_.chance(0.2F);
        r.spawn(offset.x, offset.y, collider, Parent{body}, Cast{Role::Part});
    }

    void spawn_joint(int kind) {
        const JointMotor motor{2, 5 * D::METRE * D::METRE};
        const std::array<JointKind, 5> kinds{FixedJoint{}, HingeJoint{Interval{-1, 1}, motor},
                                             SliderJoint{Interval{-D::METRE, D::METRE}},
                                             DistanceJoint{.rope = true}, SpringJoint{}};
        const Entity body = any(Role::Loose);
        const Entity other = any(random_.chance(0.8F) ? Role::Loose : Role::Tile);
        r.world.spawn(Joint{.kind = kinds.at(static_cast<std::size_t>(kind)),
                            .other = other == body ? NULL_ENTITY : other,
                            .collide = random_.chance(0.3F),
                            .body = body},
                      Cast{Role::Link});
        r.world.flush();
    }

    void drive() {
        const float side = r.world.tick_count() / 40 % 2 == 0 ? 1 : -1;
        for (const Entity walker : cast(Role::Walker)) {
            Character& state = *r.world.template get<Character>(walker);
            state.velocity.x = side * random_.uniform(0, 3) * D::METRE;
            if (state.on_ground && random_.chance(0.05F)) state.velocity.y = 4 * D::METRE;
        }
        r.transform(any(Role::Lift)).position += D::at(-side * 0.02F, side * 0.01F);
    }

    void meddle() {
        const int action = random_.integer(0, 59);
        if (action < 10)
            push(action, any(Role::Loose));
        else if (action < 20)
            edit(action - 10);
        else if (action < 28)
            spawn_or_despawn(action - 20);
        r.world.flush();
        if (random_.chance(0.1F)) r.physics.sync();
    }

    void push(int action, Entity body) {
        const typename D::Vec v = vector(1);
        switch (action) {
        case 0: return r.physics.apply_impulse(body, v * 3.0F, r.transform(body).position + vector(0.2F));
        case 1: return r.physics.apply_force(body, v * 50.0F);
        case 2: return r.physics.set_velocity(body, v * 25.0F);
        case 3: return r.physics.set_angular_velocity(body, D::spin(random_.uniform(-150, 150)));
        case 4: return r.physics.set_position(any(Role::Walker), v + D::at(0, 2));
        case 5: return r.physics.set_position(any(Role::Part), v);
        case 6: return r.physics.set_velocity(any(Role::Lift), v * 0.3F);
        default: return r.physics.set_position(body, v + D::at(0, 1.5F));
        }
    }

    void edit(int action) {
        const Entity body = any(Role::Loose);
        const Entity tile = any(Role::Tile);
        const Entity part = any(Role::Part);
        const Entity link = any(Role::Link);
        switch (action) {
        case 0: r.body(body).mass = random_.uniform(0.5F, 4); break;
        case 1: r.body(body).type = static_cast<BodyType>(std::max(random_.integer(-3, 2), 0)); break;
        case 2: r.collider(body).shape = any_shape(); break;
        case 3: r.collider(tile).friction = random_.uniform(); break;
        case 4: r.physics.set_position(tile, r.transform(tile).position + vector(0.3F)); break;
        case 5:
            r.world.template resource<typename D::Gravity>().acceleration = D::at(0, -G) + vector(1);
            break;
        case 6:
            if (part) r.world.add_component(part, Parent{body});
            break;
        case 7:
            if (link) r.world.template get<Joint>(link)->enabled = random_.chance(0.5F);
            break;
        default: r.transform(tile).position += vector(0.02F);
        }
    }

    void spawn_or_despawn(int action) {
        const Vec2 place = within(2);
        const auto despawn_beyond = [&](Role role, std::size_t least) {
            if (cast(role).size() > least) r.world.despawn(any(role));
        };
        switch (action) {
        case 0: return spawn_loose(place.x, place.y + 2.5F);
        case 1: return spawn_part();
        case 2: return spawn_joint(random_.integer(0, 4));
        case 3: r.spawn(place.x, place.y / 4, solid(any_shape()), Cast{Role::Tile}); return;
        case 4: return despawn_beyond(Role::Loose, 10);
        case 5: return despawn_beyond(Role::Tile, 10);
        case 6: return despawn_beyond(Role::Part, 0);
        default: return despawn_beyond(Role::Link, 0);
        }
    }

    Random random_;
};

} // namespace rig
