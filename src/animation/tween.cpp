#include "animation/systems.hpp"

#include <fmt/core.h>
#include <glm/gtc/quaternion.hpp>

#include <algorithm>

namespace keel {
namespace {

const std::vector<shape::Field>& fields_of(const Schema& schema) {
    return std::get<shape::Struct>(schema.shape).fields;
}

[[noreturn]] void fail_tween(const Tween& tween, std::string_view problem) {
    throw Error(fmt::format("the Tween of {}.{} on {}: {}", tween.component, tween.field,
                            to_string(tween.target), problem));
}

/// Null when the target, or its component, is gone.
template <class Value>
Value* tweened_field(World& world, const Tween& tween) {
    const std::optional<Location> location = world.location_of(tween.target);
    if (!location) return nullptr;
    for (const ComponentType* type : location->archetype->types()) {
        if (!type->schema || type->schema().name != tween.component) continue;
        const std::vector<shape::Field>& fields = fields_of(type->schema());
        const auto field = std::ranges::find(fields, tween.field, &shape::Field::name);
        if (field == fields.end() || field->schema != schema_of<Value>)
            fail_tween(tween, "there is no such field of the type of `to`");
        const auto* component =
            static_cast<const std::byte*>(location->archetype->column(*type)) + location->row * type->size;
        return static_cast<Value*>(field->in(const_cast<std::byte*>(component)));
    }
    return nullptr;
}

template <class Value>
Value blend_values(const Value& from, const Value& to, float t) {
    if (t == 0 || t == 1) return t == 0 ? from : to;
    if constexpr (std::is_same_v<Value, Quat>)
        return glm::slerp(from, to, t);
    else
        return mix(from, to, t);
}

/// True when it has finished.
template <class Value>
bool advance_tween(Tween& tween, Value& field, float dt) {
    const TweenOptions& options = tween.options;
    if (!(options.seconds >= 0) || !std::isfinite(options.delay) || options.passes < 0)
        fail_tween(tween, "its seconds, delay or passes are negative or not finite");
    tween.elapsed += dt;
    const double running = tween.elapsed - options.delay;
    if (running < 0) return false;
    if (!tween.from) tween.from = field;
    const Value* from = std::get_if<Value>(&*tween.from);
    if (!from) fail_tween(tween, "`from` and `to` have different types");

    const bool is_done = options.seconds == 0 ||
                         (options.passes > 0 && running + animation::TIME_TOLERANCE >=
                                                    static_cast<double>(options.seconds) * options.passes);
    const double pass = is_done ? std::max(options.passes - 1, 0) : std::floor(running / options.seconds);
    const float along = is_done ? 1 : static_cast<float>(running / options.seconds - pass);
    const bool is_backwards = options.yoyo && std::fmod(pass, 2) == 1;
    field =
        blend_values(*from, std::get<Value>(tween.to), ease(options.ease, is_backwards ? 1 - along : along));
    return is_done;
}

void run_tweens(World& world, Query<Entity, Tween> tweens, float dt) {
    for (const auto& row : tweens) {
        const Entity entity = std::get<0>(row);
        Tween& tween = std::get<1>(row);
        const auto run = [&]<class Value>(const Value&) {
            auto* field = tweened_field<Value>(world, tween);
            if (field && !advance_tween(tween, *field, dt)) return;
            if (field) world.emit(TweenFinished{entity, tween.target});
            // Put on its own target, it must not take the target with it.
            if (entity == tween.target)
                world.remove_component<Tween>(entity);
            else
                world.despawn(entity);
        };
        if (!world.is_pending(tween.target)) std::visit(run, tween.to);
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
    world.system(places::TWEENS, run_tweens);
}

} // namespace keel
