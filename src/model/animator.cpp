#include "model/animator.hpp"

#include "model/channel.hpp"
#include "model/checked_models.hpp"

#include <keel/model/animation_player.hpp>
#include <keel/model/instance.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

namespace keel {
namespace model {
namespace {

using Property = ModelChannel::Property;

/// Sums the weighted channels of one instance's clips. Where clips leave some weight over, the rest pose has
/// it.
class PoseMixer {
public:
    void begin(const Model& model) {
        model_ = &model;
        slot_of_.assign(model.nodes.size() * PROPERTIES, UNTOUCHED);
        slots_.clear();
        sums_.clear();
    }

    void add(const ModelClip& clip, float time, float weight) {
        for (const ModelChannel& channel : clip.channels) {
            Slot& slot = slot_for(channel);
            sample(channel, time, scratch(slot.width));
            accumulate(slot, weight);
        }
    }

    /// Calls `write` with the node, the property and the numbers of all that the clips touched.
    template <class Write>
    void finish(Write write) {
        for (Slot& slot : slots_) {
            if (slot.weight < 1) {
                copy_rest_value(slot);
                accumulate(slot, 1 - slot.weight);
            }
            write(slot.node, slot.property, std::span<const float>(sums_).subspan(slot.first, slot.width));
        }
    }

private:
    static constexpr std::size_t PROPERTIES = 4;
    static constexpr std::size_t UNTOUCHED = ~std::size_t{0};

    struct Slot {
        std::size_t node = 0;
        Property property{};
        /// Where its numbers are in `sums_`.
        std::size_t first = 0;
        std::size_t width = 0;
        float weight = 0;
    };

    std::span<float> scratch(std::size_t width) {
        value_.resize(width);
        return value_;
    }

    Slot& slot_for(const ModelChannel& channel) {
        std::size_t& index = slot_of_[channel.node * PROPERTIES + static_cast<std::size_t>(channel.property)];
        if (index == UNTOUCHED) {
            index = slots_.size();
            const std::size_t width = width_of(channel.property, model_->nodes[channel.node]);
            slots_.push_back({channel.node, channel.property, sums_.size(), width});
            sums_.resize(sums_.size() + width);
        }
        return slots_[index];
    }

    void copy_rest_value(const Slot& slot) {
        const ModelNode& node = model_->nodes[slot.node];
        const auto& [position, rotation, scale] = node.transform;
        switch (slot.property) {
        case Property::Position: value_ = {position.x, position.y, position.z}; break;
        case Property::Rotation: value_ = {rotation.x, rotation.y, rotation.z, rotation.w}; break;
        case Property::Scale: value_ = {scale.x, scale.y, scale.z}; break;
        case Property::MorphWeights: value_ = node.morph_weights; break;
        }
    }

    void accumulate(Slot& slot, float weight) {
        slot.weight += weight;
        float* sum = sums_.data() + slot.first;
        // A quaternion and its negative are one rotation, and only the nearer of the two blends well.
        if (slot.property == Property::Rotation && std::inner_product(sum, sum + 4, value_.begin(), 0.0F) < 0)
            weight = -weight;
        for (const float number : value_) *sum++ += number * weight;
    }

    const Model* model_ = nullptr;
    std::vector<std::size_t> slot_of_;
    std::vector<Slot> slots_;
    std::vector<float> sums_;
    std::vector<float> value_;
};

const ModelClip& clip_named(const Model& model, std::string_view name) {
    if (const ModelClip* clip = model.find_clip(name)) return *clip;
    std::vector<std::string_view> names;
    names.reserve(model.clips.size());
    for (const ModelClip& clip : model.clips) names.push_back(clip.name);
    throw Error(fmt::format(R"(the model has no clip called "{}". Its clips are: {})", name,
                            names.empty() ? "none" : fmt::to_string(fmt::join(names, ", "))));
}

/// Moves `playing.time` on, and says whether it stands at the end of a clip that does not loop.
template <class Playing>
bool advance(Playing& playing, float duration, float dt) {
    if (!std::isfinite(playing.time + playing.speed)) throw Error("its time and speed must be finite");
    const float end = playing.speed < 0 ? 0 : duration;
    playing.time += playing.speed * dt;
    if (playing.loop && duration > 0) playing.time -= std::floor(playing.time / duration) * duration;
    playing.time = std::clamp(playing.time, 0.0F, duration);
    return !playing.loop && playing.time == end;
}

void mix_clips(AnimationPlayer& player, const Model& model, float dt, PoseMixer& mixer) {
    const float kept = player.fade_seconds_left > dt ? 1 - dt / player.fade_seconds_left : 0;
    player.fade_seconds_left *= kept;
    float weight_left = 1;
    for (FadingClip& fading : player.fading) {
        fading.weight *= kept;
        weight_left -= fading.weight;
        const ModelClip* clip = fading.clip.empty() ? nullptr : model.find_clip(fading.clip);
        if (!clip) continue;
        advance(fading, clip->duration(), dt);
        mixer.add(*clip, fading.time, fading.weight);
    }
    // Only now, so that a clip's last turn puts what it alone moved back at rest.
    constexpr float UNSEEN = 1e-4F;
    std::erase_if(player.fading, [](const FadingClip& fading) { return fading.weight < UNSEEN; });

    if (player.clip.empty()) return;
    const ModelClip& clip = clip_named(model, player.clip);
    player.finished = advance(player, clip.duration(), dt);
    mixer.add(clip, player.time, weight_left);
}

void set_property(Transform3D& transform, Property property, std::span<const float> numbers) {
    const Vec3 xyz{numbers[0], numbers[1], numbers[2]};
    if (property == Property::Rotation)
        transform.rotation = normalize(Quat(numbers[3], xyz));
    else
        (property == Property::Position ? transform.position : transform.scale) = xyz;
}

void animate_models(Query<Entity, AnimationPlayer, const ModelInstance> players,
                    Query<Transform3D> transforms, Query<MorphWeights> morphs, const Assets& assets,
                    CheckedModels& models, PoseMixer& mixer, float dt) {
    players.each([&](Entity entity, AnimationPlayer& player, const ModelInstance& instance) {
        const CheckedModels::Entry current = models.get(assets, instance.model);
        if (!current.model || assets.state(instance.model) != AssetState::Ready ||
            current.layout != instance.layout || current.model->nodes.size() != instance.nodes.size())
            return;
        mixer.begin(*current.model);
        try {
            mix_clips(player, *current.model, dt, mixer);
        } catch (const Error& error) {
            throw Error(fmt::format(R"(the AnimationPlayer of {} cannot play "{}": {})", to_string(entity),
                                    assets.name_of(instance.model), error.what()));
        }
        mixer.finish([&](std::size_t node, Property property, std::span<const float> numbers) {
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
    fading.push_back({std::move(left), std::exchange(time, 0), speed, loop, weight});
    finished = false;
    fade_seconds_left = std::isfinite(fade_seconds) ? std::max(fade_seconds, 0.0F) : 0;
}

} // namespace keel
