#pragma once

#include "net/connection.hpp"

#include <keel/core/random.hpp>

#include <map>

namespace keel::net {

/// For one way. Times are in seconds.
struct Lag {
    double delay = 0;
    /// Each message takes up to this much more or less.
    double jitter = 0;
    /// From 0 to 1.
    double loss = 0;
};

/// One way of a bad link. A reliable message that is lost comes again, a round trip later, and holds up its
/// like.
class DelayLine {
public:
    explicit DelayLine(std::uint64_t seed) : random_{seed} {}

    struct Message {
        std::string bytes{};
        Delivery delivery = Delivery::Reliable;
    };

    void push(Message message, const Lag& lag, double now);
    std::optional<Message> pop(double now);
    bool is_empty() const { return on_the_way_.empty(); }

private:
    Random random_;
    /// By the time of arrival.
    std::multimap<double, Message> on_the_way_;
    double last_reliable_ = 0;
};

/// Adds lag to both ways of a connection, from one end.
class LaggyConnection : public Connection {
public:
    /// `lag` and `now` are read at each use.
    LaggyConnection(std::unique_ptr<Connection> real, const Lag& lag, const double& now)
        : real_(std::move(real)), lag_(lag), now_(now) {}
    ~LaggyConnection() override;

    void send(std::string_view message, Delivery delivery) override;
    void service() override;
    std::optional<std::string> receive() override;
    bool is_closed() const override { return real_->is_closed() && in_.is_empty(); }

private:
    std::unique_ptr<Connection> real_;
    const Lag& lag_;
    const double& now_;
    DelayLine out_{1};
    DelayLine in_{2};
};

} // namespace keel::net
