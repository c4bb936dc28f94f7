#include "controls_page.hpp"

#include "actions/lookup.hpp"
#include "scene/not_in_scenes.hpp"

#include <keel/platform/window.hpp>
#include <keel/translation/phrases.hpp>

#include <algorithm>
#include <utility>

namespace keel::settings {
namespace {

constexpr std::string_view RESET = "keel reset";
/// Room for most bindings, so that the page does not change its size as they do.
constexpr float PAGE_WIDTH = 560;

std::string listed(const std::vector<Control>& controls, const Window& window) {
    std::string text;
    for (const Control& control : controls) {
        const std::string name = display_name(control, window);
        // Some layouts have a key for a brace, which in a phrase would begin an argument.
        text += (text.empty() ? "" : "  ·  ") +
                (name.find_first_of("{}") == std::string::npos ? tr_in("key", name) : name);
    }
    return text.empty() ? tr_in("key", "None") : text;
}

} // namespace

ControlsPage::ControlsPage(World& world, std::vector<RebindableAction> rows) : rows_(std::move(rows)) {
    std::vector<WidgetTree> buttons;
    for (const auto& [action, text, player] : rows_) {
        ids_.push_back(fmt::format("keel rebind {} {}", player, action));
        buttons.emplace_back(Button{text.empty() ? action : text, ids_.back()});
    }
    const Entity menu =
        spawn_menu(world, {.id = std::string(CONTROLS_MENU)},
                   {Heading{tr("Controls"), "keel controls heading"},
                    with(column(std::move(buttons)), Sizing{.grow = 1}),
                    row({Button{tr("Reset"), std::string(RESET)}, Button{tr("Back"), std::string(BACK)}})},
                   {.min_width = PAGE_WIDTH});
    world.add_component(menu, detail::NotInScenes{});
}

void ControlsPage::obey(const ButtonPressed& press, Rebinder& rebinder) {
    for (std::size_t index = 0; index < rows_.size(); ++index) {
        const RebindableAction& row = rows_[index];
        if (press.id == RESET) rebinder.reset(row.player);
        if (press.id != ids_[index]) continue;
        rebinder.listen(row.action, {.player = row.player});
        awaited_id_ = press.id;
    }
}

void ControlsPage::show(World& world, const Rebinder& rebinder) {
    if (!rebinder.is_listening()) awaited_id_.clear();
    for (auto [button] : world.query<Button>()) {
        const auto id = std::ranges::find(ids_, button.id);
        if (id == ids_.end()) continue;
        const RebindableAction& row = rows_[static_cast<std::size_t>(id - ids_.begin())];
        button.value = *id == awaited_id_
                           ? tr("Press a key or button…")
                           : listed(actions::named_in(rebinder.bindings(row.player), row.action),
                                    world.resource<Window>());
    }
}

void ControlsPage::stop_waiting(World& world) {
    if (!std::exchange(awaited_id_, {}).empty()) world.resource<Rebinder>().stop_listening();
}

} // namespace keel::settings
