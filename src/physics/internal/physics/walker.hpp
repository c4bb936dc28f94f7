// One tick of one character: ride the ground, get out of what it is in, walk or fly, then give way to the
// bodies that have moved into it.
#pragma once

#include "physics/bodies.hpp"
#include "physics/momentum.hpp"
#include "physics/mover.hpp"

namespace keel::physics {

template <class Space>
class Walker {
public:
    using Vec = typename Space::Vec;
    using Character = typename Space::Character;
    using Node = physics::Node<Space>;
    using Touch = physics::Touch<Vec>;

    /// The character walked into a collider at `speed`, along `direction`.
    struct Shove {
        Entity collider{};
        Vec direction{};
        float speed = 0;
    };

    /// The bodies have already taken this tick's step.
    Walker(const Tree<Space>& tree, const Solver<Space>& solver, const Bodies<Space>& bodies,
           const Node& node, Character& character, Vec gravity, float dt)
        : tree_(tree),
          bodies_(bodies),
          character_(character),
          gravity_(gravity * character.gravity_scale),
          dt_(dt),
          stance_{normalize_or_zero(-gravity_), std::max(std::cos(character.max_slope) - GRAZING, GRAZING)},
          mover_(tree, solver, node, character, stance_.up),
          momentum_(character, stance_),
          start_(node.pose.position) {}

    void run() {
        find_pushers();
        ride();
        mover_.escape([this](const Node& collider) { return !is_pusher(collider); });

        const Vec asked = character_.velocity;
        const bool is_held = character_.on_ground && dot(asked, stance_.up) <= 0;
        // A platform that turns or pushes may have left the feet a little way above it.
        const bool is_stirred = carry_ != Vec(0) || !pushers_.empty();
        const float reach = 2 * SKIN + (is_stirred ? character_.step_height : 0);
        const std::optional<Touch> ground = is_held ? ground_within(reach) : std::nullopt;
        if (ground) landing_ = walk(stance_.flat(asked) * dt_, *ground);
        if (!landing_) {
            const Vec walked = ground ? stance_.flat(character_.velocity) : Vec(0);
            const Vec ridden = stance_.up == Vec(0) ? Vec(0) : carry_ / dt_;
            if (ridden != Vec(0))
                momentum_.take_off(asked, ridden);
            else
                momentum_.resume();
            fly(walked + ridden);
        }

        for (const Entity body : pushers_) give_way(tree_[body]);
        if (!pushers_.empty()) mover_.escape();

        if (landing_) momentum_.land();
        character_.on_ground = landing_.has_value();
        character_.ground = landing_ ? landing_->collider : NULL_ENTITY;
        character_.ground_normal = landing_ ? landing_->normal : Vec(0);
    }

    Vec position() const { return mover_.position; }
    const std::vector<Shove>& shoves() const { return shoves_; }

private:
    static constexpr float SKIN = Rules<Space>::SKIN;
    static constexpr float STEEPEST_DESCENT = 4;

    bool is_one_way(const Touch& touch) const { return Queries<Space>::is_one_way(tree_[touch.collider]); }
    bool is_pusher(const Node& collider) const { return std::ranges::count(pushers_, collider.owner) > 0; }

    Vec surface_velocity(const Touch& touch) const {
        return bodies_.carried(tree_[tree_[touch.collider].owner], touch.point) / dt_;
    }

    /// The bodies nearby that have moved with no regard for characters. The solver keeps dynamic ones out.
    void find_pushers() {
        mover_.each_obstacle_near(Rules<Space>::LONGEST_GLIDE, [this](const Node& collider) {
            const bool may_push = mover_.is_firm(collider) || Queries<Space>::is_one_way(collider);
            if (may_push && collider.owner != mover_.platform() && !is_pusher(collider) &&
                bodies_.carried(tree_[collider.owner], start_) != Vec(0))
                pushers_.push_back(collider.owner);
        });
        std::ranges::sort(pushers_);
    }

    /// Pushers have their turn later, so that one cannot hold it still while its own floor rises through it.
    void ride() {
        if (!mover_.platform()) return;
        mover_.slide(bodies_.carried(tree_[mover_.platform()], start_), [this](const Node& collider) {
            return collider.owner != mover_.platform() && !is_pusher(collider);
        });
        carry_ = mover_.position - start_;
    }

