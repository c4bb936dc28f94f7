// Every figure is a ratio between contenders that take turns in one process, so that the machine's noise
// falls on all alike. Contenders must also agree on a checksum: a faster wrong answer fails the run.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace bench {

struct Contender {
    std::string name{};
    /// The timed work.
    std::function<void()> run{};
    /// Untimed, before each `run`.
    std::function<void()> prepare{};
    /// Untimed, after the last `run`. Contenders that have one must agree.
    std::function<std::uint64_t()> checksum{};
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

/// Define one at namespace scope to add a suite to `./dev bench`.
struct Suite {
    Suite(std::string name, void (*run)());
};

/// Runs the named suites, or all of them when `names` is empty.
void run_suites(const std::vector<std::string>& names);

} // namespace bench
