#pragma once

#include <keel/assets/texture.hpp>
#include <keel/core/hash.hpp>
#include <keel/ecs/world.hpp>

#include <filesystem>
#include <map>

namespace keel {

struct AssetOptions {
    /// Empty leaves it as it is.
    std::filesystem::path folder{};
};

/// A resource: the assets of one world.
class Assets {
public:
    template <std::same_as<Texture> T>
    Handle<T> load(const std::filesystem::path& path, const TextureOptions& options = {}) {
        return load_texture(path, options);
    }

    /// An asset made in code. Adding the name again replaces it.
    template <class T>
    Handle<T> add(std::string_view name, T value) {
        const Handle<T> handle{hash_text(name)};
        entries_[{type_name<T>(), handle.id}] = {std::make_shared<T>(std::move(value)), ++last_version_};
        return handle;
    }

    /// The placeholder while it is missing or broken; null for a null or unknown handle.
    template <class T>
    const T* get(Handle<T> handle) const {
        const auto found = entries_.find({type_name<T>(), handle.id});
        return found == entries_.end() ? nullptr : static_cast<const T*>(found->second.value.get());
    }

    /// Changes whenever the value does. Zero when unknown or unloaded.
    template <class T>
    std::uint64_t version(Handle<T> handle) const {
        const auto found = entries_.find({type_name<T>(), handle.id});
        return found == entries_.end() ? 0 : found->second.version;
    }

    template <class T>
    void unload(Handle<T> handle) {
        entries_.erase({type_name<T>(), handle.id});
    }

private:
    friend Assets& setup_assets(World& world, const AssetOptions& options);

    struct Entry {
        std::shared_ptr<const void> value;
        std::uint64_t version = 0;
    };

    Handle<Texture> load_texture(const std::filesystem::path& path, const TextureOptions& options);

    std::filesystem::path folder_ = "assets";
    std::map<std::pair<std::string_view, std::uint64_t>, Entry> entries_;
    std::uint64_t last_version_ = 0;
};

Assets& setup_assets(World& world, const AssetOptions& options = {});

} // namespace keel
