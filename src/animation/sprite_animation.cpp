#include "animation/systems.hpp"

#include <keel/assets/assets.hpp>
#include <keel/core/log.hpp>
#include <keel/render2d/sprite.hpp>

#include <fmt/format.h>

#include <algorithm>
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

/// True if this finished it.
bool advance_clip(SpriteAnimation& animation, const SpriteSheet& sheet, const ClipSteps& steps, float dt) {
    constexpr float SHORTEST_FRAME = 0.001F;
    const std::optional<std::int64_t> last = steps.last_step(animation.loop);
    if (!last) animation.finished = false;
    if (animation.finished) return false;
    while (true) {
        const float seconds = std::max(
            SHORTEST_FRAME, sheet.frames[static_cast<std::size_t>(steps.frame_at(animation.step))].seconds);
        if (!(animation.frame_time + animation::TIME_TOLERANCE >= seconds)) break;
        animation.finished = last && animation.step >= *last;
        if (animation.finished) return true;
        animation.frame_time -= seconds;
        animation.step = last ? animation.step + 1 : (animation.step + 1) % steps.period();
    }
    // Counted after the choice, so that a clip's first frame gets its whole time on screen.
    animation.frame_time += dt * animation.speed;
    return false;
}

void show_frame(SpriteAnimation& animation, const SpriteSheet& sheet, const ClipSteps& steps,
                Sprite& sprite) {
    animation.frame = steps.frame_at(animation.step);
    sprite.texture = sheet.texture;
    sprite.region = sheet.frames[static_cast<std::size_t>(animation.frame)].region;
}

void animate_sprites(Query<Entity, SpriteAnimation, Sprite> sprites, const Assets& assets, ClipFinder& clips,
                     EventWriter<SpriteAnimationFinished> events, float dt) {
    constexpr float FASTEST = 1000;
    for (auto [entity, animation, sprite] : sprites) {
        if (!(animation.speed >= 0 && animation.speed <= FASTEST && animation.frame_time <= FASTEST * 100)) {
            throw Error(fmt::format(
                "the SpriteAnimation of {} needs a speed from 0 to {}, and a frame_time within its frame",
                to_string(entity), FASTEST));
        }
        const std::optional<ClipSteps> steps = clips.find(assets, animation);
        if (!steps) continue;
        const SpriteSheet& sheet = *assets.get(animation.sheet);
        // A sheet that is still loading must not use up the clip.
        const bool is_running = assets.state(animation.sheet) != AssetState::Loading;
        if (is_running && advance_clip(animation, sheet, *steps, dt)) events.emit({entity, animation.clip});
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
    setup_assets(world).register_type<SpriteSheet>();
    world.insert_resource(ClipFinder{});
    world.on_add<SpriteAnimation>(show_first_frame);
    world.system(places::SPRITE_ANIMATION, animate_sprites);
}

} // namespace keel
