#pragma once

#include <keel/profiler/profiler.hpp>

#include <optional>

namespace keel::tools {

class ProfilerPanel {
public:
    explicit ProfilerPanel(World& world) : world_(world) {}

    /// Systems are timed while it is open. Afterwards the profiler is as the game had it.
    void set_open(bool is_open);
    void show();

private:
    void show_graph(Profiler& profiler);
    void show_systems(const Profiler& profiler) const;

    World& world_;
    bool was_enabled_ = false;
    /// The index of the frame that was clicked. The profiler is stopped meanwhile.
    std::optional<std::size_t> held_;
    bool is_slowest_first_ = false;
};

} // namespace keel::tools
