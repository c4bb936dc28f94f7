#pragma once

#include <keel/assets/detail/asset_type.hpp>

#include <filesystem>
#include <optional>
#include <span>

namespace keel {

namespace detail {
class NeighbourSearch;
struct LoadTask;
} // namespace detail

/// A loader's view of the file that it is loading. A loader may run on any thread, beside other loaders, so
/// this is its only way to other files and assets. It reports a bad file by throwing.
///
/// A `neighbour` is a path from this file's folder, as the file gives it. One that is from the artist's
/// machine, or in another letter case or Unicode form, finds the file that lies beside this one.
class LoadContext {
public:
    LoadContext(detail::LoadTask& task, detail::NeighbourSearch& neighbours)
        : task_(task), neighbours_(neighbours) {}

    /// Where the file was found.
    const std::filesystem::path& path() const;
    /// The file's contents, good until the loader returns.
    /// The asset's, by which it was loaded.
    std::string name() const;
    std::string_view text() const;
    std::span<const std::byte> bytes() const { return std::as_bytes(std::span(text())); }

    /// What the asset was loaded with: its type's `LoadOptions`.
    template <class Options>
    Options options() const {
        Options given{};
        read_options(schema_of<Options>(), &given);
        return given;
    }

    /// Says what is left out, or will not look as it should. It is logged once, with the file's name.
    void warn(std::string problem);

    /// The path of another file from this file's folder, if there is one. `named_in` is for a path that
    /// stands in another neighbour, and so starts from that one's folder. Throws if two files fit equally
    /// well.
    std::optional<std::filesystem::path> find(const std::filesystem::path& neighbour,
                                              const std::filesystem::path& named_in = {});
    /// The file that has this one's name but for the extension, which is like ".png".
    std::optional<std::filesystem::path> find_namesake(std::string_view extension);

    /// Another file. A change to it reloads this asset.
    std::string read(const std::filesystem::path& neighbour);

    /// Another asset. It is loaded after the loader returns, in the background if this one is, and reloads by
    /// itself. It is unloaded with this one, unless something else has loaded it too.
    template <class T>
    Handle<T> load(const std::filesystem::path& neighbour) {
        return {request(detail::asset_type<T>, neighbour.generic_string())};
    }
    template <class T>
    Handle<T> load(const std::filesystem::path& neighbour, const typename T::LoadOptions& options) {
        return {request(detail::asset_type<T>, neighbour.generic_string(), detail::options_text(options))};
    }

    /// A part of this asset, named "file#label", which is loaded, reloaded and unloaded with it. Its type
    /// must be among those given to `add_loader`.
    template <class T>
    Handle<T> add(std::string_view label, T value) {
        return {add_part(detail::asset_type<T>, label, detail::box(std::move(value)))};
    }

private:
    void read_options(const Schema& schema, void* options) const;
    std::uint64_t request(const detail::AssetType& type, std::string_view neighbour,
                          const std::optional<std::string>& options = {});
    std::uint64_t add_part(const detail::AssetType& type, std::string_view label, BoxedValue value);

    detail::LoadTask& task_;
    detail::NeighbourSearch& neighbours_;
};

} // namespace keel
