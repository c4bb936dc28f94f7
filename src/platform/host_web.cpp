#include "platform/host.hpp"

#include <emscripten/emscripten.h>
#include <emscripten/html5.h>

#include <algorithm>
#include <cstdlib>

// clang-format off
EM_JS(void, keel_note_parking, (), { Module["isParked"] = true; });
// clang-format on

namespace keel::host {
namespace {

struct RunningLoop {
    const FrameLoop& loop;
    double deadline_ms = 0;

    bool is_due(double now_ms) {
        // The display's frames come a little early or late.
        constexpr double SLACK_MS = 2;
        const double limit = loop.rate_limit();
        if (limit <= 0) return true;
        if (now_ms < deadline_ms - SLACK_MS) return false;
        deadline_ms = std::max(deadline_ms + 1000 / limit, now_ms);
        return true;
    }

    static void on_frame(void* self) {
        auto& running = *static_cast<RunningLoop*>(self);
        if (!running.is_due(emscripten_get_now())) return;
        const std::optional<int> exit_code = running.loop.frame();
        if (!exit_code) return;
        emscripten_cancel_main_loop();
        running.loop.shut_down();
        emscripten_force_exit(*exit_code);
    }
};

} // namespace

int run_frames(const FrameLoop& loop) {
    RunningLoop running{loop};
    emscripten_set_main_loop_arg(RunningLoop::on_frame, &running, 0, false);
    // The browser gets its thread back only once `main` has left it. A return or an exception would destroy
    // the App, and whatever its systems have captured. A trap is the one way out that runs no destructor, and
    // it leaves the stack pointer below them all. The page expects it.
    keel_note_parking();
    __builtin_trap();
}

std::optional<std::filesystem::path> user_folder(const std::string& name) {
    // The page keeps all that is under HOME.
    const char* home = std::getenv("HOME");
    std::filesystem::path folder = std::filesystem::path(home ? home : "/") / ".local/share" / name;
    std::error_code reported_by_the_write;
    std::filesystem::create_directories(folder, reported_by_the_write);
    return folder;
}

/// The page shows the log's errors.
void show_fatal_error(const std::string& /*message*/) {}

} // namespace keel::host
