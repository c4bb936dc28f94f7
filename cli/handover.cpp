#include "handover.hpp"

#include "app/resume.hpp"
#include "console.hpp"

#include <fmt/core.h>

#include <fstream>

namespace keel::cli {

bool Handover::has(const char* file) const {
    return std::filesystem::exists(folder_.path() / file);
}

std::string Handover::prepare() const {
    for (const char* file : {resume::LISTENING, resume::ASKED, resume::AFRESH})
        std::filesystem::remove(folder_.path() / file);
    return fmt::format("{}={}", resume::FOLDER_VARIABLE, folder_.path().string());
}

void Handover::take_from(EventLoop& loop, const RunningGame& game) const {
    using namespace std::chrono_literals;
    if (game.has_ended() || !has(resume::LISTENING)) return;
    std::ofstream(folder_.path() / resume::ASKED).flush();
    const auto asked_at = std::chrono::steady_clock::now();
    // A game looks once a frame, and may then have a large world to write.
    const auto is_late = [&] {
        return std::chrono::steady_clock::now() > asked_at + (has(resume::ASKED) ? 2s : 20s);
    };
    while (!has(resume::STATE) && !game.has_ended() && !is_late()) loop.wait_for(1ms, [] { return false; });
    if (!has(resume::STATE)) print_warning("starting afresh, since the old game did not hand over its world");
}

bool Handover::wants_fresh_start() const {
    return has(resume::AFRESH);
}

} // namespace keel::cli
