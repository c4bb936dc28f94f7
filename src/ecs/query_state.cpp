#include "core/effects.hpp"
#include "threads/threads.hpp"
#include "values.hpp"

#include <keel/core/error.hpp>
#include <keel/core/random.hpp>
#include <keel/ecs/world.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <mutex>

namespace keel::detail {
namespace {

class ParEachScope {
public:
    explicit ParEachScope(const World& world) { shared_random = world.get_resource<Random>(); }
    ParEachScope(const ParEachScope&) = delete;
    ParEachScope& operator=(const ParEachScope&) = delete;
    ~ParEachScope() {
        is_in_par_each = was_inside_;
        shared_random = outer_random_;
    }

private:
    bool was_inside_ = std::exchange(is_in_par_each, true);
    const Random* outer_random_ = shared_random;
};

std::size_t blocks_in(const Archetype& archetype) {
    return (archetype.size() + QueryState::BLOCK_ROWS - 1) / QueryState::BLOCK_ROWS;
}

} // namespace

struct QueryState::Rebuild {
    std::mutex mutex;
    std::vector<std::uint32_t> indices;
};

QueryState::QueryState(Storage& storage, const QueryShape& shape)
    : storage_(storage), shape_(shape), rebuild_(std::make_unique<Rebuild>()) {
    for (const ComponentType* type : shape.yielded) yielded_.push_back(&storage.record_of(*type));
    for (const ComponentType* type : shape.required) storage.record_of(*type);
    for (const ComponentType* type : shape.excluded) storage.record_of(*type);
    const auto names_local = [](auto types) { return std::ranges::count(types, &component_type<Local>) > 0; };
    shows_local_to_ticks_ = names_local(shape.yielded) || names_local(shape.required) ||
                            std::ranges::any_of(shape.required, &ComponentType::is_shown_to_ticks);
}

QueryState::~QueryState() = default;

void QueryState::make_room_for_offer() {
    make_room_for_one(matches_);
    make_room_for_one(lent_tables_);
    make_room_for_one(archetypes_);
}

void QueryState::offer(const Archetype& archetype) {
    const auto has = [&](const ComponentType* type) { return archetype.column(*type) != nullptr; };
    const bool is_match =
        std::ranges::all_of(shape_.required, has) && std::ranges::none_of(shape_.excluded, has);
    matches_.push_back(!is_match              ? Match::Never
                       : archetype.is_local() ? Match::IfLocalIsSeen
                                              : Match::Always);
    lent_tables_.emplace_back();
    if (!is_match) return;
    const std::size_t place = archetype.is_local() ? archetypes_.size() : simulated_count_++;
    archetypes_.insert(archetypes_.begin() + static_cast<std::ptrdiff_t>(place), &archetype);
}

void QueryState::follow_order(std::span<Archetype* const> order) {
    std::ranges::copy_if(order, archetypes_.begin(),
                         [this](const Archetype* archetype) { return matches(archetype->index()); });
}

void QueryState::promote(const Archetype& archetype, std::size_t rank) {
    if (!matches(archetype.index())) return;
    const std::span simulated = std::span(archetypes_).first(simulated_count_);
    const auto first_unused = std::ranges::partition_point(
        simulated, [rank](const Archetype* other) { return other->rank_ < rank; });
    std::iter_swap(first_unused, std::find(first_unused, simulated.end(), &archetype));
}

Epoch QueryState::lent(std::uint32_t archetype) const {
    if (!matches(archetype)) return {};
    return std::max(lent_.load(std::memory_order_relaxed), static_cast<Epoch>(lent_tables_[archetype]));
}

std::size_t QueryState::count() const {
    std::size_t total = 0;
    for (const Archetype* archetype : archetypes()) total += archetype->size();
    return total;
}

Entity QueryState::lowest_entity() const {
    Entity lowest;
    for (const Archetype* archetype : archetypes()) {
        if (archetype->size() == 0) continue;
        const Entity own = storage_.lowest_in(*archetype);
        if (!lowest || own.id() < lowest.id()) lowest = own;
    }
    return lowest;
}

void QueryState::expose(std::size_t term) const {
    ComponentRecord& watched = record(term);
    for (const Archetype* archetype : archetypes()) {
        if (!watched.columns[archetype->index()]) continue;
        for (const Entity entity : archetype->entities()) watched.expose(entity);
    }
}

Entity QueryState::only_entity(std::string_view query) const {
    if (const std::size_t matches = count(); matches != 1) {
        throw Error(
            fmt::format("single() needs exactly one entity in {}, and there are {}: {}", query, matches,
                        matches == 0 ? "a spawn shows only after the flush; use first() if there may be none"
                                     : "loop over them, or add a With<...>"));
    }
    return (*std::ranges::find_if(archetypes(), &Archetype::size))->entities().front();
}

void throw_no_row(std::string_view query, Entity entity) {
    throw Error(fmt::format("{} is not in {}: use get() if it may be dead or lack a component",
                            to_string(entity), query));
}

std::span<const RowPlace> QueryState::rows_by_id() {
    const std::span<const Archetype* const> tables = archetypes();
    std::uint64_t version = 0;
    for (const Archetype* archetype : tables) version += archetype->version();
    IdOrder& order = orders_[tables.size() > simulated_count_];
    if (order.version.load(std::memory_order_acquire) == version) return order.rows;

    const std::scoped_lock lock(rebuild_->mutex);
    if (order.version.load(std::memory_order_relaxed) != version) {
        order.rows.resize(count() + 1);
        RowPlace* const locals =
            list_by_id(tables.first(simulated_count_), storage_.entities, order.rows.data());
        list_by_id(tables.subspan(simulated_count_), storage_.local_entities, locals);
        order.rows.pop_back();
        order.version.store(version, std::memory_order_release);
    }
    return order.rows;
}

RowPlace* QueryState::list_by_id(std::span<const Archetype* const> tables, const EntityTable& entities,
                                 RowPlace* next) {
    std::size_t rows = 0;
    for (const Archetype* archetype : tables) rows += archetype->size();
    const std::span<const Slot> slots = entities.slots();
    // Reading a slot costs about a fiftieth of sorting an id.
    if (rows * 50 >= slots.size()) {
        const Match* const matches = matches_.data();
        // Kinds of entity alternate at random, so a branch here would often be mispredicted.
        for (const Slot& slot : slots) {
            const bool is_match = matches[slot.archetype] != Match::Never;
            *next = {slot.archetype, slot.row};
            next += is_match;
        }
        return next;
    }
    std::vector<std::uint32_t>& indices = rebuild_->indices;
    indices.clear();
    for (const Archetype* archetype : tables)
        for (const Entity entity : archetype->entities()) indices.push_back(entity.index());
    std::ranges::sort(indices);
    for (const std::uint32_t index : indices) *next++ = {slots[index].archetype, slots[index].row};
    return next;
}

std::vector<Entity> QueryState::entities_by_id() {
    std::vector<Entity> entities;
    entities.reserve(count());
    for (const auto [archetype, row] : rows_by_id())
        entities.push_back(storage_.archetypes()[archetype]->entities()[row]);
    return entities;
}

void QueryState::for_each_block(Workers& workers, const std::function<void(RowRun)>& body) const {
    std::size_t blocks = 0;
    for (const Archetype* archetype : archetypes()) blocks += blocks_in(*archetype);
    // Blocks are numbered through the archetypes in order.
    in_parallel(workers, blocks, [&](std::size_t first_block, std::size_t end_block) {
        auto archetype = archetypes_.begin();
        std::size_t blocks_before = 0;
        for (std::size_t block = first_block; block < end_block; ++block) {
            while (block >= blocks_before + blocks_in(**archetype)) blocks_before += blocks_in(**archetype++);
            const auto first = static_cast<std::uint32_t>(block - blocks_before) * BLOCK_ROWS;
            const auto left = static_cast<std::uint32_t>((*archetype)->size()) - first;
            body({(*archetype)->index(), first, std::min(left, BLOCK_ROWS)});
        }
    });
}

void QueryState::in_parallel(Workers& workers, std::size_t blocks,
                             const std::function<void(std::size_t, std::size_t)>& run_blocks) const {
    // A body may reach its own row through the world.
    if (!storage_.world->is_rendering()) lend();
    EffectGate* const gate = GatedEffects::gate();
    const auto run_in_scope = [&](std::size_t first_block, std::size_t end_block) {
        const ParEachScope scope(*storage_.world);
        const GatedEffects gated(gate);
        run_blocks(first_block, end_block);
    };
    // A nested par_each stays on its thread, which while waiting could otherwise pick up a whole system.
    if (blocks <= 1 || workers.count() == 1 || is_in_par_each)
        run_in_scope(0, blocks);
    else
        workers.pool().for_ranges(blocks, std::cref(run_in_scope));
}

} // namespace keel::detail
