#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <vector>

namespace keel::net {

/// Decides which hash of a tick is right: the one that most voters have, or in a tie the one of whoever came
/// first. Members are known by their arrival numbers.
class Referee {
public:
    struct Verdict {
        std::uint32_t member = 0;
        bool agrees = false;
    };

    /// `voters` ascend. Gives the verdicts that this report settles, which may be on earlier ones too.
    std::vector<Verdict> report(std::uint32_t member, std::uint64_t tick, std::uint64_t hash,
                                std::span<const std::uint32_t> voters);
    void forget_before(std::uint64_t tick) { tallies_.erase(tallies_.begin(), tallies_.lower_bound(tick)); }

private:
    struct Tally {
        /// By member, until it is settled.
        std::map<std::uint32_t, std::uint64_t> hashes{};
        std::optional<std::uint64_t> settled{};
    };

    std::map<std::uint64_t, Tally> tallies_;
};

} // namespace keel::net
