#include "audio/output.hpp"

#include "audio/drivers.hpp"
#include "audio/sleep.hpp"

#include <keel/core/log.hpp>

#include <fmt/core.h>

namespace keel::audio {
namespace {

constexpr std::chrono::milliseconds RETRY_INTERVAL{250};

/// Null if it is stopped first.
std::unique_ptr<Mixer> open_when_possible(const std::stop_token& stop, const AudioOptions& options) {
    al::quieten_drivers();
    std::unique_ptr<Mixer> mixer;
    while (!mixer && sleep_unless_stopped(stop, RETRY_INTERVAL)) mixer = Mixer::open(options);
    return mixer;
}

} // namespace

Output::Output(const AudioOptions& options) : options_(options) {
    if (options.output == AudioOutput::Silent) return;
    mixer_ = Mixer::open(options);
    if (mixer_) return;
    if (options.output == AudioOutput::Memory) throw Error("OpenAL cannot mix into memory");
    wait_for_device("no sound device could be opened");
}

void Output::update() {
    if (mixer_ && !mixer_->is_connected())
        wait_for_device("the sound device has gone");
    else if (replacement_.valid() &&
             replacement_.wait_for(std::chrono::seconds(0)) == std::future_status::ready)
        mixer_ = replacement_.get();
}

void Output::wait_for_device(std::string_view problem) {
    if (!std::exchange(has_warned_, true))
        log_warning(fmt::format("{}, so the game is silent until there is one", problem));
    std::packaged_task<std::unique_ptr<Mixer>(std::stop_token)> task(
        [lost = std::move(mixer_), options = options_](const std::stop_token& stop) mutable {
            lost.reset();
            return open_when_possible(stop, options);
        });
    replacement_ = task.get_future();
    opener_ = std::jthread(std::move(task));
}

} // namespace keel::audio
