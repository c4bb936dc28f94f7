#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace keel::ui {

inline constexpr std::size_t MAX_FIELD_BYTES = 4096;

/// What one line can hold of it: valid UTF-8, with a space for each line break or tab and no other controls.
std::string single_line(std::string_view text);

/// Where each grapheme begins, and then the text's size.
void find_graphemes(std::string_view text, std::vector<std::size_t>& starts);

/// One line of text with a selection and a history. Places are bytes, and always lie between graphemes.
class LineEditor {
public:
    enum class Step { Grapheme, Word, Line };

    /// Forgets the history, and puts the caret at the end.
    void reset(std::string_view text);

    const std::string& text() const { return now_.text; }
    std::size_t caret() const { return now_.caret; }
    std::size_t selection_begin() const { return std::min(now_.caret, now_.anchor); }
    std::size_t selection_end() const { return std::max(now_.caret, now_.anchor); }
    std::string selection() const {
        return now_.text.substr(selection_begin(), selection_end() - selection_begin());
    }

    /// With `selects`, the selection's other end stays.
    void move_to(std::size_t place, bool selects);
    void move(Step step, bool is_forward, bool selects);
    void select_word();
    void select_all();

    /// In place of the selection, as much of it as leaves the text within `max_graphemes`.
    void insert(std::string_view typed, std::size_t max_graphemes);
    /// The selection, or else one step from the caret.
    void erase(Step step, bool is_forward);
    void undo();
    void redo();

private:
    struct State {
        std::string text{};
        std::size_t caret = 0;
        std::size_t anchor = 0;
    };
    /// Neighbouring edits of one kind are undone together.
    enum class Edit { Other, Typing, Erasing };

    std::size_t one_step(Step step, bool is_forward) const;
    void replace_selection(std::string_view text, Edit edit);
    void travel(std::vector<State>& from, std::vector<State>& to);

    State now_;
    std::vector<std::size_t> starts_{0};
    std::vector<State> undone_;
    std::vector<State> history_;
    Edit last_edit_ = Edit::Other;
};

} // namespace keel::ui
