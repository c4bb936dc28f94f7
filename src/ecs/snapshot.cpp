#include "ecs/scope_exit.hpp"
#include "ecs/snapshot_contents.hpp"
#include "watch.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace keel {

using detail::SnapshotContents;

const SnapshotContents& SnapshotContents::of(const Snapshot& snapshot) {
    if (!snapshot) throw Error("this Snapshot is empty: World::snapshot() makes one");
    return *snapshot.contents_;
}

Snapshot SnapshotContents::wrap(std::shared_ptr<const SnapshotContents> contents) {
    Snapshot snapshot;
    snapshot.contents_ = std::move(contents);
    return snapshot;
}

std::uint64_t Snapshot::tick() const {
    return contents_ ? contents_->tick : 0;
}

std::size_t Snapshot::bytes() const {
    if (!contents_) return 0;
    const auto& [tables, ids] = contents_->storage;
    std::size_t total = std::span(ids.free).size_bytes() + std::span(ids.free_generations).size_bytes();
    const auto add = [&](const detail::Rows& rows) {
        for (const detail::Column& column : rows.columns()) total += column.stride * rows.size();
    };
    for (const detail::SavedStorage::Table& table : tables) add(*table.rows);
    for (const detail::Backlog& backlog : contents_->backlogs) add(*backlog.seen);
    for (const auto& part : parts()) total += part->bytes();
    return total;
}

std::span<const std::unique_ptr<const SnapshotPart>> Snapshot::parts() const {
    if (!contents_) return {};
    return contents_->parts;
}

namespace {

[[noreturn]] void refuse_to_copy(std::string_view kind, const TypeInfo& type) {
    throw Error(
        fmt::format("a snapshot cannot hold the {} {}, which cannot be copied: keep what is move-only "
                    "in a resource that is not reflected, or behind a std::shared_ptr",
                    kind, type.name));
}

void check_copyable(const Archetype& archetype) {
    if (archetype.size() == 0 || archetype.is_local()) return;
    for (const ComponentType* type : archetype.types())
        if (!type->is_copyable) refuse_to_copy("component", *type);
}

} // namespace

Snapshot World::snapshot() const {
    if (state_->activity == detail::Activity::Simulating)
        throw Error("a snapshot cannot be taken in the middle of a tick: take it in an on_tick_end hook");
    if (state_->commands.is_flushing_)
        throw Error("a snapshot cannot be taken in the middle of a flush: take it in an on_tick_end hook");
    if (state_->commands.has_queued())
        throw Error("a snapshot cannot be taken while commands are queued: flush first");
    for (const auto& archetype : state_->storage.archetypes()) check_copyable(*archetype);

    auto contents = std::make_shared<SnapshotContents>();
    contents->tick = state_->tick_count;
    for (const detail::ResourceSlot* slot : state_->resources.present()) {
        if (slot->type->is_local()) continue;
        if (!slot->type->clone) refuse_to_copy("resource", *slot->type);
        contents->resources.push_back({slot->type, slot->type->clone(slot->value.get())});
    }
    contents->storage = state_->storage.save();
    contents->events = state_->events.save();
    for (detail::Watch* watch : state_->watches) watch->save(contents->backlogs);
    for (const detail::StateKeeper& keeper : state_->keepers)
        contents->kept.push_back({keeper.schema, keeper.save(*state_->storage.world), keeper.is_input});
    for (const SnapshotHook& hook : state_->on_snapshot)
        if (auto part = hook(*state_->storage.world)) contents->parts.push_back(std::move(part));
    return SnapshotContents::wrap(std::move(contents));
}

void World::restore(const Snapshot& snapshot, const RestoreOptions& options) {
    if (!snapshot) throw Error("an empty Snapshot cannot be restored: World::snapshot() makes one");
    state_->check_idle("a snapshot cannot be restored");
    state_->commands.check_can_flush("restore");
    const detail::Nesting nesting(state_->loop_depth, detail::MAX_LOOP_DEPTH);
    if (nesting.is_too_deep()) throw Error("an on_restore hook keeps restoring, which would never end");
    // Restoring may destroy the component or resource that holds `snapshot`.
    const Snapshot kept = snapshot; // NOLINT(performance-unnecessary-copy-initialization)
    const SnapshotContents* saved = &SnapshotContents::of(kept);

    // All that can fail comes first, so that a failure leaves the world as it was.
    std::vector<SnapshotContents::Resource> copies;
    for (const auto& [type, value] : saved->resources) {
        copies.push_back({type, type->clone(value.get())});
        state_->resources.slot(*type);
    }
    const std::vector<detail::ResourceSlot*> present = state_->resources.present();
    state_->events.make_room_for(saved->events);
    std::vector<const detail::Backlog*> backlogs;
    backlogs.reserve(saved->backlogs.size());
    for (const detail::Backlog& backlog : saved->backlogs) backlogs.push_back(&backlog);
    state_->storage.restore(saved->storage, !options.with_local_components, [this] {
        state_->commands.discard();
        for (detail::Watch* watch : state_->watches) watch->before_restore();
    });

    for (const detail::ResourceSlot* slot : present) {
        const bool was_there = std::ranges::count(copies, slot->type, &SnapshotContents::Resource::type) > 0;
        if (!slot->type->is_local() && !was_there) state_->resources.remove(*slot->type);
    }
    state_->events.restore(saved->events);
    state_->tick_count = saved->tick;
    for (auto& [type, copy] : copies) {
        // In place where it can be, since games keep references to resources.
        if (void* value = state_->resources.find(*type))
            type->move_assign(value, copy.get());
        else
            state_->resources.insert(*type, std::move(copy));
    }
    for (detail::Watch* watch : state_->watches) watch->after_restore(backlogs);

    const bool was_simulating = state_->set_simulating(true);
    const detail::ScopeExit end([&] { state_->set_simulating(was_simulating); });
    for (const detail::StateKeeper& keeper : state_->keepers) {
        const auto found = std::ranges::find(saved->kept, keeper.schema, &SnapshotContents::Kept::schema);
        if (found != saved->kept.end() && (options.with_input || !keeper.is_input))
            keeper.load(*this, found->value.get());
    }
    for (const RestoreHook& hook : state_->on_restore) hook(*this, kept);
}

void World::on_tick_end(WorldHook hook) {
    state_->on_tick_end.push_back(std::move(hook));
}

void World::on_render_begin(WorldHook hook) {
    state_->on_render_begin.push_back(std::move(hook));
}

void World::on_restore(WorldHook hook) {
    on_restore([hook = std::move(hook)](World& restored, const Snapshot&) { hook(restored); });
}

} // namespace keel
