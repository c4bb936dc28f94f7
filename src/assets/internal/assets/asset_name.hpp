#pragma once

#include <keel/core/schema.hpp>

#include <cstdint>
#include <string>
#include <vector>

namespace keel::detail {

/// `path[?options][#label]`. The name holds everything needed to load the asset, so a scene stores no more.
struct AssetName {
    /// In normal form, with forward slashes.
    std::string path{};
    /// With their leading marks, or empty.
    std::string options{};
    std::string label{};

    /// Files and folders may have marks in their names too, so "Piano.C#4.wav" reads as a part of "Piano.C",
    /// and as a path. This gives every reading, from the shortest path to the whole text.
    static std::vector<AssetName> readings(std::string_view text);
    /// The first reading. The registry changes to another if its loaders call for that.
    static AssetName parse(std::string_view text) { return std::move(readings(text).front()); }

    std::string text() const { return path + options + label; }
    std::uint64_t id() const;
    /// `extension` is in lower case.
    bool has_extension(std::string_view extension) const;
    void read_options(const Schema& schema, void* value) const;
};

/// With forward slashes, and without needless "." and "..".
std::string normal_path(std::string path);

} // namespace keel::detail
