// A saved game's file: a head that a list of slots can read alone, and then the world. docs/saved-games.md
// gives the format.
#pragma once

#include <keel/core/error.hpp>
#include <keel/saves/save_events.hpp>

#include <cstdint>

namespace keel::saves {

struct SaveError : Error {
    SaveError(SaveProblem its_problem, const std::string& cause) : Error(cause), problem(its_problem) {}

    SaveProblem problem;
};

struct Header {
    std::string slot{};
    int version = 0;
    /// In milliseconds since 1970.
    std::int64_t time = 0;
    std::uint64_t ticks = 0;
    std::string summary{};
    /// Counts up from one autosave to the next, whatever the clock does. Zero for any other save.
    std::uint64_t autosave = 0;
    std::uint32_t thumbnail_bytes = 0;
    std::uint32_t world_bytes = 0;
    /// Of those bytes.
    std::uint64_t world_hash = 0;
};
KEEL_REFLECT(keel::saves::Header, slot, version, time, ticks, summary, autosave, thumbnail_bytes, world_bytes,
             world_hash)

/// Of all before the world.
inline constexpr std::size_t MAX_HEAD_BYTES = std::size_t{256} << 10;

/// Views of a file's bytes. Every call throws a SaveError.
struct SaveFile {
    /// The first MAX_HEAD_BYTES are enough.
    explicit SaveFile(std::string_view bytes);

    void check_version(int newest) const;
    void check_world() const;
    /// As JSON.
    std::string unpack_world() const;

    Header header;
    /// A JPEG, or empty.
    std::string_view thumbnail;
    std::string_view packed_world;
};

/// Fills in the header's sizes and hash.
std::string compose_file(Header& header, std::string_view thumbnail, std::string_view world);

} // namespace keel::saves
