// Every figure is a ratio between contenders that take turns in one process, so that the machine's noise
// falls on all alike. Contenders must also agree on a checksum: a faster wrong answer fails the run.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace bench {

using Clock = std::chrono::steady_clock;

struct Contender {
    std::string name{};
    /// The timed work.
    std::function<void()> run{};
    /// Untimed, before each `run`.
    std::function<void()> prepare{};
    /// Untimed, after the last `run`. Contenders that have one must agree.
    std::function<std::uint64_t()> checksum{};
    /// Asked after each `run`, if only a part of it is to count.
    std::function<std::chrono::nanoseconds()> timed_part{};
};

struct Comparison {
    std::string work{};
    /// Times are divided by this.
    std::size_t items = 1;
    Contender ours{};
    /// Absent when there is none, or it is not installed.
    std::optional<Contender> peer{};
    /// The most that our time may be, as a multiple of the peer's.
    std::optional<double> target{};
    int rounds = 15;
};

/// Times both after one untimed round each, and prints a row with their medians.
void compare(const Comparison& comparison);

/// Prints a row for a figure that is not a time. It should be at most `target`.
void report(const std::string& what, double figure, std::optional<double> target = {});

/// The most things, to within 5%, whose median frame takes a sixtieth of a second. `scene_of` builds a scene
/// of that many, and returns what runs a frame of it.
double most_at_60_fps(const std::function<std::function<void()>(std::size_t count)>& scene_of);

/// Throws if the command fails.
void run_in_shell(const std::string& command);

/// Define one at namespace scope to add a suite to `./dev bench`.
struct Suite {
    Suite(std::string name, void (*run)());
};

/// Runs the named suites, or all of them when `names` is empty.
void run_suites(const std::vector<std::string>& names);

} // namespace bench
