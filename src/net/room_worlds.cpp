#include "room_worlds.hpp"

#include "net/words.hpp"

#include <keel/core/error.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace keel::net {
namespace {

constexpr auto JUDGED_TICKS = static_cast<std::uint64_t>(30 * TICK_RATE);
/// Each peer keeps the ticks since the last rebuild, for the replay of a desync.
constexpr auto MOST_TICKS_BETWEEN_REBUILDS = static_cast<std::uint64_t>(3600 * TICK_RATE);
/// For the next chunk of an image. A sender who has failed before gets longer.
constexpr double CHUNK_SECONDS = 3;
constexpr int MOST_REFUSALS = 8;

} // namespace

Member* RoomWorlds::find(std::uint32_t arrival) {
    const auto found = std::ranges::find(members_, arrival, &Member::arrival);
    return found == members_.end() || found->farewell ? nullptr : &*found;
}

bool RoomWorlds::does_anyone_have_it() const {
    return std::ranges::any_of(members_,
                               [](const Member& member) { return member.has_world && !member.farewell; });
}

void RoomWorlds::plan(std::uint64_t tick, double now) {
    tick_ = tick;
    referee_.forget_before(tick - std::min(tick, JUDGED_TICKS));
    give_up_stuck_image(now);
    const bool is_wanted = !std::ranges::all_of(members_, &Member::has_world);
    if (is_wanted && !image_ && images_.spend(1, now)) begin_image(now);
    if (tick - rebuilt_at_ >= MOST_TICKS_BETWEEN_REBUILDS) rebuild_all();
}

/// A player who is up to date, if there is one.
Member* RoomWorlds::choose_sender(double now) {
    const auto drawbacks = [&](const Member& member) {
        const bool is_behind = now - member.guest.heard_at() > 0.5 ||
                               static_cast<double>(tick_ - member.agreed_tick) > TICK_RATE;
        return std::tuple(!member.has_world, member.failed_images, member.player == SPECTATOR, is_behind);
    };
    return &*std::ranges::min_element(members_, {}, drawbacks);
}

void RoomWorlds::give_up_stuck_image(double now) {
    if (!image_) return;
    Member* sender = find(image_->sender);
    if (sender && sender->has_world) {
        const bool is_alone = std::ranges::count(members_, true, &Member::has_world) == 1;
        const bool is_awaited =
            std::ranges::any_of(image_->receivers, [this](std::uint32_t one) { return find(one); });
        const bool is_stuck = now - image_->moved_at > CHUNK_SECONDS * (1 + sender->failed_images);
        if (is_awaited && (is_alone || !is_stuck)) return;
        if (is_stuck) ++sender->failed_images;
    }
    image_.reset();
}

void RoomWorlds::rebuild_all() {
    rebuilt_at_ = tick_;
    for (Member& member : members_)
        if (member.duty == Duty::None) member.duty = Duty::Rebuild;
}

void RoomWorlds::begin_image(double now) {
    Member& sender = *choose_sender(now);
    image_ = {.tick = tick_, .sender = sender.arrival, .moved_at = now};
    for (Member& member : members_) {
        if (member.has_world) continue;
        member.duty = Duty::LoadImage;
        image_->receivers.push_back(member.arrival);
    }
    sender.duty = Duty::RebuildAndSend;
    sender.guest.expect_blob();
    rebuild_all();
}

void RoomWorlds::refuse_receivers(std::optional<Transfer>& transfer, const std::string& reason) {
    for (const std::uint32_t arrival : transfer->receivers)
        if (Member* receiver = find(arrival)) receiver->farewell = {Ending::Refused, reason};
    transfer.reset();
}

