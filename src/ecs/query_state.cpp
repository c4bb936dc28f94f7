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
    std::vector<std::uint32_t> ids;
};

QueryState::QueryState(Storage& storage, const QueryShape& shape)
    : storage_(storage), shape_(shape), rebuild_(std::make_unique<Rebuild>()) {
    for (const ComponentType* type : shape.yielded) yielded_.push_back(&storage.record_of(*type));
    for (const ComponentType* type : shape.required) storage.record_of(*type);
    for (const ComponentType* type : shape.excluded) storage.record_of(*type);
}

QueryState::~QueryState() = default;

void QueryState::make_room_for_offer() {
    make_room_for_one(matches_);
    make_room_for_one(archetypes_);
}

void QueryState::offer(const Archetype& archetype) {
    const auto has = [&](const ComponentType* type) { return archetype.column(*type) != nullptr; };
    const bool is_match =
        std::ranges::all_of(shape_.required, has) && std::ranges::none_of(shape_.excluded, has);
    matches_.push_back(is_match ? 1 : 0);
    if (is_match) archetypes_.push_back(&archetype);
}

void QueryState::follow_order(std::span<Archetype* const> order) {
    std::ranges::copy_if(order, archetypes_.begin(),
                         [this](const Archetype* archetype) { return matches(archetype->index()); });
}

void QueryState::promote(const Archetype& archetype, std::size_t rank) {
    if (!matches(archetype.index())) return;
    const auto first_unused = std::ranges::partition_point(
        archetypes_, [rank](const Archetype* other) { return other->rank_ < rank; });
    std::iter_swap(first_unused, std::find(first_unused, archetypes_.end(), &archetype));
}

std::size_t QueryState::count() const {
    std::size_t total = 0;
    for (const Archetype* archetype : archetypes_) total += archetype->size();
    return total;
}

Entity QueryState::lowest_entity() const {
    Entity lowest;
    for (const Archetype* archetype : archetypes_) {
        if (archetype->size() == 0) continue;
        const Entity own = storage_.lowest_in(*archetype);
        if (!lowest || own.id() < lowest.id()) lowest = own;
    }
    return lowest;
}

void QueryState::expose(std::size_t term) const {
    ComponentRecord& watched = record(term);
    for (const Archetype* archetype : archetypes_) {
        if (!watched.columns[archetype->index()]) continue;
        for (const Entity entity : archetype->entities()) watched.exposures.add(entity);
    }
}

Entity QueryState::only_entity(std::string_view query) const {
    if (const std::size_t matches = count(); matches != 1) {
        throw Error(
            fmt::format("single() needs exactly one entity in {}, and there are {}: {}", query, matches,
                        matches == 0 ? "a spawn shows only after the flush; use first() if there may be none"
                                     : "loop over them, or add a With<...>"));
    }
    return (*std::ranges::find_if(archetypes_, &Archetype::size))->entities().front();
}

void throw_no_row(std::string_view query, Entity entity) {
    throw Error(fmt::format("{} is not in {}: use get() if it may be dead or lack a component",
                            to_string(entity), query));
}

const RowRun* QueryState::runs_by_id() {
    std::uint64_t version = 0;
    for (const Archetype* archetype : archetypes_) version += archetype->version();
    if (runs_version_.load(std::memory_order_acquire) == version) return runs_.data();

    const std::scoped_lock lock(rebuild_->mutex);
    if (runs_version_.load(std::memory_order_relaxed) != version) {
        runs_.clear();
        // Reading a slot costs about a thirtieth of sorting an id.
        if (count() * 32 >= storage_.entities.slots().size())
            order_by_scanning_slots();
        else
            order_by_sorting();
        runs_.emplace_back();
        runs_version_.store(version, std::memory_order_release);
    }
    return runs_.data();
}

inline void QueryState::append_row(std::uint32_t archetype, std::uint32_t row) {
    const bool extends = !runs_.empty() && runs_.back().archetype == archetype &&
                         runs_.back().first + runs_.back().count == row;
    if (extends)
        ++runs_.back().count;
    else
        runs_.push_back({archetype, row, 1});
}

void QueryState::order_by_scanning_slots() {
    for (const Slot& slot : storage_.entities.slots()) {
        if (matches(slot.archetype)) append_row(slot.archetype, slot.row);
    }
}

void QueryState::order_by_sorting() {
    std::vector<std::uint32_t>& ids = rebuild_->ids;
    ids.clear();
    for (const Archetype* archetype : archetypes_) {
        for (const Entity entity : archetype->entities()) ids.push_back(entity.id());
    }
    std::ranges::sort(ids);
    const std::span<const Slot> slots = storage_.entities.slots();
    for (const std::uint32_t id : ids) append_row(slots[id].archetype, slots[id].row);
}

std::vector<Entity> QueryState::entities_by_id() {
    std::vector<Entity> entities;
    entities.reserve(count());
    for (const RowRun* run = runs_by_id(); run->count > 0; ++run) {
        const auto rows = storage_.archetypes()[run->archetype]->entities().subspan(run->first, run->count);
        entities.insert(entities.end(), rows.begin(), rows.end());
    }
    return entities;
}

void QueryState::for_each_block(Workers& workers, const std::function<void(RowRun)>& body) const {
    // Blocks are numbered through the archetypes in order.
    const auto run_blocks = [&](std::size_t first_block, std::size_t end_block) {
        const ParEachScope scope(*storage_.world);
        auto archetype = archetypes_.begin();
        std::size_t blocks_before = 0;
        for (std::size_t block = first_block; block < end_block; ++block) {
            while (block >= blocks_before + blocks_in(**archetype)) blocks_before += blocks_in(**archetype++);
            const auto first = static_cast<std::uint32_t>(block - blocks_before) * BLOCK_ROWS;
            const auto left = static_cast<std::uint32_t>((*archetype)->size()) - first;
            body({(*archetype)->index(), first, std::min(left, BLOCK_ROWS)});
        }
    };

    std::size_t blocks = 0;
    for (const Archetype* archetype : archetypes_) blocks += blocks_in(*archetype);
    // A nested par_each stays on its thread, which while waiting could otherwise pick up a whole system.
    if (blocks <= 1 || workers.count() == 1 || is_in_par_each)
        run_blocks(0, blocks);
    else
        workers.pool().for_ranges(blocks, std::cref(run_blocks));
}

} // namespace keel::detail
