#include "scene/not_in_scenes.hpp"
#include "slot_page.hpp"

#include <keel/translation/phrases.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace keel::save_menu {
namespace {

constexpr int MOST_SLOTS = 100;
constexpr float NOTICE_SECONDS = 6;

/// A resource.
class SaveMenus {
public:
    SaveMenus(World& world, int slots)
        : slots_(slots),
          saving_(world, SAVE_MENU, tr("Save game")),
          loading_(world, LOAD_MENU, tr("Load game")),
          notice_(world.spawn(
              Local{},
              Panel{.anchor = {0.5F, 1}, .offset = {0, -24}, .layer = Panel{}.layer + 2, .visible = false},
              detail::NotInScenes{})),
          notice_text_(
              world.spawn(Local{}, Parent{notice_}, Caption{.id = "keel save notice", .wrap_width = 480})) {}

    void run(World& world, SaveGames& saves, Ui& ui, float dt) {
        SlotPage* page = ui.is_open(SAVE_MENU) ? &saving_ : ui.is_open(LOAD_MENU) ? &loading_ : nullptr;
        if (std::exchange(open_, page) != page && page) {
            damaged_.clear();
            page->set_status("");
            list(saves);
        }
        hear_news(world, saves, ui);
        notice_seconds_ = std::max(notice_seconds_ - dt, 0.0F);
        if (auto* panel = world.get<Panel>(notice_)) panel->visible = notice_seconds_ > 0;
        if (!page) return;
        for (const ButtonPressed& press : world.read_events<ButtonPressed>()) {
            if (const SlotPage::Row* row = page->obey(press, ui))
                page == &saving_ ? choose_to_save(*row, saves) : choose_to_load(*row, saves);
        }
        if (ui.is_open(page->menu())) page->show(world, ui);
    }

private:
    void list(SaveGames& saves) {
        std::vector<SaveSlot> found = saves.slots();
        // A list reads only the beginning of each file.
        for (SaveSlot& slot : found)
            if (std::ranges::count(damaged_, slot.name) > 0) slot.problem = SaveProblem::Damaged;
        std::vector<SlotPage::Row> rows;
        if (open_ == &loading_) {
            for (const SaveSlot& slot : found) rows.push_back({slot.name, slot});
        }
        for (int number = 1; open_ == &saving_ && number <= slots_; ++number) {
            SlotPage::Row& row = rows.emplace_back(SlotPage::Row{fmt::format("Slot {}", number)});
            const auto saved = std::ranges::find(found, row.name, &SaveSlot::name);
            if (saved != found.end()) row.saved = *saved;
        }
        open_->set_rows(std::move(rows));
    }

    void choose_to_save(const SlotPage::Row& row, SaveGames& saves) {
        if (row.saved && !saving_.is_asking(row)) return saving_.ask(row, tr("Again to replace"));
        saving_.ask(row, "");
        saving_.set_status(tr("Saving…"));
        saves.save(row.name);
    }

    void choose_to_load(const SlotPage::Row& row, SaveGames& saves) {
        const bool offers_previous = row.saved->problem == SaveProblem::Damaged && row.saved->has_previous;
        if (!offers_previous) return saves.load(row.name);
        if (loading_.is_asking(row)) return saves.load_previous(row.name);
        loading_.ask(row, tr("Load the one before?"));
        loading_.set_status(tr("The save is damaged, but the one before it is whole."));
    }

    void hear_news(World& world, SaveGames& saves, Ui& ui) {
        if (open_ == &loading_ && !world.read_events<GameLoaded>().empty()) ui.close_players_menus();
        if (open_ && !world.read_events<GameSaved>().empty()) {
            open_->set_status(open_ == &saving_ ? tr("Saved.") : "");
            list(saves);
        }
        for (const SaveFailed& failure : world.read_events<SaveFailed>()) {
            if (failure.problem == SaveProblem::Damaged) damaged_.push_back(failure.slot);
            if (open_) {
                list(saves);
                open_->set_status(failure.message);
            } else if (auto* caption = world.get<Caption>(notice_text_)) {
                caption->text = failure.message;
                notice_seconds_ = NOTICE_SECONDS;
            }
        }
    }

    int slots_;
    SlotPage saving_;
    SlotPage loading_;
    SlotPage* open_ = nullptr;
    /// Slots that failed to load while the menu was open.
    std::vector<std::string> damaged_;
    Entity notice_;
    Entity notice_text_;
    float notice_seconds_ = 0;
};

} // namespace
} // namespace keel::save_menu

void keel::setup_save_menu(App& app, const SaveMenuOptions& options) {
    using save_menu::SaveMenus;
    World& world = app;
    if (world.has_resource<SaveMenus>()) return;
    if (options.slots < 1 || options.slots > save_menu::MOST_SLOTS)
        throw Error(fmt::format("SaveMenuOptions::slots is from 1 to {}, not {}", save_menu::MOST_SLOTS,
                                options.slots));
    setup_ui(world);
    world.ensure_resource<SaveMenus>(world, options.slots);
    world.system(places::SAVE_MENU, [](World& owner, SaveMenus& menus, SaveGames& saves, Ui& ui, float dt) {
        menus.run(owner, saves, ui, dt);
    });
}
