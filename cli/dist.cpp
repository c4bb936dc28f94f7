#include "commands.hpp"
#include "console.hpp"
#include "core/paths.hpp"
#include "notices.hpp"
#include "text.hpp"

#include <keel/core/error.hpp>

#include <fmt/core.h>

namespace keel::cli {
namespace fs = std::filesystem;
namespace {

/// Links are followed, since what they point to will not be on the player's machine.
void copy_data(const fs::path& from, const fs::path& to) {
    if (!fs::exists(from))
        throw Error(fmt::format("{} is part of the game's data, but there is no such file", from.string()));
    if (!fs::is_directory(from)) {
        fs::copy_file(from, to, fs::copy_options::overwrite_existing);
        return;
    }
    fs::create_directory(to);
    for (const fs::directory_entry& entry : fs::directory_iterator(from)) {
        if (!is_hidden(entry.path())) copy_data(entry.path(), to / entry.path().filename());
    }
}

void check_data(const Game& game, const fs::path& folder) {
    for (const auto& [source, shipped] : game.data) {
        if (fs::exists(source) && detail::is_within(fs::weakly_canonical(folder), fs::canonical(source)))
            throw Error(fmt::format("the game's DATA cannot be {}, which holds dist/", source.string()));
        if (*shipped.begin() == game.name()) {
            throw Error(
                fmt::format("{} would take the place of the program, which is also called {}: rename one",
                            source.string(), game.name()));
        }
        for (const GameData& other : game.data) {
            if (other.shipped != shipped || other.source == source) continue;
            throw Error(fmt::format("{} and {} would both ship as {}", source.string(), other.source.string(),
                                    shipped.string()));
        }
    }
}

void assemble(EventLoop& loop, const Game& game, const fs::path& folder) {
    check_data(game, folder);
    const fs::path program = folder / game.name();
    fs::create_directories(folder);
    run_tool(loop, {{"strip", "-o", program.string(), game.program.string()}}, "stripping the game");
    print_step("Bundling", "shared libraries and their licence notices");
    write_notices(loop, bundle_libraries(loop, game.program, program), folder / "licenses");
    for (const auto& [source, shipped] : game.data) {
        print_step("Copying", shipped.string());
        fs::create_directories((folder / shipped).parent_path());
        copy_data(source, folder / shipped);
    }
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
    const fs::path staging = dist / ".unfinished";
    fs::remove_all(staging);
    assemble(loop, game, staging / game.name());

    const std::string archive = fmt::format("{}{}{}-{}.tar.gz", game.name(), game.version.empty() ? "" : "-",
                                            game.version, game.platform);
    print_step("Packing", archive);
    run_tool(loop,
             {.arguments = {"tar", "--create", "--gzip", "--owner=0", "--group=0", "--sort=name", "--file",
                            "./" + archive, "--", game.name()},
              .folder = staging},
             "packing");

    fs::remove_all(dist / game.name());
    fs::rename(staging / game.name(), dist / game.name());
    fs::rename(staging / archive, dist / archive);
    fs::remove(staging);
    const double megabytes = static_cast<double>(fs::file_size(dist / archive)) / 1e6;
    print_step("Finished", fmt::format("{} ({:.1f} MB)", (dist / archive).string(), megabytes));
    return 0;
}

} // namespace keel::cli
