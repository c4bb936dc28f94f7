// A character's shape among its obstacles. Every move is swept, pushes too, so it passes through nothing.
//
// It rests a skin away from what it touches, but only notices what comes within half a skin. So sliding along
// one tile never brushes the corner of the next.
#pragma once

#include "physics/queries.hpp"
#include "physics/slide.hpp"

#include <functional>
#include <optional>
#include <span>
#include <tuple>

namespace keel::physics {

template <class Space>
class Mover {
public:
    using Vec = typename Space::Vec;
    using Character = typename Space::Character;
    using Node = physics::Node<Space>;
    using Touch = physics::Touch<Vec>;
    /// Which colliders count. An empty one is all of them.
    using Filter = std::function<bool(const Node& collider)>;

    static constexpr float SKIN = Rules<Space>::SKIN;

    Mover(const Tree<Space>& tree, const Solver<Space>& solver, const Node& node, const Character& character,
          Vec up)
        : position(node.pose.position),
          tree_(tree),
          solver_(solver),
          queries_(tree, solver),
          node_(node),
          character_(character),
          up_(up),
          shape_pose_(queries_.pose_of(node)) {
        if (const Node* ground = tree.find(character.ground)) platform_ = ground->owner;
    }

    /// The body that it stood on as the tick began.
    Entity platform() const { return platform_; }

    /// Shows `visit` the obstacles that may be within `range`, some of them more than once.
    template <class Visit>
    void each_obstacle_near(float range, Visit visit) const {
        touches_of(node_.collider->shape, pose_at(position), {}, range, [&](const Node& collider) {
            visit(collider);
            return false;
        });
    }

    /// What the shape meets on a way, nearest first.
    std::vector<Touch> sweep(Vec from, Vec way, const Filter& counts) const {
        std::vector<Touch> touches = touches_of(node_.collider->shape, pose_at(from), way, SKIN / 2, counts);
        std::erase_if(touches, [&](const Touch& touch) { return !is_solid_at(touch); });
        if (!touches.empty() && is_deep(touches.front())) keep_floor_below(pose_at(from).position, touches);
        return touches;
    }

    /// The first surface that a ray meets. Empty if it starts inside something.
    std::optional<Touch> ray(Vec from, Vec way, const Filter& counts = {}) const {
        for (const Touch& touch : touches_of(queries_.point(), {from}, way, 0, counts))
            if (queries_.is_solid_at(touch)) return touch.distance < 0 ? std::nullopt : std::optional(touch);
        return std::nullopt;
    }

    /// Goes as far as it can, and leaves in `way` what remains. Returns what stopped it.
    std::optional<Touch> travel(Vec& way, const Filter& counts = {}) {
        const float wanted = length(way);
        if (wanted == 0) return std::nullopt;
        const Vec heading = way / wanted;
        for (const Touch& touch : sweep(position, heading * (wanted + SKIN), counts)) {
            const float closing = -dot(touch.normal, heading);
            if (closing < GRAZING) continue;
            const float free = touch.alpha * (wanted + SKIN) - (SKIN - touch.distance) / closing;
            if (free >= wanted) continue;
            position += heading * std::max(free, 0.0F);
            way = heading * (wanted - std::max(free, 0.0F));
            return touch;
        }
        position += std::exchange(way, {});
        return std::nullopt;
    }

    void slide(Vec way, const Filter& counts) {
        for (std::size_t i = 0; i < MAX_SLIDES; ++i) {
            const std::optional<Touch> touch = travel(way, counts);
            if (!touch) return;
            way = clipped(way, touch->normal);
        }
    }

    /// Gains up to `depth` along `out`, sliding along whatever is in the way. False if something holds it.
    bool push(Vec out, float depth, const Filter& counts) {
        // Between surfaces more nearly parallel than this it is held, and does not shoot out sideways.
        constexpr float LEAST_GAIN = 0.2F;
        // What pushes may be round, and then a straight line overshoots.
        constexpr float LONGEST_DETOUR = Rules<Space>::LONGEST_GLIDE / 4;
        Vec heading = out;
        for (std::size_t i = 0; i < MAX_SLIDES && dot(heading, out) > LEAST_GAIN; ++i) {
            Vec way = heading * std::min(depth / dot(heading, out), depth + LONGEST_DETOUR);
            const std::optional<Touch> touch = travel(way, counts);
            if (!touch) return true;
            depth = dot(way, out);
            heading = clipped(heading, touch->normal);
            if (length(heading) < GRAZING) break;
            heading = normalize(heading);
        }
        return false;
    }

    /// Other characters and dynamic bodies give way when it is pushed into them, unless it stands on them.
    bool is_firm(const Node& collider) const {
        const Node& body = tree_[collider.owner];
        return body.entity == platform_ || !(body.is_character || body.has_body(BodyType::Dynamic));
    }

    /// Gets out of the colliders that count, as far as all the others leave room. Where they leave none, it
    /// stays overlapped.
    void escape(const Filter& counts = {}) {
        const std::vector<Touch> left = work_free(counts);
        if (!is_buried(left)) return;
        if (up_ != Vec(0) && dig_out(up_, -left.front().distance, counts)) return;
        // Sideways might be off the edge of its floor.
        if (character_.on_ground) return;
        for (glm::length_t i = 0; i < 2 * Vec::length(); ++i) {
            Vec axis{};
            axis[i / 2] = i % 2 == 0 ? 1.0F : -1.0F;
            if (std::abs(dot(axis, up_)) < 0.5F && dig_out(axis, -left.front().distance, counts)) return;
        }
    }

    Vec position;

private:
    static constexpr int MAX_PUSHES = 4;
    /// How far a platform that tilts may rise into the feet in one tick.
    static constexpr float DEEPEST_FOOTHOLD = Rules<Space>::LONGEST_GLIDE / 16;

