// What the state hash covers, as text with one field a line. Two listings show where two hashes came apart,
// even if different builds made them.
#pragma once

#include <keel/app/simulation.hpp>

#include <string>

namespace keel {

/// "tick N", and then lines such as "Entity(7) Player.lives = 3".
std::string list_state(const Checkpoint& checkpoint);
/// Throws, naming `source`, if the text is no listing.
std::uint64_t tick_of_listing(std::string_view listing, std::string_view source);

/// One side of a comparison.
struct Listing {
    std::string_view text{};
    /// Such as "the first time".
    std::string_view when{};
};

/// The first few fields that differ, each on a line of its own with both values. Empty if none does.
std::string describe_differences(const Listing& one, const Listing& other);

/// Whether ticks would find the same in both, as far as reflection can tell. It is much faster than listing.
bool is_same_state(const Snapshot& one, const Snapshot& other);

} // namespace keel
