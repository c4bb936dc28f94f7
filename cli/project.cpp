#include "project.hpp"

#include "console.hpp"
#include "core/paths.hpp"
#include "environment.hpp"
#include "installation.hpp"
#include "wine.hpp"

#include <keel/assets/files.hpp>
#include <keel/core/error.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

namespace keel::cli {
namespace fs = std::filesystem;
namespace {

bool declares_project(const fs::path& folder) {
    const fs::path lists = folder / "CMakeLists.txt";
    if (!fs::is_regular_file(lists)) return false;
    // Every top-level file must have this, and those of subfolders seldom do.
    const std::string text = read_whole_file(lists);
    return text.find("cmake_minimum_required") != std::string::npos ||
           text.find("CMAKE_MINIMUM_REQUIRED") != std::string::npos;
}

fs::path find_root(const fs::path& start) {
    const fs::path first = fs::canonical(start);
    for (fs::path folder = first; folder.has_relative_path(); folder = folder.parent_path()) {
        if (declares_project(folder)) return folder;
    }
    throw Error(fmt::format(
        "there is no project's CMakeLists.txt in {} or above it. `keel new DIR` makes one", first.string()));
}

/// The folder itself, or a link to it with a name that the build tools can take.
fs::path plain_path_to(const fs::path& folder) {
    if (!is_awkward_for_cmake(folder)) return folder;
    fs::path link = cache_folder() / fmt::format("{:016x}", fs::hash_value(folder));
    if (fs::is_symlink(link) && fs::read_symlink(link) == folder) return link;
    fs::create_directories(link.parent_path());
    fs::remove(link);
    fs::create_directory_symlink(folder, link);
    return link;
}

/// The path by which the game finds `data` while it is in the project: from the nearest folder above the
/// program that holds it.
fs::path shipped_path_of(const fs::path& data, const fs::path& program, const fs::path& project) {
    for (fs::path folder = program.parent_path(); detail::is_within(folder, project);
         folder = folder.parent_path()) {
        if (detail::is_within(data, folder)) return data.lexically_relative(folder);
    }
    return detail::is_within(data, project) ? data.lexically_relative(project) : data.filename();
}

} // namespace

bool is_awkward_for_cmake(const fs::path& path) {
    return path.generic_string().find_first_of("\"#$&'*:;<>?[\\]^`|\t\n\r") != std::string::npos;
}

Project::Project(EventLoop& loop, const BuildOptions& options)
    : loop_(loop),
      root_(find_root(options.folder)),
      target_(options.target),
      sdk_(prepare_sdk(loop, target_)),
      build_type_(options.release ? "Release" : "Debug") {
    const fs::path source = plain_path_to(root_);
    const std::string prefix = target_ == Target::Linux ? "" : fmt::format("{}-", name_of(target_));
    build_folder_ = source / "build" /
                    (prefix + (options.release ? "release"
                               : options.debug ? "debug"
                                               : "dev"));
    configure(source, options);
}

std::vector<std::string> Project::target_definitions(const fs::path& source) const {
    if (target_ == Target::Linux) return {"-Dkeel_DIR=" + cmake_package_folder().string()};
    // A test reads the project's files, as it can on Linux.
    const std::string access =
        target_ == Target::Web ? "--data;" + source.string() : "--env;" + wine_library_path(sdk_ / "bin");
    const fs::path command = plain_path_to(command_path().parent_path()) / command_path().filename();
    return {"-DCMAKE_TOOLCHAIN_FILE=" + (sdk_ / "toolchain.cmake").string(),
            fmt::format("-DCMAKE_CROSSCOMPILING_EMULATOR={};exec;{}", command.string(), access)};
}

void Project::configure(const fs::path& source, const BuildOptions& options) const {
    // CMake's cache is full of absolute paths, so it is good only while the project and Keel stay put.
    const std::vector<std::string> locations = target_definitions(source);
    const fs::path stamp = build_folder_ / "keel-paths.txt";
    const std::string paths = fmt::format("{}\n{}\n", source.string(), fmt::join(locations, "\n"));
    const bool is_fresh = !fs::exists(stamp) || read_whole_file(stamp) != paths;
    if (!is_fresh && fs::exists(game_record()) && options.definitions.empty()) return;

    std::vector<std::string> arguments{"cmake", "-S" + source.string(), "-B" + build_folder_.string(),
                                       "--log-level=WARNING"};
    if (is_fresh) {
        arguments.insert(
            arguments.end(),
            {"--fresh", "-GNinja", "-DCMAKE_BUILD_TYPE=" + build_type_,
             options.debug ? "-DCMAKE_CXX_FLAGS_DEBUG=-Og -g" : "-DCMAKE_CXX_FLAGS_DEBUG=-Og -g1",
             "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON",
             // Ninja takes the colours out again when it is not writing to a terminal.
             "-DCMAKE_COLOR_DIAGNOSTICS=ON"});
        // Binutils' other linker takes less than half as long.
        if (target_ == Target::Linux) arguments.emplace_back("-DCMAKE_EXE_LINKER_FLAGS_DEBUG=-fuse-ld=gold");
        arguments.insert(arguments.end(), locations.begin(), locations.end());
    }
    for (const std::string& definition : options.definitions) arguments.push_back("-D" + definition);
    print_step("Configuring", root_.string());
    run_tool(loop_, {arguments}, "configuring");
    write_file_atomically(stamp, paths);
}

fs::path Project::game_record() const {
    return build_folder_ / fmt::format("keel-game-{}.txt", build_type_);
}

Game Project::game() const {
    const fs::path record = game_record();
    if (!fs::exists(record)) {
        throw Error(fmt::format("{} does not say which program is the game. Add keel_game(TARGET) to it",
                                (root_ / "CMakeLists.txt").string()));
    }
    Game game;
    std::istringstream lines(read_whole_file(record));
    for (std::string key, value; std::getline(lines, key, '=') && std::getline(lines, value);) {
        if (key == "target") game.target = value;
        if (key == "program") game.program = value;
        if (key == "title") game.title = value;
        if (key == "icon") game.icon = value;
        if (key == "strip") game.strip = value;
        if (key == "objdump") game.objdump = value;
        if (key == "version") game.version = value;
        if (key == "platform") game.platform = value;
        if (key == "data") game.data.push_back({value});
    }
    game.name = (target_ == Target::Linux ? game.program.filename() : game.program.stem()).string();
    const fs::path source = plain_path_to(root_);
    for (GameData& data : game.data) data.shipped = shipped_path_of(data.source, game.program, source);
    // The engine looks there unasked, so the game may well work in the project without naming it.
    const auto is_asset = [](const GameData& data) { return detail::is_within(data.shipped, "assets"); };
    if (fs::is_directory(source / "assets") && std::ranges::none_of(game.data, is_asset))
        game.data.push_back({source / "assets", "assets"});
    return game;
}

Command Project::build_command(const std::string& target) const {
    // Directly, since `cmake --build` would not wait for Ninja when we stop it.
    return {.arguments = {"ninja", target}, .folder = build_folder_};
}

void Project::build(const std::string& target) const {
    print_step("Building", root_.filename().string());
    run_tool(loop_, build_command(target), "the build");
}

} // namespace keel::cli
