// Exporters write the path that a file had on the artist's machine, and artists then move the files together.
// So a path that leads nowhere is tried again without its first folders. docs/assets.md gives the order.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>

namespace keel::detail {

struct LoadTask;

/// A file that another names.
struct Neighbour {
    /// From the folder of the file that is loading, and the same on every machine.
    std::filesystem::path name{};
    /// Where it is, or else should be.
    std::filesystem::path file{};
    bool is_found = false;
};

/// For one run of one loader.
class NeighbourSearch {
public:
    explicit NeighbourSearch(LoadTask& task) : task_(task) {}

    /// `written` stands in a file in `base`, which is a path from the folder of the file that is loading.
    const Neighbour& find(const std::string& written, const std::filesystem::path& base = {});
    std::string asset_path_of(const std::filesystem::path& name) const;

private:
    Neighbour search(const std::string& path, const std::filesystem::path& base);
    Neighbour search_tails(const std::filesystem::path& path, const std::filesystem::path& base,
                           bool is_outside);
    Neighbour look_at(const std::filesystem::path& name);

    LoadTask& task_;
    std::map<std::pair<std::string, std::filesystem::path>, Neighbour> known_;
};

} // namespace keel::detail
