// A peer runs just far enough ahead of the relay that its input for a tick gets there before that tick is
// sealed. Each pong says when its ping arrived, which is all that this takes: neither clock has to be known,
// and the two ways may differ.
#pragma once

#include "net/protocol.hpp"

#include <deque>

namespace keel::net {

class MatchClock {
public:
    explicit MatchClock(int most_input_delay) : most_input_delay_(most_input_delay) {}

    std::optional<Ping> take_ping(double now);
    void note_pong(const Pong& pong, double now);
    void advance(double now);

    /// The tick that is due, with its fraction. Nothing until the relay's clock has been heard of.
    std::optional<double> position() const { return position_; }
    /// In ticks. A slow link gets some, which shortens its rollbacks.
    int input_delay() const { return input_delay_; }
    /// In seconds.
    double round_trip() const { return round_trip_.value_or(0); }
    /// The share of messages that one way loses.
    double loss() const { return loss_; }

private:
    struct SentPing {
        std::uint8_t number = 0;
        double time = 0;
        bool is_answered = false;
    };

    void measure_loss(double now);
    void note_offset(double offset);

    int most_input_delay_;
    std::deque<SentPing> pings_;
    /// The relay's clock when a ping arrived, less ours when it left. In ticks.
    std::deque<double> offsets_;
    /// One that nearly all messages beat.
    double late_offset_ = 0;
    std::optional<double> round_trip_;
    double loss_ = 0;
    int input_delay_ = 0;
    std::optional<double> position_;
    double advanced_at_ = 0;
};

} // namespace keel::net
