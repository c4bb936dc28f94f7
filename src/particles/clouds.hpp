// The life of particles, in any dimension. An emitter type brings `rate`, `style`, `gravity`, `max_particles`
// and ==, and its system says where particles start and how they are drawn.
#pragma once

#include "style.hpp"
#include "transform/pose_cache.hpp"

#include <keel/core/hash.hpp>
#include <keel/core/random.hpp>
#include <keel/transform/hierarchy.hpp>

#include <algorithm>
#include <list>
#include <map>
#include <optional>
#include <unordered_map>
#include <vector>

namespace keel::particles {

/// How one particle starts, in the world's axes.
template <class Vector>
struct Launch {
    /// From the emitter.
    Vector offset{};
    /// A unit vector.
    Vector heading{};
};

template <class Emitter>
class Clouds {
public:
    using Vector = decltype(Emitter::gravity);
    static constexpr glm::length_t N = Vector::length();

    EmitterCheck check;

    /// Begins a frame: moves and ages them all, and forgets the spent ones whose emitter has gone.
    void advance(float dt) {
        const auto is_spent = [dt](Cloud& cloud) {
            cloud.pool.update(dt, cloud.emitter.gravity, cloud.emitter.style.drag);
            if (std::exchange(cloud.is_fed, false)) return false;
            cloud.origin.reset();
            return cloud.pool.count() == 0;
        };
        for (auto at = streams_.begin(); at != streams_.end();)
            at = is_spent(at->second) ? streams_.erase(at) : std::next(at);
        for (auto at = bursts_.begin(); at != bursts_.end();) {
            const auto cloud = at++;
            if (!is_spent(*cloud)) continue;
            bursts_by_hash_.erase(cloud->hash);
            spent_.splice(spent_.begin(), bursts_, cloud);
        }
        if (spent_.size() > MOST_SPENT) spent_.resize(MOST_SPENT);
    }

    /// An emitter's births for this frame, spread over the time and along the way since the last, so that
    /// they do not come in clumps. `aim` takes a Random& and returns a Launch.
    template <class Aim>
    void stream(Entity owner, const Emitter& emitter, Vector origin, float dt, Aim aim) {
        if (!check.admits(emitter.rate, emitter.style.lifetime, emitter.style.drag, owner)) return;
        Cloud& cloud = streams_[owner];
        cloud.emitter = emitter;
        cloud.is_fed = true;
        const Vector before = std::exchange(cloud.origin, origin).value_or(origin);
        if (dt <= 0 || emitter.rate <= 0) return;

        const double earned = cloud.owed + static_cast<double>(emitter.rate) * dt;
        // The tolerance keeps 60 a second at one in every frame of 1/60 s.
        const double due = std::floor(earned + 1e-4);
        cloud.owed = static_cast<float>(std::max(earned - due, 0.0));
        const float gap = 1 / emitter.rate;
        for (int left = static_cast<int>(std::min<double>(due, cloud.room())); left > 0; --left) {
            const float seconds_ago = (static_cast<float>(left - 1) + cloud.owed) * gap;
            emit(cloud, mix(origin, before, seconds_ago / dt), {}, aim(random_), seconds_ago);
        }
    }

    template <class Aim>
    void burst(const Emitter& emitter, Vector origin, Vector velocity, int count, Aim aim) {
        if (!check.admits(0, emitter.style.lifetime, emitter.style.drag, NULL_ENTITY)) return;
        Cloud& cloud = cloud_of_bursts(emitter);
        for (int left = std::min(count, cloud.room()); left > 0; --left)
            emit(cloud, origin, velocity, aim(random_), 0);
    }

    /// Neither the entities that jumped nor their descendants leave a trail from where they were.
    void break_trails_under(const World& world, const EventRange<Teleported>& teleports) {
        std::vector<Entity> jumped;
        for (const auto [entity] : teleports) jumped.push_back(entity);
        if (jumped.empty()) return;
        std::ranges::sort(jumped);
        has_jumped_.forget();
        const auto descend = [&](bool& has_jumped, Entity level) {
            has_jumped = has_jumped || std::ranges::binary_search(jumped, level);
        };
        for (auto& [owner, cloud] : streams_) {
            if (has_jumped_.in_world(world, owner, descend)) cloud.origin.reset();
        }
    }
    void break_trails() {
        for (auto& [owner, cloud] : streams_) cloud.origin.reset();
    }

