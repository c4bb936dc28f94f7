#include "animator.hpp"

#include "checked_models.hpp"
#include "grown_nodes.hpp"
#include "pose_mixer.hpp"

#include <keel/core/log.hpp>
#include <keel/model/animation_player.hpp>
#include <keel/model/instance.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace keel {
namespace model {
namespace {

using Property = ModelChannel::Property;

/// A clip with less weight than this has faded out.
constexpr float UNSEEN = 1e-4F;

std::string describe_missing(const Model& model, std::string_view name) {
    std::vector<std::string_view> names;
    names.reserve(model.clips.size());
    for (const ModelClip& clip : model.clips) names.push_back(clip.name);
    return fmt::format(R"(the model has no clip called "{}". Its clips are: {})", name,
                       names.empty() ? "none" : fmt::to_string(fmt::join(names, ", ")));
}

template <class Playing>
void advance(Playing& playing, float duration, float dt) {
    if (!std::isfinite(playing.time + playing.speed)) throw Error("its time and speed must be finite");
    const float step = playing.speed * dt;
    playing.time += step;
    if (playing.loop && duration > 0) playing.time -= std::floor(playing.time / duration) * duration;
    // Rounding in the sum of the steps must not cost another tick.
    const float end = step < 0 ? 0 : duration;
    if (!playing.loop && std::abs(end - playing.time) < std::abs(step) / 100) playing.time = end;
    playing.time = std::clamp(playing.time, 0.0F, duration);
}

void advance_current(AnimationPlayer& player, float duration, float dt) {
    // Decided here and not in `play`, since a game may set the speed after that.
    if (!player.last_tick && player.speed < 0 && player.time == 0 && !player.finished) player.time = duration;
    advance(player, duration, dt);
    const bool is_backwards =
        player.speed == 0 ? player.last_tick && player.last_tick->is_backwards : player.speed < 0;
    player.last_tick = ClipMotion{player.speed, player.loop, is_backwards};
    player.finished = !player.loop && player.time == (is_backwards ? 0 : duration);
}

/// Returns the weight that is left for the current clip.
float mix_fading_clips(AnimationPlayer& player, const Model& model, float dt, PoseMixer& mixer) {
    const float seconds = player.speed == 0 ? 0 : dt;
    const float kept = player.fade_seconds_left > seconds ? 1 - seconds / player.fade_seconds_left : 0;
    player.fade_seconds_left *= kept;
    for (FadingClip& fading : player.fading) fading.weight *= kept;
    std::erase_if(player.fading, [](const FadingClip& fading) { return fading.weight < UNSEEN; });

    float weight_left = 1;
    for (FadingClip& fading : player.fading) {
        weight_left -= fading.weight;
        const ModelClip* clip = fading.clip.empty() ? nullptr : model.find_clip(fading.clip);
        if (!clip) continue;
        advance(fading, clip->duration(), seconds);
        mixer.add(*clip, fading.time, fading.weight);
    }
    return weight_left;
}

/// False if the model lacks the current clip, whose share then goes to the rest pose.
bool mix_clips(AnimationPlayer& player, const Model& model, float dt, PoseMixer& mixer) {
    const float weight = mix_fading_clips(player, model, dt, mixer);
    if (player.clip.empty()) return true;
    const ModelClip* clip = model.find_clip(player.clip);
    if (!clip) return false;
    advance_current(player, clip->duration(), dt);
    mixer.add(*clip, player.time, weight);
    return true;
}

/// In a model that has been edited, a missing clip is logged, since renaming one must not end the game.
void report_missing_clip(CheckedModels::Entry& entry, std::string_view model_name, const std::string& clip) {
    if (!entry.was_edited) throw Error(describe_missing(*entry.model, clip));
    if (entry.reported_clips.insert(clip).second)
        log_error(fmt::format("{}: {}", model_name, describe_missing(*entry.model, clip)));
}

void set_property(Transform3D& transform, Property property, std::span<const float> numbers) {
    const Vec3 xyz{numbers[0], numbers[1], numbers[2]};
    if (property == Property::Rotation)
        transform.rotation = normalize(Quat(numbers[3], xyz));
    else
        (property == Property::Position ? transform.position : transform.scale) = xyz;
}

void animate_models(Query<Entity, AnimationPlayer, ModelInstance> players, Query<Transform3D> transforms,
                    Query<MorphWeights> morphs, const Assets& assets, const GrownNodes& grown,
                    CheckedModels& models, PoseMixer& mixer, float dt) {
    players.each([&](Entity entity, AnimationPlayer& player, ModelInstance& instance) {
        CheckedModels::Entry* current = models.find(assets, instance.model);
        if (!current || assets.state(instance.model) != AssetState::Ready ||
            current->layout != instance.layout || current->model->nodes.size() != instance.nodes.size() ||
            !grown.is_intact(entity, instance))
            return;
        mixer.begin(*current->model);
        try {
            if (!mix_clips(player, *current->model, dt, mixer))
                report_missing_clip(*current, assets.name_of(instance.model), player.clip);
        } catch (const Error& error) {
            throw Error(fmt::format(R"(the AnimationPlayer of {} cannot play "{}": {})", to_string(entity),
                                    assets.name_of(instance.model), error.what()));
        }
        mixer.finish(instance.animated,
                     [&](std::size_t node, Property property, std::span<const float> numbers) {
                         if (property != Property::MorphWeights) {
                             if (const auto row = transforms.get(instance.nodes[node]))
                                 set_property(std::get<0>(*row), property, numbers);
                         } else if (const auto row = morphs.get(instance.nodes[node])) {
                             std::get<0>(*row).weights.assign(numbers.begin(), numbers.end());
                         }
                     });
    });
}

} // namespace

void add_animation_system(World& world) {
    world.ensure_resource<PoseMixer>();
    world.system(places::MODEL_ANIMATION, animate_models);
}

} // namespace model

void AnimationPlayer::play(std::string_view name, float fade_seconds) {
    if (name == clip) return;
    float weight = 1;
    for (const FadingClip& older : fading) weight -= older.weight;
    // `name` may be a view of one of the strings that are about to move.
    std::string left = std::exchange(clip, std::string(name));
    // The game may have set the speed and the loop for the new clip already.
    const ClipMotion motion = last_tick.value_or(ClipMotion{speed, loop});
    if (weight >= model::UNSEEN) fading.push_back({std::move(left), time, motion.speed, motion.loop, weight});
    time = 0;
    last_tick.reset();
    finished = false;
    fade_seconds_left = std::isfinite(fade_seconds) ? std::max(fade_seconds, 0.0F) : 0;
}

} // namespace keel
