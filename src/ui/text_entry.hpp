#pragma once

#include "intents.hpp"
#include "line_editor.hpp"

#include <keel/input/input_events.hpp>
#include <keel/ui/ui_events.hpp>

namespace keel::ui {

struct Stage;

/// The editing of the one TextField that has the focus, or that the on-screen keyboard serves.
class TextEntry {
public:
    /// NULL_ENTITY if there is none.
    Entity field() const { return field_; }

    /// Follows the focus, and changes that the game has made to the value.
    void follow(Stage& stage);
    /// False for a key that is not for the field, such as Tab.
    bool take_key(Stage& stage, const KeyEvent& event);
    void type(Stage& stage, std::string_view text);
    /// Puts the editor's text in the field.
    void publish(Stage& stage);
    void submit(Stage& stage);

    LineEditor editor;
    Modifiers modifiers;
    /// How far a long text is moved to the left, so that the caret shows.
    float shift = 0;
    /// Since the caret last moved.
    float seconds = 0;
    float clicked_seconds_ago = 1;
    /// The text with the input method's part in it. Kept for its memory.
    std::string shown;

private:
    bool take_shortcut(Stage& stage, Key key);
    void commit(Stage& stage);

    Entity field_;
    std::string id_;
    /// The field's value as last seen, and as the simulation last heard of it.
    std::string seen_;
    std::string committed_;
};

} // namespace keel::ui
