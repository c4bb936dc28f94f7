#pragma once

#include <keel/save_menu/save_menu.hpp>

namespace keel::save_menu {

/// One menu: a list of slots, beside the picture and the details of the one that has the focus.
class SlotPage {
public:
    struct Row {
        std::string name{};
        /// Nothing for an empty slot.
        std::optional<SaveSlot> saved{};
    };

    SlotPage(World& world, std::string_view menu, const std::string& heading);

    const std::string& menu() const { return menu_; }
    void set_rows(std::vector<Row> rows);
    /// Acts on the page's own buttons. Returns the row that was chosen, if one was.
    const Row* obey(const ButtonPressed& press, Ui& ui);
    /// Shown in place of that row's time, for as long as it has the focus.
    void ask(const Row& row, std::string question);
    bool is_asking(const Row& row) const { return !question_.empty() && asked_of_ == row.name; }
    void set_status(std::string status) { status_ = std::move(status); }
    void show(World& world, const Ui& ui);

private:
    static constexpr std::size_t ROWS_A_PAGE = 6;

    std::string id_of(std::string_view widget) const;
    std::string id_of_row(std::size_t place) const;
    const Row* row_at(std::size_t place) const;
    void show_details(World& world, const Ui& ui, const SaveSlot* slot);

    std::string menu_;
    std::vector<Row> rows_;
    std::size_t first_row_ = 0;
    /// On the page.
    std::size_t focused_place_ = 0;
    std::string asked_of_;
    std::string question_;
    std::string status_;
    /// Whose thumbnail `picture_` holds.
    const SaveSlot* pictured_ = nullptr;
    Handle<Texture> picture_;
};

} // namespace keel::save_menu
