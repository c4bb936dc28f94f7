#include "commands.hpp"
#include "console.hpp"
#include "game_flags.hpp"
#include "handover.hpp"
#include "launcher.hpp"
#include "source_watcher.hpp"

#include <keel/core/error.hpp>

namespace keel::cli {
namespace {

template <class Child>
bool has_ended(const Child& child) {
    return child && child->has_ended();
}

/// The game, kept in step with its sources.
class LiveGame {
public:
    LiveGame(EventLoop& loop, const Project& project, std::vector<std::string> flags)
        : loop_(loop),
          project_(project),
          launcher_(loop, project, std::move(flags)),
          sources_(loop, project.root()) {}

    int run() {
        target_ = project_.game().target;
        begin_build();
        while (true) {
            loop_.wait_until(
                [this] { return has_ended(game_) || sources_.has_changes() || has_ended(build_); });
            if (has_ended(game_) && !handover_.wants_fresh_start()) return game_->wait();
            if (sources_.has_changes())
                begin_build();
            else if (has_ended(build_))
                end_build();
            else if (!build_)
                start(project_.game());
            else
                loop_.wait_until([this] { return sources_.has_changes() || has_ended(build_); });
        }
    }

private:
    void start(const Game& game) {
        print_step(game_ ? "Restarting" : "Running", game.name);
        if (game_) handover_.take_from(loop_, *game_);
        game_.reset();
        target_ = game.target;
        built_at_ = std::filesystem::last_write_time(game.program);
        game_ = launcher_.start(game, handover_.prepare());
    }

    void begin_build() {
        // Left to finish, it could write an object that is newer than the save and yet lacks it.
        build_.reset();
        sources_.settle();
        print_step(game_ ? "Rebuilding" : "Building", project_.root().filename().string());
        build_.emplace(loop_, project_.build_command(target_));
    }

    void end_build() {
        const bool has_failed = build_->wait() != 0;
        build_.reset();
        if (has_failed && !game_) throw Error("the build failed");
        if (has_failed)
            print_error("the build failed, so the old game keeps running. Save again to retry");
        else if (const Game game = project_.game();
                 std::filesystem::last_write_time(game.program) != built_at_)
            start(game);
    }

    EventLoop& loop_;
    const Project& project_;
    Launcher launcher_;
    SourceWatcher sources_;
    std::string target_;
    std::filesystem::file_time_type built_at_;
    Handover handover_;
    std::unique_ptr<RunningGame> game_;
    std::optional<Process> build_;
};

} // namespace

int run_game(const BuildOptions& options, const std::vector<std::string>& game_flags) {
    require_runner(options.target, is_headless(game_flags));
    EventLoop loop;
    const Project project(loop, options);
    return LiveGame(loop, project, game_flags).run();
}

int test_game(const BuildOptions& options, const std::vector<std::string>& ctest_flags) {
    require_runner(options.target, true);
    EventLoop loop;
    const Project project(loop, options);
    project.build("all");
    std::vector<std::string> arguments{"ctest", "--output-on-failure", "--no-tests=error"};
    arguments.insert(arguments.end(), ctest_flags.begin(), ctest_flags.end());
    print_step("Testing", project.root().filename().string());
    Process ctest(loop, {.arguments = arguments, .folder = project.build_folder(), .role = Role::Report});
    return ctest.wait() == 0 ? 0 : 1;
}

} // namespace keel::cli
