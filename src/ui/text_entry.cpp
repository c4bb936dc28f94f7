#include "stage.hpp"

namespace keel::ui {
namespace {

bool reads_leftwards(Stage& stage, const std::string& text) {
    const auto graphemes = stage.fonts.graphemes({.text = text});
    return !graphemes.empty() && graphemes.front().is_right_to_left;
}

} // namespace

void TextEntry::follow(Stage& stage) {
    const Hit hit = stage.locate(stage.dialog.root ? stage.dialog.owner : stage.focus());
    const TextField* widget = hit ? stage.world->get<TextField>(hit.entity()) : nullptr;
    const Entity wanted = widget && widget->enabled ? hit.entity() : NULL_ENTITY;
    if (widget && wanted == field_ && widget->value == seen_) return;
    if (wanted != field_) commit(stage);
    field_ = wanted;
    if (!hit || !widget || !wanted) return;
    id_ = stage.id_of(*hit.node);
    seen_ = widget->value;
    editor.reset(source_text(seen_));
    committed_ = editor.text();
    shift = seconds = 0;
}

void TextEntry::commit(Stage& stage) {
    if (field_ && std::exchange(committed_, editor.text()) != editor.text())
        stage.events.emplace_back(TextChanged{id_, field_, editor.text()});
}

void TextEntry::publish(Stage& stage) {
    seconds = 0;
    auto* widget = stage.world->get<TextField>(field_);
    if (!widget || widget->value == editor.text()) return;
    seen_ = widget->value = editor.text();
    stage.events.emplace_back(TextEdited{id_, field_, seen_});
}

void TextEntry::submit(Stage& stage) {
    commit(stage);
    stage.events.emplace_back(TextSubmitted{id_, field_, editor.text()});
}

void TextEntry::type(Stage& stage, std::string_view text) {
    const auto* widget = stage.world->get<TextField>(field_);
    if (!widget) return;
    editor.insert(text, static_cast<std::size_t>(std::max(widget->max_length, 0)));
    publish(stage);
}

bool TextEntry::take_shortcut(Stage& stage, Key key) {
    const auto is = [&](char letter) { return key == stage.window.key_of_letter(letter); };
    if (is('a')) {
        editor.select_all();
    } else if (is('c') || is('x')) {
        if (editor.selection().empty()) return true;
        stage.window.set_clipboard(editor.selection());
        if (is('x')) editor.erase(LineEditor::Step::Grapheme, true);
    } else if (is('v')) {
        const std::string pasted = stage.window.clipboard();
        // A line that is copied whole comes with its end.
        type(stage, std::string_view(pasted).substr(0, pasted.find_last_not_of("\r\n") + 1));
    } else if (is('y') || (is('z') && modifiers.shift)) {
        editor.redo();
    } else if (is('z')) {
        editor.undo();
    } else {
        return false;
    }
    return true;
}

bool TextEntry::take_key(Stage& stage, const KeyEvent& event) {
    using enum LineEditor::Step;
    if (!field_ || event.action == Action::Release) return false;
    // The keys are the input method's until it has finished.
    if (!stage.window.composition().text.empty()) return true;
    const LineEditor::Step step = modifiers.command ? Word : Grapheme;
    switch (event.key) {
    // The arrows go through mixed directions in the order of reading, so that they reach every place.
    case Key::Left:
    case Key::Right:
        editor.move(step, (event.key == Key::Right) != reads_leftwards(stage, editor.text()),
                    modifiers.shift);
        break;
    case Key::Home:
    case Key::End: editor.move(Line, event.key == Key::End, modifiers.shift); break;
    case Key::Backspace:
    case Key::Delete: editor.erase(step, event.key == Key::Delete); break;
    case Key::Enter:
    case Key::KeypadEnter:
        if (event.action == Action::Press) submit(stage);
        return true;
    case Key::Space: return true;
    default:
        if (!modifiers.command || !take_shortcut(stage, event.key)) return false;
    }
    publish(stage);
    return true;
}

} // namespace keel::ui
