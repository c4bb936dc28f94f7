#include "app/recorder.hpp"

#include <keel/assets/json.hpp>
#include <keel/core/log.hpp>
#include <keel/input/input.hpp>

#include <fmt/core.h>

namespace keel {
namespace {

std::uint64_t checked_hash_interval(const AppConfig& config) {
    if (config.hash_interval < 1)
        throw Error(fmt::format("the hash interval is one tick or more, not {}", config.hash_interval));
    return static_cast<std::uint64_t>(config.hash_interval);
}

const std::filesystem::path& checked_recording_path(const AppConfig& config) {
    std::error_code absent;
    if (std::filesystem::equivalent(config.record, config.replay, absent))
        throw Error(fmt::format("cannot record over \"{}\" while replaying it", config.record.string()));
    return config.record;
}

ReplayHeader header_of(const World& world, const AppConfig& config) {
    ReplayHeader header{.title = config.title,
                        .program = hash_of_this_program(),
                        .seed = config.seed,
                        .window_size = {config.width, config.height},
                        .input_size = world.resource<InputState>().window_size()};
    for (const Flag& flag : config.flags) {
        std::string json = std::visit([](const auto* value) { return to_json(*value); }, flag.value);
        json.pop_back();
        header.flags[flag.name] = std::move(json);
    }
    return header;
}

} // namespace

Recorder::Recorder(const World& world, const AppConfig& config)
    : hash_interval_(checked_hash_interval(config)),
      file_(checked_recording_path(config), header_of(world, config)) {}

Recorder::~Recorder() {
    try {
        file_.write_end(last_hash_);
    } catch (const std::exception& error) {
        log_error(error.what());
    }
}

void Recorder::note_outside_change(std::string_view what) {
    outside_change_ = what;
    if (!warned_of_.emplace(what).second) return;
    log_warning(fmt::format("{} cannot be recorded, so the replay may differ after tick {}", what, ticks_));
}

void Recorder::begin_tick(const TickInput& input) {
    ++ticks_;
    std::optional<TickInput> with_saves;
    if (!loaded_saves_.empty()) with_saves.emplace(input).saves = std::exchange(loaded_saves_, {});
    file_.write_tick(std::exchange(last_hash_, std::nullopt), with_saves ? *with_saves : input,
                     std::exchange(outside_change_, {}));
}

} // namespace keel
