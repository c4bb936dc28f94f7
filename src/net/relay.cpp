#include "net/relay.hpp"

#include "net/words.hpp"
#include "room.hpp"

#include <keel/core/error.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

namespace keel::net {
namespace {

/// A relay that was held up goes on from where it was. It neither rushes ticks out nor takes all for silent.
constexpr double LONGEST_STEP = 0.25;
/// For getting into a room. It ends before the caller gives up, so that it hears why.
constexpr double CALLER_SECONDS = SILENCE_SECONDS - 2;
constexpr std::size_t MOST_QUEUED_BYTES = 96 << 20;

/// A guest who is in no room yet.
struct Caller {
    Guest guest;
    double connected_at = 0;
    std::optional<Hello> hello{};
    double asked_at = 0;
};

} // namespace

struct Relay::Parts {
    Room& open_room(const std::string& code, const Hello& founder) {
        const auto log = [this, number = ++rooms_opened](std::string_view line) {
            options.log(fmt::format("room {}: {}", number, line));
        };
        return rooms.try_emplace(code, code, founder, log).first->second;
    }

    /// Null if the caller has to wait.
    Room* hosted_room(const Caller& caller, const Hosting& hosting) {
        const Hello& hello = *caller.hello;
        if (rooms.empty())
            return std::ranges::count(hello.tickets, hosting.ticket) > 0 ? &open_room(hosting.code, hello)
                                                                         : nullptr;
        const bool needs_no_code =
            hosting.is_open || (hello.code.empty() && caller.guest.origin().is_local_program);
        if (needs_no_code) return &rooms.begin()->second;
        if (hello.code.empty()) throw Error("the match is private: ask its host for the code");
        return room_by_code(caller);
    }

    Room* new_room(const Caller& caller) {
        if (rooms.size() >= options.rooms) throw Error("the relay has as many matches as it can hold");
        if (!caller.guest.origin().is_local_program && !caller.guest.limits().new_rooms.spend(1, now))
            throw Error("too many matches were started from this address: try again in a minute");
        std::string code = random_code();
        while (rooms.contains(code)) code = random_code();
        return &open_room(code, *caller.hello);
    }

    /// After wrong codes from an address even a right one waits, or the wait would tell which it was.
    Room* room_by_code(const Caller& caller) {
        RateLimit& wrong_codes = caller.guest.limits().wrong_codes;
        if (!wrong_codes.has(1, now)) return nullptr;
        if (const auto found = rooms.find(normal_code(caller.hello->code)); found != rooms.end())
            return &found->second;
        wrong_codes.spend(1, now);
        throw Error("no match has that code");
    }

    /// True once it is in a room, or gone. Throws the reason for a refusal.
    bool serve(Caller& caller) {
        while (std::optional<FromPeer> message = caller.guest.receive(now)) {
            if (std::holds_alternative<Leave>(*message)) return true;
            if (caller.hello || !std::holds_alternative<Hello>(*message))
                throw Error("it speaks out of turn");
            caller.hello = std::get<Hello>(std::move(*message));
            caller.asked_at = now;
        }
        if (caller.guest.is_closed()) return true;
        if (now - caller.connected_at > CALLER_SECONDS) {
            throw Error(!caller.hello ? "it never said hello"
                        : !caller.guest.limits().wrong_codes.is_full(now)
                            ? "too many wrong codes came from this address"
                            : "the host is not ready");
        }
        if (!caller.hello) return false;
        Room* room = options.hosting              ? hosted_room(caller, *options.hosting)
                     : caller.hello->code.empty() ? new_room(caller)
                                                  : room_by_code(caller);
        return room && room->admit(caller.guest, *caller.hello, caller.asked_at, now);
    }

    void refuse(Guest& guest, const std::string& reason) {
        guest.send(Farewell{Ending::Refused, reason});
        if (refusals_logged.spend(1, now))
            options.log(fmt::format("refused {}: {}", guest.origin().address, reason));
    }

    /// Each guest holds the limits of its address.
    std::size_t count_connections() const {
        std::size_t count = 0;
        for (const auto& [address, limits] : addresses)
            count += static_cast<std::size_t>(limits.use_count() - 1);
        return count;
    }

    void forget_quiet_addresses() {
        std::erase_if(addresses, [this](const auto& entry) {
            return entry.second.use_count() == 1 && entry.second->wrong_codes.is_full(now) &&
                   entry.second->new_rooms.is_full(now) && entry.second->blob_bytes.is_full(now);
        });
    }

    RelayOptions options;
    double now = 0;
    std::unordered_map<std::string, std::shared_ptr<AddressLimits>> addresses{};
    std::list<Caller> callers{};
    /// By code.
    std::unordered_map<std::string, Room> rooms{};
    std::uint64_t rooms_opened = 0;
    /// So that strangers cannot fill the disk.
    RateLimit refusals_logged{5, 100};
    RateLimit sweeps{1, 1};
};

Relay::Relay(RelayOptions options) : parts_(std::make_unique<Parts>(Parts{std::move(options)})) {}

Relay::~Relay() = default;

void Relay::accept(Arrival arrival) {
    Parts& relay = *parts_;
    std::shared_ptr<AddressLimits>& limits = relay.addresses[arrival.origin.address];
    if (!limits) limits = std::make_shared<AddressLimits>();
    const bool is_crowded = !arrival.origin.is_local_program && static_cast<std::size_t>(limits.use_count()) >
                                                                    relay.options.connections_per_address;
    const bool is_full = relay.count_connections() >= relay.options.connections;
    Guest guest(std::move(arrival), limits, relay.now);
    if (is_full || is_crowded)
        relay.refuse(guest,
                     is_full ? "the relay is full" : "this address has too many connections to the relay");
    else
        relay.callers.push_back({std::move(guest), relay.now});
}

void Relay::update(double elapsed_seconds, std::size_t queued_bytes) {
    Parts& relay = *parts_;
    const double seconds = std::min(elapsed_seconds, LONGEST_STEP);
    relay.now += seconds;
    relay.callers.remove_if([&](Caller& caller) {
        try {
            return relay.serve(caller);
        } catch (const Error& error) {
            relay.refuse(caller.guest, error.what());
            return true;
        }
    });
    for (auto entry = relay.rooms.begin(); entry != relay.rooms.end();) {
        Room& room = entry->second;
        room.update(seconds, relay.now, queued_bytes > MOST_QUEUED_BYTES);
        const bool is_over = room.is_over(relay.now);
        if (is_over)
            room.close(relay.options.hosting || !room.has_begun() ? "the host has left"
                                                                  : "every player has left",
                       relay.now);
        entry = is_over ? relay.rooms.erase(entry) : std::next(entry);
    }
    if (relay.sweeps.spend(1, relay.now)) relay.forget_quiet_addresses();
}

void Relay::close(const std::string& reason) {
    for (Caller& caller : parts_->callers) caller.guest.send(Farewell{Ending::Closed, reason});
    for (auto& [code, room] : parts_->rooms) room.close(reason, parts_->now);
    parts_->callers.clear();
    parts_->rooms.clear();
}

std::size_t Relay::rooms() const {
    return parts_->rooms.size();
}

} // namespace keel::net
