// A tick shaped like a game's, on one thread. Units of four kinds move, and missiles look up their targets.
// Each tick, two statuses are added to a random 1% each, and 1% die and are replaced. A quarter of the units
// have a child, whose world matrix is read. Each part is timed within whole ticks, so with the caches as the
// other parts leave them.
#include "game_tick/battle.hpp"
#include "harness.hpp"

#include <keel/core/random.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace bench::battle {
namespace {

constexpr std::array PARTS{"move", "look up", "status effects", "births and deaths",
                           "children's world poses"};

/// A battle, and the dice that every library's gets alike.
class Campaign {
public:
    Campaign(std::unique_ptr<Battle> battle, Number units) : battle_(std::move(battle)), units_(units) {
        // Until most units have been replaced, storage keeps the order of their spawning.
        for (int i = 0; i < 200; ++i) {
            roll_dice();
            tick();
        }
    }

    /// Of one part, or with none of the whole tick.
    Contender contender(std::optional<std::size_t> part) {
        return {.name = battle_->name(),
                .run = [this] { tick(); },
                .prepare = [this] { warm_up(); },
                .checksum = [this] { return battle_->checksum(); },
                .timed_part =
                    [this, part] {
                        return part ? times_[*part + 1] - times_[*part] : times_.back() - times_.front();
                    }};
    }

private:
    /// A game's tick follows its last one, and not another library's.
    void warm_up() {
        roll_dice();
        tick();
        roll_dice();
    }

    void roll_dice() {
        for (std::vector<Number>* chosen : {&burnt_, &slowed_, &fallen_}) {
            chosen->resize(units_ / 100);
            std::ranges::generate(*chosen, [&] { return static_cast<Number>(random_.bits() % units_); });
        }
    }

    void tick() {
        times_[0] = Clock::now();
        battle_->move();
        times_[1] = Clock::now();
        battle_->look_up_targets();
        times_[2] = Clock::now();
        battle_->update_statuses(burnt_, slowed_);
        times_[3] = Clock::now();
        battle_->replace(fallen_);
        times_[4] = Clock::now();
        battle_->aim_turrets();
        times_[5] = Clock::now();
    }

    std::unique_ptr<Battle> battle_;
    Number units_;
    keel::Random random_;
    std::vector<Number> burnt_;
    std::vector<Number> slowed_;
    std::vector<Number> fallen_;
    std::array<Clock::time_point, PARTS.size() + 1> times_{};
};

void compare_ticks(Number units, std::optional<double> target_of_parts) {
    const std::string work = fmt::format("Game tick, {},000 units", units / 1000);
    const int rounds = units > 50'000 ? 21 : 201;
    bool has_peer = false;
    for (const auto make_peer : {in_entt_with_groups, in_entt_with_views, in_flecs}) {
        std::unique_ptr<Battle> peers_battle = make_peer(units);
        if (!peers_battle) continue;
        has_peer = true;
        Campaign peer(std::move(peers_battle), units);
        Campaign ours(in_keel(units), units);
        compare({work, 1, ours.contender({}), peer.contender({}), 0.6, rounds});
        for (std::size_t part = 0; part < PARTS.size(); ++part) {
            compare({fmt::format("  {}", PARTS[part]), 1, ours.contender(part), peer.contender(part),
                     target_of_parts, rounds});
        }
    }
    if (has_peer) return;
    Campaign ours(in_keel(units), units);
    compare({.work = work, .ours = ours.contender({}), .rounds = rounds});
}

const Suite GAME_TICK_SUITE("game-tick", [] {
    compare_ticks(10'000, {});
    compare_ticks(200'000, 1.0);
});

} // namespace
} // namespace bench::battle
