#include "party.hpp"

namespace online_test {
namespace {

using keel::Key;

class OnlineMenu : public Party {
public:
    Peer& open_menu(const std::string& settings) {
        Peer& peer =
            add({.config = {.width = 64, .height = 64, .settings_folder = folder / settings},
                 .prepare = [](keel::App& app) { keel::setup_online_menu(app, {.relay = "relay:1"}); }});
        frame();
        ui_of(peer).open(keel::ONLINE_MENU);
        play(0.1);
        return peer;
    }

    static keel::Ui& ui_of(Peer& peer) { return peer.app.world().resource<keel::Ui>(); }

    template <class Widget>
    static const Widget& widget(Peer& peer, const std::string& name) {
        return *peer.app.world().get<Widget>(ui_of(peer).find("keel online " + name));
    }

    void tap(Peer& peer, Key key) {
        peer.press(key);
        frame();
        peer.release(key);
        frame();
    }

    void type(Peer& peer, const std::string& text) {
        peer.app.input().inject(keel::TextEvent{text});
        frame();
    }

    void choose(Peer& peer, const std::string& name) {
        ui_of(peer).focus(ui_of(peer).find("keel online " + name));
        tap(peer, Key::Enter);
        play(0.5);
    }
};

TEST_F(OnlineMenu, OneHostsAnotherJoinsAndTheyChatAndPart) {
    Peer& host = open_menu("a");
    choose(host, "host");
    EXPECT_EQ(widget<keel::Heading>(host, "shown code").text, host.online().code());
    choose(host, "copy");

    Peer& guest = open_menu("b");
    type(guest, "Zoëë");
    tap(guest, Key::Backspace);
    tap(guest, Key::Enter);
    tap(guest, Key::Enter);
    type(guest, "X");
    choose(guest, "join");
    EXPECT_EQ(keel::source_text(widget<keel::Caption>(guest, "status").text), "No match has that code.");

    tap(guest, Key::Backspace);
    guest.app.window().set_clipboard(host.app.window().clipboard());
    guest.press(Key::LeftControl);
    tap(guest, Key::V);
    choose(guest, "code");
    ASSERT_TRUE(guest.is_playing());
    EXPECT_FALSE(ui_of(guest).is_open(keel::ONLINE_MENU));

    ui_of(guest).open(keel::ONLINE_MENU);
    play(0.1);
    type(guest, "good");
    // A space also presses the field, and must neither send the line nor make the hero jump.
    tap(guest, Key::Space);
    type(guest, " luck");
    choose(guest, "chat");
    choose(guest, "leave");
    EXPECT_THAT(keel::source_text(widget<keel::Caption>(host, "news").text),
                mentions("Zoë joined\nZoë: good luck\nZoë left"));
    EXPECT_EQ(host.tally().seen[1].presses, 0);
    expect_no_desync();

    remove(guest);
    EXPECT_EQ(widget<keel::TextField>(open_menu("b"), "name").value, "Zoë");
}

TEST_F(OnlineMenu, TheToolsHaveANetworkPanelOnlyInAGameThatGoesOnline) {
    Peer& host = start({.config = {.width = 640, .height = 400, .screenshot = "wanted"},
                        .prepare = [](keel::App& app) { keel::dev_tools(app); }});
    play(0.1);
    const keel::Image before = host.app.screenshot();
    tap(host, Key::F5);
    play(0.1);
    EXPECT_TRUE(host.app.world().resource<keel::DevTools>().is_open(keel::panels::NETWORK));
    EXPECT_NE(host.app.screenshot().pixels, before.pixels);

    keel::App offline({.headless = true});
    EXPECT_THAT(support::error_of([&] { keel::dev_tools(offline).set_open(keel::panels::NETWORK); }),
                mentions("no panel"));
}

} // namespace
} // namespace online_test
