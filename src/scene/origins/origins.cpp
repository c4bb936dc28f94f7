#include "scene/origins.hpp"

#include <algorithm>
#include <ranges>
#include <set>

namespace keel {
namespace {

constexpr std::size_t BLOCK_ENTRIES = 64;
/// An instance weighs as many parts as it has, and this much more if it keeps a file of its own in memory.
constexpr std::size_t WEIGHT_OF_A_FILE = 1024;
constexpr std::size_t LEAST_WEIGHT_TO_SWEEP = 4 * WEIGHT_OF_A_FILE;

} // namespace

void InstanceList::add(Entry entry) {
    if (blocks_.empty() || blocks_.back()->size() == BLOCK_ENTRIES)
        blocks_.push_back(std::make_shared<std::vector<Entry>>());
    else if (blocks_.back().use_count() > 1)
        blocks_.back() = std::make_shared<std::vector<Entry>>(*blocks_.back());
    blocks_.back()->push_back(std::move(entry));
}

void InstanceList::add(Instance instance) {
    if (instance.entities.empty()) return;
    keep(std::array{std::make_shared<const Instance>(std::move(instance))});
}

void InstanceList::add_end(std::string_view kind, Entity first) {
    add(Entry{kind, first});
}

void InstanceList::keep(std::span<const std::shared_ptr<const Instance>> instances) {
    for (const auto& instance : instances)
        add(Entry{instance->blueprint->kind, instance->entities.front(), instance});
}

std::vector<std::shared_ptr<const Instance>>
InstanceList::current(const std::function<bool(Entity)>& is_alive) const {
    std::vector<std::shared_ptr<const Instance>> found;
    std::set<std::pair<Entity, std::string_view>> seen;
    for (const auto& block : std::views::reverse(blocks_)) {
        for (const auto& [kind, first, instance] : std::views::reverse(*block)) {
            if (seen.emplace(first, kind).second && instance &&
                std::ranges::any_of(instance->entities, is_alive))
                found.push_back(instance);
        }
    }
    std::ranges::reverse(found);
    return found;
}

Origins& Origins::of(World& world) {
    if (Origins* known = world.get_resource<Origins>()) return *known;
    Origins& made = world.ensure_resource<Origins>();
    world.on_snapshot([](World& owner) { return std::make_unique<OriginsPart>(of(owner).instances_); });
    world.on_restore(RestoreHook([](World& owner, const Snapshot& snapshot) {
        // A world image has none. One that is loaded as a repeat is of this very world.
        if (const auto* saved = snapshot.part<OriginsPart>())
            of(owner).instances_ = saved->instances;
        else if (!owner.is_repeating())
            of(owner).instances_ = {};
    }));
    return made;
}

void Origins::record(const World& world, Instance instance) {
    const bool is_new_file = instance.blueprint.use_count() <= 2;
    sweep_if_due(world, instance.entities.size() + (is_new_file ? WEIGHT_OF_A_FILE : 0));
    instances_.add(std::move(instance));
}

void Origins::forget(const World& world, std::string_view kind, Entity first) {
    sweep_if_due(world, 1);
    instances_.add_end(kind, first);
}

std::vector<std::shared_ptr<const Instance>> Origins::current(const World& world) const {
    return instances_.current(
        [&](Entity entity) { return world.is_alive(entity) || world.is_pending(entity); });
}

/// Whenever the weight has doubled, so that the cost for each spawn is constant.
void Origins::sweep_if_due(const World& world, std::size_t added_weight) {
    if (weight_until_sweep_ > added_weight) {
        weight_until_sweep_ -= added_weight;
        return;
    }
    const auto living = current(world);
    InstanceList swept;
    swept.keep(living);
    instances_ = std::move(swept);
    weight_until_sweep_ = LEAST_WEIGHT_TO_SWEEP;
    for (const auto& instance : living) weight_until_sweep_ += instance->entities.size();
}

} // namespace keel
