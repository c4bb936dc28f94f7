// Who is let in, and what a peer or a relay that breaks the rules can do to the rest.
#include "net/words.hpp"
#include "party.hpp"

#include <keel/core/hash.hpp>

namespace online_test {
namespace {

namespace net = keel::net;
using net::Delivery;

class Guards : public Party {
public:
    /// What an honest game says first.
    net::Hello honest_hello() {
        struct Overheard : net::Connection {
            explicit Overheard(net::Hello& into) : hello(into) {}
            void send(std::string_view message, Delivery /*delivery*/) override {
                if (auto said = net::decode<net::FromPeer>(message); said.index() == 0)
                    hello = std::get<0>(said);
            }
            std::optional<std::string> receive() override { return std::nullopt; }
            bool is_closed() const override { return false; }
            net::Hello& hello;
        };
        net::Hello hello;
        Peer spy(network, {});
        spy.app.insert_resource(
            net::Dialer{[&](const std::string&) { return std::make_unique<Overheard>(hello); }});
        spy.online().join({.address = "relay", .code = code});
        spy.app.frame(0);
        return hello;
    }

    struct Stranger {
        net::Connection* wire;
        net::Client client;
    };

    /// A peer that runs no game, and says what the test tells it to.
    Stranger& call(const net::Hello& hello, const net::Origin& origin = {"198.51.100.7"}) {
        auto wire = network.dial(std::make_shared<simulated::Route>(simulated::Route{.origin = origin}));
        net::Connection* kept = wire.get();
        each_frame = [this] {
            for (Stranger& stranger : strangers) {
                stranger.client.receive(network.now);
                stranger.client.flush();
            }
        };
        return strangers.emplace_back(Stranger{kept, {std::move(wire), hello, 0, network.now}});
    }

    /// "in", or the reason for its refusal.
    std::string answer_to(const net::Hello& hello, const net::Origin& origin = {"198.51.100.7"}) {
        const net::Client& client = call(hello, origin).client;
        play_until([&] { return client.welcome() || client.farewell(); });
        return client.welcome() ? "in" : client.farewell()->reason;
    }

