// The relay on real sockets, on loopback.
#include "net/server.hpp"
#include "party.hpp"

#include <arpa/inet.h>
#include <sys/socket.h>
#include <unistd.h>

#include <thread>

namespace online_test {
namespace {

namespace net = keel::net;

class Socket {
public:
    Socket(int type, std::uint16_t port) : descriptor_(socket(AF_INET, type, 0)) {
        const sockaddr_in relay{AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}, {}};
        EXPECT_EQ(connect(descriptor_, reinterpret_cast<const sockaddr*>(&relay), sizeof relay), 0);
    }
    Socket(const Socket&) = delete;
    Socket& operator=(const Socket&) = delete;
    ~Socket() { close(descriptor_); }

    void write(std::string_view bytes) const { send(descriptor_, bytes.data(), bytes.size(), MSG_NOSIGNAL); }

    void read() {
        std::array<char, 65'536> space{};
        const ssize_t size = recv(descriptor_, space.data(), space.size(), MSG_DONTWAIT);
        is_closed |= size == 0 || (size < 0 && errno != EAGAIN);
        if (size > 0) received.append(space.data(), static_cast<std::size_t>(size));
    }

    std::string received;
    bool is_closed = false;

private:
    int descriptor_;
};

/// As much of RFC 6455 as a browser's side of a match needs.
class BrowserSocket : public net::Connection {
public:
    explicit BrowserSocket(std::uint16_t port, const std::string& headers = "") : socket_(SOCK_STREAM, port) {
        socket_.write("GET /any/path HTTP/1.1\r\nHost: relay\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
                      "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n" +
                      headers + "\r\n");
    }

    /// Masked with zeros.
    void send(std::string_view message, net::Delivery /*delivery*/) override {
        const std::size_t size = message.size();
        unsent_ += '\x82';
        unsent_ += static_cast<char>(0x80 | std::min<std::size_t>(size, 126));
        if (size >= 126) unsent_ += {static_cast<char>(size >> 8), static_cast<char>(size)};
        unsent_.append(4, '\0').append(message);
    }

    void service() override {
        socket_.read();
        if (const std::size_t end = socket_.received.find("\r\n\r\n");
            !is_open_ && end != std::string::npos) {
            EXPECT_THAT(socket_.received, testing::StartsWith("HTTP/1.1 101"));
            socket_.received.erase(0, end + 4);
            is_open_ = true;
        }
        if (is_open_ && !unsent_.empty()) socket_.write(std::exchange(unsent_, {}));
    }

    std::optional<std::string> receive() override {
        std::string& bytes = socket_.received;
        const auto at = [&](std::size_t index) {
            return index < bytes.size() ? std::size_t{static_cast<unsigned char>(bytes[index])} : 0;
        };
        const std::size_t header = at(1) == 126 ? 4 : 2;
        const std::size_t size = at(1) == 126 ? at(2) << 8 | at(3) : at(1);
        if (!is_open_ || at(0) != 0x82 || bytes.size() < header + size) return std::nullopt;
        std::string message = bytes.substr(header, size);
        bytes.erase(0, header + size);
        return message;
    }

    bool is_closed() const override { return socket_.is_closed || socket_.received.starts_with('\x88'); }

private:
    Socket socket_;
    std::string unsent_;
    bool is_open_ = false;
};

class RealSockets : public Party {
public:
    Peer& add_native(const PeerOptions& options = {}) {
        Peer& peer = add(options);
        peer.app.insert_resource(net::Dialer{});
        return peer;
    }

    Peer& add_browser(std::uint16_t port, const PeerOptions& options = {}) {
        Peer& peer = add(options);
        peer.app.insert_resource(
            net::Dialer{[port](const std::string&) { return std::make_unique<BrowserSocket>(port); }});
        return peer;
    }

