// On-screen controls. Frames and a match read them here, and ticks learn of them by events.
#pragma once

#include <keel/actions/actions.hpp>

namespace keel::detail {

KEEL_REFLECT(keel::detail::Push, strength, is_down, is_pressed, is_released)

/// An event: the only way in which a push reaches a tick.
struct Pushed {
    int player = 0;
    std::string action{};
    Push push{};

    static constexpr bool KEEL_IS_INTERNAL = true;
    void keel_check() const;
};
KEEL_REFLECT(keel::detail::Pushed, player, action, push)

class Pushes {
public:
    /// The caller has checked the names. Ticks are spared the presses of a pause.
    void set(int player, std::string_view action, float strength, bool is_paused);

    /// Each of these hands over the edges since its last call. A match takes the place of the ticks.
    void show_to_frame(Actions& actions);
    void report_to_tick(const Actions& actions, Input& input);
    void show_to_match(Actions::Player& local, bool is_at_rest);
    void forget_tick_edges();

private:
    struct Entry {
        int player = 0;
        std::string action{};
        Push for_frame{};
        Push for_tick{};
    };

    std::vector<Entry> entries_;
};

/// Gives the push as it is, and leaves it without its edges.
Push take_edges(Push& push);

} // namespace keel::detail
