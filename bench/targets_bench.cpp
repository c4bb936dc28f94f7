// The same game on Windows and in a browser, against Linux. Each is a program of its own, which times itself.
#include "harness.hpp"

#include <keel/assets/files.hpp>
#include <keel/core/log.hpp>

#include <fmt/core.h>

#include <filesystem>
#include <iomanip>
#include <sstream>

namespace {

bench::Contender self_timed(std::string name, const std::string& command) {
    const std::filesystem::path answer = std::filesystem::path(KEEL_BUILD_DIR) / "bench/swarm_tick.txt";
    std::ostringstream line;
    line << command << " >" << answer;
    return {.name = std::move(name),
            .run = [line = line.str()] { bench::run_in_shell(line); },
            .timed_part =
                [answer] { return std::chrono::nanoseconds(std::stoll(keel::read_whole_file(answer))); }};
}

void time_target(const std::string& target, const std::string& extension, double most) {
    const std::filesystem::path build = KEEL_BUILD_DIR;
    const std::filesystem::path tick = "bench/targets/swarm_tick";
    const std::filesystem::path program = build.parent_path() / target / tick += extension;
    if (!std::filesystem::exists(program)) {
        keel::log_info(fmt::format("Swarm is not built for {}: run ./dev bench targets", target));
        return;
    }
    std::ostringstream there;
    there << build / "bin/keel" << " exec --data " << std::quoted(SWARM_ASSETS) << ' ' << program;
    std::ostringstream here;
    here << build / tick;
    bench::compare({.work = "Swarm tick, one thread, " + target,
                    .ours = self_timed("", there.str()),
                    .peer = self_timed("Linux", here.str()),
                    .target = most,
                    .rounds = 5});
}

const bench::Suite targets_suite("targets", [] {
    time_target("windows", ".exe", 1.15);
    time_target("web", ".js", 1.6);
});

} // namespace
