#include "assets/component_checks.hpp"
#include "systems.hpp"

#include <keel/assets/assets.hpp>
#include <keel/core/log.hpp>
#include <keel/render2d/sprite.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <set>

namespace keel {
namespace {

/// A clip as a sequence of steps.
struct ClipSteps {
    int first = 0;
    int count = 1;
    bool is_reversed = false;
    bool is_ping_pong = false;
    int passes = 0;

    /// The ends of a ping-pong are not shown twice.
    int period() const { return is_ping_pong ? std::max(2 * count - 2, 1) : count; }

    /// Nothing for a clip that loops.
    std::optional<std::int64_t> last_step(bool loops) const {
        if (passes == 0 && loops) return std::nullopt;
        const std::int64_t once = is_ping_pong ? 2 : 1;
        const std::int64_t times = passes > 0 ? passes : once;
        return is_ping_pong ? times * (count - 1) : times * count - 1;
    }

    /// Where playing backwards begins.
    int end_step(bool loops) const {
        const std::int64_t last = std::min<std::int64_t>(*last_step(false), std::numeric_limits<int>::max());
        return static_cast<int>(last_step(loops) ? last : last % period());
    }

    int frame_at(int step) const {
        const int phase = std::max(step, 0) % period();
        const int along = phase < count ? phase : period() - phase;
        return first + (is_reversed ? count - 1 - along : along);
    }
};

/// A wrong clip is logged, not thrown, since saving a sheet with a renamed tag should not end the game.
class ClipFinder {
public:
    std::optional<ClipSteps> find(const Assets& assets, const SpriteAnimation& animation) {
        const SpriteSheet* sheet = assets.get(animation.sheet);
        if (!sheet || sheet->frames.empty()) return std::nullopt;
        const auto frames = static_cast<int>(sheet->frames.size());
        if (animation.clip.empty() || assets.state(animation.sheet) != AssetState::Ready)
            return ClipSteps{.count = frames};

        const auto clip = std::ranges::find(sheet->clips, animation.clip, &SpriteClip::name);
        const bool is_missing = clip == sheet->clips.end();
        if (!is_missing && clip->is_within(frames)) {
            using enum ClipDirection;
            return ClipSteps{clip->first, clip->last - clip->first + 1,
                             clip->direction == Reverse || clip->direction == PingPongReverse,
                             clip->direction == PingPong || clip->direction == PingPongReverse,
                             std::max(clip->passes, 0)};
        }
        if (reported_.emplace(assets.version(animation.sheet), animation.clip).second) {
            std::vector<std::string_view> names(sheet->clips.size());
            std::ranges::transform(sheet->clips, names.begin(), &SpriteClip::name);
            log_error(fmt::format("the sheet '{}' {} '{}'. Its clips are [{}]",
                                  assets.name_of(animation.sheet),
                                  is_missing ? "has no clip" : "lacks the frames of the clip", animation.clip,
                                  fmt::join(names, ", ")));
        }
        return std::nullopt;
    }

private:
    std::set<std::pair<std::uint64_t, std::string>> reported_;
};

bool starts_from_end(const SpriteAnimation& animation) {
    return animation.speed < 0 && !animation.finished && animation.step == 0 && animation.frame_time == 0;
}

/// Moves one animation along its clip.
struct Playhead {
    float frame_seconds() const {
        constexpr float SHORTEST = 0.001F;
        constexpr float LONGEST = 1e6F;
        const float seconds = sheet.frames[static_cast<std::size_t>(steps.frame_at(animation.step))].seconds;
        return std::min(std::max(SHORTEST, seconds), LONGEST);
    }

    /// The clip may be another than in the last tick, or the same from a sheet that was saved again.
    void fit_to_clip() const {
        if (!last) animation.finished = false;
        if (starts_from_end(animation)) {
            animation.step = steps.end_step(animation.loop);
            animation.frame_time = frame_seconds();
        }
        animation.step = std::max(animation.step, 0);
        if (last && (animation.step > *last || (animation.finished && is_at_end())))
            animation.step = steps.end_step(animation.loop);
        // More than any tick covers, and few enough frames to step through.
        constexpr float MOST_OVERSHOOT = 1000;
        if (std::abs(animation.frame_time) > MOST_OVERSHOOT)
            animation.frame_time =
                std::clamp(animation.frame_time, -MOST_OVERSHOOT, frame_seconds() + MOST_OVERSHOOT);
    }

