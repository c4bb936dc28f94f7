#pragma once

#include <keel/online/network.hpp>

namespace keel::tools {

/// Shows how a match's link is doing, and makes it worse on request.
class NetworkPanel {
public:
    void show(const NetworkStats& stats, AddedLag& lag, float frame_seconds);

private:
    /// The totals as the last two whole seconds ended.
    NetworkStats before_;
    NetworkStats after_;
    float seconds_ = 0;
};

} // namespace keel::tools
