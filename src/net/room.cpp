#include "room.hpp"

#include "core/overloaded.hpp"
#include "net/words.hpp"

#include <keel/core/error.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace keel::net {
namespace {

/// For a player who dropped: how long nobody else may have the seat, and how long an empty room is kept.
constexpr double SEAT_SECONDS = 300;
constexpr double ROOM_SECONDS = 60;
/// Whoever shows the ticket of a seat that is taken may be the same player after a crash, or a second window
/// that shares the first one's settings. They get it if the first stays silent for this long.
constexpr double TAKEOVER_SECONDS = 2;
/// In a browser they wait behind a world image.
constexpr auto MOST_UNACKNOWLEDGED_TICKS = static_cast<std::size_t>(IMAGE_SECONDS * TICK_RATE);
constexpr std::size_t MOST_UNACKNOWLEDGED_BYTES = 512 << 10;

void check_range(std::string_view what, int count, int least, int most) {
    if (count < least || count > most)
        throw Error(fmt::format("a match has from {} to {} {}, not {}", least, most, what, count));
}

std::string value_in(const std::vector<Trait>& traits, const std::string& name) {
    const auto found = std::ranges::find(traits, name, &Trait::name);
    return found == traits.end() ? "none" : found->value;
}

/// Takes from the front of its queue what belongs in this tick, and returns how many inputs that was.
std::uint16_t take_due_inputs(Member& member, std::uint64_t tick, std::string& bytes) {
    std::uint16_t count = 0;
    for (; !member.queue.empty(); member.queue.pop_front(), ++count) {
        const StampedInput& input = member.queue.front();
        if (input.tick > tick || bytes.size() + input.bytes.size() > MAX_INPUT_BYTES) break;
        bytes += input.bytes;
    }
    member.queued_bytes -= bytes.size();
    return count;
}

} // namespace

Room::Room(std::string code, const Hello& founder, RoomWorlds::Log log)
    : code_(std::move(code)),
      traits_(founder.traits),
      most_spectators_(founder.spectators),
      wait_for_(founder.wait_for),
      log_(std::move(log)) {
    check_range("players", founder.seats, 1, MAX_SEATS);
    check_range("spectators", founder.spectators, 0, MAX_SPECTATORS);
    check_range("players to wait for", founder.wait_for, 1, founder.seats);
    if (founder.is_spectator) throw Error("a spectator cannot start a match: give the code of one");
    seats_.resize(static_cast<std::size_t>(founder.seats));
}

void Room::check_traits(const Hello& hello) const {
    constexpr std::size_t MOST_TRAITS = 32;
    constexpr std::size_t LONGEST = 200;
    if (hello.traits.size() > MOST_TRAITS || hello.tickets.size() > MAX_TICKETS)
        throw Error("its hello is too long");
    for (const std::vector<Trait>* listed : {&traits_, &hello.traits}) {
        for (const Trait& trait : *listed) {
            const std::string wanted = value_in(traits_, trait.name);
            const std::string offered = value_in(hello.traits, trait.name);
            if (wanted == offered) continue;
            throw Error(fmt::format("the match has another {}: {:?} there, and {:?} here",
                                    plain_text(trait.name, LONGEST), plain_text(wanted, LONGEST),
                                    plain_text(offered, LONGEST)));
        }
    }
}

Member* Room::member_in(const Seat& seat) {
    const auto found = std::ranges::find(members_, seat.occupant.arrival, &Member::arrival);
    return found == members_.end() ? nullptr : &*found;
}

Room::Seat& Room::free_seat(double now) {
    auto found = std::ranges::find(seats_, "", &Seat::ticket);
    if (found == seats_.end())
        found = std::ranges::find_if(seats_, [&](const Seat& seat) {
            return !member_in(seat) && now - seat.dropped_at > SEAT_SECONDS;
        });
    if (found != seats_.end()) return *found;
    const bool is_kept = std::ranges::any_of(seats_, [this](const Seat& seat) { return !member_in(seat); });
    throw Error(is_kept ? "the match is full, with a seat kept for a player who dropped"
                        : "the match is full");
}

