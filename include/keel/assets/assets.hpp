#pragma once

#include <keel/assets/load_context.hpp>
#include <keel/assets/texture.hpp>
#include <keel/ecs/world.hpp>

#include <filesystem>
#include <functional>
#include <optional>

namespace keel {

namespace places {
/// Changed files and finished background loads take effect.
inline constexpr Place ASSETS{"assets", Phase::PreUpdate, -800};
} // namespace places

/// What is left out stays as it is, so set-up calls can come in any order.
struct AssetOptions {
    /// At first "assets". docs/assets.md says where a relative folder is looked for.
    std::filesystem::path folder{};
    /// At first off.
    std::optional<bool> hot_reload{};
};

enum class AssetState {
    /// Never loaded, or unloaded.
    Absent,
    Loading,
    Ready,
    /// Missing or broken.
    Failed,
};

/// Counts the background loads that were asked for since there last were none.
struct LoadProgress {
    int done = 0;
    int total = 0;

    bool is_done() const { return done == total; }
    float fraction() const { return is_done() ? 1 : static_cast<float>(done) / static_cast<float>(total); }
};

/// An event: a file changed, and this asset has a new value.
struct AssetReloaded {
    std::uint64_t id = 0;
    std::string name{};

    template <class T>
    bool is(Handle<T> handle) const {
        return handle.id == id;
    }
};

namespace detail {

class AssetRegistry;

enum class LoadMode { Now, NowOrThrow, Background };

struct AssetLoader {
    const AssetType* type = nullptr;
    std::vector<const AssetType*> parts{};
    std::vector<std::string> extensions{};
    /// Empty for a reflected struct that is read from JSON.
    std::function<BoxedValue(LoadContext&)> load{};
};

} // namespace detail

/// A resource: the assets of one world, by type and name. They stay until they are unloaded.
class Assets {
public:
    Assets();
    Assets(const Assets&) = delete;
    Assets& operator=(const Assets&) = delete;
    ~Assets();

    /// Reads the file unless that was done before. If it is missing or broken, logs one error and gives a
    /// handle to the placeholder. Options become part of the asset's name.
    template <class T>
    Handle<T> load(const std::filesystem::path& path) {
        return request<T>(path.generic_string(), detail::LoadMode::Now);
    }
    template <class T>
    Handle<T> load(const std::filesystem::path& path, const typename T::LoadOptions& options) {
        return request<T>(path.generic_string(), detail::LoadMode::Now, detail::options_text(options));
    }

    /// Throws instead, also if an asset that this one loads is missing or broken.
    template <class T>
    Handle<T> load_or_throw(const std::filesystem::path& path) {
        return request<T>(path.generic_string(), detail::LoadMode::NowOrThrow);
    }
    template <class T>
    Handle<T> load_or_throw(const std::filesystem::path& path, const typename T::LoadOptions& options) {
        return request<T>(path.generic_string(), detail::LoadMode::NowOrThrow, detail::options_text(options));
    }

    /// Returns at once. The value arrives at `places::ASSETS` in some later tick, in the order of the calls.
    template <class T>
    Handle<T> load_async(const std::filesystem::path& path) {
        return request<T>(path.generic_string(), detail::LoadMode::Background);
    }
    template <class T>
    Handle<T> load_async(const std::filesystem::path& path, const typename T::LoadOptions& options) {
        return request<T>(path.generic_string(), detail::LoadMode::Background, detail::options_text(options));
    }
    LoadProgress progress() const;
    /// Waits for every background load.
    void finish_loading();

    /// An asset made in code. Adding the name again replaces the value.
    template <class T>
    Handle<T> add(std::string_view name, T value) {
        return {add_boxed(detail::asset_type<T>, name, detail::box(std::move(value)))};
    }

    /// Frees the value, the other parts of its file, and the assets that it loaded, unless the game or
    /// another asset has loaded those too. Loading the name again revives the handle.
    template <class T>
    void unload(Handle<T> handle) {
        unload(detail::key_of(handle));
    }

    /// The placeholder while it is loading, missing or broken. Null for a null, unknown or unloaded handle.
    /// Good until the asset's version changes.
    template <class T>
    const T* get(Handle<T> handle) const {
        return static_cast<const T*>(get(detail::key_of(handle)));
    }
    /// Changes whenever the value does. Zero for a null, unknown or unloaded handle.
    template <class T>
    std::uint64_t version(Handle<T> handle) const {
        return version(detail::key_of(handle));
    }
    template <class T>
    AssetState state(Handle<T> handle) const {
        return state(detail::key_of(handle));
    }
    /// Why the last load or reload failed. Empty if it did not.
    template <class T>
    std::string error(Handle<T> handle) const {
        return error(detail::key_of(handle));
    }
    /// Empty for a handle that this registry never gave out.
    template <class T>
    std::string_view name_of(Handle<T> handle) const {
        return name_of_id(handle.id);
    }

    /// `loader` takes a LoadContext& and returns a `T`, and may add `Parts`. Extensions are like ".png", in
    /// any case. Several types can claim one; for one type, the newest loader wins.
    template <class T, class... Parts, class Loader>
    void add_loader(std::vector<std::string> extensions, Loader loader) {
        add_loader({&detail::asset_type<T>,
                    {&detail::asset_type<Parts>...},
                    std::move(extensions),
                    [loader](LoadContext& context) { return detail::box<T>(loader(context)); }});
    }

    /// Without this, the placeholder is a default `T`, or null if there is no such thing.
    template <class T>
    void set_placeholder(T value) {
        set_placeholder(detail::asset_type<T>, detail::box(std::move(value)));
    }

    /// Any use of a type registers it. This is for a type that a scene may name before anything has used it.
    template <class T>
    void register_type() {
        register_type(detail::asset_type<T>);
    }

    /// Where files are looked for, in order.
    const std::vector<std::filesystem::path>& folders() const;

    /// For the engine's other modules.
    detail::AssetRegistry& registry() { return *registry_; }
    const detail::AssetRegistry& registry() const { return *registry_; }

private:
    template <class T>
    Handle<T> request(std::string_view name, detail::LoadMode mode,
                      const std::optional<std::string>& options = {}) {
        return {request(detail::asset_type<T>, name, mode, options)};
    }

    std::uint64_t request(const detail::AssetType& type, std::string_view name, detail::LoadMode mode,
                          const std::optional<std::string>& options);
    std::uint64_t add_boxed(const detail::AssetType& type, std::string_view name, BoxedValue value);
    void unload(detail::AssetKey key);
    const void* get(detail::AssetKey key) const;
    std::uint64_t version(detail::AssetKey key) const;
    AssetState state(detail::AssetKey key) const;
    std::string error(detail::AssetKey key) const;
    std::string_view name_of_id(std::uint64_t id) const;
    void add_loader(detail::AssetLoader loader);
    void set_placeholder(const detail::AssetType& type, BoxedValue value);
    void register_type(const detail::AssetType& type);

    std::unique_ptr<detail::AssetRegistry> registry_;
};

/// Adds the resource and its system, once, and applies the options. App does this with none.
Assets& setup_assets(World& world, const AssetOptions& options = {});

} // namespace keel
