// Only the thread that calls the registry changes it. A load is a LoadTask that it prepares, that some thread
// runs, and whose result it then commits; loading now, in the background and again differ only in when.
#pragma once

#include "assets/load_task.hpp"
#include "assets/loan.hpp"
#include "threads/threads.hpp"

#include <keel/ecs/world.hpp>

#include <deque>
#include <map>
#include <unordered_map>

namespace keel::detail {

class FileWatcher;

struct BackgroundLoad {
    AssetKey key{};
    std::shared_ptr<LoadTask> task{};
    std::shared_ptr<JobQueue::Job> job{};
    /// A render system asked for it.
    bool is_of_frame = false;
};

struct ListedAsset {
    std::string type{};
    std::string name{};
    bool is_file = false;
    bool is_hidden = false;

    auto operator<=>(const ListedAsset&) const = default;
};
KEEL_REFLECT(keel::detail::ListedAsset, type, name, is_file, is_hidden)

/// The ticks' view of the assets, as snapshots and world images hold it.
struct SimulatedAssets {
    std::vector<ListedAsset> known{};
    std::vector<ListedAsset> awaited{};
    int done = 0;
    int total = 0;

    void keel_check() const;
};
KEEL_REFLECT(keel::detail::SimulatedAssets, known, awaited, done, total)

struct AssetEntry {
    AssetKey key{};
    AssetName name{};
    /// Null while the placeholder stands in.
    BoxedValue value{nullptr, nullptr};
    std::uint64_t version = 0;
    std::string error{};
    bool is_error_reported = false;
    /// Whether the game has asked for it, and not only other assets.
    bool is_held = false;
    /// Whether its value came from a hot reload.
    bool is_edited = false;
    std::shared_ptr<BackgroundLoad> loading{};

    /// Empty for a part, and for an asset made in code.
    std::vector<std::filesystem::path> files{};
    /// What its loader asked for.
    std::vector<AssetKey> uses{};
    /// Those that its loader added, and those that were asked for in vain.
    std::vector<AssetKey> parts{};
    /// For a part, the asset that it is a part of.
    AssetKey whole{};
};

class AssetRegistry {
public:
    explicit AssetRegistry(Assets& assets);
    ~AssetRegistry();

    /// So that it can tell render systems from ticks.
    void join(const World& world) { world_.emplace(world); }
    void configure(const AssetOptions& options);
    const std::vector<std::filesystem::path>& folders() const { return folders_; }

    void register_type(const AssetType& type);
    void add_loader(AssetLoader loader);
    void set_placeholder(const AssetType& type, BoxedValue value);

    /// Of the ways to read the name's text, the one that a loader of `type` takes.
    AssetName best_reading(const AssetType& type, const AssetName& name);
    /// The key has no type if none of that name is registered. The name is remembered all the same.
    /// The game holds the asset, unless it is for a loan.
    AssetKey load(const AssetRequest& request, LoadMode mode, Loan* loan = nullptr);
    AssetKey add(const AssetType& type, const AssetName& name, BoxedValue value);
    void unload(AssetKey key);

    /// The asset that a scene means by a name: that very one, or else a file beside the scene's.
    AssetName name_in_scene(const std::string& scene_file, const AssetRequest& request);
    Loan& loan_to(const std::string& scene_file) { return loans_[scene_file]; }
    void end_loans(const World& world);
    void note_restore();

    const AssetEntry* find(AssetKey key) const;
    const void* get(AssetKey key) const;
    AssetState state(AssetKey key) const;
    std::uint64_t version(AssetKey key) const;
    std::string_view name_of(std::uint64_t id) const;
    using Names = std::unordered_map<std::uint64_t, std::string_view>;
    /// All of them as they are now, for another thread. They are good as long as the registry.
    std::shared_ptr<const Names> share_names() const { return names_; }
    /// Whether another run could load it by its name.
    bool is_file(AssetKey key) const;
    /// The assets that are missing or broken, in the order of their names.
    std::vector<AssetName> failures();

    LoadProgress progress() const;
    /// How many of the oldest loads that ticks wait for could be accepted at once.
    std::size_t count_finished_loads();
    /// Says how many arrive in the next tick, which otherwise takes those that have finished.
    void dictate_arrivals(std::size_t count) { arrivals_ = count; }
    void accept_arrivals();
    /// Commits the loads that no tick waits for: those that have finished, or with `waits` all.
    void accept_frame_loads(bool waits);
    void finish_loading();

    std::shared_ptr<const SimulatedAssets> list_simulated();
    /// Loads again whatever has been unloaded since.
    void restore_simulated(const SimulatedAssets& saved);

