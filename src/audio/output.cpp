#include "output.hpp"

#include "drivers.hpp"

#include <keel/core/log.hpp>

#include <fmt/core.h>

namespace keel::audio {
namespace {

constexpr std::chrono::milliseconds RETRY_INTERVAL{250};

} // namespace

Output::Output(const AudioOptions& options) : options_(options) {
    if (options.output == AudioOutput::Silent) return;
    // Sounds that began on a device that may not play yet would all be heard at once when it does.
    if (options.output != AudioOutput::Memory && !al::is_sound_allowed()) {
        open_when_possible();
        return;
    }
    mixer_ = Mixer::open(options);
    if (mixer_) return;
    if (options.output == AudioOutput::Memory) throw Error("OpenAL cannot mix into memory");
    wait_for_device("no sound device could be opened");
}

void Output::update() {
    if (mixer_ && !mixer_->is_connected())
        wait_for_device("the sound device has gone");
    else if (is_replaced_.exchange(false))
        mixer_ = std::move(replacement_);
}

void Output::wait_for_device(std::string_view problem) {
    if (!std::exchange(has_warned_, true))
        log_warning(fmt::format("{}, so the game is silent until there is one", problem));
    open_when_possible();
}

void Output::open_when_possible() {
    replacement_ = std::move(mixer_);
    opener_.emplace(RETRY_INTERVAL, [this] {
        replacement_.reset();
        al::quieten_drivers();
        if (al::is_sound_allowed()) replacement_ = Mixer::open(options_);
        if (!replacement_) return true;
        is_replaced_ = true;
        return false;
    });
}

} // namespace keel::audio
