#include "ecs/scope_exit.hpp"
#include "values.hpp"

#include <keel/core/error.hpp>
#include <keel/core/log.hpp>
#include <keel/ecs/commands.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <map>

namespace keel {

using detail::Verb;

struct Commands::Stage {
    explicit Stage(const detail::CommandShape& of)
        : shape(of), queued(value_types(of)), applying(value_types(of)) {}

    static std::span<const ComponentType* const> value_types(const detail::CommandShape& shape) {
        return shape.types.first(shape.verb == Verb::Remove ? 0 : shape.types.size());
    }

    const detail::CommandShape& shape;
    detail::Rows queued;
    /// What a flush is working through, while its hooks add to `queued`.
    detail::Rows applying;
    std::size_t applied = 0;
    /// It is made during a flush, because systems may be reading storage until then.
    detail::SpawnPlan plan;
};

struct Commands::RuntimeShapes {
    using Key = std::pair<Verb, std::vector<const ComponentType*>>;

    std::map<Key, detail::CommandShape> by_key;
    Key key;

    const detail::CommandShape& of(Verb verb, std::span<const ComponentValue> components) {
        detail::check_outside_par_each("a command");
        key.first = verb;
        key.second.clear();
        for (const ComponentValue& component : components) key.second.push_back(component.type);
        if (const auto known = by_key.find(key); known != by_key.end()) return known->second;
        for (const ComponentType* type : key.second) {
            if (std::ranges::count(key.second, type) > 1)
                throw Error(fmt::format("spawn was given {} twice", type->name));
        }
        auto& [kept, shape] = *by_key.try_emplace(key).first;
        return shape = {verb, kept.second};
    }
};

namespace {

// A flush goes on in rounds for as long as hooks queue commands. After the first few, which may fan out as
// they like, it has a budget in commands.
constexpr std::size_t FREE_ROUNDS = 4;
constexpr std::size_t BASE_BUDGET = 4'000'000;
constexpr std::size_t BUDGET_PER_ENTITY = 64;
constexpr std::size_t COST_OF_A_ROUND = 32;

/// The name of a component type whose move threw, until a flush reports it.
constinit thread_local std::string_view failed_move;

void move_into_next_row(detail::Rows& rows, std::span<const ComponentValue> components) {
    const detail::Column* column = rows.columns().data();
    for (const auto& [type, value] : components) {
        if (type->size == 0) continue;
        detail::move_values(*type, (++column)->at(rows.size()), value, 1);
    }
}

void refuse_change_of_side(const ComponentType& type) {
    if (&type == &component_type<Local>) throw Error("an entity is local from its spawn on, or never");
}

} // namespace

void detail::report_failed_move(std::string_view type, bool was_reset) noexcept {
    failed_move = type;
    if (was_reset) return;
    log_error(fmt::format("a {} threw while it was being moved between tables, and has no default to fall "
                          "back on: give it a move constructor that cannot fail",
                          type));
    std::abort();
}

Commands::Commands(detail::Storage& storage, Side side, Commands& other)
    : storage_(storage),
      side_(side),
      entities_(storage.table_of(side)),
      other_(other),
      runtime_shapes_(std::make_unique<RuntimeShapes>()) {}

Commands::~Commands() = default;

Entity Commands::spawn_values(std::span<const ComponentValue> components) {
    const bool is_local = std::ranges::count(components, &component_type<Local>, &ComponentValue::type) > 0;
    Commands& queue = is_local ? local_queue() : *this;
    detail::Rows& rows = queue.rows_for(runtime_shapes_->of(Verb::Spawn, components));
    move_into_next_row(rows, components);
    const Entity entity = queue.entities_.reserve();
    push(rows, entity);
    return entity;
}

void Commands::add_value(Entity entity, ComponentValue component) {
    refuse_change_of_side(*component.type);
    detail::Rows& rows = queue_for(entity).rows_for(runtime_shapes_->of(Verb::Add, {&component, 1}));
    move_into_next_row(rows, {&component, 1});
    push(rows, entity);
}

void Commands::remove_value(Entity entity, const ComponentType& type) {
    refuse_change_of_side(type);
    const ComponentValue removed{&type};
    push(queue_for(entity).rows_for(runtime_shapes_->of(Verb::Remove, {&removed, 1})), entity);
}

void Commands::open_run(const detail::CommandShape& shape) {
    if (is_frozen_) {
        throw Error("render phases cannot spawn, despawn, or add or remove components of the simulation: "
                    "inject an event, and let a simulation system do it, or spawn the entity as keel::Local");
    }
    if (side_ == Side::Local && shape.verb == Verb::Spawn && storage_.is_simulating) {
        throw Error("a tick cannot spawn a local entity, since it may be simulated more than once: emit an "
                    "event, and let a render system do it");
    }
    close_run();
    Stage* stage = stages_.find(shape);
    if (!stage) stage = &stages_.insert(shape, std::make_unique<Stage>(shape));
    runs_.push_back({stage});
    open_shape_ = &shape;
    open_rows_ = &stage->queued;
}

void Commands::close_run() {
    if (std::exchange(open_shape_, nullptr)) runs_.back().last = open_rows_->size();
}

void Commands::set_frozen(bool frozen) {
    // With no run open, the next command has to pass the check in open_run.
    close_run();
    is_frozen_ = frozen;
}

void Commands::check_can_flush(std::string_view call) const {
    if (is_frozen_)
        throw Error(fmt::format("render phases cannot {}: they never change the simulation", call));
    if (is_flushing_ || other_.is_flushing_)
        throw Error(
            fmt::format("a hook cannot {}: what it queues is applied by the flush that runs it", call));
    if (storage_.iterations.load(std::memory_order_relaxed) > 0)
        throw Error(
            fmt::format("{0}() was called while a query is being iterated: {0} after the loop", call));
}

void Commands::flush() {
    is_flushing_ = true;
    const bool was_simulating = std::exchange(storage_.is_simulating, side_ == Side::Simulation);
    const detail::ScopeExit end([&] {
        is_flushing_ = false;
        storage_.is_simulating = was_simulating;
        if (side_ == Side::Simulation) storage_.next_epoch();
    });
    // The last flush may have run out of memory.
    finish_round();

    std::size_t budget = BASE_BUDGET + BUDGET_PER_ENTITY * entities_.id_count();
    for (std::size_t round = 0; round == 0 || !runs_.empty(); ++round) {
        storage_.report_exposed_writes(side_);
        const std::size_t cost = begin_round() + COST_OF_A_ROUND;
        if (round >= FREE_ROUNDS) {
            if (cost > budget) refuse_round();
            budget -= cost;
        }
        finish_round();
    }
    if (const std::exception_ptr error = storage_.take_hook_error()) std::rethrow_exception(error);
    if (failed_move.empty()) return;
    throw Error(fmt::format("a {} threw while it was being moved between tables, so it has its default value "
                            "now: give it a move constructor that cannot fail",
                            std::exchange(failed_move, {})));
}

std::size_t Commands::begin_round() {
    close_run();
    storage_.make_slots(side_);
    applying_.swap(runs_);
    std::size_t count = 0;
    for (const Run& run : applying_) {
        count += run.stage->queued.size();
        if (run.stage->queued.size() > 0) run.stage->queued.swap(run.stage->applying);
    }
    return count;
}

void Commands::finish_round() {
    for (; next_run_ < applying_.size(); ++next_run_) {
        const auto [stage, last] = applying_[next_run_];
        // A command that threw while it was being queued leaves a run with no rows.
        if (last == stage->applied || stage->applying.size() == 0) continue;
        apply(*stage, last);
        if (last < stage->applying.size()) continue;
        stage->applied = 0;
        stage->applying.set_size(0);
        // The next commands reuse the same memory, unless a hook has queued some already.
        if (stage->queued.size() == 0) stage->queued.swap(stage->applying);
    }
    applying_.clear();
    next_run_ = 0;
}

void Commands::apply(Stage& stage, std::size_t last) {
    const auto& [verb, types] = stage.shape;
    std::size_t& next = stage.applied;
    switch (verb) {
    case Verb::Spawn:
        if (!stage.plan.archetype) {
            std::vector<const ComponentType*> all(types.begin(), types.end());
            if (side_ == Side::Local && std::ranges::count(all, &component_type<Local>) == 0)
                all.push_back(&component_type<Local>);
            stage.plan = storage_.plan_spawn(all, stage.applying);
        }
        storage_.spawn(stage.plan, stage.applying, next, last);
        break;
    case Verb::Despawn: storage_.despawn(stage.applying, next, last); break;
    case Verb::Add:
    case Verb::Set:
        storage_.put(storage_.record_of(*types[0]), stage.applying, next, last, verb == Verb::Add);
        break;
    case Verb::Remove: storage_.remove(storage_.record_of(*types[0]), stage.applying, next, last); break;
    }
}

void Commands::refuse_round() {
    std::vector<std::string_view> names;
    for (const auto& stage : stages_.values()) {
        if (stage->applying.size() == 0) continue;
        for (const ComponentType* type : stage->shape.types) names.push_back(type->name);
        if (stage->shape.verb != Verb::Spawn) continue;
        for (const Entity entity : std::span(stage->applying.entities(), stage->applying.size()))
            entities_.release(entity);
    }
    discard();
    throw Error(
        fmt::format("hooks keep queuing commands that run those hooks again, so the flush would never "
                    "end. The last were dropped; they were for: {}",
                    fmt::join(names, ", ")));
}

void Commands::discard() {
    // By index, since a value's destructor may queue a command of a new shape.
    for (std::size_t i = 0; i < stages_.values().size(); ++i) { // NOLINT(modernize-loop-convert)
        Stage& stage = *stages_.values()[i];
        stage.applying.clear(std::exchange(stage.applied, 0));
        stage.queued.swap(stage.applying);
        stage.applying.clear();
    }
    open_shape_ = nullptr;
    runs_.clear();
    applying_.clear();
    next_run_ = 0;
}

void Commands::shrink_to_fit() {
    for (const auto& stage : stages_.values()) {
        stage->queued.shrink_to_fit();
        stage->applying.shrink_to_fit();
    }
    runs_.shrink_to_fit();
    applying_.shrink_to_fit();
}

} // namespace keel
