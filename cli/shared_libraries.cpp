#include "shared_libraries.hpp"

#include "process.hpp"

#include <keel/core/error.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <span>

namespace keel::cli {
namespace fs = std::filesystem;
namespace {

// Both lists hold the beginnings of names.

constexpr auto PLAYERS_OWN =
    std::to_array<std::string_view>({"ld-linux", "libc.", "libm.", "libmvec.", "libdl.", "libpthread.",
                                     "librt.", "libresolv.", "libutil.", "libanl.", "libstdc++.", "libgcc_s.",
                                     "libGL", "libEGL", "libOpenGL.", "libglapi.", "libdrm", "libgbm."});

/// What belongs to the desktop, or is also loaded by its drivers and plug-ins.
constexpr auto SPARES = std::to_array<std::string_view>(
    {// Display
     "libX", "libxcb", "libxkbcommon", "libwayland-", "libdecor-",
     // Sound and services
     "libasound.", "libpulse", "libpipewire", "libasyncns.", "libdbus-", "libsystemd.", "libudev.", "libcap.",
     "libgcrypt.", "libgpg-error.",
     // The toolkit that draws title bars
     "libglib-", "libpcre", "libfreetype.", "libharfbuzz.", "libfribidi.", "libgraphite2.", "libpng",
     "libbrotli",
     // Mesa and LLVM
     "libz.", "libzstd.", "liblzma.", "liblz4.", "libexpat.", "libffi.", "libbsd.", "libmd.", "libatomic."});

/// An RPATH, unlike a RUNPATH, also serves the libraries' own needs. The system's folders are Debian's,
/// Fedora's and Arch's.
constexpr auto SEARCH_PATH =
    "$ORIGIN/lib:/usr/lib/" KEEL_LIBRARY_ARCHITECTURE ":/usr/lib64:/usr/lib:$ORIGIN/lib/spare";

bool is_among(std::span<const std::string_view> beginnings, std::string_view name) {
    return std::ranges::any_of(beginnings, [&](std::string_view start) { return name.starts_with(start); });
}

/// ldd prints "\tNAME => FILE (ADDRESS)" or "\tNAME => not found".
std::vector<SharedLibrary> libraries_of(EventLoop& loop, const fs::path& program) {
    constexpr std::string_view ARROW = " => ";
    std::vector<SharedLibrary> libraries;
    for (const std::string& line : query_lines(loop, {"ldd", program.string()})) {
        const std::size_t arrow = line.find(ARROW);
        if (arrow == std::string::npos) continue;
        const std::string name = fs::path(line.substr(1, arrow - 1)).filename().string();
        const std::string place = line.substr(arrow + ARROW.size());
        const std::size_t address = place.rfind(" (0x");
        if (address == std::string::npos)
            throw Error(fmt::format("{} needs {}, which is not on this machine", program.string(), name));
        libraries.push_back({name, place.substr(0, address)});
    }
    return libraries;
}

} // namespace

std::vector<SharedLibrary> bundle_libraries(EventLoop& loop, const fs::path& original, const fs::path& copy) {
    std::vector<SharedLibrary> libraries = libraries_of(loop, original);
    std::erase_if(libraries,
                  [](const SharedLibrary& library) { return is_among(PLAYERS_OWN, library.name); });
    for (const SharedLibrary& library : libraries) {
        const fs::path folder = copy.parent_path() / (is_among(SPARES, library.name) ? "lib/spare" : "lib");
        const fs::path file = folder / library.name;
        fs::create_directories(folder);
        fs::copy_file(library.file, file);
        fs::permissions(file, fs::perms::owner_write, fs::perm_options::add);
        // A search path of its own would hide the program's from it.
        run_tool(loop, {{"patchelf", "--remove-rpath", file.string()}}, "patching " + library.name);
    }
    run_tool(loop, {{"patchelf", "--force-rpath", "--set-rpath", SEARCH_PATH, copy.string()}},
             "setting the game's library path");
    return libraries;
}

} // namespace keel::cli
