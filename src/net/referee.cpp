#include "referee.hpp"

#include <algorithm>
#include <utility>

namespace keel::net {

std::vector<Referee::Verdict> Referee::report(std::uint32_t member, std::uint64_t tick, std::uint64_t hash,
                                              std::span<const std::uint32_t> voters) {
    Tally& tally = tallies_[tick];
    if (tally.settled) return {{member, hash == *tally.settled}};
    tally.hashes[member] = hash;

    std::vector<std::uint64_t> votes;
    for (const std::uint32_t voter : voters)
        if (const auto vote = tally.hashes.find(voter); vote != tally.hashes.end())
            votes.push_back(vote->second);
    const auto support = [&](std::uint64_t vote) { return std::ranges::count(votes, vote); };
    const auto leader = std::ranges::max_element(votes, {}, support);
    if (leader == votes.end() || (2 * support(*leader) <= std::ssize(voters) && votes.size() < voters.size()))
        return {};

    tally.settled = *leader;
    std::vector<Verdict> verdicts;
    for (const auto& [reporter, reported] : std::exchange(tally.hashes, {}))
        verdicts.push_back({reporter, reported == *leader});
    // Those who agree come first, since one of them will be the witness.
    std::ranges::stable_partition(verdicts, &Verdict::agrees);
    return verdicts;
}

} // namespace keel::net
