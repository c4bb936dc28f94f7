#pragma once

#include <keel/core/error.hpp>
#include <keel/core/math.hpp>

#include <SDL.h>
#include <fmt/core.h>

#include <memory>

namespace keel {

[[noreturn]] inline void throw_sdl_error(std::string_view failure) {
    throw Error(fmt::format("{}: {}", failure, SDL_GetError()));
}

/// SDL counts these, so each window holds its own.
class VideoSubsystem {
public:
    /// With a null `driver`, the choice is SDL's or the user's.
    VideoSubsystem(bool headless, const char* driver) {
        // A headless game never polls, so it would miss the quit event that SDL makes of Ctrl-C.
        SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, headless ? "1" : "0");
        // Windows then counts in logical pixels, as the others do.
        SDL_SetHint(SDL_HINT_WINDOWS_DPI_SCALING, "1");
        if (driver) SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, driver, SDL_HINT_OVERRIDE);
        const int status = SDL_InitSubSystem(SDL_INIT_VIDEO);
        if (driver) SDL_ResetHint(SDL_HINT_VIDEODRIVER);
        if (status != 0)
            throw_sdl_error(headless ? "cannot start offscreen graphics"
                                     : "cannot open a window (try --headless)");
    }
    VideoSubsystem(const VideoSubsystem&) = delete;
    VideoSubsystem& operator=(const VideoSubsystem&) = delete;
    ~VideoSubsystem() { SDL_QuitSubSystem(SDL_INIT_VIDEO); }
};

using SdlWindow = std::unique_ptr<SDL_Window, decltype(&SDL_DestroyWindow)>;

inline SdlWindow open_sdl_window(const std::string& title, IVec2 size, Uint32 flags) {
    SdlWindow window(SDL_CreateWindow(title.c_str(), SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size.x,
                                      size.y, flags),
                     SDL_DestroyWindow);
    if (!window) throw_sdl_error("cannot open a window");
    return window;
}

} // namespace keel
