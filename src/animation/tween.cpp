#include "animation/systems.hpp"

#include <keel/core/log.hpp>

#include <fmt/core.h>
#include <glm/gtc/quaternion.hpp>

#include <algorithm>

namespace keel {
namespace {

/// Stands in for `Tween::from` when the field is presentation, whose value may depend on the frame rate and
/// so must stay out of the state hash.
struct TweenStart {
    TweenValue value{};
};
KEEL_REFLECT(keel::TweenStart, value)
KEEL_PRESENTATION(TweenStart)

const std::vector<shape::Field>& fields_of(const Schema& schema) {
    return std::get<shape::Struct>(schema.shape).fields;
}

std::string describe(const Tween& tween, std::string_view problem) {
    return fmt::format("the Tween of {}.{} on {}: {}", tween.component, tween.field, to_string(tween.target),
                       problem);
}

/// Null when the target, or its component, is gone.
const ComponentType* tweened_type(const World& world, const Tween& tween) {
    const std::optional<Location> location = world.location_of(tween.target);
    if (!location) return nullptr;
    for (const ComponentType* type : location->archetype->types()) {
        if (type->schema && type->schema().name == tween.component) return type;
    }
    if (tween.elapsed == 0) log_warning(describe(tween, "dropped, since the entity has no such component"));
    return nullptr;
}

template <class Value>
Value& tweened_field(const Tween& tween, const ComponentType& type, void* component) {
    const std::vector<shape::Field>& fields = fields_of(type.schema());
    const auto field = std::ranges::find(fields, tween.field, &shape::Field::name);
    if (field == fields.end() || &field->schema() != &schema_of<Value>())
        throw Error(describe(tween, "there is no such field of the type of `to`"));
    return *static_cast<Value*>(field->in(component));
}

template <class Value>
Value blend_values(const Value& from, const Value& to, float t) {
    if (t == 0 || t == 1) return t == 0 ? from : to;
    if constexpr (std::is_same_v<Value, Quat>)
        return glm::slerp(from, to, t);
    else
        return mix(from, to, t);
}

/// How far a tween has come.
struct TweenProgress {
    float eased = 0;
    bool is_first = false;
    bool is_done = false;
};

/// Nothing until its delay is over.
std::optional<TweenProgress> advance_tween(Tween& tween, float dt) {
    const TweenOptions& options = tween.options;
    if (!(options.seconds >= 0) || !std::isfinite(options.delay) || options.passes < 0)
        throw Error(describe(tween, "its seconds or passes are negative, or its times are not numbers"));
    const bool is_first = tween.elapsed == 0 || tween.elapsed < options.delay;
    tween.elapsed += dt;
    const double running = tween.elapsed - options.delay;
    if (running < 0) return std::nullopt;

    const bool is_done = options.seconds == 0 ||
                         (options.passes > 0 && running + animation::TIME_TOLERANCE >=
                                                    static_cast<double>(options.seconds) * options.passes);
    const double pass = is_done ? std::max(options.passes - 1, 0) : std::floor(running / options.seconds);
    const float along = is_done ? 1 : static_cast<float>(running / options.seconds - pass);
    const bool is_backwards = options.yoyo && std::fmod(pass, 2) == 1;
    return TweenProgress{ease(options.ease, is_backwards ? 1 - along : along), is_first, is_done};
}

/// The start of a tween of presentation, which is `now` at its first step.
TweenValue presentation_start(World& world, Entity entity, bool is_first, const TweenValue& now) {
    if (const auto* start = world.get<TweenStart>(entity); start && !is_first) return start->value;
    world.add_component(entity, TweenStart{now});
    return now;
}

/// False when the tween is over.
bool run_tween(World& world, Entity entity, Tween& tween, float dt) {
    if (world.is_pending(tween.target)) return true;
    const ComponentType* type = tweened_type(world, tween);
    if (!type) return false;
    const std::optional<TweenProgress> progress = advance_tween(tween, dt);
    if (!progress) return true;

    const auto write = [&]<class Value>(void* component, const Value& to) {
        auto& field = tweened_field<Value>(tween, *type, component);
        if (!tween.from && !type->is_presentation) tween.from = field;
        const TweenValue from =
            tween.from ? *tween.from : presentation_start(world, entity, progress->is_first, field);
        if (!std::holds_alternative<Value>(from))
            throw Error(describe(tween, "`from` and `to` have different types"));
        field = blend_values(std::get<Value>(from), to, progress->eased);
    };
    world.edit_value(tween.target, *type, [&](void* component) {
        std::visit([&](const auto& to) { write(component, to); }, tween.to);
    });
    if (progress->is_done) world.emit(TweenFinished{entity, tween.target});
    return !progress->is_done;
}

void run_tweens(World& world, Query<Entity, Tween> tweens, float dt) {
    for (auto [entity, tween] : tweens) {
        if (run_tween(world, entity, tween, dt)) continue;
        // Put on its own target, it must not take the target with it.
        if (entity == tween.target) {
            world.remove_component<Tween>(entity);
            world.remove_component<TweenStart>(entity);
        } else {
            world.despawn(entity);
        }
    }
}

} // namespace

std::string detail::field_name_at(const Schema& schema, const void* object, const void* field) {
    for (const shape::Field& candidate : fields_of(schema)) {
        if (candidate.in(object) == field) return std::string(candidate.name);
    }
    throw Error(fmt::format("a tweened field must be listed in the KEEL_REFLECT of {}", schema.name));
}

void animation::setup_tweens(World& world) {
    world.register_component<TweenStart>();
    world.system(places::TWEENS, run_tweens);
}

} // namespace keel
