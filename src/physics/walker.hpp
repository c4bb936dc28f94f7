// One tick of one character: ride the ground, get out of whatever moved in, walk, then rise or fall.
//
// A character rests a skin away from what it touches, but only notices what comes within half a skin. So
// sliding along one tile never brushes the corner of the next.
#pragma once

#include "physics/queries.hpp"

namespace keel::physics {

template <class Space>
class Walker {
public:
    using Vec = typename Space::Vec;
    using Character = typename Space::Character;
    using Touch = physics::Touch<Vec>;

    /// The character walked into a collider at `speed`, along `direction`.
    struct Shove {
        Entity collider{};
        Vec direction{};
        float speed = 0;
    };

    Walker(const Tree<Space>& tree, const Solver<Space>& solver, const Node<Space>& node,
           Character& character, Vec gravity)
        : tree_(tree),
          solver_(solver),
          queries_(tree, solver),
          node_(node),
          character_(character),
          gravity_(gravity * character.gravity_scale),
          up_(normalize_or_zero(-gravity_)),
          shape_pose_(queries_.pose_of(node)),
          position_(node.pose.position) {}

    /// `carry` is how far the body `platform` has taken the place where the character stands.
    void run(float dt, Entity platform, Vec carry) {
        ignored_ = platform;
        slide(carry);
        ignored_ = {};
        escape();

        Vec& velocity = character_.velocity;
        const bool is_held = character_.on_ground && dot(velocity, up_) <= 0;
        const std::optional<Touch> ground = is_held ? ground_within(2 * SKIN) : std::nullopt;
        const Vec stride = flat(velocity) * dt;
        walk(stride, ground);

        const float descent = length(stride) * std::min(std::tan(character_.max_slope), STEEPEST_DESCENT);
        std::optional<Touch> landing;
        if (ground) landing = ground_within(std::max(character_.step_height, descent) + 2 * SKIN);
        if (!landing) landing = fly(dt);
        if (landing) velocity = flat(velocity);

        character_.on_ground = landing.has_value();
        character_.ground = landing ? landing->collider : NULL_ENTITY;
        character_.ground_normal = landing ? landing->normal : Vec(0);
    }

    Vec position() const { return position_; }
    const std::vector<Shove>& shoves() const { return shoves_; }

private:
    static constexpr float SKIN = Rules<Space>::SKIN;
    static constexpr int MAX_SLIDES = 4;
    static constexpr float STEEPEST_DESCENT = 4;
    /// A cosine below which a direction is along a surface.
    static constexpr float GRAZING = 1e-3F;

    Vec flat(Vec v) const { return v - up_ * dot(v, up_); }
    static Vec clipped(Vec v, Vec normal) { return v - normal * std::min(dot(v, normal), 0.0F); }
    bool is_walkable(Vec normal) const {
        return dot(normal, up_) >= std::max(std::cos(character_.max_slope) - GRAZING, GRAZING);
    }

    bool is_obstacle(Entity entity) const {
        const Node<Space>& other = tree_[entity];
        if constexpr (requires { character_.drop_through; }) {
            if (character_.drop_through && other.collider->one_way) return false;
        }
        return !other.collider->sensor && other.owner != ignored_ && queries_.may_meet(node_, other);
    }

    std::vector<Touch> sweep(const typename Space::Shape& shape, const typename Space::Transform& pose,
                             Vec translation, float gap) const {
        std::vector<Touch> touches = solver_.sweep(
            {shape, pose, translation, gap, [this](Entity entity) { return is_obstacle(entity); }});
        std::erase_if(touches, [&](const Touch& touch) { return !queries_.is_solid_at(touch); });
        std::ranges::stable_sort(touches, {}, [](const Touch& t) { return std::pair(t.alpha, t.distance); });
        return touches;
    }

    std::vector<Touch> sweep_self(Vec translation) const {
        typename Space::Transform pose = shape_pose_;
        pose.position += position_ - node_.pose.position;
        return sweep(node_.collider->shape, pose, translation, SKIN / 2);
    }

    /// Goes as far as it can, and leaves in `way` what remains. Returns what stopped it.
    std::optional<Touch> travel(Vec& way) {
        const float wanted = length(way);
        if (wanted == 0) return std::nullopt;
        const Vec heading = way / wanted;
        for (const Touch& touch : sweep_self(heading * (wanted + SKIN))) {
            const float closing = -dot(touch.normal, heading);
            if (closing < GRAZING) continue;
            const float free = touch.alpha * (wanted + SKIN) - (SKIN - touch.distance) / closing;
            if (free >= wanted) continue;
            position_ += heading * std::max(free, 0.0F);
            way = heading * (wanted - std::max(free, 0.0F));
            return touch;
        }
        position_ += std::exchange(way, {});
        return std::nullopt;
    }

