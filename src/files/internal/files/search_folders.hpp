#pragma once

#include <filesystem>
#include <vector>

namespace keel::detail {

/// The running executable. Empty if the system will not say.
std::filesystem::path program_path();

/// The absolute folders in which assets are looked for, in order, whether or not they exist.
std::vector<std::filesystem::path> search_folders(const std::filesystem::path& folder);

struct FileSearch {
    /// The last one is the file, if it was found.
    std::vector<std::filesystem::path> tried{};
    bool is_found = false;

    FileSearch(const std::vector<std::filesystem::path>& folders, const std::filesystem::path& file);
    /// Lists what was tried.
    std::string describe_miss() const;
};

} // namespace keel::detail
