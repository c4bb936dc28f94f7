#include "game_flags.hpp"

#include <algorithm>

namespace keel::cli {
namespace fs = std::filesystem;

bool is_headless(const std::vector<std::string>& flags) {
    return std::ranges::any_of(flags, [](const std::string& flag) {
        return flag == "--headless" || flag == "--no-draw" || flag == "--help" || flag == "-h";
    });
}

FlagFiles resolve_flag_files(std::vector<std::string>& flags) {
    FlagFiles files;
    for (std::size_t i = 0; i < flags.size(); ++i) {
        const std::string name = flags[i].substr(0, flags[i].find('='));
        if (name != "--replay" && name != "--screenshot" && name != "--record" && name != "--trace") continue;
        // The path follows an equals sign, or is the next word.
        std::size_t start = name.size() + 1;
        if (flags[i] == name) {
            start = 0;
            ++i;
        }
        if (i == flags.size() || flags[i].size() == start) continue;
        const fs::path file = fs::weakly_canonical(fs::absolute(flags[i].substr(start)));
        flags[i].replace(start, std::string::npos, file.string());
        (name == "--replay" ? files.read : files.written).push_back(file);
    }
    return files;
}

} // namespace keel::cli
