// The UI has no text fields, so a field here is a button whose value takes what is typed while it has the
// focus.
#include "net/protocol.hpp"
#include "net/words.hpp"
#include "news.hpp"
#include "scene/not_in_scenes.hpp"
#include "typing.hpp"

#include <keel/online_menu/online_menu.hpp>
#include <keel/platform/user_file.hpp>

#include <fmt/core.h>

namespace keel::online_menu {
namespace {

constexpr const char* HEADING = "keel online heading";
constexpr const char* STATUS = "keel online status";
constexpr const char* SHOWN_CODE = "keel online shown code";
constexpr const char* NAME = "keel online name";
constexpr const char* ADDRESS = "keel online address";
constexpr const char* CODE = "keel online code";
constexpr const char* CHAT = "keel online chat";
constexpr const char* HOST = "keel online host";
constexpr const char* JOIN = "keel online join";
constexpr const char* WATCH = "keel online watch";
constexpr const char* COPY = "keel online copy";
constexpr const char* LEAVE = "keel online leave";
constexpr const char* BACK = "keel online back";

constexpr float WIDTH = 540;
constexpr std::size_t MOST_ADDRESS_BYTES = 200;
constexpr std::size_t MOST_CODE_BYTES = 32;
/// Of a field's end.
constexpr std::size_t SHOWN_BYTES = 32;

struct OnlineChoices {
    std::string name{};
    std::string address{};
};
KEEL_REFLECT(OnlineChoices, name, address)

std::string trimmed(const std::string& text) {
    const std::size_t first = text.find_first_not_of(' ');
    return first == std::string::npos ? "" : text.substr(first, text.find_last_not_of(' ') + 1 - first);
}

std::string sentence_of(std::string reason) {
    if (!reason.empty() && reason.front() >= 'a' && reason.front() <= 'z') reason.front() -= 'a' - 'A';
    return reason + '.';
}

/// A resource.
class OnlineMenu {
public:
    OnlineMenu(World& world, const OnlineMenuOptions& options)
        : port_(options.port),
          saved_(world, options.file, {.address = options.relay}),
          choices_(*saved_),
          news_(world) {
        const Entity menu =
            spawn_menu(world, {.id = std::string(ONLINE_MENU), .pauses = true},
                       {Heading{"Online", HEADING}, Heading{.id = SHOWN_CODE},
                        Caption{.id = STATUS, .wrap_width = WIDTH - 60}, Button{"Name", NAME},
                        Button{"Address", ADDRESS}, Button{"Code", CODE}, Button{"Say", CHAT},
                        row({Button{"Host", HOST}, Button{"Join", JOIN}, Button{"Watch", WATCH},
                             Button{"Copy code", COPY}, Button{"Leave", LEAVE}}),
                        Button{"Back", BACK}},
                       {.min_width = WIDTH});
        world.add_component(menu, detail::NotInScenes{});
    }

    void follow_match(World& world, Online& online, Ui& ui, float dt) {
        for (const MatchJoined& joined : world.read_events<MatchJoined>()) {
            // Whoever has started it stays, to pass the code on.
            if (!is_starting_ && ui.is_open(ONLINE_MENU)) ui.close();
            if (ui.is_open(ONLINE_MENU))
                ui.focus(ui.find(COPY));
            else
                news_.add("The match's code is " + joined.code);
        }
        for (const MatchFailed& failure : world.read_events<MatchFailed>()) tell(failure.reason, ui);
        for (const MatchLeft& left : world.read_events<MatchLeft>())
            if (!left.reason.empty()) tell(left.reason, ui);
        for (const ChatMessage& chat : world.read_events<ChatMessage>())
            news_.add(chat.name + ": " + chat.text);
        news_.show(world, online, dt);
    }

    void follow_players(const Players& players, const EventRange<PlayerJoined>& joins,
                        const EventRange<PlayerLeft>& leaves) {
        if (!players.is_online) return;
        for (const PlayerLeft& left : leaves)
            news_.add(players.name_of(left.player) + (left.may_return ? " lost the connection" : " left"));
        for (const PlayerJoined& join : joins)
            news_.add(join.name + (join.is_returning ? " is back" : " joined"));
    }

    void run(World& world, Online& online, Ui& ui) {
        const auto& keys = world.resource<InputState>();
        if (const auto [line, most_bytes] = field_at(world, ui.focused()); line)
            type_into(*line, most_bytes, world.resource<Input>(), keys, world.resource<Window>());
        const bool is_enter = keys.is_key_pressed(Key::Enter) || keys.is_key_pressed(Key::KeypadEnter);
        for (const ButtonPressed& press : world.read_events<ButtonPressed>())
            obey(press.id, is_enter, world, online, ui);
        show(world, online, ui);
    }

private:
    void tell(const std::string& reason, Ui& ui) {
        trouble_ = sentence_of(reason);
        if (ui.is_open(ONLINE_MENU))
            ui.focus(ui.find(is_starting_ ? HOST : CODE));
        else
            news_.add(trouble_);
    }

