// Which libraries ship with a game on Linux, and how it finds them.
//
// Three kinds need three treatments. The C and C++ runtimes and the graphics driver must be the player's. The
// engine's own libraries must be the ones that the game was tested with. Between them are the desktop's: a
// bundled ALSA or Wayland is wrong for a newer system's plug-ins and drivers, yet SDL does not start without
// them. So those ship as spares, which the loader reaches only after the system's folders.
#pragma once

#include "event_loop.hpp"

#include <filesystem>
#include <string>

namespace keel::cli {

struct SharedLibrary {
    /// As the loader asks for it.
    std::string name{};
    /// Where it is on this machine.
    std::filesystem::path file{};
};

/// Copies what `original` loads to lib/ beside `copy`, and makes `copy` look there. Returns what it copied.
std::vector<SharedLibrary> bundle_libraries(EventLoop& loop, const std::filesystem::path& original,
                                            const std::filesystem::path& copy);

} // namespace keel::cli
