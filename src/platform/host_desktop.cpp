#include "platform/host.hpp"

#include <keel/core/log.hpp>

#include <SDL.h>
#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <memory>
#include <thread>

namespace keel::host {

int run_frames(const FrameLoop& loop) {
    using Clock = std::chrono::steady_clock;
    Clock::time_point deadline = Clock::now();
    while (true) {
        if (const std::optional<int> exit_code = loop.frame()) return *exit_code;
        const double limit = loop.rate_limit();
        if (limit <= 0) continue;
        const auto period =
            std::chrono::duration_cast<Clock::duration>(std::chrono::duration<double>(1 / limit));
        // Counting from the last deadline keeps oversleeping from lowering the rate.
        deadline = std::max(deadline + period, Clock::now());
        std::this_thread::sleep_until(deadline);
    }
}

std::optional<std::filesystem::path> user_folder(const std::string& name) {
    const std::unique_ptr<char, decltype(&SDL_free)> given(SDL_GetPrefPath("", name.c_str()), SDL_free);
    if (given) return reinterpret_cast<const char8_t*>(given.get());
    log_warning(fmt::format("there is no settings folder: {}", SDL_GetError()));
    return std::nullopt;
}

void show_fatal_error([[maybe_unused]] const std::string& message) {
#ifdef _WIN32
    // A game that was not started from a console has no standard error.
    if (_fileno(stderr) < 0)
        SDL_ShowSimpleMessageBox(SDL_MESSAGEBOX_ERROR, "The game has stopped", message.c_str(), nullptr);
#endif
}

} // namespace keel::host
