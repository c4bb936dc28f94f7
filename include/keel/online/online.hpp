#pragma once

#include <keel/app/app.hpp>
#include <keel/online/network.hpp>
#include <keel/online/online_events.hpp>
#include <keel/online/players.hpp>

namespace keel {

namespace places {
/// Render systems get the events of online_events.hpp.
inline constexpr Place ONLINE_EVENTS{"online events", Phase::PreRender, -880};
} // namespace places

inline constexpr std::uint16_t DEFAULT_RELAY_PORT = 7777;

/// For `OnlineOptions::events`.
template <ReflectedStruct... Events>
std::vector<SchemaRef> event_types() {
    return {schema_of<Events>...};
}

struct OnlineOptions {
    /// The most, up to MAX_PLAYERS.
    int players = 2;
    /// The most, up to 32.
    int spectators = 8;
    /// Only games of one version play together. By default it is that of the project that calls `keel_game`.
    std::string version{};
    /// The game's events that players may send. By default, each type that the program gives to
    /// `Input::inject` somewhere.
    std::optional<std::vector<SchemaRef>> events{};
    /// In ticks. A slow link gets up to this much, which shortens its rollbacks.
    int max_input_delay = 4;
};

struct HostOptions {
    /// For UDP and WebSocket alike. Zero is any that is free.
    std::uint16_t port = DEFAULT_RELAY_PORT;
    /// Anyone may join, with no code.
    bool is_open = false;
    /// The first tick waits for this many players.
    int wait_for = 1;
    /// By default a random one.
    std::string code{};
    /// What the other players see. By default "Player 1" and so on.
    std::string name{};
};

struct JoinOptions {
    /// "HOST:PORT". In a browser, also a "wss://" URL.
    std::string address{};
    /// With none, a `keel serve` starts a new match.
    std::string code{};
    std::string name{};
    bool is_spectator = false;
    /// For a new match.
    int wait_for = 1;
};

enum class OnlineStatus : std::uint8_t {
    Offline,
    Connecting,
    /// For more players.
    Waiting,
    /// The match's world is on its way.
    Loading,
    Playing,
    Reconnecting,
};
KEEL_REFLECT_ENUM(keel::OnlineStatus, Offline, Connecting, Waiting, Loading, Playing, Reconnecting)

/// A resource: this machine's part in a match. Its answers differ between machines, so a simulation system
/// that asks is refused.
class Online {
public:
    explicit Online(World& world) : world_(world) {}

    friend constexpr Side keel_side(Tag<Online>) { return Side::Private; }
    static void keel_access(Access& access) { access.run_alone(); }

    // Each of these three takes effect at the start of the next frame, and leaves any match first. Ticks
    // stand still until the new one plays, or fails.

    /// Runs a relay in this process, and plays on it from the world as it is. A browser cannot.
    void host(const HostOptions& options = {});
    void join(const JoinOptions& options);
    void leave();

    OnlineStatus status() const;
    /// Zero offline, and SPECTATOR for one who watches.
    int local_player() const;
    /// What others need to join. Empty until the relay has answered.
    const std::string& code() const;
    /// Zero unless this machine hosts.
    std::uint16_t hosted_port() const;
    /// While the status is Waiting: how many more players it takes.
    int missing_players() const;

    /// To all in the match, as a ChatMessage of up to 256 bytes. It is no part of the simulation.
    void say(std::string_view text);

private:
    WorldRef world_;
};
KEEL_NEEDS(Online, keel::setup_online)

/// Adds the Online, Players, NetworkStats and AddedLag resources. The game is solo until `--host`, `--join`
/// or a call of Online's. Later calls return the same resource, and ignore their options.
Online& setup_online(App& app, const OnlineOptions& options = {});

} // namespace keel
