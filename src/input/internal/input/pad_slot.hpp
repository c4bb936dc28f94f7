#pragma once

#include <keel/core/error.hpp>
#include <keel/input/gamepad.hpp>

#include <fmt/core.h>

namespace keel {

/// The index of a pad's slot, checked.
inline std::size_t slot_of(int pad) {
    if (pad < 0 || pad >= MAX_GAMEPADS)
        throw Error(fmt::format("gamepads are numbered from 0 to {}, not {}", MAX_GAMEPADS - 1, pad));
    return static_cast<std::size_t>(pad);
}

} // namespace keel
