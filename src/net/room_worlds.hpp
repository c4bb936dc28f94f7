// A relay has no world. It learns by hashes who has the right one, and has one of them send it to whoever
// lacks it. It keeps none of those bytes.
#pragma once

#include "member.hpp"
#include "referee.hpp"

namespace keel::net {

class RoomWorlds {
public:
    using Log = std::function<void(std::string_view line)>;

    RoomWorlds(Members& members, Log log) : members_(members), log_(std::move(log)) {}

    bool does_anyone_have_it() const;
    /// Gives the members their duties for the tick that is about to be sealed.
    void plan(std::uint64_t tick, double now);

    void take(Member& from, const StateHash& report, double now);
    /// With `is_busy` the relay has too much to send already.
    void take(Member& from, const Chunk& chunk, bool is_busy, double now);
    void take(Member& from, const NoImage& refusal);
    void take(Member& from, const Differences& differences);

private:
    struct Transfer {
        std::uint64_t tick = 0;
        std::uint32_t sender = 0;
        std::vector<std::uint32_t> receivers{};
        double moved_at = 0;
        std::size_t bytes = 0;
    };

    Member* find(std::uint32_t arrival);
    Member* choose_sender(double now);
    void give_up_stuck_image(double now);
    void begin_image(double now);
    void rebuild_all();
    void refuse_receivers(std::optional<Transfer>& transfer, const std::string& reason);
    void restore(Member& odd, std::uint64_t tick, double now);

    Members& members_;
    Log log_;
    Referee referee_;
    /// The last that was planned, and the last at which all rebuilt.
    std::uint64_t tick_ = 0;
    std::uint64_t rebuilt_at_ = 0;
    std::optional<Transfer> image_;
    std::optional<Transfer> listing_;
    /// Of images, in a row.
    int refusals_ = 0;
    /// Each costs every peer a long frame.
    RateLimit images_{1, 8};
};

} // namespace keel::net
