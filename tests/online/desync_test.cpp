#include "party.hpp"

namespace online_test {
namespace {

namespace fs = std::filesystem;

class Desyncs : public Party {
public:
    /// From `first` to `last`, its ticks do what no other peer's do.
    PeerOptions peer_called(const char* name, std::uint64_t first = 1, std::uint64_t last = 0) {
        return {.config = {.ticks = LAST, .settings_folder = folder / name},
                .route = {simulated::BAD_LINK},
                .prepare = [=](keel::App& app) {
                    app.system(keel::Phase::PostUpdate, [=](const keel::World& world, arena::Tally& tally) {
                        if (world.tick_count() >= first && world.tick_count() <= last) tally.luck += 7;
                    });
                }};
    }

    static constexpr std::uint64_t LAST = 900;
};

TEST_F(Desyncs, EachPeerReportsTheFieldAndTheOddOneOutIsRestored) {
    // The odd one is the oldest, so only a majority can find against it.
    Peer& odd = start(peer_called("a", 305, 305));
    join(peer_called("b"), {.name = "Bo"}).bot.emplace(1);
    join(peer_called("c"));
    EXPECT_THAT(support::log_of([&] { expect_one_hash_at(LAST); }), mentions("desync: at tick 310"));
    EXPECT_EQ(odd.tally().luck, 0);
    EXPECT_EQ(odd.tally().comings, "+0+1+2");
    for (Peer& peer : peers) {
        EXPECT_EQ(peer.stats().desyncs, 1U);
        EXPECT_THAT(peer.events, mentions("desync of 0"));
    }
    peers.clear();

    for (int player = 0; const char* name : {"a", "b", "c"}) {
        const fs::path report =
            folder / name / "desyncs" / ("desync-tick-310-player-" + std::to_string(player));
        EXPECT_THAT(support::read_file(fs::path(report) += ".txt"),
                    mentions("player 0", "resource arena::Tally.luck: 7 there, and 0 for the others"));
        Peer alone(network, {.config = {.replay = fs::path(report) += ".replay"}});
        EXPECT_THAT(support::log_of([&] { alone.app.run(); }),
                    mentions(player++ == 0 ? "differs at tick" : "the hashes match"));
    }
}

TEST_F(Desyncs, OfTwoTheNewcomerGivesWayAndSpectatorsHaveNoVote) {
    Peer& host = start(peer_called("a"));
    join(peer_called("b", 400, 400));
    for (const char* name : {"c", "d"}) join(peer_called(name, 400, 400), {.is_spectator = true});
    support::log_of([&] { expect_one_hash_at(LAST); });
    EXPECT_EQ(host.tally().luck, 0);
    EXPECT_THAT(host.events, mentions("desync of 1", "desync of -1"));
}

TEST_F(Desyncs, APeerThatNeverAgreesIsDroppedAndFillsNoDisk) {
    Peer& host = start(peer_called("a"));
    Peer& odd = join(peer_called("b", 1, LAST));
    support::log_of([&] { play_until([&] { return odd.is_offline(); }); });
    EXPECT_THAT(odd.events, mentions("left: this game keeps coming apart"));
    EXPECT_TRUE(host.is_playing());
    EXPECT_EQ(host.tally().luck, 0);
    EXPECT_EQ(std::distance(fs::directory_iterator(folder / "a/desyncs"), {}), 8);
}

} // namespace
} // namespace online_test
