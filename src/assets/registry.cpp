// What the registry holds. registry_loading.cpp fills it from files, and registry_unloading.cpp empties it.
#include "assets/registry.hpp"

#include "files/file_names.hpp"
#include "files/file_watcher.hpp"
#include "files/folder_index.hpp"
#include "files/search_folders.hpp"

#include <fmt/core.h>

namespace keel::detail {

AssetRegistry::AssetRegistry(Assets& assets)
    : assets_(assets), folders_(search_folders("assets")), index_(std::make_shared<FolderIndex>()) {}

AssetRegistry::~AssetRegistry() = default;

void AssetRegistry::configure(const AssetOptions& options) {
    if (options.hot_reload == false) watcher_.reset();
    const bool was_watching = watcher_ != nullptr;
    if (options.hot_reload == true && !was_watching) watcher_ = FileWatcher::start();
    if (watcher_ && !was_watching) {
        for (const auto& [key, entry] : entries_) {
            for (const std::filesystem::path& file : entry.files) watcher_->watch(file);
        }
    }
    if (!options.folder.empty()) {
        folders_ = search_folders(options.folder);
        retry_failed();
    }
}

void AssetRegistry::register_type(const AssetType& type) {
    if (placeholders_.contains(&type)) return;
    placeholders_.emplace(&type, type.make ? type.make() : BoxedValue(nullptr, nullptr));
    if (type.schema) loaders_.push_back({.type = &type, .extensions = {".json"}});
    if (type.on_register) type.on_register(assets_);
}

void AssetRegistry::add_loader(AssetLoader loader) {
    for (std::string& extension : loader.extensions) {
        if (!extension.starts_with('.')) extension.insert(0, 1, '.');
        extension = to_lower_case(extension);
    }
    register_type(*loader.type);
    for (const AssetType* part : loader.parts) register_type(*part);
    loaders_.push_back(std::move(loader));
    retry_failed();
}

void AssetRegistry::set_placeholder(const AssetType& type, BoxedValue value) {
    register_type(type);
    placeholders_.at(&type) = std::move(value);
    ++last_version_;
    for (auto& [key, entry] : entries_) {
        if (key.type == &type && !entry.value) entry.version = last_version_;
    }
}

const AssetType* AssetRegistry::find_type(std::string_view name) const {
    const AssetType* found = nullptr;
    for (const auto& [type, placeholder] : placeholders_) {
        if (type->name != name) continue;
        if (found) throw Error(fmt::format("two asset types are called {}", name));
        found = type;
    }
    return found;
}

const AssetLoader* AssetRegistry::find_loader(const AssetType& type, const AssetName& name) const {
    const auto is_claimed = [&](const std::string& extension) { return name.has_extension(extension); };
    const auto found = std::find_if(loaders_.rbegin(), loaders_.rend(), [&](const AssetLoader& loader) {
        const bool makes_type =
            name.label.empty() ? loader.type == &type : std::ranges::count(loader.parts, &type) > 0;
        return makes_type && std::ranges::any_of(loader.extensions, is_claimed);
    });
    return found == loaders_.rend() ? nullptr : &*found;
}

AssetName AssetRegistry::best_reading(const AssetType& type, const AssetName& name) {
    register_type(type);
    const std::string text = name.text();
    if (text.find_first_of("?#") == std::string::npos) return name;
    std::vector<AssetName> readings = AssetName::readings(text);
    std::erase_if(readings, [&](const AssetName& reading) { return !find_loader(type, reading); });
    if (readings.empty()) return name;
    const auto is_on_disk = [&](const AssetName& reading) {
        return FileSearch(folders_, reading.path).is_found;
    };
    const auto found = readings.size() == 1 ? readings.end() : std::ranges::find_if(readings, is_on_disk);
    return found == readings.end() ? readings.front() : *found;
}

/// Whether the name is new.
bool AssetRegistry::remember(const AssetName& name) {
    if (names_.use_count() > 1 && !names_->contains(name.id())) names_ = std::make_shared<Names>(*names_);
    const auto [known, is_new] = names_->try_emplace(name.id());
    if (is_new) known->second = name_texts_.emplace_back(name.text());
    if (known->second != name.text()) {
        throw Error(fmt::format(R"(the asset names "{}" and "{}" have the same hash: rename one)",
                                known->second, name.text()));
    }
    return is_new;
}

AssetEntry& AssetRegistry::entry_for(const AssetType& type, const AssetName& name) {
    register_type(type);
    const AssetKey key{&type, name.id()};
    remember(name);
    if (const auto known = entries_.find(key); known != entries_.end()) return known->second;
    return entries_[key] = {.key = key, .name = name, .version = ++last_version_};
}

void AssetRegistry::set_value(AssetEntry& entry, BoxedValue value) {
    entry.value = std::move(value);
    entry.version = ++last_version_;
    entry.error.clear();
}

AssetKey AssetRegistry::add(const AssetType& type, const AssetName& name, BoxedValue value) {
    AssetEntry& entry = entry_for(type, best_reading(type, name));
    if (entry.whole.type) std::erase(entries_.at(entry.whole).parts, entry.key);
    set_files(entry, {});
    set_uses(entry, {});
    entry = {.key = entry.key, .name = entry.name, .is_held = true, .parts = std::move(entry.parts)};
    set_value(entry, std::move(value));
    note_request(entry.key, LoadMode::Now);
    return entry.key;
}

const AssetEntry* AssetRegistry::find(AssetKey key) const {
    const auto found = entries_.find(key);
    return found == entries_.end() ? nullptr : &found->second;
}

const AssetEntry& AssetRegistry::whole_of(const AssetEntry& entry) const {
    return entry.whole.type ? entries_.at(entry.whole) : entry;
}

const void* AssetRegistry::get(AssetKey key) const {
    const AssetEntry* entry = find(key);
    if (!entry) return nullptr;
    return entry->value && !is_hidden(*entry) ? entry->value.get() : placeholders_.at(key.type).get();
}

AssetState AssetRegistry::state(AssetKey key) const {
    const AssetEntry* entry = hidden_.empty() ? nullptr : find(key);
    return entry && is_hidden(*entry) ? AssetState::Loading : real_state(key);
}

std::uint64_t AssetRegistry::version(AssetKey key) const {
    const AssetEntry* entry = find(key);
    if (!entry) return 0;
    // The placeholder must not pass for the value that it hides.
    return entry->value && is_hidden(*entry) ? ~entry->version : entry->version;
}

AssetState AssetRegistry::real_state(AssetKey key) const {
    const AssetEntry* entry = find(key);
    if (!entry) return AssetState::Absent;
    if (entry->value) return AssetState::Ready;
    return whole_of(*entry).loading ? AssetState::Loading : AssetState::Failed;
}

std::string_view AssetRegistry::name_of(std::uint64_t id) const {
    const auto found = names_->find(id);
    return found == names_->end() ? std::string_view() : found->second;
}

bool AssetRegistry::is_file(AssetKey key) const {
    const AssetEntry* entry = find(key);
    return entry && !whole_of(*entry).files.empty();
}

/// Sorted, so that nothing depends on the order of the hash table.
std::vector<AssetEntry*> AssetRegistry::select(const std::function<bool(const AssetEntry&)>& is_wanted) {
    std::vector<AssetEntry*> chosen;
    for (auto& [key, entry] : entries_) {
        if (is_wanted(entry)) chosen.push_back(&entry);
    }
    std::ranges::sort(chosen, {}, [&](const AssetEntry* entry) {
        return std::pair(name_of(entry->key.id), entry->key.type->name);
    });
    return chosen;
}

} // namespace keel::detail
