#include "files/search_folders.hpp"

#include <algorithm>

namespace keel::detail {
namespace {

/// From build/release/bin up to the project.
constexpr int LEVELS_ABOVE_PROGRAM = 3;

} // namespace

std::vector<std::filesystem::path> search_folders(const std::filesystem::path& folder) {
    if (folder.is_absolute()) return {folder};
    std::vector<std::filesystem::path> folders;
    // The program comes first, so that where it is started from matters as little as possible.
    if (std::filesystem::path program = program_path(); !program.empty()) {
        if (folder == "assets") folders.push_back(program.parent_path() / program.stem() += ".assets");
        // What `keel build` made holds all its data, so anything above it belongs to something else.
        std::error_code unknown;
        const bool is_shipped = std::filesystem::exists(program.parent_path() / "licenses/keel.txt", unknown);
        for (int level = 0; level <= (is_shipped ? 0 : LEVELS_ABOVE_PROGRAM); ++level) {
            program = program.parent_path();
            folders.push_back(program / folder);
        }
    }
    std::error_code error;
    if (const std::filesystem::path working = std::filesystem::current_path(error); !error)
        folders.insert(folders.end(), {working / folder, working});
    return folders;
}

FileSearch::FileSearch(const std::vector<std::filesystem::path>& folders, const std::filesystem::path& file) {
    for (const std::filesystem::path& folder : folders) {
        const std::filesystem::path path = folder / file;
        if (std::ranges::count(tried, path) > 0) continue;
        tried.push_back(path);
        std::error_code ignored;
        is_found = std::filesystem::exists(path, ignored);
        if (is_found) return;
    }
}

std::string FileSearch::describe_miss() const {
    std::string text = "there is no such file. Tried";
    for (const std::filesystem::path& path : tried)
        text += (&path == tried.data() ? " " : ", ") + path.string();
    return text;
}

} // namespace keel::detail
