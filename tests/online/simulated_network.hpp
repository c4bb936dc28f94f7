// The real relay and the real peers, on seeded links and a clock that the test moves.
#pragma once

#include "net/lag.hpp"
#include "net/relay.hpp"

#include <list>

namespace simulated {

using keel::net::Delivery;

/// 150 ms there and back, with 30 ms of jitter and 5% loss each way.
inline constexpr keel::net::Lag BAD_LINK{0.075, 0.03, 0.05};

/// One machine's way to the relay.
struct Route {
    keel::net::Lag lag{0.005};
    keel::net::Origin origin{"192.0.2.1"};
    /// Nothing gets through, not even the news of a closing.
    bool is_cut = false;
};

class Network {
public:
    std::unique_ptr<keel::net::Connection> dial(std::shared_ptr<const Route> route) {
        seed_ += 2;
        const auto link =
            std::make_shared<Link>(Link{std::move(route), &now, {{Way{seed_}, Way{seed_ + 1}}}});
        dialled_.push_back(link);
        return std::make_unique<End>(link, PEER);
    }

    void advance(double seconds) {
        constexpr int STEPS = 4;
        for (int step = 0; step < STEPS; ++step) {
            now += seconds / STEPS;
            if (is_relay_stopped) continue;
            dialled_.remove_if([this](const std::shared_ptr<Link>& link) {
                if (!link->route->is_cut)
                    relay->accept({std::make_unique<End>(link, RELAY), link->route->origin});
                return !link->route->is_cut;
            });
            relay->update(now - std::exchange(updated_at_, now));
        }
    }

    double now = 0;
    bool is_relay_stopped = false;
    /// A test may put another in its place.
    std::optional<keel::net::Relay> relay{keel::net::RelayOptions{}};

private:
    static constexpr std::size_t PEER = 0;
    static constexpr std::size_t RELAY = 1;

    struct Way {
        explicit Way(std::uint64_t seed) : line(seed) {}
        keel::net::DelayLine line;
        bool is_closed = false;
    };
    struct Link {
        std::shared_ptr<const Route> route;
        const double* now;
        /// By the end that sends.
        std::array<Way, 2> ways;
    };

    class End : public keel::net::Connection {
    public:
        End(std::shared_ptr<Link> link, std::size_t side)
            : link_(std::move(link)), out_(link_->ways.at(side)), in_(link_->ways.at(1 - side)) {}
        ~End() override { out_.is_closed = true; }

        void send(std::string_view message, Delivery delivery) override {
            if (delivery == Delivery::Reliable || !link_->route->is_cut)
                out_.line.push({std::string(message), delivery}, link_->route->lag, *link_->now);
        }
        std::optional<std::string> receive() override {
            auto message = link_->route->is_cut ? std::nullopt : in_.line.pop(*link_->now);
            return message ? std::optional(std::move(message->bytes)) : std::nullopt;
        }
        bool is_closed() const override {
            return in_.is_closed && in_.line.is_empty() && !link_->route->is_cut;
        }

    private:
        std::shared_ptr<Link> link_;
        Way& out_;
        Way& in_;
    };

    std::list<std::shared_ptr<Link>> dialled_;
    std::uint64_t seed_ = 0;
    double updated_at_ = 0;
};

} // namespace simulated