    void slide(Vec way) {
        for (int i = 0; i < MAX_SLIDES; ++i) {
            const std::optional<Touch> touch = travel(way);
            if (!touch) return;
            way = clipped(way, touch->normal);
        }
    }

    void escape() {
        for (int i = 0; i < MAX_SLIDES; ++i) {
            const std::vector<Touch> touches = sweep_self({});
            if (touches.empty()) return;
            position_ += touches.front().normal * (SKIN - touches.front().distance);
        }
    }

    /// Gives a touch the normal of the ground there, if it is ground. A round foot on the edge of a step has
    /// a steep normal, so a short ray looks at the surface just past the edge.
    bool find_footing(Touch& touch) const {
        if (is_walkable(touch.normal)) return true;
        if (dot(touch.normal, up_) < GRAZING) return false;
        const Vec above = touch.point - normalize(flat(touch.normal)) * SKIN + up_ * (2 * SKIN);
        const std::vector<Touch> below = sweep(queries_.point(), {above}, up_ * (-4 * SKIN), 0);
        if (below.empty() || below.front().distance < 0 || !is_walkable(below.front().normal)) return false;
        touch.normal = below.front().normal;
        return true;
    }

    /// Moves down to the ground if there is any that near.
    std::optional<Touch> ground_within(float depth) {
        const Vec start = position_;
        Vec way = -up_ * depth;
        if (std::optional<Touch> touch = travel(way); touch && find_footing(*touch)) return touch;
        position_ = start;
        return std::nullopt;
    }

    bool step_up(Vec way, const Touch& ground) {
        const Vec start = position_;
        Vec lift = up_ * (character_.step_height + SKIN);
        travel(lift);
        const Vec raised = position_;
        travel(way);
        if (distance(position_, raised) > Rules<Space>::TOLERANCE) {
            const std::optional<Touch> top = ground_within(dot(raised - start, up_) + SKIN);
            if (top && dot(top->point - ground.point, up_) <= character_.step_height + SKIN) return true;
        }
        position_ = start;
        return false;
    }

    void walk(const Vec stride, const std::optional<Touch>& ground) {
        Vec way = stride;
        for (int i = 0; i < MAX_SLIDES && dot(way, stride) > 0; ++i) {
            const std::optional<Touch> touch = travel(way);
            if (!touch) return;
            way = flat(way);
            if (is_walkable(touch->normal)) {
                // Up the slope, at the same speed over the ground.
                way -= up_ * (dot(way, touch->normal) / dot(up_, touch->normal));
                continue;
            }
            if (ground && character_.step_height > 0 && step_up(way, *ground)) return;
            // A slope too steep to stand on acts as an upright wall.
            const Vec wall = normalize_or_zero(flat(touch->normal));
            shoves_.push_back({touch->collider, -wall, -dot(character_.velocity, wall)});
            way = clipped(way, wall);
            character_.velocity = clipped(character_.velocity, wall);
        }
    }

    /// Returns the ground that it lands on.
    std::optional<Touch> fly(float dt) {
        Vec& velocity = character_.velocity;
        // The mean speed over the tick, so that a jump reaches exactly speed² / 2g.
        Vec way = up_ * (dot(velocity + gravity_ * (dt / 2), up_) * dt);
        velocity += gravity_ * dt;
        const bool is_falling = dot(way, up_) < 0;
        Vec last_normal{};
        for (int i = 0; i < MAX_SLIDES; ++i) {
            std::optional<Touch> touch = travel(way);
            if (!touch) break;
            if (is_falling && find_footing(*touch)) return touch;
            if (!is_falling && is_walkable(-touch->normal)) {
                velocity = clipped(velocity, -up_);
                break;
            }
            way = clipped(way, touch->normal);
            // Wedged between steep slopes, it stands, or it could never jump out.
            if (is_falling && dot(way, last_normal) < -GRAZING * length(way) &&
                is_walkable(normalize_or_zero(last_normal + touch->normal))) {
                touch->normal = up_;
                return touch;
            }
            last_normal = touch->normal;
        }
        return std::nullopt;
    }

    const Tree<Space>& tree_;
    const Solver<Space>& solver_;
    Queries<Space> queries_;
    const Node<Space>& node_;
    Character& character_;
    Vec gravity_;
    /// Zero without gravity.
    Vec up_;
    typename Space::Transform shape_pose_;
    Vec position_;
    Entity ignored_{};
    std::vector<Shove> shoves_;
};

} // namespace keel::physics
