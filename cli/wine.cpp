// All programs in one Wine prefix share a server and a desktop, which is tied to the first one's display. So
// each run gets a small prefix of its own, with a copy of the registry and a link to one shared drive C. Runs
// can then overlap, and each can stop its own server.
#include "wine.hpp"

#include "console.hpp"
#include "environment.hpp"
#include "scratch_folder.hpp"

#include <keel/core/error.hpp>

#include <fmt/core.h>

namespace keel::cli {
namespace fs = std::filesystem;
namespace {

bool has_x_display() {
    return !environment_variable("DISPLAY").empty();
}

/// A prefix, and the server that Wine starts for it. Both go with this object.
class ScratchPrefix {
public:
    ScratchPrefix(EventLoop& loop, const fs::path& parent) : loop_(loop), folder_(parent) {
        fs::create_directory(path());
    }
    ScratchPrefix(const ScratchPrefix&) = delete;
    ScratchPrefix& operator=(const ScratchPrefix&) = delete;

    ~ScratchPrefix() {
        try {
            if (!fs::exists(path())) return;
            const Process stopper(loop_, quiet_command({"wineserver", "-k"}));
            loop_.wait_for(std::chrono::seconds(15), [&] { return stopper.has_ended(); });
        } catch (const std::exception& error) {
            print_warning(error.what());
        }
    }

    fs::path path() const { return folder_.path() / "prefix"; }

    std::vector<std::string> environment() const {
        const std::string debug = environment_variable("WINEDEBUG");
        return {"WINEPREFIX=" + path().string(),
                // The server's socket and xvfb-run's files, which are left behind when they are killed.
                "TMPDIR=" + temporary_.path().string(),
                // Silent, but for the name of a DLL that is missing.
                "WINEDEBUG=" + (debug.empty() ? "-all,err+module" : debug),
                // No offers of Mono and Gecko, no menu entries, and no dialog that would wait after a crash.
                "WINEDLLOVERRIDES=mscoree,mshtml,winemenubuilder.exe,winedbg.exe=",
                // Wine reads arguments and file names in the locale's encoding.
                "LC_ALL=C.UTF-8"};
    }

    Command quiet_command(std::vector<std::string> arguments) const {
        Command command{.arguments = std::move(arguments), .environment = environment()};
        command.environment.emplace_back("DISPLAY=");
        command.on_output = command.on_errors = [](std::string_view /*text*/) {};
        return command;
    }

private:
    EventLoop& loop_;
    ScratchFolder temporary_;
    ScratchFolder folder_;
};

/// There is one for each version of Wine, which would otherwise update the registry's copy at every run.
fs::path shared_prefix(EventLoop& loop) {
    const auto version = query_lines(loop, {"wine", "--version"});
    if (version.empty()) throw Error("wine does not start. On Debian: sudo apt install wine wine64");
    fs::path shared =
        cache_folder() / "wine" / version.front().substr(0, version.front().find_first_of(" /"));
    if (fs::exists(shared)) return shared;

    print_step("Preparing", "Wine, once. It takes about half a minute");
    fs::create_directories(shared.parent_path());
    // Made aside, so that neither an interruption nor a second command can leave half of one.
    const ScratchPrefix draft(loop, shared.parent_path());
    run_tool(loop, draft.quiet_command({"wine", "wineboot", "--init"}), "`wine wineboot --init`");
    // The server writes the registry as it ends.
    Process(loop, draft.quiet_command({"wineserver", "-w"})).wait();
    std::error_code error;
    fs::rename(draft.path(), shared, error);
    if (!fs::exists(shared)) throw Error(fmt::format("cannot make {}: {}", shared.string(), error.message()));
    return shared;
}

void fill_prefix(const fs::path& prefix, const fs::path& shared) {
    for (const char* file : {"system.reg", "user.reg", "userdef.reg", ".update-timestamp"})
        fs::copy_file(shared / file, prefix / file);
    fs::create_directory_symlink(shared / "drive_c", prefix / "drive_c");
    fs::create_directory(prefix / "dosdevices");
    fs::create_directory_symlink("../drive_c", prefix / "dosdevices/c:");
    fs::create_directory_symlink("/", prefix / "dosdevices/z:");
}

/// Lines end as they do on the other targets, so that a script can compare them.
OutputSink relay_lines(EventLoop& loop, std::FILE* stream) {
    return [&loop, stream, has_held_return = false](std::string_view text) mutable {
        std::string lines;
        for (const char letter : text) {
            if (has_held_return && letter != '\n') lines += '\r';
            has_held_return = letter == '\r';
            if (!has_held_return) lines += letter;
        }
        relay(loop, stream, lines);
    };
}

class WineGame : public RunningGame {
public:
    WineGame(EventLoop& loop, const std::vector<std::string>& arguments,
             const std::vector<std::string>& environment)
        : prefix_(loop, fs::temp_directory_path()) {
        fill_prefix(prefix_.path(), shared_prefix(loop));
        Command command{.environment = prefix_.environment(),
                        .on_output = relay_lines(loop, stdout),
                        .on_errors = relay_lines(loop, stderr)};
        if (has_x_display()) {
            command.arguments = {"wine"};
        } else {
            // Windows has no OpenGL without a window, even if that is hidden.
            // Wine's own programs must end before the display does, or they complain of it.
            command.arguments = {"xvfb-run",
                                 "--auto-servernum",
                                 "--server-args=-screen 0 1920x1080x24 -noreset",
                                 "sh",
                                 "-c",
                                 R"(wine "$@"; status=$?; wineserver -k; exit $status)",
                                 "sh"};
        }
        command.arguments.insert(command.arguments.end(), arguments.begin(), arguments.end());
        command.environment.insert(command.environment.end(), environment.begin(), environment.end());
        process_.emplace(loop, std::move(command));
    }

    bool has_ended() const override { return process_->has_ended(); }
    int wait() override { return process_->wait(); }

private:
    ScratchPrefix prefix_;
    std::optional<Process> process_;
};

} // namespace

void require_wine() {
    if (!is_installed("wine") || !is_installed("wineserver"))
        throw Error("running a Windows program needs Wine. On Debian: sudo apt install wine wine64");
    if (!has_x_display() && (!is_installed("xvfb-run") || !is_installed("xauth")))
        throw Error("with no display, Wine needs xvfb-run. On Debian: sudo apt install xvfb xauth");
}

std::string wine_library_path(const fs::path& folder) {
    return "WINEPATH=Z:" + folder.string();
}

std::unique_ptr<RunningGame> start_under_wine(EventLoop& loop, const std::vector<std::string>& arguments,
                                              const std::vector<std::string>& environment) {
    require_wine();
    return std::make_unique<WineGame>(loop, arguments, environment);
}

} // namespace keel::cli
