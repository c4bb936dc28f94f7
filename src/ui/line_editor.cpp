#include "line_editor.hpp"

#include <keel/translation/translations.hpp>

#include <utf8proc.h>

#include <algorithm>
#include <utility>

namespace keel::ui {
namespace {

constexpr std::size_t MOST_UNDO_STEPS = 200;

struct Character {
    /// Negative for an invalid byte.
    utf8proc_int32_t code = -1;
    std::size_t size = 1;
};

Character character_at(std::string_view text, std::size_t place) {
    Character found;
    const auto size = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()) + place,
                                       static_cast<utf8proc_ssize_t>(text.size() - place), &found.code);
    return size > 0 ? Character{found.code, static_cast<std::size_t>(size)} : Character{};
}

bool is_in_word(std::string_view text, std::size_t place) {
    const utf8proc_category_t category = utf8proc_category(character_at(text, place).code);
    return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_PC;
}

} // namespace

std::string single_line(std::string_view text) {
    std::string line;
    for (std::size_t place = 0; place < text.size() && line.size() <= MAX_FIELD_BYTES;) {
        const auto [code, size] = character_at(text, place);
        if (code == '\t' || code == '\n' || code == 0x2028 || code == 0x2029)
            line += ' ';
        else if (code >= 0 && code != 0xFEFF && utf8proc_category(code) != UTF8PROC_CATEGORY_CC)
            line += text.substr(place, size);
        place += size;
    }
    return literal_text(line);
}

void find_graphemes(std::string_view text, std::vector<std::size_t>& starts) {
    starts.clear();
    utf8proc_int32_t state = 0;
    utf8proc_int32_t before = 0;
    for (std::size_t place = 0; place < text.size();) {
        const auto [code, size] = character_at(text, place);
        if (place == 0 || utf8proc_grapheme_break_stateful(before, code, &state)) starts.push_back(place);
        before = code;
        place += size;
    }
    starts.push_back(text.size());
}

void LineEditor::reset(std::string_view text) {
    now_.text = single_line(text);
    find_graphemes(now_.text, starts_);
    move_to(now_.text.size(), false);
    history_.clear();
    undone_.clear();
}

void LineEditor::move_to(std::size_t place, bool selects) {
    now_.caret = *std::ranges::lower_bound(starts_, std::min(place, now_.text.size()));
    if (!selects) now_.anchor = now_.caret;
    last_edit_ = Edit::Other;
}

std::size_t LineEditor::one_step(Step step, bool is_forward) const {
    if (step == Step::Line) return is_forward ? now_.text.size() : 0;
    auto at = std::ranges::lower_bound(starts_, now_.caret);
    const auto last = is_forward ? starts_.end() - 1 : starts_.begin();
    const auto faces_word = [&] { return is_in_word(now_.text, is_forward ? *at : *(at - 1)); };
    const int stride = is_forward ? 1 : -1;
    if (step == Step::Grapheme) return at == last ? *at : at[stride];
    while (at != last && !faces_word()) at += stride;
    while (at != last && faces_word()) at += stride;
    return *at;
}

void LineEditor::move(Step step, bool is_forward, bool selects) {
    if (step == Step::Grapheme && !selects && now_.caret != now_.anchor)
        move_to(is_forward ? selection_end() : selection_begin(), false);
    else
        move_to(one_step(step, is_forward), selects);
}

void LineEditor::select_word() {
    if (now_.caret < now_.text.size() && is_in_word(now_.text, now_.caret)) move(Step::Word, true, false);
    move_to(one_step(Step::Word, false), false);
    move(Step::Word, true, true);
}

void LineEditor::select_all() {
    move_to(0, false);
    move_to(now_.text.size(), true);
}

void LineEditor::replace_selection(std::string_view text, Edit edit) {
    const std::size_t begin = selection_begin();
    now_.text.replace(begin, selection_end() - begin, text);
    find_graphemes(now_.text, starts_);
    move_to(begin + text.size(), false);
    last_edit_ = edit;
    undone_.clear();
    if (history_.size() > MOST_UNDO_STEPS) history_.erase(history_.begin());
}

void LineEditor::insert(std::string_view typed, std::size_t max_graphemes) {
    const std::string line = single_line(typed);
    std::vector<std::size_t> ends;
    find_graphemes(line, ends);
    // An accent joins the letter before it, so only the result can be counted.
    std::vector<std::size_t> starts;
    const auto fits = [&](std::size_t end) {
        std::string result = now_.text;
        result.replace(selection_begin(), selection_end() - selection_begin(), line, 0, end);
        find_graphemes(result, starts);
        return result.size() <= MAX_FIELD_BYTES && starts.size() - 1 <= max_graphemes;
    };
    const auto too_much = std::partition_point(ends.begin() + 1, ends.end(), fits);
    const std::size_t size = *(too_much - 1);
    if (size == 0) return;
    const bool is_typing = ends.size() == 2;
    if (!is_typing || last_edit_ != Edit::Typing || line == " ") history_.push_back(now_);
    replace_selection(std::string_view(line).substr(0, size), is_typing ? Edit::Typing : Edit::Other);
}

void LineEditor::erase(Step step, bool is_forward) {
    const std::size_t other_end = now_.caret == now_.anchor ? one_step(step, is_forward) : now_.anchor;
    if (other_end == now_.caret) return;
    if (last_edit_ != Edit::Erasing) history_.push_back(now_);
    now_.anchor = other_end;
    replace_selection("", Edit::Erasing);
}

void LineEditor::travel(std::vector<State>& from, std::vector<State>& to) {
    if (from.empty()) return;
    to.push_back(std::exchange(now_, std::move(from.back())));
    from.pop_back();
    find_graphemes(now_.text, starts_);
    last_edit_ = Edit::Other;
}

void LineEditor::undo() {
    travel(history_, undone_);
}

void LineEditor::redo() {
    travel(undone_, history_);
}

} // namespace keel::ui
