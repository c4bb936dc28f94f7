#include "commands.hpp"
#include "console.hpp"
#include "core/paths.hpp"
#include "notices.hpp"
#include "web_site.hpp"
#include "windows_files.hpp"

#include <keel/assets/files.hpp>
#include <keel/core/error.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace keel::cli {
namespace fs = std::filesystem;
namespace {

void check_data(const Game& game, const fs::path& folder) {
    for (const auto& [source, shipped] : game.data) {
        if (fs::exists(source) && detail::is_within(fs::weakly_canonical(folder), fs::canonical(source)))
            throw Error(fmt::format("the game's DATA cannot be {}, which holds dist/", source.string()));
        if (*shipped.begin() == game.program.filename()) {
            throw Error(
                fmt::format("{} would take the place of the program, which is also called {}: rename one",
                            source.string(), game.program.filename().string()));
        }
        for (const GameData& other : game.data) {
            if (other.shipped != shipped || other.source == source) continue;
            throw Error(fmt::format("{} and {} would both ship as {}", source.string(), other.source.string(),
                                    shipped.string()));
        }
    }
}

void copy_data(const std::vector<GameData>& files, const fs::path& folder) {
    print_step("Copying", "the game's data");
    for (const auto& [source, shipped] : files) {
        const fs::path copy = folder / shipped;
        fs::create_directories(fs::is_directory(source) ? copy : copy.parent_path());
        if (!fs::is_directory(source)) fs::copy_file(source, copy, fs::copy_options::overwrite_existing);
    }
}

fs::path copy_stripped(EventLoop& loop, const Game& game, const fs::path& file, const fs::path& folder) {
    fs::path copy = folder / file.filename();
    run_tool(loop, {{game.strip, "-o", copy.string(), file.string()}},
             "stripping " + file.filename().string());
    return copy;
}

void assemble_for_linux(EventLoop& loop, const Game& game, const fs::path& folder) {
    const fs::path program = copy_stripped(loop, game, game.program, folder);
    print_step("Bundling", "shared libraries and their licence notices");
    write_notices(loop, bundle_libraries(loop, game.program, program), folder / "licenses");
    copy_data(list_data(game), folder);
}

void assemble_for_windows(EventLoop& loop, const Game& game, const fs::path& sdk, const fs::path& folder) {
    const std::vector<GameData> data = list_data(game);
    check_windows_names(data);
    check_windows_names({{game.program, game.program.filename()}});
    copy_stripped(loop, game, game.program, folder);
    print_step("Bundling", "DLLs and licence notices");
    const std::vector<fs::path> libraries = imported_libraries(loop, game, sdk / "bin");
    for (const fs::path& library : libraries) copy_stripped(loop, game, library, folder);
    write_sdk_notices(sdk, libraries, folder / "licenses");
    copy_data(data, folder);
}

void assemble_for_web(const Game& game, const fs::path& sdk, const fs::path& folder) {
    print_step("Bundling", "the page, the game's data and licence notices");
    for (const auto& [name, bytes] : make_site(game, WebProgram(game.program)))
        write_file_atomically(folder / name, bytes);
    write_sdk_notices(sdk, {}, folder / "licenses");
}

/// Of all that is in `folder`.
Command zip_command(const fs::path& archive, const fs::path& folder) {
    std::vector<std::string> names;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder))
        names.push_back(entry.path().filename().string());
    std::ranges::sort(names);
    names.insert(names.begin(), {"cmake", "-E", "tar", "cf", archive.string(), "--format=zip", "--"});
    // Names are marked as UTF-8 only in such a locale.
    return {.arguments = names, .folder = folder, .environment = {"LC_ALL=C.UTF-8"}};
}

/// `folder` is alone in its parent.
Command pack_command(Target target, const fs::path& archive, const fs::path& folder) {
    // Sites that take a zip look for index.html at its top.
    if (target == Target::Web) return zip_command(archive, folder);
    if (target == Target::Windows) return zip_command(archive, folder.parent_path());
    return {.arguments = {"tar", "--create", "--gzip", "--owner=0", "--group=0", "--sort=name", "--file",
                          archive.string(), "--", folder.filename().string()},
            .folder = folder.parent_path()};
}

} // namespace

int build_dist(BuildOptions options) {
    options.release = true;
    EventLoop loop;
    const Project project(loop, options);
    project.build(project.game().target);
    const Game game = project.game();

    // Made aside and then moved, so that a failure leaves the last good one in place.
    const fs::path dist = project.root() / "dist";
    const Target target = options.target;
    const std::string suffix = target == Target::Linux ? "" : fmt::format("-{}", name_of(target));
    const fs::path staging = dist / (".unfinished" + suffix);
    const fs::path folder = staging / "game" / game.name;
    check_data(game, folder);
    fs::remove_all(staging);
    fs::create_directories(folder);
    switch (target) {
    case Target::Linux: assemble_for_linux(loop, game, folder); break;
    case Target::Windows: assemble_for_windows(loop, game, project.sdk(), folder); break;
    case Target::Web: assemble_for_web(game, project.sdk(), folder); break;
    }

    const std::string archive =
        fmt::format("{}{}{}-{}.{}", game.name, game.version.empty() ? "" : "-", game.version, game.platform,
                    target == Target::Linux ? "tar.gz" : "zip");
    print_step("Packing", archive);
    run_tool(loop, pack_command(target, staging / archive, folder), "packing");
    // Players wait for this one. The same format, packed harder, is a twentieth smaller.
    if (target == Target::Web)
        run_tool(loop, {{"advzip", "--recompress", "-2", "--quiet", (staging / archive).string()}},
                 "packing");

    fs::remove_all(dist / (game.name + suffix));
    fs::rename(folder, dist / (game.name + suffix));
    fs::rename(staging / archive, dist / archive);
    fs::remove_all(staging);
    const double megabytes = static_cast<double>(fs::file_size(dist / archive)) / 1e6;
    print_step("Finished", fmt::format("{} ({:.1f} MB)", (dist / archive).string(), megabytes));
    return 0;
}

} // namespace keel::cli
