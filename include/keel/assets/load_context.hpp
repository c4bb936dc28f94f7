#pragma once

#include <keel/assets/detail/asset_type.hpp>

#include <span>

namespace keel {

namespace detail {
struct LoadTask;
}

/// A loader's view of the file that it is loading. A loader may run on any thread, beside other loaders, so
/// this is its only way to other files and assets. It reports a bad file by throwing.
class LoadContext {
public:
    explicit LoadContext(detail::LoadTask& task) : task_(task) {}

    /// Where the file was found.
    const std::filesystem::path& path() const;
    /// The file's contents, good until the loader returns.
    std::string_view text() const;
    std::span<const std::byte> bytes() const { return std::as_bytes(std::span(text())); }

    /// What the asset was loaded with: its type's `LoadOptions`.
    template <class Options>
    Options options() const {
        Options given{};
        read_options(schema_of<Options>(), &given);
        return given;
    }

    /// Another file, by its path from this file's folder. A change to it reloads this asset.
    std::string read(const std::filesystem::path& neighbour);

    /// Another asset, by its path from this file's folder. It is loaded after the loader returns, in the
    /// background if this one is, and reloads by itself.
    template <class T>
    Handle<T> load(const std::filesystem::path& neighbour) {
        return {request(detail::asset_type<T>, neighbour.generic_string())};
    }
    template <class T>
    Handle<T> load(const std::filesystem::path& neighbour, const typename T::LoadOptions& options) {
        return {request(detail::asset_type<T>, detail::name_with_options(neighbour, options))};
    }

    /// A part of this asset, named "file#label", which is loaded, reloaded and unloaded with it. Its type
    /// must be among those given to `add_loader`.
    template <class T>
    Handle<T> add(std::string_view label, T value) {
        return {add_part(detail::asset_type<T>, label, detail::box(std::move(value)))};
    }

private:
    void read_options(const Schema& schema, void* options) const;
    std::uint64_t request(const detail::AssetType& type, std::string_view neighbour);
    std::uint64_t add_part(const detail::AssetType& type, std::string_view label, BoxedValue value);

    detail::LoadTask& task_;
};

} // namespace keel
