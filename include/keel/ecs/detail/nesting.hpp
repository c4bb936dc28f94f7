#pragma once

namespace keel::detail {

/// How deep writes may go inside write hooks.
inline constexpr int MAX_WRITE_DEPTH = 1000;
/// How deep ticks, frames and restores may go inside their own hooks.
inline constexpr int MAX_LOOP_DEPTH = 16;

/// Counts a level of a call that hooks can make again, so that endless recursion is an error and not a crash.
class Nesting {
public:
    Nesting(int& depth, int limit) : depth_(++depth), limit_(limit) {}
    Nesting(const Nesting&) = delete;
    Nesting& operator=(const Nesting&) = delete;
    ~Nesting() { --depth_; }

    bool is_too_deep() const { return depth_ > limit_; }

private:
    int& depth_;
    int limit_;
};

} // namespace keel::detail
