#pragma once

#include "mixer.hpp"

#include <atomic>

namespace keel::audio {

/// Has a mixer whenever there is a device for one. A mixer holds nothing that the cues do not say again each
/// frame, so one that has lost its device is simply replaced.
class Output {
public:
    explicit Output(const AudioOptions& options);

    /// Null while the game is silent. Good until `update`.
    Mixer* mixer() const { return mixer_.get(); }
    /// Once a frame: notices that the device has gone, or that there is one again.
    void update();

private:
    void wait_for_device(std::string_view problem);
    void open_when_possible();

    AudioOptions options_;
    std::unique_ptr<Mixer> mixer_;
    bool has_warned_ = false;
    /// The opener's until it sets `is_replaced_`: first the mixer that lost its device, and then a new one.
    std::unique_ptr<Mixer> replacement_;
    std::atomic<bool> is_replaced_ = false;
    /// Opening or closing a device can take longer than a frame.
    std::optional<detail::Repeater> opener_;
};

} // namespace keel::audio
