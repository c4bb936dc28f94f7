#include "ecs/scope_exit.hpp"
#include "effect_ledger.hpp"

#include <keel/core/log.hpp>
#include <keel/ecs/world.hpp>

#include <fmt/core.h>

namespace keel {
namespace detail {

WorldState::WorldState(World& world)
    : storage(world),
      commands(storage, Side::Simulation, local_commands),
      local_commands(storage, commands),
      effects(std::make_unique<EffectLedger>()) {}

WorldState::~WorldState() = default;

void WorldState::flush() {
    commands.check_can_flush("flush");
    commands.flush();
    flush_local();
    // A local entity may have taken children of the simulation with it.
    if (commands.has_queued()) commands.flush();
}

void WorldState::flush_local() {
    if (storage.local_entities.id_count() > 1 || local_commands.has_queued()) local_commands.flush();
}

void WorldState::report_render_begin() {
    for (const WorldHook& hook : on_render_begin) hook(*storage.world);
    flush_local();
}

bool WorldState::set_simulating(bool is_simulating) {
    // With no run open, the next local spawn has to pass the check in open_run.
    local_commands.close_run();
    return std::exchange(storage.is_simulating, is_simulating);
}

void WorldState::report_tick_end() {
    const bool was_simulating = set_simulating(true);
    const ScopeExit end([&] { set_simulating(was_simulating); });
    const Nesting nesting(loop_depth, MAX_LOOP_DEPTH);
    if (nesting.is_too_deep()) throw Error("an on_tick_end hook keeps starting ticks, which would never end");
    for (const WorldHook& hook : on_tick_end) {
        try {
            hook(*storage.world);
        } catch (const DiskFullError& error) {
            log_error(error.what());
        }
    }
}

void WorldState::set_activity(Activity next) {
    activity = next;
    commands.set_frozen(next == Activity::Rendering);
}

void WorldState::check_idle(std::string_view refusal) const {
    if (activity != Activity::Idle) throw Error(fmt::format("{} while systems are running", refusal));
}

void WorldState::check_write(const TypeInfo& type, Entity owner) const {
    if (activity != Activity::Rendering || type.is_local() || owner.is_local()) return;
    throw Error(fmt::format("render phases cannot write {}, which is simulation state: "
                            "inject an event, or mark the type with KEEL_PRESENTATION",
                            type.name));
}

void WorldState::shut_down() {
    on_tick_end.clear();
    on_render_begin.clear();
    keepers.clear();
    on_snapshot.clear();
    on_restore.clear();
    commands.discard();
    local_commands.discard();
    storage.clear();
    resources.clear();
}

} // namespace detail

World::World()
    : state_(std::make_unique<detail::WorldState>(*this)), scheduler_(std::make_unique<Scheduler>(*state_)) {}

World::World(World&& other) noexcept : World() {
    swap(other);
}

World& World::operator=(World&& other) noexcept {
    World taken(std::move(other));
    // While it is still at this address, where its destructors expect it.
    shut_down();
    swap(taken);
    return *this;
}

World::~World() {
    shut_down();
}

void World::shut_down() {
    scheduler_.reset();
    state_->shut_down();
}

void World::swap(World& other) noexcept {
    state_.swap(other.state_);
    scheduler_.swap(other.scheduler_);
    state_->storage.world = this;
    other.state_->storage.world = &other;
}

std::size_t World::entity_count() const {
    return query<Entity>().count();
}

std::optional<Location> World::location_of(Entity entity) const {
    const detail::Slot& slot = state_->storage.slot_of(entity);
    if (slot.archetype == detail::NOWHERE) return std::nullopt;
    return Location{state_->storage.archetypes()[slot.archetype].get(), slot.row};
}

bool World::may_gain_components(Entity entity) const {
    if ((is_rendering() && !entity.is_local()) || detail::is_in_par_each) return false;
    return is_pending(entity) || (is_alive(entity) && state_->commands.queue_for(entity).has_queued());
}

void World::report_write(const ComponentType& type, Entity entity) {
    const detail::Hooks<ComponentHook>& hooks = state_->storage.find(type)->on_write;
    if (hooks.empty()) return;
    if (detail::is_in_par_each)
        detail::refuse_in_par_each(fmt::format("a set of {}, which has an on_write hook,", type.name));
    const detail::Nesting nesting(state_->write_depth, detail::MAX_WRITE_DEPTH);
    if (nesting.is_too_deep()) {
        throw Error(fmt::format("on_write hooks keep setting the {} of {}, which runs them again: in a hook, "
                                "write through get(), or set only what has to change",
                                type.name, to_string(entity)));
    }
    for (const auto& [hook, options] : hooks)
        if (!entity.is_local() || options.local_too) hook(*this, entity);
}

void World::check_resource_change(const ResourceType& type) const {
    detail::check_outside_par_each("a change of resources");
    state_->check_write(type);
}

void World::put_resource(const ResourceType& type, BoxedValue value) {
    if (!value) throw Error(fmt::format("insert_resource was given a null {}", type.name));
    check_resource_change(type);
    state_->resources.insert(type, std::move(value));
}

BoxedValue World::take_resource(const ResourceType& type) {
    check_resource_change(type);
    return state_->resources.remove(type);
}

detail::Audience World::audience_now(bool is_for_simulation_only) const {
    detail::check_outside_par_each("an event");
    if (!is_rendering() && !state_->local_commands.is_flushing_)
        return is_for_simulation_only ? detail::Audience::Simulation : detail::Audience::Both;
    if (is_for_simulation_only) throw Error("render phases cannot emit to the simulation: inject the event");
    return detail::Audience::Render;
}

void World::check_outside_simulation(std::string_view call) const {
    if (!is_simulating()) return;
    throw Error(
        fmt::format("the simulation cannot call {}, whose answer would differ in a replay: ask in a render "
                    "system, and inject an event if a tick must know",
                    call));
}

void World::tick(float dt) {
    state_->check_idle("a tick cannot be started");
    state_->events.clear_windows();
    scheduler_->tick_simulation(*this, dt);
    scheduler_->tick_render(*this, dt);
    flush();
    state_->report_tick_end();
}

void World::shrink_to_fit() {
    flush();
    state_->commands.shrink_to_fit();
    state_->local_commands.shrink_to_fit();
    state_->storage.shrink_to_fit();
}

void World::set_threads(int count) {
    state_->check_idle("the number of threads cannot be changed");
    state_->workers.set_count(count);
}

std::vector<const ComponentType*> World::component_types() const {
    std::vector<const ComponentType*> types;
    for (const auto& record : state_->storage.records()) {
        if (record->type != &component_type<Entity>) types.push_back(record->type);
    }
    return types;
}

std::vector<const Archetype*> World::archetypes() const {
    return query<Entity>().archetypes();
}

std::vector<ResourceValue> World::resources() const {
    std::vector<ResourceValue> present;
    for (const detail::ResourceSlot* slot : state_->resources.present())
        present.push_back({slot->type, slot->value.get()});
    return present;
}

std::vector<EventValues> World::events() const {
    const bool is_simulating = state_->activity == detail::Activity::Simulating;
    std::vector<EventValues> shown;
    for (const auto& channel : state_->events.channels()) {
        const EventValues values(is_simulating ? *channel->simulation : *channel->render);
        if (values.size() > 0) shown.push_back(values);
    }
    return shown;
}

const void* World::get_value(Entity entity, const ComponentType& type) const {
    const detail::ComponentRecord* record = state_->storage.find(type);
    const detail::Slot& slot = state_->storage.slot_of(entity);
    const std::byte* column = record ? record->columns[slot.archetype] : nullptr;
    return column ? column + slot.row * type.size : nullptr;
}

bool World::edit_value(Entity entity, const ComponentType& type, const std::function<void(void*)>& edit) {
    state_->check_write(type, entity);
    const void* stored = get_value(entity, type);
    if (!stored) return false;
    detail::Storage& storage = state_->storage;
    storage.lender_of(*storage.find(type)).lend(storage.slot_of(entity).archetype);
    edit(const_cast<void*>(stored));
    report_write(type, entity);
    return true;
}

} // namespace keel
