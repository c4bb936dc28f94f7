// The format of recordings, which docs/replays.md describes. A tick's line is written before the tick runs,
// so that a crash is in the file; that is why it holds the hash of the tick before.
#pragma once

#include "files/file_lock.hpp"

#include <keel/input/tick_input.hpp>

#include <filesystem>
#include <fstream>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace keel {

/// All that a run starts from.
struct ReplayHeader {
    std::string title{};
    /// A hash of the executable, which tells a changed game from one that is not deterministic.
    std::uint64_t program = 0;
    std::uint64_t seed = 0;
    /// As asked for, and as the simulation first saw it.
    IVec2 window_size{};
    IVec2 input_size{};
    /// The game's own, with their values as JSON.
    std::map<std::string, std::string> flags{};
};
KEEL_REFLECT(keel::ReplayHeader, title, program, seed, window_size, input_size, flags)

std::uint64_t hash_of_this_program();

/// When the disk fails, it says so and writes no more. What it wrote still plays.
class ReplayWriter {
public:
    ReplayWriter(std::filesystem::path path, const ReplayHeader& header);

    /// `outside_change` is what changed the simulation since the last tick began, and cannot be replayed.
    void write_tick(std::optional<std::uint64_t> hash_before, const TickInput& input,
                    const std::string& outside_change);
    void write_end(std::optional<std::uint64_t> last_hash);

private:
    /// Takes the first of "run.replay", "run.2.replay" and so on that no other game is recording to.
    void claim_path();
    void write_line(std::string_view record);
    std::string describe_failure() const;

    std::filesystem::path path_;
    std::optional<detail::FileLock> lock_;
    std::ofstream file_;
    std::uint64_t checksum_ = 0;
};

/// Checks the whole file at once, so that damage is never mistaken for a difference in the game.
class ReplayReader {
public:
    explicit ReplayReader(const std::filesystem::path& path);
    ReplayReader(const ReplayReader&) = delete;
    ReplayReader& operator=(const ReplayReader&) = delete;

    const std::string& name() const { return name_; }
    const ReplayHeader& header() const { return header_; }
    int version() const { return version_; }
    std::uint64_t ticks() const { return ticks_.size(); }
    /// False if the game crashed, or the file was cut short.
    bool has_end() const { return has_end_; }

    /// Ticks count from 1. Replaces `input`, and returns the outside change, if there was one.
    std::string read_tick(std::uint64_t tick, TickInput& input) const;
    std::optional<std::uint64_t> hash_after(std::uint64_t tick) const {
        return ticks_.at(static_cast<std::size_t>(tick - 1)).hash_after;
    }

private:
    struct Tick {
        std::string_view json{};
        std::optional<std::uint64_t> hash_after{};
    };

    void read_version(std::string_view line);
    void add_record(std::string_view record);

    std::string name_;
    std::string text_;
    int version_ = 0;
    ReplayHeader header_;
    std::vector<Tick> ticks_;
    bool has_end_ = false;
};

} // namespace keel
