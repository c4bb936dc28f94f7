#include "slot_page.hpp"

#include "scene/not_in_scenes.hpp"

#include <keel/render2d/shapes.hpp>

#include <fmt/chrono.h>

namespace keel::save_menu {
namespace {

constexpr float LIST_WIDTH = 400;
constexpr float DETAILS_WIDTH = 272;

std::string time_of(const SaveSlot& slot) {
    if (slot.problem) return slot.problem == SaveProblem::Newer ? "Too new" : "Damaged";
    return fmt::format("{:%Y-%m-%d  %H:%M}", fmt::localtime(std::chrono::system_clock::to_time_t(slot.time)));
}

/// Cut between two characters.
std::string shortened(std::string text, std::size_t most_bytes) {
    if (text.size() <= most_bytes) return text;
    while (most_bytes > 0 && (text[most_bytes] & 0xC0) == 0x80) --most_bytes;
    return text.substr(0, most_bytes) + "…";
}

std::string details_of(const SaveSlot& slot) {
    constexpr std::size_t LONGEST_SUMMARY = 160;
    const auto seconds = static_cast<std::int64_t>(slot.play_seconds);
    const std::string summary = slot.summary.empty() ? "" : shortened(slot.summary, LONGEST_SUMMARY) + '\n';
    return fmt::format("{}Played for {}:{:02}:{:02}", summary, seconds / 3600, seconds / 60 % 60,
                       seconds % 60);
}

} // namespace

SlotPage::SlotPage(World& world, std::string_view menu, const std::string& heading) : menu_(menu) {
    std::vector<WidgetTree> list;
    list.reserve(ROWS_A_PAGE + 1);
    for (std::size_t place = 0; place < ROWS_A_PAGE; ++place)
        list.emplace_back(Button{.id = id_of_row(place), .visible = false});
    list.emplace_back(Caption{"Nothing is saved yet", id_of("nothing")});
    // No widget shows a picture, so blank lines keep room for it.
    const WidgetTree details({.min_width = DETAILS_WIDTH, .has_background = false},
                             {Caption{std::string(7, '\n'), id_of("picture")},
                              Caption{.id = id_of("details"), .wrap_width = DETAILS_WIDTH}});
    const Entity root =
        spawn_menu(world, {.id = menu_, .pauses = true},
                   {Heading{heading, id_of("heading")},
                    row({{{.min_width = LIST_WIDTH, .has_background = false}, std::move(list)}, details}),
                    Caption{.id = id_of("status"), .wrap_width = LIST_WIDTH + DETAILS_WIDTH},
                    row({Button{"More", id_of("more")}, Button{"Back", id_of("back")}})});
    world.add_component(root, detail::NotInScenes{});
}

std::string SlotPage::id_of(std::string_view widget) const {
    return fmt::format("{} {}", menu_, widget);
}

std::string SlotPage::id_of_row(std::size_t place) const {
    return id_of(std::to_string(place + 1));
}

const SlotPage::Row* SlotPage::row_at(std::size_t place) const {
    return first_row_ + place < rows_.size() ? &rows_[first_row_ + place] : nullptr;
}

void SlotPage::set_rows(std::vector<Row> rows) {
    rows_ = std::move(rows);
    if (first_row_ >= rows_.size()) first_row_ = 0;
    pictured_ = nullptr;
    question_.clear();
}

void SlotPage::ask(const Row& row, std::string question) {
    asked_of_ = row.name;
    question_ = std::move(question);
}

const SlotPage::Row* SlotPage::obey(const ButtonPressed& press, Ui& ui) {
    if (press.id == id_of("back") && ui.is_open(menu_)) ui.close();
    if (press.id == id_of("more"))
        first_row_ = first_row_ + ROWS_A_PAGE < rows_.size() ? first_row_ + ROWS_A_PAGE : 0;
    for (std::size_t place = 0; place < ROWS_A_PAGE; ++place)
        if (press.id == id_of_row(place)) return row_at(place);
    return nullptr;
}

void SlotPage::show(World& world, const Ui& ui) {
    constexpr std::size_t LONGEST_NAME = 24;
    for (std::size_t place = 0; place < ROWS_A_PAGE; ++place) {
        const Entity entity = ui.find(id_of_row(place));
        const Row* row = row_at(place);
        if (ui.focused() == entity) focused_place_ = place;
        if (row && is_asking(*row) && ui.focused() != entity) question_.clear();
        Button& button = *world.get<Button>(entity);
        button.visible = row != nullptr;
        if (!row) continue;
        button.text = shortened(row->name, LONGEST_NAME);
        button.value = is_asking(*row) ? question_ : row->saved ? time_of(*row->saved) : "Empty";
    }
    world.get<Caption>(ui.find(id_of("nothing")))->visible = rows_.empty();
    world.get<Button>(ui.find(id_of("more")))->visible = rows_.size() > ROWS_A_PAGE;
    world.get<Caption>(ui.find(id_of("status")))->text = status_.empty() ? " " : status_;
    const Row* focused = row_at(focused_place_);
    show_details(world, ui, focused && focused->saved ? &*focused->saved : nullptr);
}

void SlotPage::show_details(World& world, const Ui& ui, const SaveSlot* slot) {
    // As many lines as there usually are, so that the menu keeps its size.
    world.get<Caption>(ui.find(id_of("details")))->text = slot ? details_of(*slot) : "\n";
    const std::optional<Rect> room = ui.rect_of(ui.find(id_of("picture")));
    if (!room || rows_.empty()) return;
    auto& shapes = world.resource<Shapes>();
    const int layer = Panel{}.layer + 1;
    if (!slot || slot->thumbnail.pixels.empty())
        return shapes.rect(*room, {.color = {0, 0, 0, 0.25F}, .layer = layer, .space = Space::Screen});
    if (std::exchange(pictured_, slot) != slot)
        picture_ = world.resource<Assets>().add(id_of("picture"),
                                                Texture{slot->thumbnail, {.filter = Filter::Linear}});
    const Vec2 size(slot->thumbnail.width, slot->thumbnail.height);
    const Vec2 shown = size * std::min(room->size.x / size.x, room->size.y / size.y);
    shapes.picture({room->position + (room->size - shown) / 2.0F, shown}, picture_, {},
                   {.layer = layer, .space = Space::Screen});
}

} // namespace keel::save_menu
