#include "windows_files.hpp"

#include "process.hpp"
#include "text.hpp"

#include <keel/core/error.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace keel::cli {
namespace fs = std::filesystem;
namespace {

/// In lower case, since Windows ignores it.
std::vector<std::string> imports_of(EventLoop& loop, const std::string& objdump, const fs::path& file) {
    constexpr std::string_view LABEL = "\tDLL Name: ";
    std::vector<std::string> names;
    const auto lines = query_lines(loop, {"env", "LC_ALL=C", objdump, "-p", file.string()});
    if (lines.empty()) throw Error(fmt::format("{} cannot read {}", objdump, file.string()));
    for (const std::string& line : lines) {
        if (line.starts_with(LABEL)) names.push_back(lower_case(line.substr(LABEL.size())));
    }
    return names;
}

bool is_refused_by_windows(const std::string& name) {
    const auto is_reserved = [](unsigned char byte) {
        return byte < ' ' ||
               std::string_view("<>:\"\\|?*").find(static_cast<char>(byte)) != std::string::npos;
    };
    const std::string stem = lower_case(name.substr(0, name.find('.')));
    const bool is_port = stem.size() == 4 && (stem.starts_with("com") || stem.starts_with("lpt")) &&
                         stem[3] > '0' && stem[3] <= '9';
    const bool is_device = is_port || stem == "con" || stem == "prn" || stem == "aux" || stem == "nul";
    return is_device || name.ends_with('.') || name.ends_with(' ') || std::ranges::any_of(name, is_reserved);
}

} // namespace

std::vector<fs::path> imported_libraries(EventLoop& loop, const Game& game, const fs::path& sdk_folder) {
    std::map<std::string, fs::path> available;
    std::error_code absent;
    for (const fs::path& folder : {sdk_folder, game.program.parent_path()}) {
        for (const fs::directory_entry& entry : fs::directory_iterator(folder, absent))
            available[lower_case(entry.path().filename().string())] = entry.path();
    }
    std::vector<fs::path> files{game.program};
    for (std::size_t i = 0; i < files.size(); ++i) {
        for (const std::string& name : imports_of(loop, game.objdump, files[i])) {
            const auto library = available.find(name);
            // MinGW's libraries are named so, and none of Windows' own is.
            if (library == available.end() && name.starts_with("lib")) {
                throw Error(
                    fmt::format("{} needs {}, which players lack. Copy it to {}, or link it statically",
                                files[i].filename().string(), name, game.program.parent_path().string()));
            }
            if (library != available.end() && std::ranges::count(files, library->second) == 0)
                files.push_back(library->second);
        }
    }
    return {files.begin() + 1, files.end()};
}

void check_windows_names(const std::vector<GameData>& files) {
    std::map<std::string, fs::path> seen;
    for (const auto& [source, shipped] : files) {
        for (const fs::path& part : shipped) {
            if (is_refused_by_windows(part.string()))
                throw Error(fmt::format("Windows does not allow the name of {}: rename it", source.string()));
        }
        if (const auto [other, is_new] = seen.emplace(lower_case(shipped.string()), source); !is_new) {
            throw Error(fmt::format("{} and {} would be one file on Windows: rename one",
                                    other->second.string(), source.string()));
        }
    }
}

} // namespace keel::cli
