#include "neighbour_search.hpp"

#include "assets/load_task.hpp"
#include "files/file_names.hpp"
#include "files/folder_index.hpp"
#include "files/search_folders.hpp"

#include <keel/assets/files.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace keel::detail {
namespace {

namespace fs = std::filesystem;

bool starts_with_drive(std::string_view path) {
    return path.size() > 2 && path.substr(1, 2) == ":/";
}

/// A path or a "file:" URI from any system, as a path in normal form.
std::string plain_path(std::string written) {
    for (const std::string_view scheme : {"file://localhost", "file://", "file:"}) {
        if (to_lower_case(written).starts_with(scheme)) written.erase(0, scheme.size());
    }
    std::string path = normal_path(std::move(written));
    if (path.starts_with('/') && starts_with_drive(path.substr(1))) path.erase(0, 1);
    return path;
}

/// "C:wood.png" starts from whichever folder was that drive's current one.
std::string with_rooted_drive(std::string path) {
    if (path.size() > 2 && path[1] == ':' && !starts_with_drive(path)) path.insert(2, 1, '/');
    return path;
}

/// What an exporter may have meant by a path, the likeliest first.
std::vector<std::string> meanings_of(const std::string& written) {
    std::vector<std::string> paths;
    for (const std::string& text : {written, percent_decoded(written)}) {
        for (const std::string& path : {plain_path(text), with_rooted_drive(plain_path(as_utf8(text)))}) {
            if (std::ranges::count(paths, path) == 0) paths.push_back(path);
        }
    }
    return paths;
}

bool have_same_bytes(const fs::path& a, const fs::path& b) {
    return fs::equivalent(a, b) ||
           (fs::file_size(a) == fs::file_size(b) && read_whole_file(a) == read_whole_file(b));
}

} // namespace

const Neighbour& NeighbourSearch::find(const std::string& written, const fs::path& base) {
    if (const auto known = known_.find({written, base}); known != known_.end()) return known->second;
    const std::vector<std::string> paths = meanings_of(written);
    Neighbour neighbour = search(paths.front(), base);
    for (std::size_t i = 1; i < paths.size() && !neighbour.is_found; ++i) {
        if (Neighbour other = search(paths[i], base); other.is_found) neighbour = std::move(other);
    }
    return known_[{written, base}] = std::move(neighbour);
}

std::string NeighbourSearch::asset_path_of(const fs::path& name) const {
    return normal_path((fs::path(task_.name.path).parent_path() / name).string());
}

Neighbour NeighbourSearch::search(const std::string& path, const fs::path& base) {
    const bool is_absolute = path.starts_with('/') || starts_with_drive(path);
    Neighbour as_written = look_at(is_absolute ? fs::path(path) : base / path);
    const std::string asset_path = asset_path_of(as_written.name);
    const bool is_outside = is_absolute || asset_path.starts_with("../");
    if (!is_outside) {
        if (as_written.is_found) return as_written;
        const FileSearch other_folders(task_.folders, asset_path);
        if (other_folders.is_found) return {as_written.name, other_folders.tried.back(), true};
    }

    Neighbour nearby = search_tails(path, base, is_outside);
    if (!as_written.is_found) return nearby.is_found || is_absolute ? nearby : as_written;
    if (!nearby.is_found) return as_written;
    // This is the artist's machine. The copy has the name that the other machines will use.
    if (have_same_bytes(as_written.file, nearby.file)) return nearby;
    task_.warnings.push_back(fmt::format(R"("{}" is outside the assets, and differs from "{}", which a )"
                                         "machine that lacks it will use",
                                         path, asset_path_of(nearby.name)));
    return as_written;
}

/// Longest first. A path from outside may have led into any folder of the assets above this one.
Neighbour NeighbourSearch::search_tails(const fs::path& path, const fs::path& base, bool is_outside) {
    std::vector<fs::path> starts{base};
    const fs::path own_folder = asset_path_of(base / "file");
    if (is_outside && own_folder.is_relative()) {
        for (const fs::path& name : own_folder.parent_path()) {
            if (name != "..") starts.push_back(starts.back() / "..");
        }
    }

    // Deeper than any artist's folders. It bounds the work that one path can cause.
    constexpr std::size_t LONGEST_TAIL = 16;
    std::vector<fs::path> tails;
    const fs::path below_root = path.relative_path();
    for (auto at = below_root.end(); at != below_root.begin() && tails.size() < LONGEST_TAIL;) {
        if (*--at == "..") break;
        tails.push_back(tails.empty() ? *at : *at / tails.back());
    }
    for (; !tails.empty(); tails.pop_back()) {
        for (const fs::path& start : starts) {
            Neighbour candidate = look_at(start / tails.back());
            if (candidate.is_found && candidate.file != task_.path) return candidate;
        }
    }
    const fs::path beside = base / path.filename();
    return {beside, task_.path.parent_path() / beside};
}

Neighbour NeighbourSearch::look_at(const fs::path& name) {
    const fs::path folder = task_.path.parent_path();
    const fs::path normal = name.lexically_normal();
    const std::optional<fs::path> found = task_.index->find(folder, normal, task_.files);
    if (!found) return {normal, folder / normal};
    // Archives and version control change the Unicode form of a name, so one form stands for all.
    const fs::path usual = composed(found->generic_string());
    std::error_code ignored;
    const bool is_taken = usual != *found && fs::exists(folder / usual, ignored) &&
                          !fs::equivalent(folder / usual, folder / *found, ignored);
    return {is_taken ? *found : usual, folder / *found, true};
}

} // namespace keel::detail
