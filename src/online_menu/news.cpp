#include "news.hpp"

#include "scene/not_in_scenes.hpp"

#include <keel/translation/phrases.hpp>
#include <keel/ui/widgets.hpp>

namespace keel::online_menu {

std::string describe_wait(const Online& online) {
    switch (online.status()) {
    case OnlineStatus::Connecting: return tr("Connecting…");
    case OnlineStatus::Waiting:
        return tr("Waiting for {count} more. The code is {code}",
                  {{"count", online.missing_players()}, {"code", online.code()}});
    case OnlineStatus::Loading: return tr("Getting the world…");
    case OnlineStatus::Reconnecting: return tr("Reconnecting…");
    default: return "";
    }
}

News::News(World& world)
    : panel_(world.spawn(
          Local{}, Panel{.anchor = {0, 1}, .offset = {16, -16}, .layer = Panel{}.layer + 1, .visible = false},
          detail::NotInScenes{})),
      caption_(world.spawn(Local{}, Parent{panel_}, Caption{.id = "keel online news", .wrap_width = 340})) {}

void News::add(std::string line) {
    constexpr std::size_t MOST_LINES = 5;
    lines_.push_back({std::move(line)});
    if (lines_.size() > MOST_LINES) lines_.pop_front();
}

void News::show(World& world, const Online& online, float dt) {
    constexpr float SHOWN_SECONDS = 8;
    for (Line& line : lines_) line.age += dt;
    while (!lines_.empty() && lines_.front().age > SHOWN_SECONDS) lines_.pop_front();
    std::string text;
    for (const Line& line : lines_) text += line.text + '\n';
    text += describe_wait(online);
    if (text.ends_with('\n')) text.pop_back();
    if (auto* panel = world.get<Panel>(panel_)) panel->visible = !text.empty();
    if (auto* caption = world.get<Caption>(caption_)) caption->text = std::move(text);
}

} // namespace keel::online_menu
