#include "net/match_clock.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace keel::net {
namespace {

constexpr double PING_SECONDS = 0.1;
/// Until the clock is known.
constexpr double EAGER_PING_SECONDS = 0.03;
constexpr std::size_t KEPT_PINGS = 120;
constexpr std::size_t KEPT_OFFSETS = 20;

/// An error of more ticks than this is mended at once, and a lesser one by a change of speed that nobody
/// sees.
constexpr double LONGEST_DRIFT = 10;
constexpr double MOST_SPEED_CHANGE = 0.05;
constexpr double DRIFT_SECONDS = 0.5;

} // namespace

std::optional<Ping> MatchClock::take_ping(double now) {
    const bool is_eager = offsets_.size() < KEPT_OFFSETS / 2 && (!round_trip_ || !offsets_.empty());
    if (!pings_.empty() && now - pings_.back().time < (is_eager ? EAGER_PING_SECONDS : PING_SECONDS))
        return std::nullopt;
    const auto number = static_cast<std::uint8_t>(pings_.empty() ? 0 : pings_.back().number + 1);
    pings_.push_back({number, now});
    if (pings_.size() > KEPT_PINGS) pings_.pop_front();
    measure_loss(now);
    return Ping{number};
}

void MatchClock::measure_loss(double now) {
    double overdue = 0;
    double answered = 0;
    for (const SentPing& ping : pings_) {
        if (now - ping.time < 2 * round_trip() + 0.2) break;
        ++overdue;
        if (ping.is_answered) ++answered;
    }
    if (overdue > 0) loss_ = 1 - std::sqrt(answered / overdue);
}

void MatchClock::note_pong(const Pong& pong, double now) {
    const auto ping = std::ranges::find(pings_, pong.number, &SentPing::number);
    if (ping == pings_.end() || std::exchange(ping->is_answered, true)) return;
    // One that waited out a long frame says little about the link.
    const double seconds =
        round_trip_ ? std::min(now - ping->time, 2 * *round_trip_ + 0.05) : now - ping->time;
    round_trip_ = round_trip_ ? *round_trip_ + (seconds - *round_trip_) / 8 : seconds;
    const double wanted = std::clamp<double>(*round_trip_ * TICK_RATE / 3 - 1, 0, most_input_delay_);
    if (std::abs(wanted - input_delay_) > 0.75) input_delay_ = static_cast<int>(std::lround(wanted));
    if (pong.clock)
        note_offset(static_cast<double>(*pong.clock) / CLOCK_STEPS_PER_TICK - ping->time * TICK_RATE);
}

void MatchClock::note_offset(double offset) {
    // A ping can be late but never early. So those far above the newest were held up, or the relay has been.
    std::erase_if(offsets_, [&](double old) { return old > offset + LONGEST_DRIFT; });
    offsets_.push_back(offset);
    if (offsets_.size() > KEPT_OFFSETS) offsets_.pop_front();
    std::vector<double> sorted(offsets_.begin(), offsets_.end());
    std::ranges::sort(sorted);
    late_offset_ = sorted[sorted.size() - 1 - sorted.size() / 8];
}

void MatchClock::advance(double now) {
    const double seconds = now - std::exchange(advanced_at_, now);
    if (offsets_.empty()) return;
    // A tick's input leaves up to a tick after it is due. On a lossy link, its second copy must make it too.
    const double margin = loss_ > 0.01 ? 2.25 : 1.25;
    const double target = now * TICK_RATE + late_offset_ + margin - input_delay_;
    const double steady = position_.value_or(target) + seconds * TICK_RATE;
    const double error = target - steady;
    const double most = MOST_SPEED_CHANGE * seconds * TICK_RATE;
    position_ = !position_ || std::abs(error) > LONGEST_DRIFT
                    ? target
                    : steady + std::clamp(error * std::min(seconds / DRIFT_SECONDS, 1.0), -most, most);
}

} // namespace keel::net
