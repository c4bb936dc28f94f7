// The engine's own questions, lists of choices and keyboard. Each is a panel of ordinary widgets, whose
// events stop here.
#pragma once

#include "stage.hpp"

#include <keel/ui/ui.hpp>

namespace keel::ui {

class Dialogs {
public:
    explicit Dialogs(Stage& stage) : stage_(stage) {}

    void ask(const Question& question);
    /// The list of a DropDown, or the keyboard of a TextField.
    void open_for(Entity owner);
    /// True if the event was the dialog's own.
    bool obey(const WidgetEvent& event);
    /// As when the player backs out.
    void dismiss();
    /// Closes one whose owner has gone, and keeps the keyboard's picture of its field.
    void settle();

private:
    void open(Entity owner, Panel panel, const WidgetStyle& style, std::vector<WidgetTree> children);
    void open_keyboard(Entity field);
    void press_key(const ButtonPressed& press);
    void close();

    Stage& stage_;

    /// Of the question that is being asked.
    std::optional<std::string> question_;
    /// A list of choices has yet to scroll to the selected one.
    bool is_new_ = false;
};

} // namespace keel::ui