    /// Sweeps the whole tick's move as the body saw it, so that neither can jump over the other.
    void give_way(const Node& body) {
        if (landing_ && tree_[landing_->collider].owner == body.entity && landing_->distance >= 0) return;
        const Vec moved = bodies_.carried(body, start_);
        const Vec way = mover_.position - (start_ + moved);
        const auto is_part = [&](const Node& collider) { return collider.owner == body.entity; };
        for (const Touch& touch : mover_.sweep(start_ + moved, way, is_part)) {
            const float closing = -dot(way, touch.normal);
            if (touch.distance < 0 || closing <= GRAZING * length(way)) continue;
            const float margin = SKIN - touch.distance;
            // Its own path may have gone round a corner that this straight one cuts, so a solid body pushes
            // no further than it came itself.
            const float approach = is_one_way(touch) ? closing : dot(moved - carry_, touch.normal);
            if (approach <= 0) continue;
            if (be_pushed(touch, std::min(closing * (1 - touch.alpha), approach) + margin, way)) return;
        }
    }

    /// False if it is the edge of a one-way collider, which pushes nothing aside.
    bool be_pushed(Touch touch, float depth, Vec relative_way) {
        const Entity body = tree_[touch.collider].owner;
        const auto stops = [&](const Node& other) { return other.owner != body && mover_.is_firm(other); };
        const Vec normal = touch.normal;
        if (stance_.is_walkable(normal) ||
            (is_one_way(touch) && dot(relative_way, stance_.up) < 0 && find_footing(touch))) {
            mover_.push(stance_.up, depth / dot(normal, stance_.up), stops);
            landing_ = touch;
            return true;
        }
        if (is_one_way(touch) && stance_.up != Vec(0)) return false;
        if (mover_.push(normal, depth, stops) && !landing_ && stance_.up != Vec(0)) {
            const Vec surface = surface_velocity(touch);
            momentum_.deflect(surface + clipped(character_.velocity - surface, normal), {&normal, 1});
        }
        return true;
    }

    /// Gives a touch the normal of the ground there, if it is ground. A round foot on the edge of a step has
    /// a steep normal, so a short ray looks at the surface just past the edge.
    bool find_footing(Touch& touch) const {
        if (!stance_.is_steep_slope(touch.normal)) return stance_.is_walkable(touch.normal);
        const Vec above =
            touch.point - normalize(stance_.flat(touch.normal)) * SKIN + stance_.up * (2 * SKIN);
        const std::optional<Touch> below = mover_.ray(above, stance_.up * (-4 * SKIN));
        if (!below || !stance_.is_walkable(below->normal)) return false;
        touch.normal = below->normal;
        return true;
    }

    /// Moves down to the ground if there is any that near.
    std::optional<Touch> ground_within(float depth) {
        const Vec start = mover_.position;
        Vec way = -stance_.up * depth;
        if (std::optional<Touch> touch = mover_.travel(way); touch && find_footing(*touch)) return touch;
        mover_.position = start;
        return std::nullopt;
    }

    bool step_up(Vec way, const Touch& ground) {
        const Vec start = mover_.position;
        Vec lift = stance_.up * (character_.step_height + SKIN);
        mover_.travel(lift);
        const Vec raised = mover_.position;
        mover_.travel(way);
        if (distance(mover_.position, raised) > Rules<Space>::TOLERANCE) {
            const std::optional<Touch> top = ground_within(dot(raised - start, stance_.up) + SKIN);
            if (top && dot(top->point - ground.point, stance_.up) <= character_.step_height + SKIN)
                return true;
        }
        mover_.position = start;
        return false;
    }

    /// One move in several legs.
    struct Course {
        /// The share of it that remains.
        float left = 1;
        /// A one-way collider whose edge it has met from the side.
        Entity passed{};
    };

    std::optional<Touch> next_leg(Course& course, Vec whole_way) {
        Vec way = whole_way * course.left;
        const float wanted = length(way);
        const std::optional<Touch> touch =
            mover_.travel(way, [&](const Node& collider) { return collider.entity != course.passed; });
        if (touch) course.left *= length(way) / wanted;
        return touch;
    }

    bool is_one_way_edge(Touch touch) const { return is_one_way(touch) && find_footing(touch); }

