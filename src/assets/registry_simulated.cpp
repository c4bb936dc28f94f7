// The assets as ticks see them. A file is ready when the disk and the threads have done their work, or as
// soon as a render system asks for it, and a tick must notice neither. So for ticks an asset that they asked
// for in the background stays hidden until a tick's input says that it has arrived, and a snapshot holds that
// view.
#include "assets/registry.hpp"

#include <keel/core/log.hpp>
#include <keel/ecs/world.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace keel::detail {
namespace {

/// A world image may come from a stranger, who must not choose which of the player's files are read.
bool stays_in_folders(const AssetName& name) {
    const std::filesystem::path path(name.path);
    return !path.has_root_path() && name.path.find(':') == std::string::npos &&
           std::ranges::count(path, std::filesystem::path("..")) == 0;
}

} // namespace

bool AssetRegistry::is_rendering() const {
    return world_ && (*world_)->is_rendering();
}

bool AssetRegistry::is_hidden(const AssetEntry& entry) const {
    return !hidden_.empty() && !is_rendering() && hidden_.contains(whole_of(entry).key);
}

LoadProgress AssetRegistry::progress() const {
    if (frame_progress_.total == 0 || (world_ && (*world_)->is_simulating())) return tick_progress_;
    if (awaited_.empty()) return frame_progress_;
    if (frame_progress_.done == frame_progress_.total) return tick_progress_;
    return {.done = tick_progress_.done + frame_progress_.done,
            .total = tick_progress_.total + frame_progress_.total};
}

void AssetRegistry::note_request(AssetKey key, LoadMode mode) {
    if (is_rendering()) return;
    for (std::vector left{key}; !left.empty();) {
        const AssetEntry* found = find_whole(left.back());
        left.pop_back();
        if (!found) continue;
        AssetEntry& whole = entries_.at(found->key);
        const bool is_new = known_.insert(whole.key).second;
        if (!is_new && (mode == LoadMode::Background || hidden_.erase(whole.key) == 0)) continue;
        listing_.reset();
        if (mode != LoadMode::Background) {
            if (whole.loading) finish_load(whole, mode);
            left.insert(left.end(), whole.uses.begin(), whole.uses.end());
            continue;
        }
        if (awaited_.empty()) tick_progress_ = {};
        awaited_.push_back(whole.key);
        hidden_.insert(whole.key);
        ++tick_progress_.total;
    }
}

void AssetRegistry::forget_request(AssetKey whole) {
    hidden_.erase(whole);
    if (known_.erase(whole) > 0) listing_.reset();
}

std::size_t AssetRegistry::count_finished_loads() {
    if (awaited_.empty()) return 0;
    jobs_.poll();
    const auto is_running = [&](AssetKey key) {
        const AssetEntry* entry = find(key);
        return entry && entry->loading && !jobs_.is_done(*entry->loading->job);
    };
    return static_cast<std::size_t>(std::ranges::find_if(awaited_, is_running) - awaited_.begin());
}

void AssetRegistry::accept_arrivals() {
    const std::optional<std::size_t> dictated = std::exchange(arrivals_, std::nullopt);
    accept_loads(dictated ? *dictated : count_finished_loads());
}

void AssetRegistry::accept_loads(std::size_t count) {
    for (; count > 0 && !awaited_.empty(); --count) {
        const AssetKey key = awaited_.front();
        listing_.reset();
        // Unless it was unloaded, replaced or loaded some other way meanwhile.
        if (hidden_.erase(key) > 0) {
            AssetEntry& entry = entries_.at(key);
            if (entry.loading) finish_load(entry, LoadMode::Background);
            for (const AssetKey used : entry.uses) note_request(used, LoadMode::Background);
            report_errors(key, LoadMode::Background);
        }
        awaited_.pop_front();
        ++tick_progress_.done;
    }
    std::erase_if(background_, [&](const auto& load) { return !load->is_of_frame && !is_current(load); });
}

