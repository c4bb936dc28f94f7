#include "slot_page.hpp"

#include "scene/not_in_scenes.hpp"

#include <keel/translation/phrases.hpp>

#include <fmt/chrono.h>

namespace keel::save_menu {
namespace {

constexpr float LIST_WIDTH = 400;
constexpr float DETAILS_WIDTH = 272;
constexpr float PICTURE_HEIGHT = 153;

std::string time_of(const SaveSlot& slot) {
    if (slot.problem) return slot.problem == SaveProblem::Newer ? tr("Too new") : tr("Damaged");
    return fmt::format("\u200E{:%Y-%m-%d  %H:%M}",
                       fmt::localtime(std::chrono::system_clock::to_time_t(slot.time)));
}

/// The slots that the menu itself names are translated.
std::string title_of(const std::string& name) {
    constexpr std::string_view PREFIX = "Slot ";
    const bool is_numbered =
        name.starts_with(PREFIX) && name.find_first_not_of("0123456789", PREFIX.size()) == std::string::npos;
    return is_numbered ? tr("Slot {number}", {{"number", name.substr(PREFIX.size())}}) : name;
}

std::string played_of(const SaveSlot& slot) {
    const auto seconds = static_cast<std::int64_t>(slot.play_seconds);
    return tr("Played for {time}",
              {{"time", fmt::format("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)}});
}

} // namespace

SlotPage::SlotPage(World& world, std::string_view menu, const std::string& heading) : menu_(menu) {
    std::vector<WidgetTree> list;
    list.reserve(ROWS_A_PAGE + 1);
    for (std::size_t place = 0; place < ROWS_A_PAGE; ++place)
        list.emplace_back(Button{.id = id_of_row(place), .visible = false});
    list.emplace_back(Caption{tr("Nothing is saved yet"), id_of("nothing")});
    const WidgetTree details(
        {.has_background = false},
        {with(Picture{.id = id_of("picture")}, Sizing{.width = DETAILS_WIDTH, .height = PICTURE_HEIGHT}),
         Caption{.id = id_of("details"), .max_lines = 5}});
    const Entity root =
        spawn_menu(world, {.id = menu_, .pauses = true},
                   {Heading{heading, id_of("heading")},
                    row({with(column(std::move(list)), Sizing{.width = LIST_WIDTH}),
                         with(details, Sizing{.width = DETAILS_WIDTH})}),
                    Caption{.id = id_of("status"), .wrap_width = LIST_WIDTH + DETAILS_WIDTH},
                    row({Button{tr("More"), id_of("more")}, Button{tr("Back"), id_of("back")}})});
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
    for (std::size_t place = 0; place < ROWS_A_PAGE; ++place) {
        const Entity entity = ui.find(id_of_row(place));
        const Row* row = row_at(place);
        if (ui.focused() == entity) focused_place_ = place;
        if (row && is_asking(*row) && ui.focused() != entity) question_.clear();
        Button& button = *world.get<Button>(entity);
        button.visible = row != nullptr;
        if (!row) continue;
        button.text = title_of(row->name);
        button.value = is_asking(*row) ? question_ : row->saved ? time_of(*row->saved) : tr("Empty");
    }
    world.get<Caption>(ui.find(id_of("nothing")))->visible = rows_.empty();
    world.get<Button>(ui.find(id_of("more")))->visible = rows_.size() > ROWS_A_PAGE;
    world.get<Caption>(ui.find(id_of("status")))->text = status_.empty() ? " " : status_;
    const Row* focused = row_at(focused_place_);
    show_details(world, ui, focused && focused->saved ? &*focused->saved : nullptr);
}

void SlotPage::show_details(World& world, const Ui& ui, const SaveSlot* slot) {
    // As many lines as there usually are, so that the menu keeps its size.
    std::string details = "\n";
    if (slot) details = played_of(*slot) + '\n' + slot->summary.substr(0, MAX_TEXT_BYTES / 2);
    world.get<Caption>(ui.find(id_of("details")))->text = std::move(details);
    const bool has_picture = slot && !slot->thumbnail.pixels.empty();
    if (has_picture && std::exchange(pictured_, slot) != slot)
        picture_ = world.resource<Assets>().add(id_of("picture"),
                                                Texture{slot->thumbnail, {.filter = Filter::Linear}});
    world.get<Picture>(ui.find(id_of("picture")))->icon = has_picture ? Icon{picture_} : Icon{};
}

} // namespace keel::save_menu