bool Room::admit(Guest& guest, const Hello& hello, double asked_at, double now) {
    check_traits(hello);
    if (hello.is_spectator) {
        if (std::ranges::count(members_, SPECTATOR, &Member::player) >= most_spectators_)
            throw Error("the match has no room for another spectator");
        seat(guest, hello, nullptr, false, now);
        return true;
    }
    bool is_undecided = false;
    for (Seat& place : seats_) {
        if (place.ticket.empty() || std::ranges::count(hello.tickets, place.ticket) == 0) continue;
        if (Member* holder = member_in(place)) {
            // What was on its way when the hello came proves nothing.
            if (holder->guest.heard_at() > asked_at + 0.25) continue;
            is_undecided = true;
            if (now - holder->guest.heard_at() < TAKEOVER_SECONDS) continue;
            holder->farewell = {Ending::Dropped, "the seat was taken back with its ticket"};
            see_off(now);
        }
        seat(guest, hello, &place, true, now);
        return true;
    }
    if (!is_undecided) seat(guest, hello, &free_seat(now), false, now);
    return !is_undecided;
}

void Room::seat(Guest& guest, const Hello& hello, Seat* place, bool is_returning, double now) {
    const bool is_founder =
        !worlds_.does_anyone_have_it() && place && (tick_ == 0 || (is_returning && hello.has_world));
    Member& member = members_.emplace_back(Member{.guest = std::move(guest), .arrival = ++arrivals_});
    member.player = place ? static_cast<int>(place - seats_.data()) : SPECTATOR;
    member.name = plain_text(hello.name, MAX_NAME_BYTES);
    if (member.name.empty()) member.name = place ? fmt::format("Player {}", member.player + 1) : "Spectator";
    member.has_world = is_founder;
    member.world_since = tick_ + 1;
    member.worldless_since = now;
    if (is_founder) member.duty = Duty::Rebuild;
    if (place) {
        place->occupant = {member.arrival, member.name, is_returning};
        // One who returns keeps theirs, since this welcome may be lost too.
        if (!is_returning) place->ticket = random_ticket();
        has_roster_changed_ = true;
    }
    member.guest.send(Welcome{member.player, code_, place ? place->ticket : "", tick_ + 1, is_founder});
    log_(fmt::format("{:?} {} from {}, {}", member.name, is_returning ? "is back" : "joins",
                     member.guest.origin().address,
                     place ? fmt::format("as player {}", member.player) : "to watch"));
    announce_wait();
}

void Room::announce_wait() {
    if (has_begun_) return;
    const int present =
        static_cast<int>(std::ssize(members_) - std::ranges::count(members_, SPECTATOR, &Member::player));
    has_begun_ = present >= wait_for_;
    for (Member& member : members_) member.guest.send(Waiting{present, wait_for_});
}

void Room::take_inputs(Member& member, Records records, double now) const {
    constexpr std::size_t MOST_QUEUED = 1024;
    member.ticks.acknowledge(records.received, now);
    for (const std::string& record : member.inputs.receive(std::move(records))) {
        auto input = decode<StampedInput>(record);
        if (member.player == SPECTATOR) throw Error("a spectator has no input");
        if (input.bytes.empty() || input.bytes.size() > MAX_INPUT_BYTES)
            throw Error("an input is empty or too long");
        member.queued_bytes += input.bytes.size();
        if (!member.input_rate.spend(static_cast<double>(input.bytes.size()), now) ||
            member.queue.size() >= MOST_QUEUED || member.queued_bytes > 32 * MAX_INPUT_BYTES)
            throw Error("it sends too much input");
        member.queue.push_back(std::move(input));
    }
}

void Room::pass_on(Member& from, const Chat& chat, double now) {
    const Chat plain{plain_text(chat.text, MAX_CHAT_BYTES), from.player, from.name};
    if (plain.text.empty() || !from.chat_rate.spend(1, now)) return;
    for (Member& member : members_) member.guest.send(plain);
}

void Room::listen_to(Member& member, double now, bool is_busy) {
    const auto take = Overloaded{
        [](const Hello&) { throw Error("it says hello twice"); },
        [&](Records& records) { take_inputs(member, std::move(records), now); },
        [&](const Ping& ping) {
            Pong pong{ping.number};
            if (is_running()) pong.clock = static_cast<std::uint64_t>(clock_ * CLOCK_STEPS_PER_TICK);
            member.guest.send(pong);
        },
        [&](const StateHash& report) { worlds_.take(member, report, now); },
        [&](const Chunk& chunk) { worlds_.take(member, chunk, is_busy, now); },
        [&](const NoImage& refusal) { worlds_.take(member, refusal); },
        [&](const Differences& differences) { worlds_.take(member, differences); },
        [&](const Chat& chat) { pass_on(member, chat, now); },
        [&](const Leave&) { member.farewell = {Ending::Closed, "it has left"}; },
    };
    try {
        while (std::optional<FromPeer> message = member.farewell ? std::nullopt : member.guest.receive(now))
            std::visit(take, *message);
    } catch (const Error& error) {
        member.farewell = {Ending::Refused, fmt::format("the relay dropped this peer: {}", error.what())};
    }
}

