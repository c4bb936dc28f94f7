// The line between the simulation and what is this machine's own. Every type and entity is on one side of it,
// and the state hash, snapshots and the checks on systems all go by that.
#pragma once

#include <keel/core/reflect.hpp>

#include <cstdint>

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type.
/// Puts a component or resource on the local side.
#define KEEL_PRESENTATION(Type)                                                                              \
    [[maybe_unused]] constexpr ::keel::Side keel_side(::keel::Tag<Type>) {                                   \
        return ::keel::Side::Local;                                                                          \
    }
// NOLINTEND(bugprone-macro-parentheses)

namespace keel {

enum class Side : std::uint8_t {
    /// What every player shares. Only ticks write it, and it is hashed and rolled back.
    Simulation,
    /// Any system may write it. It is neither hashed nor rolled back, so a tick must not act on it.
    Local,
    /// Local, and refused to ticks altogether.
    Private,
};

/// The tag of a local entity: `world.spawn(keel::Local{}, Transform2D{}, Sprite{})`. Such an entity has an id
/// of its own kind, and a tick's queries pass it by unless they name this tag.
struct Local {};
KEEL_PRESENTATION(Local)

namespace detail {

/// What `keel_side(Tag<T>)` says, or else `usual`.
template <class T>
constexpr Side side_of(Side usual) {
    if constexpr (requires { keel_side(Tag<T>{}); })
        return keel_side(Tag<T>{});
    else
        return usual;
}

} // namespace detail
} // namespace keel
