#pragma once

namespace keel {

enum class TickKind {
    /// It runs for the first time, on input that will stand.
    Final,
    /// It runs for the first time, on a guess. Its effects are noted, in case it has to run again.
    Predicted,
    /// It has run before. If it was predicted, it has only the effects that its earlier runs lacked, and
    /// otherwise none.
    Repeat,
};

} // namespace keel
