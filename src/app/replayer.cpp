#include "replayer.hpp"

#include "assets/registry.hpp"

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
    inbox.on_drain([this](TickInput& input) { begin_tick(input); });
    world.on_tick_end([this](World&) { end_tick(); });
    // Only render systems will hear this, and they must know the window as it is.
    if (const IVec2 size = world.resource<Window>().size(); size != file_.header().input_size)
        inbox.inject(WindowResizeEvent{size});
}

void Replayer::note_outside_change(std::string_view what) {
    if (ticks_left() == 0 || !std::exchange(is_checking_, false)) return;
    log_warning(fmt::format("because of {}, the replay is not checked after tick {}", what, played_));
}

bool Replayer::report() const {
    if (has_differed_) return false;
    const std::string checked =
        last_match_ > 0 ? fmt::format("the hashes match, up to tick {}", last_match_) : "no hash was checked";
    log_info(fmt::format("replayed {} of {} ticks; {}", played_, file_.ticks(), checked));
    return true;
}

void Replayer::begin_tick(TickInput& input) {
    expected_hash_.reset();
    if (ticks_left() == 0) return;
    ++played_;
    input = {};
    TickExtras extras;
    try {
        extras = file_.read_tick(played_, input);
    } catch (const Error& error) {
        has_differed_ = true;
        throw Error(
            fmt::format("{} cannot play tick {}, because the game has changed since it was recorded: {}",
                        file_.name(), played_, error.what()));
    }
    world_->resource<Assets>().registry().dictate_arrivals(extras.loads);
    expected_hash_ = file_.hash_after(played_);
    if (extras.outside_change.empty() || !recorded_outside_change_.empty()) return;
    recorded_outside_change_ = fmt::format("{} before tick {}", extras.outside_change, played_);
    log_warning(fmt::format("{} leaves out {}", file_.name(), recorded_outside_change_));
}

void Replayer::end_tick() {
    if (!is_checking_ || !expected_hash_) return;
    const std::uint64_t hash = world_->state_hash();
    if (hash == *expected_hash_) {
        last_match_ = played_;
        return;
    }
    is_checking_ = false;
    has_differed_ = true;
    const std::string since =
        last_match_ + 1 < played_ ? fmt::format(", and was last checked at tick {}", last_match_) : "";
    throw Error(fmt::format("{} differs at tick {}{}: the hash is {:016x}, not {:016x}. {}", file_.name(),
                            played_, since, hash, *expected_hash_, explain_difference()));
}

std::string Replayer::explain_difference() const {
    if (!recorded_outside_change_.empty())
        return fmt::format("The recording leaves out {}.", recorded_outside_change_);
    if (file_.header().program != hash_of_this_program()) {
        return fmt::format(
            "The file is intact, but the game has changed: another build, titled \"{}\", recorded "
            "it. --ignore-hashes plays its input all the same.",
            file_.header().title);
    }
    return "The file is intact and this program recorded it, so either the game's assets or flags have "
           "changed, "
           "or a system is not deterministic.";
}

} // namespace keel
