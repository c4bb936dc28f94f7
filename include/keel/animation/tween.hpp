#pragma once

#include <keel/animation/easing.hpp>
#include <keel/core/color.hpp>
#include <keel/core/math.hpp>
#include <keel/ecs/entity.hpp>
#include <keel/ecs/type_info.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <variant>

namespace keel {

using TweenValue = std::variant<float, Vec2, Vec3, Vec4, Color, Quat>;

struct TweenOptions {
    /// For one pass.
    float seconds = 1;
    Ease ease = Ease::InOutQuad;
    float delay = 0;
    /// Zero is for ever.
    int passes = 1;
    /// Every second pass runs backwards.
    bool yoyo = false;
};
KEEL_REFLECT(keel::TweenOptions, seconds, ease, delay, passes, yoyo)

/// Moves one field of another entity's component. Make it with `tween` and spawn it as an entity of its own,
/// which is despawned when it finishes or its target is gone. To cancel it, despawn it. Of several that move
/// one field at once, the one that was spawned last replaces the others.
struct Tween {
    Entity target{};
    /// As they are written in KEEL_REFLECT, so that a scene can hold them.
    std::string component{};
    std::string field{};
    TweenValue to{};
    TweenOptions options{};
    /// If empty, whatever the field holds when the delay ends.
    std::optional<TweenValue> from{};
    double elapsed = 0;
    /// The engine sets these. Among the tweens of one field, a newer one has a higher order.
    std::uint32_t order = 0;
    /// It moves the field no more, and only runs out its time.
    bool is_replaced = false;
};
KEEL_REFLECT(keel::Tween, target, component, field, to, options, from, elapsed, order, is_replaced)
KEEL_DETAIL_UNHASHED(Tween, order, is_replaced)
KEEL_NEEDS(Tween, keel::setup_animation)

struct TweenFinished {
    Entity tween{};
    Entity target{};
    /// A newer tween took the field, so this one did not reach its goal.
    bool was_replaced = false;
};
KEEL_REFLECT(keel::TweenFinished, tween, target, was_replaced)

namespace detail {
/// The reflected name of the field of `object` that lies at `field`.
std::string field_name_at(const Schema& schema, const void* object, const void* field);
} // namespace detail

/// `commands.spawn(keel::tween(door, &keel::Transform2D::position, {0, 64}, {.seconds = 0.5F}))`
template <class Component, class Value>
Tween tween(Entity target, Value Component::* field, std::type_identity_t<Value> to,
            const TweenOptions& options = {}) {
    static_assert(ReflectedStruct<Component>, "a tweened component needs KEEL_REFLECT");
    static_assert(
        requires { TweenValue(std::in_place_type<Value>); },
        "a tween moves a float, a vector, a Color or a Quat");
    const Component sample{};
    const Schema& schema = schema_of<Component>();
    return {target, std::string(schema.name), detail::field_name_at(schema, &sample, &(sample.*field)), to,
            options};
}

} // namespace keel