    /// Of a finished clip, which is otherwise at its start.
    bool is_at_end() const { return animation.frame_time > animation::TIME_TOLERANCE; }

    // These two skip the frames whose time is over, and return false if that runs off the clip.

    bool seek_forwards() const {
        while (animation.frame_time + animation::TIME_TOLERANCE >= frame_seconds()) {
            if (last && animation.step >= *last) return false;
            animation.frame_time -= frame_seconds();
            animation.step =
                last ? animation.step + 1 : (animation.step % steps.period() + 1) % steps.period();
        }
        return true;
    }

    bool seek_backwards() const {
        while (animation.frame_time <= animation::TIME_TOLERANCE) {
            if (last && animation.step == 0) return false;
            animation.step = (animation.step == 0 ? steps.period() : animation.step) - 1;
            animation.frame_time += frame_seconds();
        }
        return true;
    }

    /// True if this finished it.
    bool advance(float dt) const {
        fit_to_clip();
        if (animation.speed == 0) return false;
        const bool is_forwards = animation.speed > 0;
        if (animation.finished) {
            if (is_forwards == is_at_end()) return false;
            animation.frame_time = is_forwards ? 0 : frame_seconds();
        }
        animation.finished = !(is_forwards ? seek_forwards() : seek_backwards());
        if (animation.finished) return true;
        // Counted after the choice, so that a clip's first frame gets its whole time on screen.
        animation.frame_time += dt * animation.speed;
        // Having come back to the start exactly must not look like not having begun.
        if (starts_from_end(animation)) animation.frame_time = -std::numeric_limits<float>::min();
        return false;
    }

    SpriteAnimation& animation;
    const SpriteSheet& sheet;
    const ClipSteps& steps;
    std::optional<std::int64_t> last = steps.last_step(animation.loop);
};

void show_frame(SpriteAnimation& animation, const SpriteSheet& sheet, const ClipSteps& steps,
                Sprite& sprite) {
    animation.frame =
        steps.frame_at(starts_from_end(animation) ? steps.end_step(animation.loop) : animation.step);
    sprite.texture = sheet.texture;
    sprite.region = sheet.frames[static_cast<std::size_t>(animation.frame)].region;
}

void check_animation(Entity entity, const SpriteAnimation& animation) {
    constexpr float FASTEST = 1000;
    if (std::abs(animation.speed) <= FASTEST && std::isfinite(animation.frame_time)) return;
    throw Error(fmt::format("the SpriteAnimation of {} needs a speed from {} to {}, and a finite frame_time",
                            to_string(entity), -FASTEST, FASTEST));
}

void animate_sprites(Query<Entity, SpriteAnimation, Sprite> sprites, const Assets& assets, ClipFinder& clips,
                     EventWriter<SpriteAnimationFinished> events, float dt) {
    for (auto [entity, animation, sprite] : sprites) {
        check_animation(entity, animation);
        const std::optional<ClipSteps> steps = clips.find(assets, animation);
        if (!steps) continue;
        const SpriteSheet& sheet = *assets.get(animation.sheet);
        // A sheet that is still loading must not use up the clip.
        const bool is_running = assets.state(animation.sheet) != AssetState::Loading;
        if (is_running && Playhead{animation, sheet, *steps}.advance(dt))
            events.emit({entity, animation.clip});
        show_frame(animation, sheet, *steps, sprite);
    }
}

/// Without this, a new entity would be a white square until its first tick.
void show_first_frame(World& world, Entity entity) {
    SpriteAnimation& animation = *world.get<SpriteAnimation>(entity);
    const auto& assets = world.resource<Assets>();
    auto* sprite = world.get<Sprite>(entity);
    const std::optional<ClipSteps> steps = world.resource<ClipFinder>().find(assets, animation);
    if (sprite && steps) show_frame(animation, *assets.get(animation.sheet), *steps, *sprite);
}

} // namespace

void animation::setup_sprite_animation(World& world) {
    detail::add_component_check<SpriteAnimation>(world, check_animation);
    setup_assets(world).register_type<SpriteSheet>();
    world.insert_resource(ClipFinder{});
    world.on_add<SpriteAnimation>(show_first_frame, {.local_too = true});
    world.system(places::SPRITE_ANIMATION, animate_sprites);
}

} // namespace keel