    /// Null for any other widget.
    std::pair<std::string*, std::size_t> field_at(const World& world, Entity widget) {
        const auto* button = world.get<Button>(widget);
        const std::string_view id = button ? std::string_view(button->id) : "";
        if (id == NAME) return {&choices_.name, net::MAX_NAME_BYTES};
        if (id == ADDRESS) return {&choices_.address, MOST_ADDRESS_BYTES};
        if (id == CODE) return {&code_, MOST_CODE_BYTES};
        return {id == CHAT ? &chat_ : nullptr, net::MAX_CHAT_BYTES};
    }

    /// With the usual port, if none was typed.
    std::string full_address() const {
        const std::string address = trimmed(choices_.address);
        return address.find(':') == std::string::npos
                   ? fmt::format("{}:{}", address.empty() ? "127.0.0.1" : address, port_)
                   : address;
    }

    void go_online(std::string_view id, Online& online) {
        saved_.set(choices_);
        trouble_.clear();
        is_starting_ = id == HOST;
        if (is_starting_ && trimmed(choices_.address).empty())
            return online.host({.port = port_, .name = trimmed(choices_.name)});
        online.join({.address = full_address(),
                     .code = is_starting_ ? "" : code_,
                     .name = trimmed(choices_.name),
                     .is_spectator = id == WATCH});
    }

    /// Space presses a field too, so only Enter ends its line.
    void obey(std::string_view id, bool is_enter, World& world, Online& online, Ui& ui) {
        if (id == HOST || id == JOIN || id == WATCH) go_online(id, online);
        if (id == LEAVE) online.leave();
        if (id == COPY) world.resource<Window>().set_clipboard(online.code());
        if (id == BACK && ui.is_open(ONLINE_MENU)) ui.close();
        if (!is_enter) return;
        if (id == NAME) ui.focus(ui.find(ADDRESS));
        if (id == ADDRESS) ui.focus(ui.find(CODE));
        if (id == CODE) go_online(JOIN, online);
        if (id == CHAT) online.say(trimmed(std::exchange(chat_, {})));
    }

    std::string describe(const World& world, const Online& online) const {
        if (online.status() == OnlineStatus::Offline) {
            return !trouble_.empty() ? trouble_
                                     : "To join, type the address and the code.\nTo host, give a relay's "
                                       "address, or none for this machine.";
        }
        if (online.status() != OnlineStatus::Playing) return describe_wait(online);
        std::string text = online.hosted_port() == 0
                               ? "Friends join with this code."
                               : fmt::format("Friends join with this code, on port {} of this machine.",
                                             online.hosted_port());
        const auto& players = world.resource<Players>();
        std::string_view separator = "\nPlaying: ";
        for (int player = 0; player < MAX_PLAYERS; ++player)
            if (players.has(player))
                text.append(std::exchange(separator, ", ")).append(players.name_of(player));
        return text;
    }

    void show(World& world, const Online& online, const Ui& ui) const {
        const bool is_offline = online.status() == OnlineStatus::Offline;
        for (const char* id : {NAME, ADDRESS, CODE, HOST, JOIN, WATCH})
            world.get<Button>(ui.find(id))->visible = is_offline;
        for (const char* id : {CHAT, COPY}) world.get<Button>(ui.find(id))->visible = !online.code().empty();
        world.get<Heading>(ui.find(HEADING))->visible = online.code().empty();
        *world.get<Heading>(ui.find(SHOWN_CODE)) = {online.code(), SHOWN_CODE, !online.code().empty()};
        world.get<Button>(ui.find(LEAVE))->visible = !is_offline;
        world.get<Caption>(ui.find(STATUS))->text = describe(world, online);
        for (const auto& [id, line] :
             {std::pair{NAME, choices_.name}, {ADDRESS, choices_.address}, {CODE, code_}, {CHAT, chat_}}) {
            const Entity field = ui.find(id);
            const std::string shown =
                line.size() <= SHOWN_BYTES
                    ? line
                    : "…" + net::plain_text(line.substr(line.size() - SHOWN_BYTES), SHOWN_BYTES);
            // A button with no value would centre its text.
            world.get<Button>(field)->value = shown + (field == ui.focused() ? "|" : " ");
        }
    }

    std::uint16_t port_;
    Saved<OnlineChoices> saved_;
    OnlineChoices choices_;
    std::string code_;
    std::string chat_;
    std::string trouble_;
    bool is_starting_ = false;
    News news_;
};

void run_online_menu(World& world, OnlineMenu& menu, Online& online, Ui& ui, const Players& players,
                     ConfirmedEventReader<PlayerJoined> joins, ConfirmedEventReader<PlayerLeft> leaves,
                     float dt) {
    menu.follow_players(players, joins, leaves);
    menu.follow_match(world, online, ui, dt);
    if (ui.is_open(ONLINE_MENU)) menu.run(world, online, ui);
}

} // namespace
} // namespace keel::online_menu

void keel::setup_online_menu(World& world, const OnlineMenuOptions& options) {
    if (world.has_resource<online_menu::OnlineMenu>()) return;
    setup_ui(world);
    world.ensure_resource<online_menu::OnlineMenu>(world, options);
    world.system(places::ONLINE_MENU, online_menu::run_online_menu);
}