    void SetUp() override {
        // The frames' clock keeps to the real one.
        each_frame = [this, start = std::chrono::steady_clock::now()] {
            std::this_thread::sleep_until(start + std::chrono::duration<double>(network.now));
        };
    }
};

TEST_F(RealSockets, UdpAndWebSocketPlayOneHostedMatchThroughNoise) {
    // A world of several chunks.
    const PeerOptions options{.config = {.ticks = 180}, .prepare = [](keel::App& app) {
                                  keel::Random random;
                                  for (int speck = 0; speck < 5000; ++speck)
                                      app.world().spawn(keel::Transform2D{random.direction()});
                              }};
    Peer& host = add_native(options);
    host.online().host({.port = 0, .wait_for = 3});
    play_until([&] { return !host.online().code().empty(); });
    const std::uint16_t port = host.online().hosted_port();
    const std::string address = "localhost:" + std::to_string(port);

    Peer& page = add_browser(port, options);
    page.online().join({.address = address});
    play_until([&] { return page.is_offline(); });
    EXPECT_THAT(page.events, mentions("private"));

    page.online().join({.address = address, .code = host.online().code()});
    add_native(options).online().join({.address = address});
    for (std::uint64_t seed = 0; Peer & peer : peers) peer.bot.emplace(seed++);
    keel::Random random;
    const Socket datagrams(SOCK_DGRAM, port);
    for (int burst = 0; burst < 100; ++burst) {
        std::string noise(static_cast<std::size_t>(random.integer(1, 6000)), ' ');
        for (char& byte : noise) byte = static_cast<char>(random.bits());
        datagrams.write(noise);
        Socket(SOCK_STREAM, port).write(burst % 2 == 0 ? noise : "GET / HTTP/1.1\r\n" + noise);
        frame();
    }
    expect_one_hash_at(180);
    expect_no_desync();
    EXPECT_EQ(page.tally().comings, "+0+1+2");
}

TEST_F(RealSockets, WhenTheHostLeavesTheOthersAreTold) {
    Peer& host = add_native();
    host.online().host({.port = 0, .is_open = true});
    play_until([&] { return host.is_playing(); });
    Peer& page = add_browser(host.online().hosted_port());
    page.online().join({.address = "relay"});
    play_until([&] { return page.is_playing(); });

    Peer& rival = add_native();
    rival.online().host({.port = host.online().hosted_port()});
    frame();
    EXPECT_THAT(rival.events, mentions("failed: cannot listen on UDP port"));
    for (const char* address :
         {"nowhere", ":7777", "127.0.0.1:99999", "127.0.0.1:7x", "wss://127.0.0.1/relay"}) {
        rival.online().join({.address = address});
        frame();
        EXPECT_THAT(rival.events, mentions(address));
    }

    host.online().leave();
    play_until([&] { return page.is_offline(); });
    EXPECT_THAT(page.events, mentions("left: the host has left"));
}

TEST(HostedRun, ItKeepsRealTimeAndATicksQuitCountsOnlyOnceItIsConfirmed) {
    keel::App app({.headless = true, .draw = false, .online = {.host = 0}});
    arena::setup(app, 0);
    app.world().resource<keel::AddedLag>().round_trip = 0.2F;
    app.system(keel::Phase::Update, [](const keel::World& world, keel::EventWriter<keel::Quit> quit) {
        if (world.tick_count() == 60) quit.emit({7});
    });
    const auto began = std::chrono::steady_clock::now();
    EXPECT_EQ(app.run(), 7);
    EXPECT_GE(std::chrono::steady_clock::now() - began, std::chrono::seconds(1));
    EXPECT_GE(app.world().resource<keel::NetworkStats>().confirmed_tick, 60U);
    EXPECT_GT(app.world().tick_count(), 65U);
}

TEST(WebSockets, OnlyAProxyIsBelievedAndALongMessageClosesTheConnection) {
    for (const bool is_proxy : {true, false}) {
        const auto listener = net::listen_for_websockets(
            {.address = "127.0.0.1", .proxies = {is_proxy ? "127.0.0.1" : "192.0.2.1"}});
        BrowserSocket browser(listener->port(), "X-Forwarded-For: 10.0.0.1, 203.0.113.5\r\n");
        browser.send(std::string(net::MAX_MESSAGE_BYTES + 1, 'x'), net::Delivery::Reliable);
        std::vector<net::Arrival> arrivals;
        for (int round = 0; round < 5000 && !browser.is_closed(); ++round) {
            std::ranges::move(listener->poll(), std::back_inserter(arrivals));
            browser.service();
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
        }
        EXPECT_TRUE(browser.is_closed());
        ASSERT_EQ(arrivals.size(), 1U);
        EXPECT_EQ(arrivals[0].origin.address, is_proxy ? "203.0.113.5" : "127.0.0.1");
        EXPECT_FALSE(arrivals[0].origin.is_local_program);
        EXPECT_FALSE(arrivals[0].connection->receive());
    }
}

} // namespace
} // namespace online_test
