#pragma once

#include <algorithm>

namespace keel::net {

/// A token bucket, which starts full. Times are in seconds.
class RateLimit {
public:
    RateLimit(double per_second, double burst) : per_second_(per_second), burst_(burst), left_(burst) {}

    bool has(double amount, double now) const { return left_at(now) >= amount; }
    bool is_full(double now) const { return has(burst_, now); }

    /// False, and nothing is spent, if there is too little.
    bool spend(double amount, double now) {
        if (!has(amount, now)) return false;
        left_ = left_at(now) - amount;
        spent_at_ = now;
        return true;
    }

private:
    double left_at(double now) const { return std::min(left_ + (now - spent_at_) * per_second_, burst_); }

    double per_second_;
    double burst_;
    double left_;
    double spent_at_ = 0;
};

} // namespace keel::net
