#include "hearing.hpp"

#include <keel/render2d/camera.hpp>
#include <keel/transform/hierarchy.hpp>

namespace keel::audio {
namespace {

constexpr float DEFAULT_RANGE_2D = 1000;
constexpr float DEFAULT_RANGE_3D = 50;

/// How far `offset` goes along an axis of any length, even none.
float along(Vec3 axis, Vec3 offset) {
    const float length = glm::length(axis);
    return length > 0 ? glm::dot(axis, offset) / length : 0;
}

} // namespace

void Hearing::begin_frame(const World& world) {
    world_ = &world;
    poses_.forget();
    ears_.reset();
    for (auto [entity, listener] : world.query<Entity, const AudioListener>()) {
        if (!listener.active) continue;
        ears_ = pose_of(entity);
        if (const auto* camera = world.get<Camera2D>(entity)) {
            const bool has_parent =
                static_cast<bool>(world.get_component<Parent>(entity).value_or(Parent{}).entity);
            (*ears_)[3] = (has_parent ? *ears_ : Mat4{1}) * Vec4(camera->position, 0, 1);
        }
        is_3d_ = world.has_component<Transform3D>(entity);
        break;
    }
}

Mat4 Hearing::pose_of(Entity entity) {
    // The cache grows with the highest id that it meets, and most sounds need none.
    if (!world_->has_component<Parent>(entity)) return world_matrix(*world_, entity);
    return poses_.in_world(*world_, entity, [this](Mat4& pose, Entity level) {
        if (const auto* spatial = world_->get<Transform3D>(level))
            pose *= to_matrix(*spatial);
        else if (const auto* flat = world_->get<Transform2D>(level))
            pose *= to_matrix(*flat);
    });
}

SoundCue Hearing::cue_for(const Playback& playback) {
    const PlayOptions& options = playback.options;
    SoundCue cue{{playback.voice.id, playback.time, options.volume, options.loop},
                 playback.sound,
                 options.pitch,
                 options.priority};
    std::optional<Vec3> position = playback.position;
    if (const Entity entity = playback.entity) {
        const auto* source = world_->get<AudioSource>(entity);
        if (!source)
            cue.gain = 0;
        else if (ears_ && source->positional &&
                 (world_->has_component<Transform2D>(entity) || world_->has_component<Transform3D>(entity)))
            position = Vec3(pose_of(entity)[3]);
    }
    if (position && ears_) place(cue, *position, options.range);
    return cue;
}

void Hearing::place(SoundCue& cue, Vec3 position, std::optional<float> range) const {
    const Mat4& ears = *ears_;
    const Vec3 offset = position - Vec3(ears[3]);
    const float reach = range.value_or(is_3d_ ? DEFAULT_RANGE_3D : DEFAULT_RANGE_2D);
    const float nearness = 1 - glm::length(offset) / reach;
    if (!(nearness > 0)) {
        cue.gain = 0;
        return;
    }
    cue.gain *= nearness * nearness;
    // In 2D the player looks at the world from in front of it, so a sound pans smoothly as it passes. The
    // listener's rotation is ignored, since a hero who turns round does not turn the screen.
    cue.direction = is_3d_ ? Vec3{along(ears[0], offset), along(ears[1], offset), along(ears[2], offset)}
                           : Vec3{offset.x, 0, -reach / 4};
}

} // namespace keel::audio
