// Render systems hear each of these in the frame in which it happens, or the next. Simulation systems hear it
// in the next tick, and a recording repeats that.
#pragma once

#include <keel/core/reflect.hpp>

#include <string>

namespace keel {

/// It is on the disk.
struct GameSaved {
    std::string slot{};
};
KEEL_REFLECT(keel::GameSaved, slot)

struct GameLoaded {
    std::string slot{};
    /// The game's, when it saved.
    int version = 0;
};
KEEL_REFLECT(keel::GameLoaded, slot, version)

enum class SaveProblem {
    /// The slot is empty.
    Missing,
    Damaged,
    /// A newer version of the game, or of Keel, made it.
    Newer,
    /// It does not fit this game: a type cannot be saved, a field has another type, or a map is gone.
    Unfit,
    DiskFull,
    /// The system refused to read or write the file.
    NoAccess,
    /// A match cannot load a save.
    Online,
};
KEEL_REFLECT_ENUM(keel::SaveProblem, Missing, Damaged, Newer, Unfit, DiskFull, NoAccess, Online)

/// A save or a load has failed, and has changed nothing. The log has the details.
struct SaveFailed {
    std::string slot{};
    SaveProblem problem = SaveProblem::Missing;
    /// A sentence for the player.
    std::string message{};
    bool was_loading = false;
    /// `SaveGames::load_previous` has something to offer.
    bool has_previous = false;
};
KEEL_REFLECT(keel::SaveFailed, slot, problem, message, was_loading, has_previous)

} // namespace keel
