// One match on a relay: who sits where, and which input goes in which tick.
#pragma once

#include "room_worlds.hpp"

namespace keel::net {

class Room {
public:
    /// The founder's hello sets its size and traits. Throws if those are out of range.
    Room(std::string code, const Hello& founder, RoomWorlds::Log log);
    Room(const Room&) = delete;
    Room& operator=(const Room&) = delete;

    /// Takes the guest, who said hello at `asked_at`. False leaves it to ask again shortly. Throws the reason
    /// for a refusal.
    bool admit(Guest& guest, const Hello& hello, double asked_at, double now);
    void update(double seconds, double now, bool is_busy);
    void close(const std::string& reason, double now);

    bool has_begun() const { return has_begun_; }
    /// It lacks players or a world, and nobody is expected back.
    bool is_over(double now) const;

private:
    struct Seat {
        Occupant occupant{};
        /// Empty while the seat is anyone's.
        std::string ticket{};
        double dropped_at = 0;
    };

    void check_traits(const Hello& hello) const;
    Seat& free_seat(double now);
    Member* member_in(const Seat& seat);
    void seat(Guest& guest, const Hello& hello, Seat* place, bool is_returning, double now);

    void listen_to(Member& member, double now, bool is_busy);
    void take_inputs(Member& member, Records records, double now) const;
    void pass_on(Member& from, const Chat& chat, double now);
    void check_for_absence(Member& member, double now) const;
    void see_off(double now);
    void announce_wait();

    bool is_running() const { return has_begun_ && worlds_.does_anyone_have_it(); }
    void seal_tick(double now);

    std::string code_;
    std::vector<Trait> traits_;
    int most_spectators_;
    int wait_for_;
    RoomWorlds::Log log_;

    std::vector<Seat> seats_;
    Members members_;
    std::uint32_t arrivals_ = 0;
    bool has_roster_changed_ = false;
    RoomWorlds worlds_{members_, log_};

    bool has_begun_ = false;
    /// In ticks. Each is sealed as this reaches its number.
    double clock_ = 0;
    std::uint64_t tick_ = 0;
};

} // namespace keel::net