    /// Gives each emitter with its Pool: those of entities by ascending id, then those of bursts.
    template <class Visitor>
    void each(Visitor visit) const {
        for (const auto& [owner, cloud] : streams_) visit(cloud.emitter, cloud.pool);
        for (const Cloud& cloud : bursts_) visit(cloud.emitter, cloud.pool);
    }

    /// For 2D: the same, with the clip of each. Particles that outlive their emitter keep its last one.
    template <class ClipOf, class Visitor>
    void each_clipped(ClipOf clip_of, Visitor visit) {
        for (auto& [owner, cloud] : streams_) {
            if (cloud.is_fed) cloud.clip = clip_of(owner);
            visit(cloud.emitter, cloud.pool, cloud.clip);
        }
        for (const Cloud& cloud : bursts_) visit(cloud.emitter, cloud.pool, cloud.clip);
    }

    std::size_t count() const {
        std::size_t total = 0;
        each([&](const Emitter&, const Pool<N>& pool) { total += pool.count(); });
        return total;
    }

    void clear() {
        streams_.clear();
        bursts_.clear();
        bursts_by_hash_.clear();
        spent_.clear();
    }

private:
    static constexpr std::size_t MOST_SPENT = 16;

    /// The particles of one entity, or of all the bursts that are alike.
    struct Cloud {
        Emitter emitter{};
        Pool<N> pool{};
        /// Where the emitter was at the last frame.
        std::optional<Vector> origin{};
        /// The part of a particle that the rate has earned.
        float owed = 0;
        bool is_fed = false;
        /// Of a burst's emitter.
        std::uint64_t hash = 0;
        std::optional<Rect> clip{};

        int room() const {
            return std::max(std::max(emitter.max_particles, 0) - static_cast<int>(pool.count()), 0);
        }
    };

    Cloud& cloud_of_bursts(const Emitter& emitter) {
        const std::uint64_t hash = hash_fields(0, schema_of<Emitter>(), &emitter);
        Cloud*& cloud = bursts_by_hash_[hash];
        if (cloud) return *cloud;
        if (const auto spent = std::ranges::find(spent_, hash, &Cloud::hash); spent != spent_.end())
            bursts_.splice(bursts_.end(), spent_, spent);
        else
            bursts_.push_back({.emitter = emitter, .hash = hash});
        cloud = &bursts_.back();
        return *cloud;
    }

    void emit(Cloud& cloud, Vector origin, Vector carried, const Launch<Vector>& launch, float seconds_ago) {
        const auto& style = cloud.emitter.style;
        const float lifetime = pick(style.lifetime);
        if (seconds_ago >= lifetime) return;
        const Vector velocity = carried + launch.heading * pick(style.speed);
        const float turn = pick(style.spin) * lifetime;
        const float ageing = 1 / lifetime;
        cloud.pool.add({origin + launch.offset + velocity * seconds_ago, velocity, seconds_ago * ageing,
                        ageing, turn != 0 ? random_.uniform(0, 2 * PI) : 0, turn});
    }

    float pick(Interval interval) {
        return interval.low == interval.high ? interval.low : random_.uniform(interval.low, interval.high);
    }

    std::map<Entity, Cloud> streams_;
    std::list<Cloud> bursts_;
    std::unordered_map<std::uint64_t, Cloud*> bursts_by_hash_;
    /// Newest first. A game repeats a few kinds of burst, and each finds its old memory here.
    std::list<Cloud> spent_;
    /// Never the simulation's.
    Random random_;
    /// Whether an entity or one of its ancestors jumped in this frame.
    PoseCache<bool> has_jumped_{false};
};

} // namespace keel::particles
