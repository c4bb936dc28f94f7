// Keeps what it takes to explain a desync: the match's recent input, and the world at the last hashed ticks.
#pragma once

#include "input_codec.hpp"

#include <keel/app/config.hpp>
#include <keel/app/simulation.hpp>

namespace keel::online {

class DesyncLog {
public:
    DesyncLog(World& world, const AppConfig& config, const InputCodec& codec)
        : world_(world), config_(config), codec_(codec) {}

    /// The world before the next tick, which loaded it or rebuilt from it.
    void note_image(std::shared_ptr<const std::string> image);
    void note_tick(const net::Tick& tick, std::optional<std::uint64_t> hash);
    void note_world_after(std::uint64_t tick, Checkpoint world);

    /// Writes a replay and a report. A witness sends its listing.
    void take(const net::Desync& desync, net::Client& client);
    /// The odd one out compares that with its own, and tells the others.
    void take_listing(net::Client& client);
    void take(const net::Differences& differences);

private:
    /// The ticks that follow one image, encoded, since they may be an hour's.
    struct Stretch {
        std::shared_ptr<const std::string> image{};
        std::string ticks{};
    };
    struct Report {
        std::uint64_t tick = 0;
        std::string who{};
        /// With no extension. Empty if no file was written.
        std::filesystem::path path{};
    };

    std::string listing_after(std::uint64_t tick) const;
    void write_replay(const std::filesystem::path& path) const;
    static void write(const Report& report, std::string_view findings);

    WorldRef world_;
    const AppConfig& config_;
    const InputCodec& codec_;
    std::deque<Stretch> stretches_;
    std::map<std::uint64_t, Checkpoint> worlds_;
    /// The one whose fields are awaited.
    std::optional<Report> report_;
    int files_written_ = 0;
};

} // namespace keel::online
