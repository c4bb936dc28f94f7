#include "editor.hpp"

#include "core/overloaded.hpp"
#include "each_physics.hpp"

#include <keel/transform/hierarchy.hpp>

#include <fmt/core.h>

namespace keel::tools {
namespace {

using Handles = std::unordered_map<Entity, Entity>;

void redirect(Entity& entity, const Handles& handles) {
    if (const auto found = handles.find(entity); found != handles.end()) entity = found->second;
}

void redirect(SchemaRef schema, void* value, const Handles& handles) {
    if (!schema || !value) return;
    each_entity_in(schema(), value,
                   [&](const Entity& entity) { redirect(const_cast<Entity&>(entity), handles); });
}

[[noreturn]] void throw_gone(Entity entity, const TypeInfo& type) {
    throw Error(fmt::format("{} has no {} any more", entity ? to_string(entity) : "the world", type.name));
}

void check_alive(const World& world, Entity entity) {
    if (!world.is_alive(entity)) throw Error(fmt::format("{} is no longer alive", to_string(entity)));
}

} // namespace

Editor::Editor(App& app) : app_(app), world_(app.world()) {
    // The steps were of another time.
    world_.on_restore([this](World&) {
        if (world_.is_repeating()) return;
        done_.clear();
        undone_.clear();
    });
}

void Editor::set_field(const FieldAddress& address, Value value) {
    const auto* last =
        is_in_gesture_ && !done_.empty() ? std::get_if<FieldSwap>(&done_.back().change) : nullptr;
    FieldSwap change{address, std::move(value)};
    if (last && last->address == address) return trade(change);
    perform({fmt::format("the edit of {}.{}", short_name(*address.type), address.field->name),
             std::move(change)});
    is_in_gesture_ = true;
}

void Editor::add_component(Entity entity, const ComponentType& type) {
    perform({fmt::format("adding {}", short_name(type)),
             ComponentSwap{entity, &type, copy_component(type, nullptr)}});
}

void Editor::remove_component(Entity entity, const ComponentType& type) {
    if (type.is_copyable)
        return perform({fmt::format("removing {}", short_name(type)), ComponentSwap{entity, &type}});
    world_.commands().remove_value(entity, type);
    commit();
    throw Error(fmt::format("{} cannot be copied, so its removal cannot be undone", type.name));
}

void Editor::spawn(std::span<const ComponentValue> components) {
    selected = world_.commands().spawn_values(components);
    remember({"the spawn", TreeSwap{selected}});
    commit();
}

void Editor::duplicate(Entity root) {
    selected = spawn_copies(copy_entities(tree_of(root))).at(root);
    remember({"the duplicate", TreeSwap{selected}});
    commit();
}

void Editor::despawn(Entity root) {
    const ComponentType* move_only = find_move_only(tree_of(root));
    if (!move_only) return perform({"the despawn", TreeSwap{root}});
    world_.despawn(root);
    commit();
    throw Error(fmt::format("{} cannot be copied, so this despawn cannot be undone", move_only->name));
}

void Editor::perform(Step step) {
    std::visit([&](auto& change) { trade(change); }, step.change);
    remember(std::move(step));
}

void Editor::remember(Step step) {
    if (done_.size() == MAX_STEPS) done_.pop_front();
    done_.push_back(std::move(step));
    undone_.clear();
    is_in_gesture_ = false;
}

void Editor::move_step(std::deque<Step>& from, std::deque<Step>& to) {
    if (from.empty()) return;
    is_in_gesture_ = false;
    // A step that fails is dropped, so that those before it can still be reached.
    Step step = std::move(from.back());
    from.pop_back();
    std::visit([&](auto& change) { trade(change); }, step.change);
    to.push_back(std::move(step));
}

void Editor::commit() {
    app_.note_outside_change("an inspector edit");
    has_news_for_physics_ = true;
    world_.flush();
}

void Editor::tell_physics() {
    if (!std::exchange(has_news_for_physics_, false) || !app_.pace().paused) return;
    each_physics(world_, [](auto& physics) { physics.sync(); });
}

void Editor::trade(FieldSwap& change) {
    const FieldAddress& address = change.address;
    const Schema& schema = address.field->schema();
    const auto swap_with = [&](void* object) {
        Value old = copy_fields(schema, address.field->in(object));
        assign_fields(schema, address.field->in(object), change.held.get());
        change.held = std::move(old);
    };
    if (address.entity) {
        if (!world_.edit_value(address.entity, static_cast<const ComponentType&>(*address.type), swap_with))
            throw_gone(address.entity, *address.type);
    } else {
        const std::vector<ResourceValue> resources = world_.resources();
        const auto resource = std::ranges::find(resources, address.type, &ResourceValue::type);
        if (resource == resources.end()) throw_gone({}, *address.type);
        swap_with(resource->value);
    }
    if (!address.type->is_local() && !address.entity.is_local()) commit();
}

void Editor::trade(ComponentSwap& change) {
    auto& [entity, type, held] = change;
    check_alive(world_, entity);
    if (held) {
        world_.commands().add_value(entity, {type, std::exchange(held, {}).get()});
        return commit();
    }
    const void* value = world_.get_value(entity, *type);
    if (!value) throw_gone(entity, *type);
    held = copy_component(*type, type->is_copyable ? value : nullptr);
    world_.commands().remove_value(entity, *type);
    commit();
}

void Editor::trade(TreeSwap& change) {
    if (change.held.empty()) {
        change.held = copy_entities(tree_of(change.root));
        world_.despawn(change.root);
        return commit();
    }
    const NewHandles handles = spawn_copies(std::exchange(change.held, {}));
    selected = change.root = handles.at(change.root);
    redirect_steps(handles);
    redirect_world(handles);
    commit();
}

std::vector<Entity> Editor::tree_of(Entity root) const {
    check_alive(world_, root);
    std::vector<Entity> tree{root};
    for (std::size_t next = 0; next < tree.size(); ++next)
        std::ranges::copy(children_of(world_, tree[next]), std::back_inserter(tree));
    return tree;
}

const ComponentType* Editor::find_move_only(std::span<const Entity> entities) const {
    for (const Entity entity : entities) {
        for (const ComponentType* type : world_.location_of(entity)->archetype->types())
            if (!type->is_copyable) return type;
    }
    return nullptr;
}

std::vector<Editor::HeldEntity> Editor::copy_entities(std::span<const Entity> entities) const {
    if (const ComponentType* type = find_move_only(entities))
        throw Error(
            fmt::format("{} cannot be copied, because of its {}", to_string(entities.front()), type->name));
    std::vector<HeldEntity> copies;
    for (const Entity entity : entities) {
        HeldEntity& copy = copies.emplace_back(HeldEntity{entity});
        for (const ComponentType* type : world_.location_of(entity)->archetype->types())
            copy.components.emplace_back(type, copy_component(*type, world_.get_value(entity, *type)));
    }
    return copies;
}

Editor::NewHandles Editor::spawn_copies(std::vector<HeldEntity> entities) {
    NewHandles handles;
    for (const Side side : {Side::Simulation, Side::Local}) {
        const std::vector<Entity> upcoming = world_.upcoming_entities(entities.size(), side);
        for (auto next = upcoming.begin(); const HeldEntity& held : entities)
            if (held.entity.is_local() == (side == Side::Local)) handles[held.entity] = *next++;
    }
    for (const HeldEntity& held : entities) {
        std::vector<ComponentValue> values;
        for (const auto& [type, value] : held.components) {
            redirect(type->schema, value.get(), handles);
            values.push_back({type, value.get()});
        }
        world_.commands().spawn_values(values);
    }
    return handles;
}

void Editor::redirect_world(const NewHandles& handles) {
    for (const auto& [type, value] : world_.resources()) redirect(type->schema, value, handles);
    for (const Archetype* archetype : world_.archetypes()) {
        for (const ComponentType* type : archetype->types()) {
            if (!type->schema || !can_hold_entity(type->schema())) continue;
            for (const Entity entity : archetype->entities()) {
                bool is_affected = false;
                each_entity_in(type->schema(), world_.get_value(entity, *type),
                               [&](Entity target) { is_affected |= handles.contains(target); });
                if (is_affected)
                    world_.edit_value(entity, *type,
                                      [&](void* value) { redirect(type->schema, value, handles); });
            }
        }
    }
}

void Editor::redirect_steps(const NewHandles& handles) {
    const Overloaded redirect_change{
        [&](FieldSwap& change) {
            redirect(change.address.entity, handles);
            redirect(change.address.field->schema, change.held.get(), handles);
        },
        [&](ComponentSwap& change) {
            redirect(change.entity, handles);
            redirect(change.type->schema, change.held.get(), handles);
        },
        [&](TreeSwap& change) {
            redirect(change.root, handles);
            for (const HeldEntity& held : change.held)
                for (const auto& [type, value] : held.components)
                    redirect(type->schema, value.get(), handles);
        },
    };
    for (std::deque<Step>* steps : {&done_, &undone_})
        for (Step& step : *steps) std::visit(redirect_change, step.change);
}

} // namespace keel::tools
