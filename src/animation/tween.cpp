#include "systems.hpp"

#include <keel/core/log.hpp>

#include <fmt/core.h>
#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <cstdint>
#include <span>
#include <tuple>
#include <vector>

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

/// One tween's part in a tick.
struct TweenStep {
    Entity entity{};
    Tween* tween = nullptr;
    /// It had not run before, or was copied or rewound to run again.
    bool is_new = false;
    /// Null while the target is pending, and when it or its component is gone.
    const ComponentType* type = nullptr;
    std::optional<TweenProgress> progress{};

    bool writes() const { return progress && !tween->is_replaced; }
    bool is_done() const { return progress && progress->is_done; }
    /// It ends now, having begun in an earlier tick.
    bool is_landing() const { return is_done() && !progress->is_first; }
    auto field() const { return std::tie(tween->target, tween->component, tween->field); }
};

void write_field(World& world, const TweenStep& step) {
    Tween& tween = *step.tween;
    const auto write = [&]<class Value>(void* component, const Value& to) {
        auto& field = tweened_field<Value>(tween, *step.type, component);
        if (!tween.from && !step.type->is_local() && !tween.target.is_local()) tween.from = field;
        const TweenValue from =
            tween.from ? *tween.from : presentation_start(world, step.entity, step.progress->is_first, field);
        if (!std::holds_alternative<Value>(from))
            throw Error(describe(tween, "`from` and `to` have different types"));
        field = blend_values(std::get<Value>(from), to, step.progress->eased);
    };
    world.edit_value(tween.target, *step.type, [&](void* component) {
        std::visit([&](const auto& to) { write(component, to); }, tween.to);
    });
}

/// `rivals` are the tweens of one field, oldest first. One that is replaced writes a last time, so that the
/// next starts from where it had come to.
void move_field(World& world, std::span<const TweenStep* const> rivals) {
    // In a sequence, each tween starts from the goal of the one before, whichever was spawned first.
    for (const TweenStep* step : rivals)
        if (step->writes() && step->is_landing()) write_field(world, *step);
    const TweenStep* holder = nullptr;
    for (const TweenStep* step : rivals) {
        if (!step->writes() || step->is_landing()) continue;
        if (holder && !holder->is_done()) holder->tween->is_replaced = true;
        write_field(world, *step);
        holder = step;
    }
}

void end_if_over(World& world, const TweenStep& step) {
    const Tween& tween = *step.tween;
    if (step.is_done()) world.emit(TweenFinished{step.entity, tween.target, tween.is_replaced});
    const bool has_lost_target = !step.type && !world.is_pending(tween.target);
    const bool would_idle_for_ever = tween.is_replaced && tween.options.passes == 0;
    if (!step.is_done() && !has_lost_target && !would_idle_for_ever) return;
    // Put on its own target, it must not take the target with it.
    if (step.entity == tween.target) {
        world.remove_component<Tween>(step.entity);
        world.remove_component<TweenStart>(step.entity);
    } else {
        world.despawn(step.entity);
    }
}

/// Ids are reused, so they cannot say which tween is the newer: `Tween::order` does. Each tick numbers the
/// tweens of a field from 1 again, so that the state never depends on tweens that have gone.
class TweenRunner {
public:
    void admit(Tween& tween) {
        if (tween.order == 0) tween.order = highest_order_ + 1;
        highest_order_ = std::max(highest_order_, tween.order);
    }

    void recount(const World& world) {
        highest_order_ = 0;
        for (const auto [tween] : world.query<const Tween>())
            highest_order_ = std::max(highest_order_, tween.order);
    }

    void run(World& world, Query<Entity, Tween> tweens, float dt) {
        steps_.clear();
        for (auto [entity, tween] : tweens) {
            admit(tween);
            const bool is_new = tween.elapsed == 0;
            if (is_new) tween.is_replaced = false;
            const ComponentType* type = tweened_type(world, tween);
            steps_.push_back({entity, &tween, is_new, type, type ? advance_tween(tween, dt) : std::nullopt});
        }
        sort_by_field();
        for (auto first = by_field_.begin(); first != by_field_.end();) {
            const auto last = std::find_if(first + 1, by_field_.end(), [&](const TweenStep* step) {
                return step->field() != (*first)->field();
            });
            for (auto at = first; at != last; ++at)
                (*at)->tween->order = static_cast<std::uint32_t>(at - first) + 1;
            move_field(world, {first, last});
            first = last;
        }
        for (const TweenStep& step : steps_) end_if_over(world, step);
        // No field has more tweens than there are in all.
        highest_order_ = static_cast<std::uint32_t>(steps_.size());
    }

private:
    void sort_by_field() {
        by_field_.clear();
        for (const TweenStep& step : steps_) by_field_.push_back(&step);
        std::ranges::sort(by_field_, {}, [](const TweenStep* step) {
            return std::tuple_cat(step->field(), std::tie(step->is_new, step->tween->order, step->entity));
        });
    }

    std::uint32_t highest_order_ = 0;
    /// Both keep their memory from tick to tick.
    std::vector<TweenStep> steps_;
    std::vector<const TweenStep*> by_field_;
};

void admit_tween(World& world, Entity entity) {
    if (auto* tween = world.get<Tween>(entity)) world.resource<TweenRunner>().admit(*tween);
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
    world.ensure_resource<TweenRunner>().recount(world);
    world.on_add<Tween>(admit_tween);
    world.on_write<Tween>(admit_tween);
    world.on_restore([](World& restored) { restored.resource<TweenRunner>().recount(restored); });
    world.system(places::TWEENS, [](World& ticking, TweenRunner& runner, Query<Entity, Tween> tweens,
                                    float dt) { runner.run(ticking, tweens, dt); });
}

} // namespace keel