void RoomWorlds::take(Member& from, const Chunk& chunk, bool is_busy, double now) {
    const bool is_image = chunk.blob == Blob::Image;
    std::optional<Transfer>& transfer = is_image ? image_ : listing_;
    if (chunk.blob > Blob::Listing) throw Error("a chunk is of no known kind");
    if (!transfer || transfer->sender != from.arrival || transfer->tick != chunk.tick) return;
    transfer->moved_at = now;
    transfer->bytes += chunk.bytes.size();
    if (transfer->bytes > MAX_BLOB_BYTES) throw Error("its chunks never end");
    if (is_busy && is_image) return refuse_receivers(transfer, "the relay is too busy to send the world");
    if (is_busy) return transfer.reset();

    for (const std::uint32_t arrival : transfer->receivers) {
        Member* receiver = find(arrival);
        if (!receiver) continue;
        if (!receiver->guest.origin().is_local_program &&
            !receiver->guest.limits().blob_bytes.spend(static_cast<double>(chunk.bytes.size()), now)) {
            receiver->farewell = {Ending::Refused,
                                  "too many worlds were sent to this address: try again in a minute"};
            continue;
        }
        receiver->guest.send(chunk);
        if (!is_image || !chunk.is_last) continue;
        refusals_ = 0;
        receiver->has_world = true;
        receiver->world_since = chunk.tick;
    }
    if (chunk.is_last) transfer.reset();
}

void RoomWorlds::take(Member& from, const NoImage& refusal) {
    if (!image_ || image_->sender != from.arrival || image_->tick != refusal.tick) return;
    // The obstacle may be an event that happens to wait for its reader, and is gone a moment later.
    if (++refusals_ < MOST_REFUSALS) return image_.reset();
    refusals_ = 0;
    refuse_receivers(image_,
                     "the match's world cannot be sent: " + plain_text(refusal.reason, MAX_REASON_BYTES / 2));
}

void RoomWorlds::take(Member& from, const StateHash& report, double now) {
    if (report.tick > tick_ || report.tick <= from.hashed_tick || report.tick % HASH_INTERVAL != 0)
        throw Error(fmt::format("it has a hash of tick {}, which is not due", report.tick));
    from.hashed_tick = report.tick;
    const auto is_judged = [&](const Member& member) {
        return member.has_world && member.world_since <= report.tick;
    };
    if (!is_judged(from) || tick_ - report.tick >= JUDGED_TICKS) return;

    std::vector<std::uint32_t> voters;
    for (const Member& member : members_)
        if (is_judged(member) && member.player != SPECTATOR) voters.push_back(member.arrival);
    for (const auto [arrival, agrees] : referee_.report(from.arrival, report.tick, report.hash, voters)) {
        Member* member = find(arrival);
        if (!member || !is_judged(*member)) continue;
        if (agrees)
            member->agreed_tick = std::max(member->agreed_tick, report.tick);
        else
            restore(*member, report.tick, now);
    }
}

void RoomWorlds::restore(Member& odd, std::uint64_t tick, double now) {
    const auto witness = std::ranges::find_if(members_, [&](const Member& member) {
        return member.has_world && member.agreed_tick >= tick && member.world_since <= tick;
    });
    // Whoever had the right world has left, so this one is as good as any.
    if (witness == members_.end()) return;
    log_(fmt::format("{:?} differs at tick {}", odd.name, tick));
    odd.has_world = false;
    odd.worldless_since = now;
    odd.odd_tick = tick;
    listing_ = {.tick = tick, .sender = witness->arrival, .receivers = {odd.arrival}};
    witness->guest.expect_blob();
    for (Member& member : members_)
        member.guest.send(Desync{tick, odd.player, odd.name, member.arrival == witness->arrival});
    if (!odd.restores.spend(1, now))
        odd.farewell = {Ending::Refused, "this game keeps coming apart from the others'"};
}

void RoomWorlds::take(Member& from, const Differences& differences) {
    if (from.odd_tick != differences.tick) return;
    from.odd_tick.reset();
    const Differences plain{differences.tick, plain_lines(differences.text, MAX_REASON_BYTES)};
    for (Member& member : members_)
        if (&member != &from) member.guest.send(plain);
}

} // namespace keel::net
