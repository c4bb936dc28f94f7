#pragma once

#include <keel/ecs/world.hpp>

#include <deque>
#include <map>
#include <string>

namespace keel::tools {

/// The latest events of every type, as text.
class EventHistory {
public:
    static constexpr std::size_t MAX_LINES = 500;
    /// So that a flood of one type leaves room for the others.
    static constexpr std::size_t MAX_OF_TYPE_PER_FRAME = 16;

    explicit EventHistory(World& world);

    /// After a frame's render phases.
    void collect();
    void show();

private:
    struct Kind {
        std::size_t count = 0;
        bool is_listed = true;
    };
    struct Line {
        std::uint64_t tick = 0;
        std::string_view type{};
        std::string fields{};
    };

    void show_kinds();

    const World& world_;
    /// By type name.
    std::map<std::string_view, Kind> kinds_;
    /// Newest first.
    std::deque<Line> lines_;
};

} // namespace keel::tools
