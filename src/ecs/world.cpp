#include <keel/ecs/world.hpp>

#include <fmt/core.h>

namespace keel {
namespace detail {

void WorldState::set_activity(Activity next) {
    activity = next;
    commands.set_frozen(next == Activity::Rendering);
}

void WorldState::check_idle(std::string_view refusal) const {
    if (activity != Activity::Idle) throw Error(fmt::format("{} while systems are running", refusal));
}

void WorldState::check_write(const TypeInfo& type) const {
    if (activity != Activity::Rendering || type.is_presentation) return;
    throw Error(fmt::format("render phases cannot write {}, which is simulation state: "
                            "inject an event, or mark the type with KEEL_PRESENTATION",
                            type.name));
}

void WorldState::shut_down() {
    on_tick_end.clear();
    on_restore.clear();
    commands.discard();
    storage.clear();
    resources.clear();
}

} // namespace detail

World::World()
    : state_(std::make_unique<detail::WorldState>(*this)), scheduler_(std::make_unique<Scheduler>(*state_)) {}

World::World(World&& other) noexcept {
    *this = std::move(other);
}

World& World::operator=(World&& other) noexcept {
    if (this == &other) return *this;
    shut_down();
    state_ = std::move(other.state_);
    scheduler_ = std::move(other.scheduler_);
    if (state_) state_->storage.world = this;
    return *this;
}

World::~World() {
    shut_down();
}

void World::shut_down() {
    scheduler_.reset();
    if (state_) state_->shut_down();
}

std::size_t World::entity_count() const {
    return query<Entity>().count();
}

std::optional<Location> World::location_of(Entity entity) const {
    const detail::Slot& slot = state_->storage.entities.find(entity);
    if (slot.archetype == detail::NOWHERE) return std::nullopt;
    return Location{state_->storage.archetypes()[slot.archetype].get(), slot.row};
}

void World::report_write(const ComponentType& type, Entity entity) {
    for (const ComponentHook& hook : state_->storage.find(type)->on_write) hook(*this, entity);
}

void World::put_resource(const ResourceType& type, BoxedValue value) {
    if (!value) throw Error(fmt::format("insert_resource was given a null {}", type.name));
    if (type.schema) state_->check_write(type);
    state_->resources.insert(type, std::move(value));
}

BoxedValue World::take_resource(const ResourceType& type) {
    if (type.schema) state_->check_write(type);
    return state_->resources.remove(type);
}

detail::Audience World::audience_now(bool is_for_simulation_only) const {
    if (detail::is_in_par_each) detail::refuse_in_par_each("an event");
    if (!is_rendering())
        return is_for_simulation_only ? detail::Audience::Simulation : detail::Audience::Both;
    if (is_for_simulation_only) throw Error("render phases cannot emit to the simulation: inject the event");
    return detail::Audience::Render;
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
    const detail::Slot& slot = state_->storage.entities.find(entity);
    const std::byte* column = record ? record->columns[slot.archetype] : nullptr;
    return column ? column + slot.row * type.size : nullptr;
}

bool World::edit_value(Entity entity, const ComponentType& type, const std::function<void(void*)>& edit) {
    state_->check_write(type);
    const void* stored = get_value(entity, type);
    if (!stored) return false;
    edit(const_cast<void*>(stored));
    report_write(type, entity);
    return true;
}

} // namespace keel
