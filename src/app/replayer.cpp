#include "replayer.hpp"

#include "old_state_hash.hpp"

#include <keel/assets/json.hpp>
#include <keel/core/log.hpp>
#include <keel/input/input.hpp>

#include <fmt/core.h>

namespace keel {

void adopt_recorded_settings(AppConfig& config) {
    if (config.replay.empty()) return;
    const ReplayReader file(config.replay);
    const ReplayHeader& header = file.header();
    config.seed = header.seed;
    config.width = header.window_size.x;
    config.height = header.window_size.y;
    for (const Flag& flag : config.flags) {
        const auto recorded = header.flags.find(flag.name);
        if (recorded == header.flags.end()) continue;
        const std::string source =
            fmt::format("the game has changed since {} was recorded: {}", file.name(), flag.name);
        std::visit([&]<class T>(T* value) { *value = parse_json<T>(recorded->second, source); }, flag.value);
    }
}

Replayer::Replayer(World& world, const AppConfig& config)
    : world_(world), file_(config.replay), is_checking_(!config.ignore_hashes) {
    if (!file_.has_end()) {
        log_warning(fmt::format("{} was cut short, as by a crash; its {} whole ticks will play", file_.name(),
                                file_.ticks()));
    }
    Input& inbox = setup_input(world, file_.header().input_size);
    // Only render systems will hear this, and they must know the window as it is.
    if (const IVec2 size = world.resource<Window>().size(); size != file_.header().input_size)
        inbox.inject(WindowResizeEvent{size});
}

void Replayer::note_outside_change(std::string_view what, std::uint64_t played) {
    if (!std::exchange(is_checking_, false)) return;
    log_warning(fmt::format("because of {}, the replay is not checked after tick {}", what, played));
}

bool Replayer::report(std::uint64_t played) const {
    if (has_differed_) return false;
    const std::string checked =
        last_match_ > 0 ? fmt::format("the hashes match, up to tick {}", last_match_) : "no hash was checked";
    log_info(fmt::format("replayed {} of {} ticks; {}", played, file_.ticks(), checked));
    return true;
}

void Replayer::read(std::uint64_t tick, TickInput& input) {
    std::string outside_change;
    try {
        outside_change = file_.read_tick(tick, input);
    } catch (const Error& error) {
        has_differed_ = true;
        throw Error(
            fmt::format("{} cannot play tick {}, because the game has changed since it was recorded: {}",
                        file_.name(), tick, error.what()));
    }
    if (outside_change.empty() || !recorded_outside_change_.empty()) return;
    recorded_outside_change_ = fmt::format("{} before tick {}", outside_change, tick);
    log_warning(fmt::format("{} leaves out {}", file_.name(), recorded_outside_change_));
}

void Replayer::check(std::uint64_t tick, TickKind kind) {
    const std::optional<std::uint64_t> expected = file_.hash_after(tick);
    if (!is_checking_ || !expected || (kind == TickKind::Repeat && tick <= last_match_)) return;
    constexpr int LAST_WITH_OLD_HASH = 3;
    const std::uint64_t hash =
        file_.version() <= LAST_WITH_OLD_HASH ? old_state_hash(world_) : world_->state_hash();
    if (hash == *expected) {
        last_match_ = std::max(last_match_, tick);
        return;
    }
    is_checking_ = false;
    has_differed_ = true;
    const std::string since =
        last_match_ + 1 < tick ? fmt::format(", and was last checked at tick {}", last_match_) : "";
    throw Error(fmt::format("{} differs at tick {}{}: the hash is {:016x}, not {:016x}. {}", file_.name(),
                            tick, since, hash, *expected, explain_difference(tick)));
}

std::string Replayer::explain_difference(std::uint64_t tick) const {
    if (!recorded_outside_change_.empty())
        return fmt::format("The recording leaves out {}.", recorded_outside_change_);
    constexpr int FIRST_WITH_LOCAL_MENUS = 3;
    const std::string narrowing =
        file_.version() < FIRST_WITH_LOCAL_MENUS
            ? "It is from an older Keel, in which menus, physics and trigonometry gave other hashes."
            : fmt::format("To find the field, replay it where it matches with --ticks {} --dump-state FILE, "
                          "and then here with --compare-state FILE.",
                          tick);
    if (file_.header().program != hash_of_this_program()) {
        return fmt::format(
            "The file is intact, but the game has changed: another build, titled \"{}\", recorded "
            "it. --ignore-hashes plays its input all the same. {}",
            file_.header().title, narrowing);
    }
    return fmt::format(
        "The file is intact and this program recorded it, so either the game's assets or flags have "
        "changed, or a system is not deterministic, which --sync-test 1 would show. {}",
        narrowing);
}

} // namespace keel
