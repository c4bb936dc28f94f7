#include "net/protocol.hpp"
#include "net/words.hpp"
#include "news.hpp"
#include "scene/not_in_scenes.hpp"

#include <keel/online_menu/online_menu.hpp>
#include <keel/platform/user_file.hpp>
#include <keel/platform/window.hpp>
#include <keel/translation/phrases.hpp>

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
constexpr std::size_t LONGEST_ADDRESS = 200;
constexpr std::size_t LONGEST_CODE = 32;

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

WidgetTree field_of(std::string label, const char* id, std::string value, std::size_t max_length) {
    return TextField{.text = std::move(label),
                     .id = id,
                     .value = std::move(value),
                     .max_length = static_cast<int>(max_length)};
}

/// A resource.
class OnlineMenu {
public:
    OnlineMenu(World& world, const OnlineMenuOptions& options)
        : port_(options.port),
          saved_(world, options.file, {.address = options.relay}),
          choices_(*saved_),
          news_(world) {
        const Entity menu = spawn_menu(
            world, {.id = std::string(ONLINE_MENU), .pauses = true},
            {Heading{tr("Online"), HEADING}, Heading{.id = SHOWN_CODE},
             Caption{.id = STATUS, .wrap_width = WIDTH - 60},
             field_of(tr("Name"), NAME, choices_.name, net::MAX_NAME_BYTES),
             field_of(tr("Address"), ADDRESS, choices_.address, LONGEST_ADDRESS),
             field_of(tr("Code"), CODE, "", LONGEST_CODE), field_of(tr("Say"), CHAT, "", net::MAX_CHAT_BYTES),
             row({Button{tr("Host"), HOST}, Button{tr("Join"), JOIN}, Button{tr("Watch"), WATCH},
                  Button{tr("Copy code"), COPY}, Button{tr("Leave"), LEAVE}}),
             Button{tr("Back"), BACK}},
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
                news_.add(tr("The match's code is {code}", {{"code", joined.code}}));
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
        for (const PlayerLeft& left : leaves) {
            const std::string& name = players.name_of(left.player);
            news_.add(left.may_return ? tr("{name} lost the connection", {{"name", name}})
                                      : tr("{name} left", {{"name", name}}));
        }
        for (const PlayerJoined& join : joins)
            news_.add(join.is_returning ? tr("{name} is back", {{"name", join.name}})
                                        : tr("{name} joined", {{"name", join.name}}));
    }

    void run(World& world, Online& online, Ui& ui) {
        for (const TextEdited& edit : world.read_events<TextEdited>()) {
            if (edit.id == NAME) choices_.name = net::plain_text(edit.value, net::MAX_NAME_BYTES);
            if (edit.id == ADDRESS) choices_.address = edit.value;
            if (edit.id == CODE) code_ = edit.value;
        }
        for (const TextSubmitted& line : world.read_events<TextSubmitted>()) submit(line, world, online, ui);
        for (const ButtonPressed& press : world.read_events<ButtonPressed>())
            obey(press.id, world, online, ui);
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

    void obey(std::string_view id, World& world, Online& online, Ui& ui) {
        if (id == HOST || id == JOIN || id == WATCH) go_online(id, online);
        if (id == LEAVE) online.leave();
        if (id == COPY) world.resource<Window>().set_clipboard(online.code());
        if (id == BACK && ui.is_open(ONLINE_MENU)) ui.close();
    }

    void submit(const TextSubmitted& line, World& world, Online& online, Ui& ui) {
        if (line.id == NAME) ui.focus(ui.find(ADDRESS));
        if (line.id == ADDRESS) ui.focus(ui.find(CODE));
        if (line.id == CODE) go_online(JOIN, online);
        if (line.id != CHAT) return;
        online.say(net::plain_text(trimmed(line.value), net::MAX_CHAT_BYTES));
        world.get<TextField>(line.entity)->value.clear();
    }

    std::string describe(const World& world, const Online& online) const {
        if (online.status() == OnlineStatus::Offline) {
            return !trouble_.empty() ? trouble_
                                     : tr("To join, type the address and the code.\nTo host, give a relay's "
                                          "address, or none for this machine.");
        }
        if (online.status() != OnlineStatus::Playing) return describe_wait(online);
        std::string names;
        const auto& players = world.resource<Players>();
        for (int player = 0; player < MAX_PLAYERS; ++player)
            if (players.has(player)) names.append(names.empty() ? "" : ", ").append(players.name_of(player));
        const std::string text = online.hosted_port() == 0
                                     ? tr("Friends join with this code.")
                                     : tr("Friends join with this code, on port {port} of this machine.",
                                          {{"port", online.hosted_port()}});
        return names.empty() ? text : text + '\n' + tr("Playing: {names}", {{"names", names}});
    }

    void show(World& world, const Online& online, const Ui& ui) const {
        const bool is_offline = online.status() == OnlineStatus::Offline;
        for (const char* id : {NAME, ADDRESS, CODE}) world.get<TextField>(ui.find(id))->visible = is_offline;
        for (const char* id : {HOST, JOIN, WATCH}) world.get<Button>(ui.find(id))->visible = is_offline;
        world.get<TextField>(ui.find(CHAT))->visible = world.get<Button>(ui.find(COPY))->visible =
            !online.code().empty();
        world.get<Heading>(ui.find(HEADING))->visible = online.code().empty();
        *world.get<Heading>(ui.find(SHOWN_CODE)) = {online.code(), SHOWN_CODE, !online.code().empty()};
        world.get<Button>(ui.find(LEAVE))->visible = !is_offline;
        world.get<Caption>(ui.find(STATUS))->text = describe(world, online);
    }

    std::uint16_t port_;
    Saved<OnlineChoices> saved_;
    OnlineChoices choices_;
    std::string code_;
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
