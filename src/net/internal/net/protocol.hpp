// What peers and a relay say to each other. A message is one of two variants, written as a value in a world
// image is, so one reader parses all that arrives. docs/relay.md tells how they follow each other.
#pragma once

#include "net/connection.hpp"

#include <keel/core/reflect.hpp>

#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace keel::net {

/// Raise it with any change to the messages, or to what a tick computes.
inline constexpr int PROTOCOL_VERSION = 2;

inline constexpr double TICK_RATE = 60;
inline constexpr int MAX_SEATS = 8;
inline constexpr int MAX_SPECTATORS = 32;
/// In place of a seat's number.
inline constexpr int SPECTATOR = -1;

inline constexpr std::size_t MAX_MESSAGE_BYTES = 16 << 10;
/// Of one player, in one tick.
inline constexpr std::size_t MAX_INPUT_BYTES = 1000;
/// What a peer holds itself to. The relay drops one that sends twice as much.
inline constexpr double INPUT_BYTES_PER_SECOND = 4000;
inline constexpr std::size_t MAX_BLOB_BYTES = 16 << 20;
inline constexpr std::size_t CHUNK_BYTES = MAX_MESSAGE_BYTES - 64;
inline constexpr std::size_t MAX_NAME_BYTES = 32;
inline constexpr std::size_t MAX_CHAT_BYTES = 256;
inline constexpr std::size_t MAX_REASON_BYTES = 2000;
inline constexpr std::size_t MAX_TICKETS = 8;

/// After this long without a word, either side gives the other up.
inline constexpr double SILENCE_SECONDS = 10;
/// For a world image to reach whoever needs it.
inline constexpr double IMAGE_SECONDS = 60;
inline constexpr std::uint64_t HASH_INTERVAL = 10;
inline constexpr double CLOCK_STEPS_PER_TICK = 16;

/// One thing that the peers of a match must agree on.
struct Trait {
    /// As in "the match has another ...".
    std::string name{};
    std::string value{};
};
KEEL_REFLECT(keel::net::Trait, name, value)

struct Hello {
    int protocol = PROTOCOL_VERSION;
    /// Empty asks for a new room.
    std::string code{};
    std::vector<Trait> traits{};
    std::string name{};
    bool is_spectator = false;
    /// Each was given with a seat, and takes it back.
    std::vector<std::string> tickets{};
    /// It has played this match, and could go on from its own world if nobody else is left.
    bool has_world = false;
    // For a new room.
    int seats = 2;
    int spectators = 0;
    int wait_for = 1;
};
KEEL_REFLECT(keel::net::Hello, protocol, code, traits, name, is_spectator, tickets, has_world, seats,
             spectators, wait_for)

struct Welcome {
    int player = 0;
    std::string code{};
    std::string ticket{};
    /// The tick of its first record.
    std::uint64_t first_tick = 1;
    /// Its own world is the match's.
    bool is_founder = false;
};
KEEL_REFLECT(keel::net::Welcome, player, code, ticket, first_tick, is_founder)

enum class Ending : std::uint8_t {
    /// Trying again would not help.
    Refused,
    /// The seat is kept.
    Dropped,
    Closed,
};

struct Farewell {
    Ending ending = Ending::Refused;
    std::string reason{};
};
KEEL_REFLECT(keel::net::Farewell, ending, reason)

struct Leave {};
KEEL_REFLECT(keel::net::Leave)

/// Before the first tick.
struct Waiting {
    int present = 0;
    int wanted = 0;
};
KEEL_REFLECT(keel::net::Waiting, present, wanted)

/// A part of the sender's numbered records: StampedInputs from a peer, and TickRecords from the relay.
struct Records {
    /// How many of the other side's it has.
    std::uint64_t received = 0;
    std::uint64_t first = 0;
    std::vector<std::string> records{};
};
KEEL_REFLECT(keel::net::Records, received, first, records)

