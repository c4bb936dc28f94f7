#pragma once

#include <algorithm>
#include <filesystem>

namespace keel::detail {

/// Whether `path` is `folder` or lies in it, going by their names alone.
inline bool is_within(const std::filesystem::path& path, const std::filesystem::path& folder) {
    return !folder.empty() && std::ranges::mismatch(folder, path).in1 == folder.end();
}

} // namespace keel::detail
