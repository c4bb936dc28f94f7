#include "patch.hpp"

#include "scene/save_hooks.hpp"
#include "scene/scene_adapter.hpp"

#include <algorithm>
#include <unordered_map>

namespace keel {

Outline Outline::of(const Blueprint& blueprint, const StagedValues& values, std::size_t first) {
    Outline outline{blueprint.parts()};
    std::map<TypeList, std::size_t> numbers;
    TypeList types;
    for (std::size_t part = 0; part < outline.parts.size(); ++part) {
        types.clear();
        for (const ComponentValue& given : values.components_of(first + part)) types.push_back(given.type);
        const auto [number, is_new] = numbers.try_emplace(types, numbers.size());
        if (is_new) outline.type_sets.push_back(types);
        outline.type_set_of.push_back(number->second);
    }
    return outline;
}

std::size_t BaseValues::add(const Instance& instance) {
    const std::size_t first = values.entity_count();
    instance.blueprint->build(instance, values);
    for (const Entity entity : instance.entities) {
        // A list in a save may hold any id, and none that high can be alive.
        const std::size_t id = entity.id() <= MAX_SAVED_ENTITIES ? entity.id() : 0;
        if (id >= newest_.size()) newest_.resize(id + 1);
        links_.push_back({entity, newest_[id]});
        newest_[id] = links_.size();
    }
    return first;
}

void* BaseValues::find(Entity entity, const ComponentType& type) const {
    if (entity.id() >= newest_.size()) return nullptr;
    for (std::size_t at = newest_[entity.id()]; at > 0; at = links_[at - 1].older) {
        if (links_[at - 1].entity != entity) continue;
        for (const ComponentValue& given : values.components_of(at - 1))
            if (given.type == &type) return given.value;
    }
    return nullptr;
}

bool BaseValues::has(Entity entity) const {
    if (entity.id() >= newest_.size()) return false;
    std::size_t at = newest_[entity.id()];
    while (at > 0 && links_[at - 1].entity != entity) at = links_[at - 1].older;
    return at > 0;
}

Patch::Patch(Outline old, std::shared_ptr<const Blueprint> blueprint)
    : old_(std::move(old)), blueprint_(std::move(blueprint)) {
    blueprint_->rekey(old_.parts);
    std::unordered_map<std::string_view, std::size_t> unmatched;
    for (std::size_t part = 0; part < old_.parts.size(); ++part)
        unmatched.emplace(old_.parts[part].key, part);
    for (const auto& [key, stamp] : blueprint_->parts()) {
        const auto match = unmatched.extract(key);
        if (!match || old_.parts[match.mapped()].stamp != stamp) fresh_.push_back(old_parts_.size());
        old_parts_.push_back(match ? match.mapped() : NEW_PART);
    }
    for (const auto& [key, part] : unmatched) gone_.push_back(part);
    std::ranges::sort(gone_);
}

std::size_t Patch::count_new_parts() const {
    return static_cast<std::size_t>(std::ranges::count(old_parts_, NEW_PART));
}

Instance Patch::follow(std::span<const Entity> old_entities, Entity parent,
                       const std::function<Entity()>& new_entity) const {
    Instance instance{.blueprint = blueprint_, .parent = parent};
    instance.entities.reserve(old_parts_.size());
    for (const std::size_t old : old_parts_)
        instance.entities.push_back(old == NEW_PART ? new_entity() : old_entities[old]);
    return instance;
}

std::pair<std::size_t, std::size_t> Patch::count_changes(std::size_t part,
                                                         std::span<const ComponentValue> after) const {
    const TypeList& before = old_.type_sets[old_.type_set_of[old_parts_[part]]];
    std::size_t kept = 0;
    for (const ComponentValue& given : after)
        kept += static_cast<std::size_t>(std::ranges::count(before, given.type));
    return {before.size() - kept, after.size() - kept};
}

bool Patch::changes_parts(const StagedValues& values, std::size_t first) const {
    if (!gone_.empty() || !fresh_.empty()) return true;
    for (std::size_t part = 0; part < old_parts_.size(); ++part) {
        const auto [lost, gained] = count_changes(part, values.components_of(first + part));
        if (lost + gained > 0) return true;
    }
    return false;
}

bool Patch::swaps_components(const StagedValues& values, std::size_t first) const {
    for (std::size_t part = 0; part < old_parts_.size(); ++part) {
        if (old_parts_[part] == NEW_PART) continue;
        const auto [lost, gained] = count_changes(part, values.components_of(first + part));
        if (lost > 0 && gained > 0) return true;
    }
    return false;
}

void Patch::queue(World& world, const Instance& instance, std::span<const Entity> old_entities,
                  const StagedValues& values, std::size_t first) const {
    if (!fresh_.empty()) {
        std::vector<std::size_t> added = fresh_;
        std::erase_if(added, [&](std::size_t part) { return old_parts_[part] != NEW_PART; });
        SceneAdapters::tell_of_spawn(world, instance.entities, values, first, added);
    }
    const TypeList none;
    for (std::size_t part = 0; part < old_parts_.size(); ++part) {
        const Entity entity = instance.entities[part];
        const std::size_t old = old_parts_[part];
        if (old != NEW_PART && !world.is_alive(entity)) continue;
        const TypeList& before = old == NEW_PART ? none : old_.type_sets[old_.type_set_of[old]];
        const std::span<const ComponentValue> after = values.components_of(first + part);
        // What the game has added or removed stays so.
        for (const ComponentValue& given : after) {
            if (std::ranges::count(before, given.type) == 0 && !world.get_value(entity, *given.type))
                world.commands().add_value(entity, given);
        }
        for (const ComponentType* type : before) {
            if (std::ranges::count(after, type, &ComponentValue::type) == 0)
                world.commands().remove_value(entity, *type);
        }
    }
    std::vector<GonePart> gone;
    for (const std::size_t old : gone_)
        if (world.is_alive(old_entities[old])) gone.push_back({old_.parts[old].key, old_entities[old]});
    blueprint_->before_patch(world, instance, gone);
    for (const GonePart& part : gone) world.despawn(part.entity);
}

void Patch::finish(World& world, const Instance& instance) const {
    std::vector<Entity> fresh;
    for (const std::size_t part : fresh_)
        if (world.is_alive(instance.entities[part])) fresh.push_back(instance.entities[part]);
    if (!fresh.empty()) blueprint_->after_patch(world, instance, fresh);
}

} // namespace keel