    /// Returns the ground that it ends on.
    std::optional<Touch> walk(const Vec stride, const Touch& ground) {
        const Vec velocity = character_.velocity;
        Slide<Vec> walls(stance_);
        Course course;
        Vec way = stride;
        for (std::size_t i = 0; i < MAX_SLIDES; ++i) {
            const std::optional<Touch> touch = next_leg(course, way);
            if (!touch) break;
            way = stance_.flat(way);
            if (stance_.is_walkable(touch->normal)) {
                way = stance_.along_ground(way, touch->normal);
            } else if (character_.step_height > 0 && step_up(way * course.left, ground)) {
                break;
            } else if (is_one_way_edge(*touch)) {
                course.passed = touch->collider;
            } else {
                // A slope too steep to stand on acts as an upright wall, and so does a roof over rising
                // ground.
                const bool is_ahead = dot(touch->normal, way) < -GRAZING * length(way);
                const Vec wall = normalize_or_zero(is_ahead ? stance_.flat(touch->normal) : -way);
                walls.add(wall);
                way = walls.along(stride);
                shoves_.push_back({touch->collider, -wall, -dot(velocity, wall)});
                const Vec retreat = wall * std::min(dot(surface_velocity(*touch) - carry_ / dt_, wall), 0.0F);
                character_.velocity = retreat + walls.along(velocity - retreat);
            }
        }
        const float descent = length(stride) * std::min(std::tan(character_.max_slope), STEEPEST_DESCENT);
        return ground_within(std::max(character_.step_height, descent) + 2 * SKIN);
    }

    /// A character that is sliding down a slope goes on at the speed of its fall, whatever sideways speed
    /// the game has written since.
    void resume_sliding(Slide<Vec>& slide) {
        const Vec velocity = character_.velocity;
        if (character_.inherited_velocity == Vec(0) || dot(velocity, stance_.up) >= 0) return;
        const Vec start = mover_.position;
        Vec way = -stance_.up * SKIN;
        std::optional<Touch> below = mover_.travel(way);
        mover_.position = start;
        if (!below || !stance_.is_steep_slope(below->normal) || find_footing(*below) ||
            surface_velocity(*below) != Vec(0))
            return;
        slide.add(below->normal);
        const Vec downhill = normalize(stance_.flat(below->normal));
        const float lacking = -std::min(dot(velocity, below->normal), 0.0F) / dot(downhill, below->normal);
        momentum_.deflect(velocity + downhill * lacking, slide.normals());
    }

    /// `spent` is the part of the velocity that has already moved it in this tick.
    void fly(Vec spent) {
        Slide<Vec> slide(stance_);
        resume_sliding(slide);
        // The mean speed over the tick, so that a jump reaches exactly speed² / 2g.
        const Vec wish = (character_.velocity - spent + gravity_ * (dt_ / 2)) * dt_;
        character_.velocity += gravity_ * dt_;
        const bool is_falling = dot(wish, stance_.up) < 0;
        Course course;
        Vec way = slide.along(wish);
        Vec retreat{};
        for (std::size_t i = 0; i < MAX_SLIDES && !slide.is_full(); ++i) {
            std::optional<Touch> touch = next_leg(course, way);
            if (!touch) break;
            if (is_falling && find_footing(*touch))
                return touch_down(*touch, way * course.left, slide, retreat);
            if (stance_.is_walkable(touch->normal)) {
                way = stance_.along_ground(way, touch->normal);
                continue;
            }
            if (is_one_way_edge(*touch)) {
                course.passed = touch->collider;
                continue;
            }
            const Vec wall = normalize_or_zero(stance_.flat(touch->normal));
            if (!stance_.is_walkable(-touch->normal))
                shoves_.push_back({touch->collider, -wall, -dot(character_.velocity, wall)});
            slide.add(touch->normal);
            retreat = touch->normal * std::min(dot(surface_velocity(*touch), touch->normal), 0.0F);
            way = slide.along(wish);
            // Wedged between steep slopes, it stands, or it could never jump out.
            if (is_falling && slide.is_wedge()) {
                touch->normal = stance_.up;
                return touch_down(*touch, way * course.left, slide, retreat);
            }
        }
        follow(slide, retreat);
    }

    /// Turns the velocity along the surfaces, of which the last gives way at `retreat`.
    void follow(const Slide<Vec>& slide, Vec retreat) {
        if (slide.normals().empty()) return;
        momentum_.deflect(retreat + slide.along(character_.velocity - retreat), slide.normals());
    }

    /// Walks the rest of a flight's way.
    void touch_down(const Touch& ground, Vec way, const Slide<Vec>& slide, Vec retreat) {
        follow(slide, retreat);
        momentum_.land();
        landing_ = walk(stance_.flat(way), ground).value_or(ground);
    }

    const Tree<Space>& tree_;
    const Bodies<Space>& bodies_;
    Character& character_;
    Vec gravity_;
    float dt_;
    Stance<Vec> stance_;
    Mover<Space> mover_;
    Momentum<Space> momentum_;
    Vec start_;
    /// How far its platform has taken it.
    Vec carry_{};
    /// By ascending id.
    std::vector<Entity> pushers_;
    std::optional<Touch> landing_;
    std::vector<Shove> shoves_;
};

} // namespace keel::physics
