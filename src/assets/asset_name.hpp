#pragma once

#include <keel/core/schema.hpp>

#include <cstdint>
#include <string>

namespace keel::detail {

/// `path[?options][#label]`. The name holds everything needed to load the asset, so a scene stores no more.
struct AssetName {
    /// In normal form, with forward slashes.
    std::string path{};
    /// With their leading marks, or empty.
    std::string options{};
    std::string label{};

    /// A mark counts only after an extension, so that "C#4.wav" is a path.
    static AssetName parse(std::string_view text);

    std::string text() const { return path + options + label; }
    std::uint64_t id() const;
    /// `extension` is in lower case.
    bool has_extension(std::string_view extension) const;
    void read_options(const Schema& schema, void* value) const;
};

/// With forward slashes, and without needless "." and "..".
std::string normal_path(std::string path);
std::string to_lower_case(std::string_view text);

} // namespace keel::detail
