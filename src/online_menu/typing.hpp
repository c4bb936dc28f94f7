#pragma once

#include <keel/input/input.hpp>
#include <keel/platform/window.hpp>

namespace keel::online_menu {

/// Edits the end of a line with this frame's typing, Backspace and pasting.
void type_into(std::string& line, std::size_t most_bytes, const Input& input, const InputState& keys,
               const Window& window);

} // namespace keel::online_menu
