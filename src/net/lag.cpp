#include "net/lag.hpp"

#include "net/protocol.hpp"

#include <algorithm>
#include <limits>

namespace keel::net {

void DelayLine::push(Message message, const Lag& lag, double now) {
    constexpr int MOST_LOSSES = 8;
    double arrival = now + std::max(lag.delay + lag.jitter * random_.uniform(-1, 1), 0.0);
    for (int losses = 0; losses < MOST_LOSSES && random_.uniform() < lag.loss; ++losses) {
        if (message.delivery == Delivery::Lossy) return;
        arrival += 2 * (lag.delay + lag.jitter);
    }
    if (message.delivery == Delivery::Reliable) arrival = last_reliable_ = std::max(arrival, last_reliable_);
    on_the_way_.emplace(arrival, std::move(message));
}

std::optional<DelayLine::Message> DelayLine::pop(double now) {
    if (on_the_way_.empty() || on_the_way_.begin()->first > now) return std::nullopt;
    return std::move(on_the_way_.extract(on_the_way_.begin()).mapped());
}

LaggyConnection::~LaggyConnection() {
    while (const auto message = out_.pop(std::numeric_limits<double>::infinity()))
        real_->send(message->bytes, message->delivery);
}

void LaggyConnection::send(std::string_view message, Delivery delivery) {
    out_.push({std::string(message), delivery}, lag_, now_);
}

void LaggyConnection::service() {
    while (const auto message = out_.pop(now_)) real_->send(message->bytes, message->delivery);
    real_->service();
    while (std::optional<std::string> message = real_->receive()) {
        const Delivery delivery = delivery_of(*message);
        in_.push({std::move(*message), delivery}, lag_, now_);
    }
}

std::optional<std::string> LaggyConnection::receive() {
    std::optional<DelayLine::Message> message = in_.pop(now_);
    return message ? std::optional(std::move(message->bytes)) : std::nullopt;
}

} // namespace keel::net
