#include "assets/registry.hpp"
#include "core/paths.hpp"
#include "files/file_watcher.hpp"
#include "neighbour_search.hpp"

#include <keel/core/log.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <unordered_set>
#include <utility>

namespace keel::detail {
namespace {

bool has_failed(const AssetEntry& entry) {
    return !entry.value && !entry.error.empty();
}

void set_error(AssetEntry& entry, std::string error) {
    if (error != entry.error) entry.is_error_reported = false;
    entry.error = std::move(error);
}

void log_new_error(AssetEntry& entry) {
    if (entry.error.empty() || std::exchange(entry.is_error_reported, true)) return;
    log_error(entry.value ? entry.error + " (keeping the last good version)" : entry.error);
}

void log_warnings(const LoadTask& task) {
    std::set<std::string_view> logged;
    for (const std::string& warning : task.warnings) {
        if (logged.insert(warning).second) log_warning(fmt::format("{}: {}", task.path.string(), warning));
    }
}

std::string describe_lack_of_loader(const std::vector<AssetLoader>& loaders, const AssetType& type) {
    std::set<std::string> extensions;
    for (const AssetLoader& loader : loaders) {
        if (loader.type == &type) extensions.insert(loader.extensions.begin(), loader.extensions.end());
    }
    const std::string lack = fmt::format("no {} was added under that name, and ", type.name);
    if (extensions.empty()) return lack + "it has no loader: call its module's setup function, or add_loader";
    return lack + fmt::format("its loaders read only {} files", fmt::join(extensions, ", "));
}

/// Absolute, if the file is in none of the folders.
AssetName name_of_file(const std::filesystem::path& file, const std::vector<std::filesystem::path>& folders) {
    for (const std::filesystem::path& folder : folders) {
        if (is_within(file, folder)) return {normal_path(file.lexically_relative(folder).string())};
    }
    return {normal_path(file.string())};
}

} // namespace

AssetName AssetRegistry::name_in_scene(const std::string& scene_file, const AssetRequest& request) {
    const AssetType* type = request.type ? request.type : find_type(request.type_name);
    if (!type || real_state({type, request.name.id()}) == AssetState::Ready) return request.name;
    const std::string written = request.name.text();
    const auto known = names_in_scenes_.find({scene_file, written});
    if (known != names_in_scenes_.end() && find({type, known->second.id()})) return known->second;

    const std::filesystem::path file = std::filesystem::path(scene_file).lexically_normal();
    if (!file.is_absolute() || !find_loader(*type, best_reading(*type, request.name))) return request.name;
    LoadTask task{.name = name_of_file(file, folders_), .folders = folders_, .index = index_, .path = file};
    NeighbourSearch neighbours(task);
    AssetName name = request.name;
    try {
        name = name_in_data(task, neighbours, written);
    } catch (const Error& ambiguity) {
        task.warnings.emplace_back(ambiguity.what());
    }
    log_warnings(task);
    return names_in_scenes_[{scene_file, written}] = name;
}

AssetKey AssetRegistry::load(const AssetRequest& request, LoadMode mode, Loan* loan) {
    const std::uint64_t version_before = last_version_;
    const AssetKey key = load_quietly(request, mode);
    if (!key.type) return key;
    note_request(key, mode);
    AssetEntry& entry = entries_.at(key);
    if (!loan)
        entry.is_held = true;
    else if (int& users = user_counts_[key]; loan->assets.insert(key).second)
        ++users;
    // A scene asks for each part of a model in turn, and must not have them all searched for errors each
    // time.
    const bool is_known_part = entry.whole.type && entry.value && last_version_ == version_before;
    if (!is_known_part || mode == LoadMode::NowOrThrow) report_errors(key, mode);
    return key;
}

AssetKey AssetRegistry::load_quietly(const AssetRequest& request, LoadMode mode) {
    const AssetType* type = request.type ? request.type : find_type(request.type_name);
    if (!type) {
        if (remember(request.name)) {
            log_warning(fmt::format("\"{0}\" is not loaded, since nothing has used {1} as an asset: call its "
                                    "module's setup function, or register_type<{1}>()",
                                    request.name.text(), request.type_name));
        }
        return {nullptr, request.name.id()};
    }

    const AssetName name = best_reading(*type, request.name);
    const AssetState before = real_state({type, name.id()});
    AssetEntry& entry = entry_for(*type, name);
    const bool is_due = before == AssetState::Absent ||
                        (before == AssetState::Loading && mode != LoadMode::Background) ||
                        (before == AssetState::Failed && mode == LoadMode::NowOrThrow);
    if (is_due) load_file(entry, mode);
    return entry.key;
}

void AssetRegistry::load_file(AssetEntry& entry, LoadMode mode) {
    const AssetLoader* loader = find_loader(*entry.key.type, entry.name);
    if (loader && !entry.name.label.empty()) return load_part(entry, *loader->type, mode);

    if (mode == LoadMode::Background) {
        const auto task = std::make_shared<LoadTask>(prepare(entry));
        entry.loading = std::make_shared<BackgroundLoad>(
            BackgroundLoad{entry.key, task, jobs_.submit([task] { task->run(); }), is_rendering()});
        background_.push_back(entry.loading);
        if (!is_rendering()) return;
        if (frame_progress_.is_done()) frame_progress_ = {};
        ++frame_progress_.total;
    } else if (entry.loading) {
        finish_load(entry, mode);
    } else {
        LoadTask task = prepare(entry);
        task.run();
        commit(entry, task, mode);
    }
}

void AssetRegistry::finish_load(AssetEntry& entry, LoadMode mode) {
    const auto load = std::exchange(entry.loading, nullptr);
    jobs_.wait(*load->job);
    commit(entry, *load->task, mode);
}

void AssetRegistry::load_part(AssetEntry& part, const AssetType& whole_type, LoadMode mode) {
    const AssetName whole_name{part.name.path, part.name.options};
    const AssetKey whole = load_quietly({.name = whole_name, .type = &whole_type}, mode);
    adopt(entries_.at(whole), part);
    update_error_of_part(part);
}

void AssetRegistry::adopt(AssetEntry& whole, AssetEntry& part) {
    if (part.whole == whole.key) return;
    if (part.whole.type) std::erase(entries_.at(part.whole).parts, part.key);
    // It may have been taken for a file, before the loader of its whole was added.
    set_files(part, {});
    part.whole = whole.key;
    whole.parts.push_back(part.key);
}

LoadTask AssetRegistry::prepare(AssetEntry& entry) {
    LoadTask task{.name = entry.name, .folders = folders_, .index = index_};
    const AssetLoader* loader = find_loader(*entry.key.type, entry.name);
    if (!loader) {
        task.fail(describe_lack_of_loader(loaders_, *entry.key.type));
        return task;
    }
    task.loader = *loader;
    task.locate();
    // Before the file is read, so that no change is missed.
    set_files(entry, task.files);
    return task;
}

void AssetRegistry::set_files(AssetEntry& entry, std::vector<std::filesystem::path> files) {
    std::ranges::sort(files);
    files.erase(std::ranges::unique(files).begin(), files.end());
    if (watcher_) {
        for (const std::filesystem::path& file : files) watcher_->watch(file);
        for (const std::filesystem::path& file : entry.files) watcher_->unwatch(file);
    }
    entry.files = std::move(files);
}

/// A failure leaves the last good value in place.
void AssetRegistry::commit(AssetEntry& entry, LoadTask& task, LoadMode mode) {
    set_files(entry, std::move(task.files));
    log_warnings(task);
    if (task.error.empty()) {
        set_value(entry, std::move(task.value));
        commit_parts(entry, task);
        std::vector<AssetKey> uses;
        uses.reserve(task.requests.size());
        for (const AssetRequest& request : task.requests) uses.push_back(load_quietly(request, mode));
        set_uses(entry, std::move(uses));
    } else {
        set_error(entry, task.error);
    }
    for (const AssetKey part : entry.parts) update_error_of_part(entries_.at(part));
}

void AssetRegistry::commit_parts(AssetEntry& whole, LoadTask& task) {
    for (const AssetKey key : whole.parts) set_value(entries_.at(key), {nullptr, nullptr});
    for (auto& [type, name, value] : task.parts) {
        AssetEntry& part = entry_for(*type, name);
        adopt(whole, part);
        set_value(part, std::move(value));
    }
}

void AssetRegistry::update_error_of_part(AssetEntry& part) {
    const AssetEntry& whole = whole_of(part);
    if (part.value || whole.loading) return;
    if (whole.value) {
        set_error(part, fmt::format("cannot load \"{}\": the file has no such {}", part.name.text(),
                                    part.key.type->name));
    } else {
        part.error = whole.error;
        part.is_error_reported = true;
    }
}

std::vector<AssetEntry*> AssetRegistry::reachable_from(AssetKey root) {
    std::vector<AssetEntry*> reached;
    std::unordered_set<const AssetEntry*> seen;
    const auto reach = [&](AssetKey key) {
        const auto found = entries_.find(key);
        if (found != entries_.end() && seen.insert(&found->second).second) reached.push_back(&found->second);
    };
    reach(root);
    for (std::size_t i = 0; i < reached.size(); ++i) { // NOLINT(modernize-loop-convert): it grows.
        reach(reached[i]->whole);
        for (const AssetKey used : reached[i]->uses) reach(used);
    }
    return reached;
}

void AssetRegistry::report_errors(AssetKey root, LoadMode mode) {
    for (AssetEntry* entry : reachable_from(root)) {
        if (mode == LoadMode::NowOrThrow && real_state(entry->key) == AssetState::Failed) {
            entry->is_error_reported = true;
            throw Error(entry->error);
        }
        log_new_error(*entry);
        for (const AssetKey part : entry->parts) {
            if (mode != LoadMode::NowOrThrow) log_new_error(entries_.at(part));
        }
    }
}

void AssetRegistry::reload(AssetEntry& entry, World& world) {
    entry.loading = nullptr;
    LoadTask task = prepare(entry);
    task.run();
    try {
        if (task.error.empty() && entry.key.type->check_reload)
            entry.key.type->check_reload(task.value.get(), world);
    } catch (const std::exception& refusal) {
        task.fail(refusal.what());
    }
    entry.is_edited = entry.is_edited || task.error.empty();
    commit(entry, task, LoadMode::Now);
    report_errors(entry.key, LoadMode::Now);
}

std::vector<AssetName> AssetRegistry::failures() {
    std::vector<AssetName> names;
    for (const AssetEntry* entry : select(has_failed)) names.push_back(entry->name);
    return names;
}

void AssetRegistry::retry_failed() {
    for (AssetEntry* entry : select(has_failed)) {
        entry->name = best_reading(*entry->key.type, entry->name);
        entry->loading = nullptr;
        load_file(*entry, LoadMode::Now);
        report_errors(entry->key, LoadMode::Now);
    }
}

std::vector<AssetReloaded> AssetRegistry::reload_changed_files(World& world) {
    std::vector<AssetReloaded> events;
    const auto changed = watcher_ ? watcher_->poll() : std::set<std::filesystem::path>();
    const auto is_stale = [&](const AssetEntry& entry) {
        return std::ranges::any_of(entry.files, [&](const auto& file) { return changed.contains(file); });
    };
    for (AssetEntry* entry : changed.empty() ? std::vector<AssetEntry*>() : select(is_stale)) {
        reload(*entry, world);
        if (!entry->error.empty()) continue;
        ++reload_count_;
        events.push_back({entry->key.id, entry->name.text()});
        for (const AssetKey part : entry->parts) events.push_back({part.id, std::string(name_of(part.id))});
    }
    if (!released_.empty()) free_unused();
    return events;
}

} // namespace keel::detail
