#include "commands.hpp"
#include "console.hpp"
#include "installation.hpp"
#include "text.hpp"

#include <keel/assets/files.hpp>
#include <keel/core/error.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <map>

namespace keel::cli {
namespace fs = std::filesystem;
namespace {

/// Safe as a CMake project's name and as a program's.
std::string program_name(std::string_view title) {
    std::string name;
    for (const char letter : title) {
        const auto byte = static_cast<unsigned char>(letter);
        if (std::isalnum(byte) != 0 || byte == '_' || byte > 127)
            name += letter;
        else if (!name.empty() && !name.ends_with('-'))
            name += '-';
    }
    if (name.ends_with('-')) name.pop_back();
    // The program ships beside the first four, and the engine's own CMake project is called keel. The build
    // knows a program by its file's name too, so that must not be the name of another target or of a folder.
    constexpr auto TAKEN = std::to_array<std::string_view>(
        {"assets",   "scenes",         "lib",        "licenses",      "keel",
         "all",      "clean",          "help",       "test",          "install",
         "package",  "package_source", "edit_cache", "rebuild_cache", "list_install_components",
         "gameplay", "game_test",      "bin",        "CMakeFiles",    "Testing"});
    if (std::ranges::count(TAKEN, name) > 0) return name + "-game";
    return name.empty() ? "game" : name;
}

/// By their paths in the project. The chosen template adds to the common files.
std::map<fs::path, std::string> project_files(const std::string& template_name, const std::string& title) {
    const std::map<std::string_view, std::string> values{{"@NAME@", program_name(title)},
                                                         {"@TITLE@", title},
                                                         {"@CMAKE_TITLE@", cmake_argument(title)},
                                                         {"\"@TITLE@\"", quoted_literal(title)}};
    std::map<fs::path, std::string> files;
    for (const fs::path& part : {templates_folder() / "common", templates_folder() / template_name}) {
        for (const fs::directory_entry& entry : fs::recursive_directory_iterator(part)) {
            if (entry.is_directory()) continue;
            const fs::path path = entry.path().lexically_relative(part);
            const std::string bytes = read_whole_file(entry.path());
            files[path] = *path.begin() == "assets" ? bytes : fill_in(bytes, values);
        }
    }
    return files;
}

/// A folder that holds only what `git init` or a file manager leaves is as good as a new one.
void require_unused(const fs::path& folder, const std::map<fs::path, std::string>& files) {
    if (!fs::exists(folder)) return;
    if (!fs::is_directory(folder))
        throw Error(fmt::format("{} already exists, and is not a folder", folder.string()));
    for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
        if (is_hidden(entry.path()) && !files.contains(entry.path().filename())) continue;
        throw Error(fmt::format("{} already exists and is not empty: it holds {}. Nothing was written",
                                folder.string(), entry.path().filename().string()));
    }
}

} // namespace

int new_project(const fs::path& folder, const std::string& template_name) {
    if (folder.empty()) throw Error("the new project's folder needs a name");
    fs::path root = fs::weakly_canonical(fs::absolute(folder));
    if (!root.has_filename()) root = root.parent_path();

    const auto files = project_files(template_name, root.filename().string());
    require_unused(root, files);
    for (const auto& [path, bytes] : files) write_file_atomically(root / path, bytes);

    print_step("Created", fmt::format("{} from the {} template. To play it:", root.string(), template_name));
    const std::string way = (folder.string().starts_with('-') ? "./" : "") + folder.string();
    fmt::print(stderr, "\n    cd {}\n    keel run\n\n", shell_word(way));
    if (is_awkward_for_cmake(root))
        print_warning(
            "`keel` can build in this folder, but CMake alone may trip on the punctuation in its path");
    return 0;
}

} // namespace keel::cli