struct StampedInput {
    /// The relay holds it until this tick, and gives it a later one if it comes late.
    std::uint64_t tick = 0;
    std::string bytes{};
};
KEEL_REFLECT(keel::net::StampedInput, tick, bytes)

struct PlayerBytes {
    std::uint8_t player = 0;
    std::string bytes{};

    bool operator==(const PlayerBytes&) const = default;
};
KEEL_REFLECT(keel::net::PlayerBytes, player, bytes)

struct Occupant {
    /// Differs for each connection. Zero is nobody.
    std::uint32_t arrival = 0;
    std::string name{};
    /// The seat is kept for one who dropped, or was until they came back.
    bool has_dropped = false;

    bool operator==(const Occupant&) const = default;
};
KEEL_REFLECT(keel::net::Occupant, arrival, name, has_dropped)

/// What a peer does before a tick. When anyone loads an image, all the others rebuild.
enum class Duty : std::uint8_t { None, Rebuild, RebuildAndSend, LoadImage };

struct TickRecord {
    /// How many of the receiver's own inputs are in this tick. It has their bytes already.
    std::uint16_t own_inputs = 0;
    std::vector<PlayerBytes> inputs{};
    Duty duty = Duty::None;
    /// By seat, in a tick in which any changes hands.
    std::vector<Occupant> roster{};
};
KEEL_REFLECT(keel::net::TickRecord, own_inputs, inputs, duty, roster)

struct Ping {
    std::uint8_t number = 0;
};
KEEL_REFLECT(keel::net::Ping, number)

struct Pong {
    std::uint8_t number = 0;
    /// The match's time when the ping came, if it is running.
    std::optional<std::uint64_t> clock{};
};
KEEL_REFLECT(keel::net::Pong, number, clock)

struct StateHash {
    std::uint64_t tick = 0;
    std::uint64_t hash = 0;
};
KEEL_REFLECT(keel::net::StateHash, tick, hash)

/// The world before a tick, or its fields as text after one.
enum class Blob : std::uint8_t { Image, Listing };

struct Chunk {
    Blob blob = Blob::Image;
    std::uint64_t tick = 0;
    bool is_last = false;
    std::string bytes{};
};
KEEL_REFLECT(keel::net::Chunk, blob, tick, is_last, bytes)

struct NoImage {
    std::uint64_t tick = 0;
    std::string reason{};
};
KEEL_REFLECT(keel::net::NoImage, tick, reason)

struct Desync {
    std::uint64_t tick = 0;
    /// The odd one out.
    int player = 0;
    std::string name{};
    /// The receiver is to send it a listing.
    bool is_witness = false;
};
KEEL_REFLECT(keel::net::Desync, tick, player, name, is_witness)

/// What the odd one out found in that listing.
struct Differences {
    std::uint64_t tick = 0;
    std::string text{};
};
KEEL_REFLECT(keel::net::Differences, tick, text)

/// The relay fills in who said it.
struct Chat {
    std::string text{};
    int player = 0;
    std::string name{};
};
KEEL_REFLECT(keel::net::Chat, text, player, name)

// The first of each keeps its place and its first field in every version, so that any two can tell why they
// cannot play.
using FromPeer = std::variant<Hello, Records, Ping, StateHash, Chunk, NoImage, Differences, Chat, Leave>;
using FromRelay = std::variant<Farewell, Records, Pong, Welcome, Waiting, Chunk, Desync, Differences, Chat>;

/// How an encoded message of either side is sent.
Delivery delivery_of(std::string_view message);

std::string encode(const Schema& schema, const void* value);
/// Throws unless the bytes are exactly one such value.
void decode(std::string_view bytes, const Schema& schema, void* value);

template <class T>
std::string encode(const T& value) {
    return encode(schema_of<T>(), &value);
}

template <class T>
T decode(std::string_view bytes) {
    T value{};
    decode(bytes, schema_of<T>(), &value);
    return value;
}

} // namespace keel::net
