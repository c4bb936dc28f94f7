#include "files/folder_index.hpp"

#include "files/file_names.hpp"

#include <keel/core/error.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <chrono>

namespace keel::detail {
namespace {

namespace fs = std::filesystem;

/// File times come from a clock that moves in steps: at most 16 ms on the usual systems, but up to two
/// seconds on FAT, with MinGW and on the web, whose times have next to no fraction of a second.
fs::file_time_type::duration clock_step_of(fs::file_time_type time) {
    using namespace std::chrono_literals;
    return time - std::chrono::floor<std::chrono::seconds>(time) < 1ms ? 2000ms : 20ms;
}

/// Saves listing the folder, where the system tells letter cases apart.
bool is_exact_spelling(const fs::path& folder, const std::string& name) {
    if (name == "..") return true;
    std::string other_case = name;
    for (char& c : other_case) {
        if ((c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z')) c = static_cast<char>(c ^ ('a' - 'A'));
    }
    std::error_code ignored;
    return fs::exists(folder / name, ignored) && !fs::exists(folder / other_case, ignored);
}

} // namespace

std::optional<fs::path> FolderIndex::find(const fs::path& folder, const fs::path& file, Paths& missed) {
    const fs::path below_root = file.relative_path();
    const Paths names(below_root.begin(), below_root.end());
    Paths found = matches(folder, file.root_path(), names, missed);
    if (found.empty()) return std::nullopt;
    if (found.size() == 1) return found.front();
    std::ranges::sort(found);
    for (const fs::path& rival : found) missed.push_back(folder / rival);
    throw Error(fmt::format(R"("{}" could be {} or {}: rename one of them)", file.generic_string(),
                            (folder / found[0]).string(), (folder / found[1]).string()));
}

/// The files that `rest` leads to from `start`.
FolderIndex::Paths FolderIndex::matches(const fs::path& folder, const fs::path& start,
                                        std::span<const fs::path> rest, Paths& missed) {
    const fs::path here = start.empty() ? folder : folder / start;
    std::error_code ignored;
    if (rest.empty()) return fs::is_regular_file(here, ignored) ? Paths{start} : Paths{};

    const std::string name = rest.front().string();
    const bool is_exact = is_exact_spelling(here, name);
    Paths found = is_exact ? matches(folder, start / name, rest.subspan(1), missed) : Paths{};
    if (!found.empty()) return found;

    // By how far their spelling is from the one wanted: not at all, in its Unicode form, or in its case.
    std::map<int, Paths> by_distance;
    const std::vector<std::string> others = spellings(here, name);
    for (const std::string& other : others) {
        if (is_exact && other == name) continue;
        const int distance = (other != name) + (composed(other) != composed(name));
        for (fs::path& match : matches(folder, start / other, rest.subspan(1), missed))
            by_distance[distance].push_back(std::move(match));
    }
    // Windows has short names, such as PROGRA~1, which no listing shows.
    if (!is_exact && others.empty() && fs::exists(here / name, ignored))
        return matches(folder, start / name, rest.subspan(1), missed);
    if (!is_exact && others.empty()) {
        fs::path& place = missed.emplace_back(here);
        for (const fs::path& next : rest) place /= next;
    }
    return by_distance.empty() ? Paths{} : by_distance.begin()->second;
}

std::vector<std::string> FolderIndex::spellings(const fs::path& folder, const std::string& name) {
    std::error_code error;
    const fs::file_time_type changed = fs::last_write_time(folder, error);
    if (error) return {};

    const std::scoped_lock lock(mutex_);
    Listing& listing = listings_[folder];
    if (listing.changed != changed) {
        listing = {};
        if (std::chrono::abs(fs::file_time_type::clock::now() - changed) > clock_step_of(changed))
            listing.changed = changed;
        for (fs::directory_iterator at(folder, error); at != fs::directory_iterator(); at.increment(error)) {
            const std::string spelling = at->path().filename().string();
            listing.by_folded_name.emplace(folded(spelling), spelling);
        }
    }
    std::vector<std::string> found;
    for (auto [at, end] = listing.by_folded_name.equal_range(folded(name)); at != end; ++at)
        found.push_back(at->second);
    return found;
}

} // namespace keel::detail
