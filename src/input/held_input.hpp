#pragma once

#include <keel/input/input_state.hpp>

namespace keel::detail {

/// What one tick leaves of a player's InputState to the next.
struct HeldByPlayer {
    std::vector<DeviceEvent> events{};
    std::array<MouseButtonEvent, MOUSE_BUTTONS> last_presses{};
    std::array<MouseButtonEvent, MOUSE_BUTTONS> last_releases{};

    static HeldByPlayer of(const InputState& state);
    InputState state() const;
};
KEEL_REFLECT(keel::detail::HeldByPlayer, events, last_presses, last_releases)

struct HeldInput {
    std::vector<HeldByPlayer> players{};

    static constexpr bool KEEL_IS_INPUT = true;
    void keel_check() const;
};
KEEL_REFLECT(keel::detail::HeldInput, players)

} // namespace keel::detail
