#pragma once

#include <keel/platform/window.hpp>

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace keel {

/// A game's own command-line flag: `{"--count", &count, "How many enemies"}`. A bool takes no value.
struct Flag {
    std::string name{};
    /// Written if the flag is given; what it holds beforehand is the default.
    std::variant<bool*, int*, float*, std::string*> value{};
    std::string help{};
};

/// How a game that calls `setup_online` goes online as it starts.
struct OnlineFlags {
    /// The port of a relay to run in this process.
    std::optional<std::uint16_t> host{};
    /// The address of a relay.
    std::string join{};
    /// The match's code.
    std::string room{};
    bool open = false;
    int wait_for = 1;
    bool spectate = false;
    std::string player_name{};
};

struct AppConfig {
    std::string title = "Keel";
    /// In logical pixels.
    int width = 800;
    int height = 600;
    bool vsync = true;
    bool resizable = true;
    bool fullscreen = false;
    /// No window. `run` does one tick a frame, as fast as it can.
    bool headless = false;
    /// The most frames a second; zero leaves it to vsync, or unlimited without it.
    double max_fps = 0;
    /// Framebuffer pixels for each logical one, when headless.
    float headless_pixel_density = 1;
    /// Zero is one a core.
    int threads = 0;
    /// Starts the `Random` resource.
    std::uint64_t seed = 0;
    /// `run` ends after this many ticks.
    std::optional<std::uint64_t> ticks{};
    /// `run` saves its last frame here, as a PNG.
    std::filesystem::path screenshot{};
    /// `run` prints the state hash as its last line.
    bool print_hash = false;
    std::vector<Flag> flags{};
    VirtualResolution virtual_resolution{};
    /// When each system ran, and on which thread, is written here for Perfetto.
    std::filesystem::path trace{};
    /// Names the user's settings folder. By default, the title.
    std::string settings_name{};
    /// Used in place of the user's settings folder. Without it a headless App has none.
    std::filesystem::path settings_folder{};
    /// The seed, the game's flags, each tick's input and the state hashes are written here.
    std::filesystem::path record{};
    /// A recording to play. The simulation takes its input from nowhere else, and `run` ends with it.
    std::filesystem::path replay{};
    /// Ticks from one recorded hash to the next. More costs less, and places a difference less exactly.
    int hash_interval = 1;
    /// Plays a replay's input whatever state it leads to: for a game that has changed since.
    bool ignore_hashes = false;
    /// See `Window::set_drawing`. With a screenshot and a tick limit, a headless `run` still draws its last
    /// frame.
    bool draw = true;
    /// After each tick, goes back this many, simulates them again, and throws at any difference. Zero is off.
    int sync_test = 0;
    /// `run` ends by writing here every field that the state hash covers.
    std::filesystem::path dump_state{};
    /// Such a file. `run` ends at its tick, and fails with the fields that differ, if any do.
    std::filesystem::path compare_state{};
    OnlineFlags online{};
};

} // namespace keel