void Room::check_for_absence(Member& member, double now) const {
    if (!has_begun_) member.worldless_since = now;
    if (member.farewell) return;
    if (member.guest.is_closed())
        member.farewell = {Ending::Dropped, "its connection closed"};
    else if (now - member.guest.heard_at() > SILENCE_SECONDS ||
             member.ticks.backlog_bytes() > MOST_UNACKNOWLEDGED_BYTES)
        member.farewell = {Ending::Dropped, "the relay heard nothing for too long"};
    else if (member.ticks.backlog() > MOST_UNACKNOWLEDGED_TICKS)
        member.farewell = {Ending::Refused, "the connection is too slow for this match"};
    else if (!member.has_world && now - member.worldless_since > IMAGE_SECONDS)
        member.farewell = {Ending::Refused, "nobody sent the match's world in time"};
}

void Room::see_off(double now) {
    const std::size_t gone = members_.remove_if([&](Member& member) {
        if (!member.farewell) return false;
        member.guest.send(*member.farewell);
        log_(fmt::format("{:?} goes: {}", member.name, member.farewell->reason));
        if (member.player == SPECTATOR) return true;
        Seat& place = seats_[static_cast<std::size_t>(member.player)];
        place.occupant = {0, member.name, member.farewell->ending == Ending::Dropped};
        place.dropped_at = now;
        if (!place.occupant.has_dropped) place.ticket.clear();
        has_roster_changed_ = true;
        return true;
    });
    if (gone > 0) announce_wait();
}

void Room::seal_tick(double now) {
    worlds_.plan(++tick_, now);
    TickRecord shared;
    if (std::exchange(has_roster_changed_, false))
        for (const Seat& place : seats_) shared.roster.push_back(place.occupant);
    std::array<std::uint16_t, MAX_SEATS> counts{};
    for (Member& member : members_) {
        PlayerBytes input{static_cast<std::uint8_t>(member.player)};
        const std::uint16_t count = take_due_inputs(member, tick_, input.bytes);
        if (count == 0) continue;
        counts.at(input.player) = count;
        shared.inputs.push_back(std::move(input));
    }
    for (Member& member : members_) {
        TickRecord record = shared;
        record.duty = std::exchange(member.duty, Duty::None);
        if (member.player != SPECTATOR)
            record.own_inputs = counts.at(static_cast<std::size_t>(member.player));
        std::erase_if(record.inputs, [&](const PlayerBytes& input) { return input.player == member.player; });
        member.ticks.push(encode(record));
    }
}

void Room::update(double seconds, double now, bool is_busy) {
    for (Member& member : members_) {
        listen_to(member, now, is_busy);
        check_for_absence(member, now);
    }
    see_off(now);
    if (!is_running()) return;
    clock_ += seconds * TICK_RATE;
    if (clock_ < static_cast<double>(tick_ + 1)) return;
    while (clock_ >= static_cast<double>(tick_ + 1)) seal_tick(now);
    for (Member& member : members_) {
        for (Records& records : member.ticks.take_due(now)) {
            records.received = member.inputs.received();
            member.guest.send(std::move(records));
        }
    }
}

void Room::close(const std::string& reason, double now) {
    for (Member& member : members_) {
        // So that all can play up to the same tick.
        for (Records& records : member.ticks.take_all(now)) member.guest.send_reliably(std::move(records));
        member.guest.send(Farewell{Ending::Closed, reason});
    }
    members_.clear();
    log_(fmt::format("closed after {} ticks: {}", tick_, reason));
}

bool Room::is_over(double now) const {
    const auto is_expected = [&](const Seat& place) {
        return place.occupant.arrival == 0 && !place.ticket.empty() && now - place.dropped_at < ROOM_SECONDS;
    };
    const auto plays = [](const Member& member) { return member.player != SPECTATOR; };
    return !(worlds_.does_anyone_have_it() && std::ranges::any_of(members_, plays)) &&
           std::ranges::none_of(seats_, is_expected);
}

} // namespace keel::net
