// Under `keel run`, a rebuilt game goes on where the old one was. The command names a folder in the
// environment, and the two speak through files in it, which works under Wine as well.
#pragma once

#include <functional>

namespace keel {

class App;

namespace resume {

inline constexpr const char* FOLDER_VARIABLE = "KEEL_RESUME";

/// From the game, once it has begun to look for ASKED.
inline constexpr const char* LISTENING = "listening";
/// From the command. The game removes it, and writes STATE.
inline constexpr const char* ASKED = "asked";
inline constexpr const char* STATE = "state";
/// From a game that ends in order to be started afresh.
inline constexpr const char* AFRESH = "afresh";

/// Does nothing unless the variable is set. `quit` ends the game after this frame.
void attach(App& app, std::function<void()> quit);

} // namespace resume
} // namespace keel
