#pragma once

#include <utility>

namespace keel {
class World;
}

namespace keel::detail {

/// Says whose work this thread is doing, for calls that take no world but must know when it is a replay.
class RunningWorld {
public:
    explicit RunningWorld(const World* world) : outer_(std::exchange(innermost(), world)) {}
    RunningWorld(const RunningWorld&) = delete;
    RunningWorld& operator=(const RunningWorld&) = delete;
    ~RunningWorld() { innermost() = outer_; }

    /// Null outside a frame.
    static const World* get() { return innermost(); }

private:
    static const World*& innermost() {
        static constinit thread_local const World* world = nullptr;
        return world;
    }

    const World* outer_;
};

} // namespace keel::detail