    typename Space::Transform pose_at(Vec at) const {
        typename Space::Transform pose = shape_pose_;
        pose.position += at - node_.pose.position;
        return pose;
    }

    bool is_obstacle(const Node& other) const {
        if constexpr (requires { character_.drop_through; }) {
            if (character_.drop_through && other.collider->one_way) return false;
        }
        return !other.collider->sensor && queries_.may_meet(node_, other);
    }

    std::vector<Touch> touches_of(const typename Space::Shape& shape, const typename Space::Transform& pose,
                                  Vec way, float gap, const Filter& counts) const {
        const auto sees = [this, &counts](Entity entity) {
            return is_obstacle(tree_[entity]) && (!counts || counts(tree_[entity]));
        };
        std::vector<Touch> touches = solver_.sweep({shape, pose, way, gap, sees});
        std::ranges::stable_sort(touches, {},
                                 [](const Touch& t) { return std::tuple(t.alpha, t.distance, t.collider); });
        return touches;
    }

    bool is_solid_at(Touch touch) const {
        const Node& collider = tree_[touch.collider];
        if (!queries_.is_one_way(collider)) return true;
        if (collider.owner == platform_) touch.distance += DEEPEST_FOOTHOLD;
        return queries_.is_solid_at(touch) && !is_on_join(touch);
    }

    /// Whether a touch is with a corner from which a one-way surface goes on into the character, which is
    /// then passing through that surface. Only 2D has them.
    bool is_on_join(const Touch& touch) const {
        if constexpr (Vec::length() == 2) {
            constexpr float LEVEL = 2 * Rules<Space>::TOLERANCE;
            // Of the surface a little to one side, above the plane of the touch.
            const auto height_at = [&](float side) {
                const Vec beside = touch.point + Vec(touch.normal.y, -touch.normal.x) * side;
                const std::optional<Touch> found =
                    ray(beside + touch.normal * (3 * SKIN), touch.normal * (-4 * SKIN), queries_.is_one_way);
                return found ? dot(found->point - beside, touch.normal) : -SKIN;
            };
            const float first = height_at(SKIN);
            if (std::abs(first) <= LEVEL) return false;
            const float second = height_at(-SKIN);
            return std::abs(second) > LEVEL && first * second < 0;
        } else {
            return false;
        }
    }

    static bool is_deep(const Touch& touch) { return touch.distance < -SKIN; }

    /// Deep in a floor, the nearest way out of each tile or link may be sideways, and then nothing would hold
    /// the character up. So all that lies in the surface under its centre takes that surface's normal.
    void keep_floor_below(Vec centre, std::vector<Touch>& touches) const {
        const std::span overlaps(touches.begin(), std::ranges::find_if_not(touches, is_deep));
        float range = 0;
        for (const Touch& touch : overlaps) range = std::max(range, 2 * distance(centre, touch.point));
        const std::optional<Touch> floor = ray(centre, -up_ * range, [&](const Node& collider) {
            return std::ranges::count(overlaps, collider.entity, &Touch::collider) > 0;
        });
        for (Touch& touch : overlaps) {
            if (is_sunk_in_lift(touch))
                touch.normal = character_.ground_normal;
            else if (floor && dot(touch.point - floor->point, floor->normal) < SKIN / 2)
                touch.normal = floor->normal;
        }
    }

    /// A lift that rises into a character under a ceiling stays its floor, though another way out is nearer.
    bool is_sunk_in_lift(const Touch& touch) const {
        return touch.collider == character_.ground && touch.distance < -DEEPEST_FOOTHOLD &&
               tree_[platform_].has_body(BodyType::Kinematic) && !tree_[platform_].is_character &&
               !is_hollow<Space>(tree_[touch.collider].collider->shape);
    }

    /// Returns the overlaps that it could not undo, deepest first.
    std::vector<Touch> work_free(const Filter& counts) {
        const Filter intrudes = [this, &counts](const Node& collider) {
            return (collider.owner == platform_ || !queries_.is_one_way(collider)) &&
                   (!counts || counts(collider));
        };
        const auto yields_to = [&](const Touch& touch) {
            const Vec start = position;
            const bool is_forced = is_firm(tree_[touch.collider]);
            push(touch.normal, SKIN - touch.distance,
                 [&](const Node& collider) { return !is_forced || is_firm(collider); });
            return distance(position, start) > Rules<Space>::TOLERANCE;
        };
        std::vector<Touch> touches = sweep(position, {}, intrudes);
        for (int i = 0; i < MAX_PUSHES && std::ranges::any_of(touches, yields_to); ++i)
            touches = sweep(position, {}, intrudes);
        return touches;
    }

    /// Deep in a join between tiles, each would push it into the other.
    bool is_buried(const std::vector<Touch>& overlaps) const {
        const auto is_static = [&](const Touch& touch) {
            return tree_[tree_[touch.collider].owner].has_body(BodyType::Static);
        };
        return std::ranges::count_if(overlaps, is_deep) > 1 && std::ranges::all_of(overlaps, is_static);
    }

    /// Moves only if that sets it free.
    bool dig_out(Vec direction, float stride, const Filter& counts) {
        const Vec start = position;
        for (int i = 0; i < MAX_PUSHES; ++i) {
            if (Vec way = direction * stride; travel(way)) break;
            if (work_free(counts).empty()) return true;
        }
        position = start;
        return false;
    }

    const Tree<Space>& tree_;
    const Solver<Space>& solver_;
    Queries<Space> queries_;
    const Node& node_;
    const Character& character_;
    Vec up_;
    typename Space::Transform shape_pose_;
    Entity platform_{};
};

} // namespace keel::physics
