#include "harness.hpp"

#include <keel/core/error.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <map>

namespace bench {
namespace {

constexpr auto ROW = "| {:<52} | {:>10} | {:<22} | {:>10} | {:>6} | {:<12} |\n";

std::map<std::string, void (*)()>& suites() {
    static std::map<std::string, void (*)()> registered;
    return registered;
}

double time_once(const Contender& contender) {
    if (contender.prepare) contender.prepare();
    const auto start = std::chrono::steady_clock::now();
    contender.run();
    const std::chrono::nanoseconds whole = std::chrono::steady_clock::now() - start;
    return static_cast<double>((contender.timed_part ? contender.timed_part() : whole).count());
}

double median(std::vector<double> times) {
    std::ranges::sort(times);
    return times[times.size() / 2];
}

std::string duration_text(double nanoseconds) {
    if (nanoseconds < 1e3) return fmt::format("{:.2f} ns", nanoseconds);
    if (nanoseconds < 1e6) return fmt::format("{:.1f} us", nanoseconds / 1e3);
    return fmt::format("{:.2f} ms", nanoseconds / 1e6);
}

std::string verdict(double figure, std::optional<double> target) {
    return target ? fmt::format("{:.2f} {}", *target, figure <= *target ? "met" : "MISSED") : "";
}

} // namespace

void compare(const Comparison& comparison) {
    const auto& [work, items, ours, peer, target, rounds] = comparison;
    time_once(ours);
    if (peer) time_once(*peer);
    std::vector<double> our_times;
    std::vector<double> peer_times;
    for (int round = 0; round < rounds; ++round) {
        our_times.push_back(time_once(ours) / static_cast<double>(items));
        if (peer) peer_times.push_back(time_once(*peer) / static_cast<double>(items));
    }

    const double our_time = median(our_times);
    if (!peer) {
        fmt::print(ROW, work, duration_text(our_time), "", "", "", "");
        return;
    }
    if (ours.checksum && peer->checksum) {
        const std::uint64_t peers = peer->checksum();
        if (ours.checksum() != peers)
            throw keel::Error(fmt::format("{}: Keel and {} computed different results", work, peer->name));
    }
    const double peer_time = median(peer_times);
    const double ratio = our_time / peer_time;
    fmt::print(ROW, work, duration_text(our_time), peer->name, duration_text(peer_time),
               fmt::format("{:.2f}", ratio), verdict(ratio, target));
    std::fflush(stdout);
}

void report(const std::string& what, double figure, std::optional<double> target) {
    fmt::print(ROW, what, fmt::format("{:.7g}", std::round(figure * 10) / 10), "", "", "",
               verdict(figure, target));
}

double most_at_60_fps(const std::function<std::function<void()>(std::size_t count)>& scene_of) {
    const auto holds = [&](double count) {
        const Contender frames{.run = scene_of(static_cast<std::size_t>(count))};
        std::vector<double> times(15);
        for (double& time : times) time = time_once(frames);
        return median(times) <= 1e9 / 60;
    };
    double fits = 0;
    double too_many = 1000;
    while (holds(too_many)) too_many = 2 * (fits = too_many);
    while (too_many > std::max(fits * 1.05, 10.0)) {
        const double middle = std::round((fits + too_many) / 2);
        (holds(middle) ? fits : too_many) = middle;
    }
    return fits;
}

void run_in_shell(const std::string& command) {
    if (std::system(command.c_str()) != 0) throw keel::Error("this failed: " + command);
}

Suite::Suite(std::string name, void (*run)()) {
    const auto [suite, is_new] = suites().emplace(std::move(name), run);
    if (!is_new) throw keel::Error(fmt::format("two suites are called '{}'", suite->first));
}

void run_suites(const std::vector<std::string>& names) {
    std::vector<std::string> known;
    for (const auto& [name, run] : suites()) known.push_back(name);
    for (const std::string& name : names) {
        if (!suites().contains(name)) {
            throw keel::Error(
                fmt::format("no suite is called '{}'. There are: {}", name, fmt::join(known, ", ")));
        }
    }
    fmt::print(ROW, "Work", "Keel", "Peer", "Peer's", "Ratio", "Target");
    fmt::print(ROW, "---", "---:", "---", "---:", "---:", "---");
    for (const std::string& name : names.empty() ? known : names) suites().at(name)();
}

} // namespace bench
