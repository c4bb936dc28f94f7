#include "game.hpp"

#include "text.hpp"

#include <keel/core/error.hpp>

#include <fmt/core.h>

#include <map>

namespace keel::cli {
namespace fs = std::filesystem;
namespace {

void find_data(const fs::path& source, const fs::path& shipped, std::map<fs::path, fs::path>& found) {
    if (!fs::exists(source))
        throw Error(fmt::format("{} is part of the game's data, but there is no such file", source.string()));
    found[shipped] = source;
    if (!fs::is_directory(source)) return;
    for (const fs::directory_entry& entry : fs::directory_iterator(source)) {
        if (!is_hidden(entry.path())) find_data(entry.path(), shipped / entry.path().filename(), found);
    }
}

} // namespace

std::vector<GameData> list_data(const Game& game) {
    std::map<fs::path, fs::path> found;
    for (const auto& [source, shipped] : game.data) find_data(source, shipped, found);
    std::vector<GameData> files;
    files.reserve(found.size());
    for (const auto& [shipped, source] : found) files.push_back({source, shipped});
    return files;
}

} // namespace keel::cli