    /// In the order of their names.
    std::vector<AssetReloaded> reload_changed_files(World& world);
    /// How many edits have taken effect.
    std::uint64_t reload_count() const { return reload_count_; }

private:
    bool is_rendering() const;
    /// Whether it has yet to arrive for whoever asks.
    bool is_hidden(const AssetEntry& entry) const;
    /// Of the value that is there, hidden or not.
    AssetState real_state(AssetKey key) const;
    void note_request(AssetKey key, LoadMode mode);
    void forget_request(AssetKey whole);
    /// Shows ticks the oldest loads that they wait for, and waits for those if need be.
    void accept_loads(std::size_t count);
    bool is_current(const std::shared_ptr<BackgroundLoad>& load) const;
    AssetKey bring_back(const ListedAsset& asset);

    const AssetType* find_type(std::string_view name) const;
    const AssetLoader* find_loader(const AssetType& type, const AssetName& name) const;
    bool remember(const AssetName& name);
    AssetEntry& entry_for(const AssetType& type, const AssetName& name);
    const AssetEntry& whole_of(const AssetEntry& entry) const;
    const AssetEntry* find_whole(AssetKey key) const;
    std::vector<AssetEntry*> select(const std::function<bool(const AssetEntry&)>& is_wanted);
    void set_value(AssetEntry& entry, BoxedValue value);

    AssetKey load_quietly(const AssetRequest& request, LoadMode mode);
    void load_file(AssetEntry& entry, LoadMode mode);
    void finish_load(AssetEntry& entry, LoadMode mode);
    void load_part(AssetEntry& part, const AssetType& whole_type, LoadMode mode);
    void reload(AssetEntry& entry, World& world);
    void retry_failed();

    LoadTask prepare(AssetEntry& entry);
    void set_files(AssetEntry& entry, std::vector<std::filesystem::path> files);
    void commit(AssetEntry& entry, LoadTask& task, LoadMode mode);
    void commit_parts(AssetEntry& whole, LoadTask& task);
    void adopt(AssetEntry& whole, AssetEntry& part);

    void set_uses(AssetEntry& entry, std::vector<AssetKey> uses);
    void release(AssetKey used);
    /// From the game and from other assets, on the asset or any of its parts.
    int count_claims(const AssetEntry& whole) const;
    /// Not during a load, which holds pointers to entries and has not yet counted its uses.
    void free_unused();
    void erase(AssetKey whole);

    void update_error_of_part(AssetEntry& part);
    /// Of `root`, of the file that it is a part of, and of all that they use.
    void report_errors(AssetKey root, LoadMode mode);
    std::vector<AssetEntry*> reachable_from(AssetKey root);

    Assets& assets_;
    std::vector<std::filesystem::path> folders_;
    /// Has every registered type.
    std::unordered_map<const AssetType*, BoxedValue> placeholders_;
    std::vector<AssetLoader> loaders_;
    /// Outlast their assets, so that a scene can still save a handle. Copied on a write while they are
    /// shared.
    std::shared_ptr<Names> names_ = std::make_shared<Names>();
    std::deque<std::string> name_texts_;
    std::unordered_map<AssetKey, AssetEntry, AssetKeyHash> entries_;
    std::uint64_t last_version_ = 0;
    /// How often each key stands among the entries' `uses` and the loans.
    std::unordered_map<AssetKey, int, AssetKeyHash> user_counts_;
    /// Those that have lost a user since `free_unused` last ran.
    std::vector<AssetKey> released_;
    std::map<std::string, Loan> loans_;
    std::shared_ptr<FolderIndex> index_;
    /// By the scene's file and the name in it, so that a prefab does not search the disk at every spawn.
    std::map<std::pair<std::string, std::string>, AssetName> names_in_scenes_;

    std::deque<std::shared_ptr<BackgroundLoad>> background_;
    LoadProgress frame_progress_;

    std::optional<ConstWorldRef> world_;
    /// The whole assets that anything but a render system has asked for, and those of them that have yet to
    /// arrive.
    std::unordered_set<AssetKey, AssetKeyHash> known_;
    std::unordered_set<AssetKey, AssetKeyHash> hidden_;
    /// Oldest first.
    std::deque<AssetKey> awaited_;
    std::optional<std::size_t> arrivals_;
    LoadProgress tick_progress_;
    /// Null once any of that has changed.
    std::shared_ptr<const SimulatedAssets> listing_;

    std::unique_ptr<FileWatcher> watcher_;
    std::uint64_t reload_count_ = 0;
    JobQueue jobs_;
};

} // namespace keel::detail