    std::list<Stranger> strangers;
};

TEST_F(Guards, AnotherGameVersionSolverOrSetOfAssetsIsRefusedWithTheReason) {
    const auto with_assets = [this](const char* name, const std::string& level) {
        support::write_file(folder / name / "maps/level.txt", level);
        return PeerOptions{
            .prepare = [path = folder / name](keel::App& app) { keel::setup_assets(app, {.folder = path}); }};
    };
    const PeerOptions same = with_assets("a", "one\ntwo\n");
    start(same);
    const auto refusal_of = [&](const std::function<void(PeerOptions&)>& change) {
        PeerOptions options = same;
        change(options);
        return join(options).events;
    };
    EXPECT_THAT(refusal_of([](PeerOptions& peer) { peer.config.title = "Other"; }),
                mentions(R"(another game: "Keel" there, and "Other" here)"));
    EXPECT_THAT(refusal_of([](PeerOptions& peer) { peer.online.version = "1.1"; }),
                mentions("another version", "1.1"));
    EXPECT_THAT(refusal_of([](PeerOptions& peer) {
                    peer.prepare = [](keel::App& app) {
                        keel::setup_physics_2d(app, {.pixels_per_meter = 50});
                    };
                }),
                mentions("another 2D solver", "Box2D", "50 pixels"));
    EXPECT_THAT(join(with_assets("b", "one\nTWO\n")).events, mentions("another set of assets"));

    // As a checkout on Windows has them.
    support::write_file(folder / "c/Thumbs.db", "pictures");
    EXPECT_TRUE(join(with_assets("c", "one\r\ntwo\r\n")).is_playing());

    net::Hello newer = honest_hello();
    newer.protocol = net::PROTOCOL_VERSION + 1;
    EXPECT_THAT(answer_to(newer),
                mentions("version " + std::to_string(newer.protocol) + " of Keel's protocol"));
}

TEST_F(Guards, ACodeIsTakenAsPeopleTypeItAndRoomsShareNothing) {
    Peer& host = start();
    EXPECT_EQ(code.size(), 8U);
    std::string typed = ' ' + code.substr(0, 4) + '-' + code.substr(4) + '\n';
    for (char& letter : typed)
        letter = letter == '0' ? 'o' : letter == '1' ? 'l' : static_cast<char>(std::tolower(letter));
    EXPECT_TRUE(join({}, {.code = typed}).is_playing());
    Peer& elsewhere = start();
    EXPECT_NE(code, host.online().code());
    host.online().say("hello");
    play(0.5);
    EXPECT_EQ(elsewhere.tally().comings, "+0");
    EXPECT_EQ(elsewhere.events, "joined as 0\n");
}

TEST_F(Guards, GuessesAtCodesAreSlowedForTheirAddressAlone) {
    start();
    const net::Hello right = honest_hello();
    for (int guess = 0; guess < 30; ++guess) call({.code = "WRONG" + std::to_string(guess)});
    const net::Client& lucky = call(right).client;
    play(4.5);
    EXPECT_EQ(std::ranges::count_if(strangers,
                                    [](const Stranger& one) { return one.client.farewell().has_value(); }),
              7);
    EXPECT_FALSE(lucky.welcome());
    EXPECT_EQ(answer_to(right, {"203.0.113.9"}), "in");
    play(4);
    ASSERT_TRUE(lucky.farewell());
    EXPECT_THAT(lucky.farewell()->reason, mentions("too many wrong codes"));
}

TEST_F(Guards, AHostedMatchNeedsItsCodeExceptFromAProgramOnTheSameMachine) {
    const auto host = [this](bool is_open) {
        strangers.clear();
        network.relay.emplace(net::RelayOptions{.hosting = net::Hosting{"SECRET", "TICKET", is_open}});
        // Whoever comes before the host waits, and does not get its seat.
        const net::Client& early = call({.code = "secret"}).client;
        play(0.5);
        EXPECT_EQ(answer_to({.tickets = {"TICKET"}, .seats = 8}, {"127.0.0.1", true}), "in");
        play(0.1);
        EXPECT_EQ(early.welcome().value_or(net::Welcome{}).player, 1);
    };
    host(false);
    EXPECT_THAT(answer_to({}), mentions("private"));
    EXPECT_THAT(answer_to({.code = "GUESS"}), mentions("no match has that code"));
    EXPECT_THAT(answer_to({}, {"127.0.0.1", false}), mentions("private"));
    EXPECT_EQ(answer_to({}, {"127.0.0.1", true}), "in");
    host(true);
    EXPECT_EQ(answer_to({}), "in");
}

TEST_F(Guards, RoomsAndConnectionsHaveLimits) {
    network.relay.emplace(net::RelayOptions{.rooms = 2, .connections = 4, .connections_per_address = 2});
    EXPECT_THAT(answer_to({.seats = 9}), mentions("from 1 to 8 players"));
    EXPECT_EQ(answer_to({.seats = 8}), "in");
    const net::Hello guest{.code = strangers.back().client.welcome()->code};
    EXPECT_EQ(answer_to({}), "in");
    EXPECT_THAT(answer_to(guest), mentions("this address has too many"));
    EXPECT_THAT(answer_to({}, {"203.0.113.1"}), mentions("as many matches"));
    EXPECT_EQ(answer_to(guest, {"203.0.113.1"}), "in");
    EXPECT_EQ(answer_to(guest, {"203.0.113.2"}), "in");
    EXPECT_THAT(answer_to(guest, {"203.0.113.3"}), mentions("the relay is full"));
}

TEST_F(Guards, WhoeverBreaksARuleIsDroppedAtOnceAndTheOthersPlayOn) {
    Peer& host = start();
    join().bot.emplace(1);
    const net::Hello hello = honest_hello();
    const auto inputs = [](std::size_t count, std::size_t bytes) {
        return net::Records{
            .records = std::vector(count, net::encode(net::StampedInput{1 << 30, std::string(bytes, '\0')}))};
    };
    const std::vector<std::tuple<std::string, int, std::string>> offences{
        {"\xff\xff", 1, "ends too soon"},
        {std::string(net::MAX_MESSAGE_BYTES + 1, '\1'), 1, "too long"},
        {net::encode<net::FromPeer>(net::Ping{}), 2500, "too many messages"},
        {net::encode<net::FromPeer>(net::Chunk{.bytes = std::string(16'000, 'x')}), 20, "too many bytes"},
        {net::encode<net::FromPeer>(hello), 1, "hello twice"},
        {net::encode<net::FromPeer>(inputs(1, 1001)), 1, "empty or too long"},
        {net::encode<net::FromPeer>(inputs(1100, 1)), 1, "too much input"},
        {net::encode<net::FromPeer>(net::Records{.received = 1 << 20}), 1, "never sent"},
        {net::encode<net::FromPeer>(net::StateHash{1'000'000}), 1, "not due"}};
    for (const auto& [message, times, reason] : offences) {
        ASSERT_EQ(answer_to(hello), "in");
        for (int time = 0; time < times; ++time) strangers.back().wire->send(message, Delivery::Reliable);
        play(0.1);
        EXPECT_THAT(strangers.back().client.farewell().value_or(net::Farewell{}).reason, mentions(reason));
    }
    play(0.5);
    EXPECT_EQ(host.app.world().resource<keel::Players>().count(), 2);
    EXPECT_EQ(host.stats().stalled_frames, 0U);
    expect_no_desync();
}

TEST_F(Guards, ForgedInputIsItsSendersOwnAndWhatIsUnfitReachesNoTick) {
    Peer& host = start({.online = {.players = 4, .events = keel::event_types<arena::Order>()}});
    net::Hello hello = honest_hello();
    // Its list of events is the host's.
    EXPECT_THAT(answer_to(hello), mentions("injected events"));
    const std::string reason = strangers.back().client.farewell()->reason;
    const std::size_t quote = reason.find('"') + 1;
    std::ranges::find(hello.traits, "set of injected events", &net::Trait::name)->value =
        reason.substr(quote, reason.find('"', quote) - quote);
    ASSERT_EQ(answer_to(hello), "in");
    net::Client& forger = strangers.back().client;

    const auto order = [](const arena::Order& value) { return '\3' + net::encode(value); };
    for (const std::string& bytes :
         {order({.amount = NAN}), order({.amount = -1e20F}), order({.count = 1 << 30}),
          order({.note = "\xc3"}), order({.urgency = arena::Urgency{2}}), order({}) + "\x7f",
          std::string("\5\0", 2), std::string("\0\x7e\0\1\x7e\2", 6),
          order({.player = 0, .note = "forged"})}) {
        forger.submit(0, bytes);
        play(0.1);
    }
    ASSERT_EQ(host.tally().orders.size(), 1U);
    EXPECT_EQ(host.tally().orders[0].note, "forged");
    EXPECT_EQ(host.tally().orders[0].player, 1);
    EXPECT_TRUE(host.is_playing());
}

TEST_F(Guards, NamesAndChatStayTextAndTheLogHasNoSecrets) {
    std::string log;
    network.relay.emplace(
        net::RelayOptions{.log = [&](std::string_view line) { log.append(line).append("\n"); }});
    Peer& host = start();
    net::Hello hello = honest_hello();
    hello.name = "{0} %s\n\x1b[2J\"\xe2\x80\xae\xff\ufdd0\ufdef" + std::string(100, 'x');
    ASSERT_EQ(answer_to(hello), "in");
    for (int line = 0; line < 20; ++line)
        strangers.back().client.send(net::Chat{"<b>h\xc3\xa9\r\n", 0, "The host"});
    play(0.3);
    const std::string name = "{0} %s[2J\"" + std::string(22, 'x');
    EXPECT_EQ(host.app.world().resource<keel::Players>().name_of(1), name);
    std::string heard = "joined as 0\n";
    for (int line = 0; line < 5; ++line) heard += name + " says <b>h\xc3\xa9\n";
    EXPECT_EQ(host.events, heard);
    EXPECT_THAT(log, mentions(R"("{0} %s[2J\"xxx)", "from 198.51.100.7"));
    EXPECT_EQ(std::ranges::count(log, '\n'), 2);
    EXPECT_THAT(log, testing::Not(mentions(code)));
    peers.clear();
}

TEST_F(Guards, AWorldOpensOnlyTheGamesOwnAssets) {
    support::write_file(folder / "assets/late.json", "{}");
    support::write_file(folder / "private.json", "{}");
    const PeerOptions options{.prepare = [&](keel::App& app) {
        keel::setup_assets(app, {.folder = folder / "assets"}).register_type<keel::UiTheme>();
    }};
    Peer& host = start(options);
    play(0.2);
    const auto late = host.app.assets().load<keel::UiTheme>("late.json");
    play(0.2);
    Peer& guest = join(options);
    EXPECT_EQ(guest.app.assets().state(late), keel::AssetState::Ready);

    remove(guest);
    play(0.2);
    const auto secret = host.app.assets().load<keel::UiTheme>("../private.json");
    play(0.2);
    Peer& victim = join(options);
    EXPECT_THAT(victim.events, mentions("failed: ", "private.json", "not in this game's asset folder"));
    EXPECT_NE(victim.app.assets().state(secret), keel::AssetState::Ready);
}

TEST_F(Guards, ATicketStaysGoodUntilItsSeatIsGivenUp) {
    start({.online = {.players = 4}});
    net::Hello hello = honest_hello();
    ASSERT_EQ(answer_to(hello), "in");
    hello.tickets = {strangers.back().client.welcome()->ticket};
    // As if each later welcome were lost.
    for (int drop = 0; drop < 2; ++drop) {
        strangers.clear();
        play(0.1);
        ASSERT_EQ(answer_to(hello), "in");
        EXPECT_EQ(strangers.back().client.welcome()->player, 1);
    }
    strangers.clear();
    play(0.1);
    hello.tickets = {"", "GUESS"};
    ASSERT_EQ(answer_to(hello), "in");
    EXPECT_EQ(strangers.back().client.welcome()->player, 2);
}

TEST_F(Guards, TheLargestWorldsCostTheirSenderNothingAndOneAddressGetsOnlySoMany) {
    ASSERT_EQ(answer_to({.seats = 8}, {"203.0.113.1"}), "in");
    net::Client& founder = strangers.back().client;
    const std::string world(net::MAX_BLOB_BYTES, 'w');
    for (const bool arrives : {true, true, false}) {
        founder.ticks().clear();
        ASSERT_EQ(answer_to({.code = founder.welcome()->code}), "in");
        play(0.1);
        const auto asked = std::ranges::find(founder.ticks(), net::Duty::RebuildAndSend, &net::Tick::duty);
        ASSERT_NE(asked, founder.ticks().end());
        founder.send_blob(net::Blob::Image, asked->number, world);
        play(0.1);
        EXPECT_EQ(strangers.back().client.blob(net::Blob::Image).has_value(), arrives);
    }
    EXPECT_FALSE(founder.farewell());
    EXPECT_THAT(strangers.back().client.farewell().value_or(net::Farewell{}).reason,
                mentions("too many worlds"));
}

TEST_F(Guards, ABadWorldIsRefusedAndLeavesTheJoinersOwn) {
    ASSERT_EQ(answer_to(honest_hello()), "in");
    net::Client& founder = strangers.back().client;
    code = founder.welcome()->code;
    Peer& victim = add();
    play(0.2);
    victim.online().join({.address = "relay", .code = code});
    play(0.2);
    const auto asked = std::ranges::find(founder.ticks(), net::Duty::RebuildAndSend, &net::Tick::duty);
    ASSERT_NE(asked, founder.ticks().end());
    founder.send_blob(net::Blob::Image, asked->number, "not a world");
    play(0.2);
    EXPECT_THAT(victim.events, mentions("failed: the match's world does not fit this game: it is damaged"));
    EXPECT_EQ(victim.tally().comings, "+0");
}

} // namespace
} // namespace online_test
