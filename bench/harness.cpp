#include "harness.hpp"

#include <keel/core/error.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <chrono>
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
    return std::chrono::duration<double, std::nano>(std::chrono::steady_clock::now() - start).count();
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
    if (ours.checksum && peer->checksum && ours.checksum() != peer->checksum()) {
        throw keel::Error(fmt::format("{}: Keel and {} computed different results", work, peer->name));
    }
    const double peer_time = median(peer_times);
    const double ratio = our_time / peer_time;
    const std::string verdict =
        target ? fmt::format("{:.2f} {}", *target, ratio <= *target ? "met" : "MISSED") : "";
    fmt::print(ROW, work, duration_text(our_time), peer->name, duration_text(peer_time),
               fmt::format("{:.2f}", ratio), verdict);
    std::fflush(stdout);
}

Suite::Suite(std::string name, void (*run)()) {
    suites().emplace(std::move(name), run);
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