void AssetRegistry::finish_loading() {
    if (!is_rendering()) accept_loads(std::numeric_limits<std::size_t>::max());
    accept_frame_loads(true);
}

bool AssetRegistry::is_current(const std::shared_ptr<BackgroundLoad>& load) const {
    const AssetEntry* entry = find(load->key);
    return entry && entry->loading == load;
}

void AssetRegistry::accept_frame_loads(bool waits) {
    const auto is_for_ticks = [&](const auto& load) { return !waits && hidden_.contains(load->key); };
    if (std::ranges::all_of(background_, is_for_ticks)) return;
    jobs_.poll();
    // By index, since an asset that arrives may ask for more.
    for (std::size_t index = 0; index < background_.size();) {
        const std::shared_ptr<BackgroundLoad> load = background_[index];
        if (is_for_ticks(load)) {
            ++index;
            continue;
        }
        if (is_current(load)) {
            if (!waits && !jobs_.is_done(*load->job)) return;
            finish_load(entries_.at(load->key), LoadMode::Background);
            report_errors(load->key, LoadMode::Background);
        }
        background_.erase(background_.begin() + static_cast<std::ptrdiff_t>(index));
        if (load->is_of_frame) ++frame_progress_.done;
    }
}

std::shared_ptr<const SimulatedAssets> AssetRegistry::list_simulated() {
    if (listing_) return listing_;
    const auto describe = [&](AssetKey key) {
        const AssetEntry* entry = find(key);
        return ListedAsset{std::string(key.type->name), std::string(name_of(key.id)),
                           entry && !entry->files.empty(), hidden_.contains(key)};
    };
    SimulatedAssets made{.done = tick_progress_.done, .total = tick_progress_.total};
    for (const AssetKey key : known_) made.known.push_back(describe(key));
    for (const AssetKey key : awaited_) made.awaited.push_back(describe(key));
    std::ranges::sort(made.known);
    return listing_ = std::make_shared<const SimulatedAssets>(std::move(made));
}

AssetKey AssetRegistry::bring_back(const ListedAsset& asset) {
    const AssetType* type = find_type(asset.type);
    const AssetName name = AssetName::parse(asset.name);
    const AssetKey key{type, name.id()};
    if (find(key)) return key;
    if (!type || !asset.is_file || !(stays_in_folders(name) || names_->contains(key.id))) {
        log_warning(fmt::format("the restored world used the {:?} {:?}, which cannot be loaded here",
                                asset.type, asset.name));
        return {};
    }
    const AssetKey loaded = load_quietly({.name = name, .type = type}, LoadMode::Now);
    entries_.at(loaded).is_held = true;
    report_errors(loaded, LoadMode::Now);
    return loaded;
}

void AssetRegistry::restore_simulated(const SimulatedAssets& saved) {
    if (&saved == listing_.get()) return;
    known_.clear();
    hidden_.clear();
    awaited_.clear();
    listing_.reset();
    for (const ListedAsset& asset : saved.known) {
        const AssetEntry* whole = find_whole(bring_back(asset));
        if (!whole) continue;
        known_.insert(whole->key);
        if (asset.is_hidden)
            hidden_.insert(whole->key);
        else if (whole->loading)
            finish_load(entries_.at(whole->key), LoadMode::Now);
    }
    for (const ListedAsset& asset : saved.awaited)
        if (const AssetType* type = find_type(asset.type))
            awaited_.push_back({type, AssetName::parse(asset.name).id()});
    tick_progress_ = {.done = saved.done, .total = saved.total};
}

void SimulatedAssets::keel_check() const {
    constexpr int MOST_LOADS = 1 << 24;
    if (done < 0 || done > total || total > MOST_LOADS || std::ssize(awaited) != total - done)
        throw Error(
            fmt::format("{} of {} loads cannot be done, with {} to come", done, total, awaited.size()));
}

} // namespace keel::detail
