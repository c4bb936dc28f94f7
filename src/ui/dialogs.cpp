#include "dialogs.hpp"

#include "scene/not_in_scenes.hpp"
#include "scrolling.hpp"

#include <keel/translation/translations.hpp>

#include <utf8proc.h>

namespace keel::ui {
namespace {

constexpr const char* YES = "keel yes";
constexpr const char* NO = "keel no";
constexpr const char* CHOICES = "keel choices";
constexpr const char* TYPED = "keel typed";
constexpr std::string_view KEY = "keel key ";
constexpr const char* SHIFT = "keel shift";
constexpr const char* SPACE = "keel space";
constexpr const char* ERASE = "keel erase";
constexpr const char* DONE = "keel done";

constexpr int MOST_SHOWN_CHOICES = 7;
constexpr int KEYS_IN_ROW = 10;

/// A key has one letter, and an accent that may follow it has no case.
std::string in_other_case(const std::string& key) {
    utf8proc_int32_t letter = 0;
    const auto size =
        utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(key.data()), std::ssize(key), &letter);
    if (size <= 0) return key;
    std::array<utf8proc_uint8_t, 4> bytes{};
    const auto count = utf8proc_encode_char(
        utf8proc_isupper(letter) ? utf8proc_tolower(letter) : utf8proc_toupper(letter), bytes.data());
    return std::string(bytes.begin(), bytes.begin() + count) + key.substr(static_cast<std::size_t>(size));
}

} // namespace

void Dialogs::open(Entity owner, Panel panel, const WidgetStyle& style, std::vector<WidgetTree> children) {
    for (const Sheet& sheet : stage_.shown()) panel.layer = std::max(panel.layer, sheet.layer);
    const WidgetTree tree = with({panel, std::move(children)}, style, detail::NotInScenes{});
    stage_.dialog = {.root = tree.spawn(stage_.world->commands()), .owner = owner};
    stage_.carried = {};
}

void Dialogs::close() {
    stage_.world->despawn(std::exchange(stage_.dialog, {}).root);
    question_.reset();
}

void Dialogs::dismiss() {
    if (question_) stage_.events.emplace_back(QuestionAnswered{*question_, false});
    if (stage_.dialog.root) close();
}

void Dialogs::ask(const Question& question) {
    dismiss();
    const UiTheme& theme = stage_.theme();
    // No comes first and so has the focus: a second press by mistake does no harm.
    open(NULL_ENTITY, {.min_width = theme.menu_width}, {},
         {with(Caption{.text = question.text, .wrap_width = theme.menu_width * 1.2F},
               WidgetStyle{.text_size = theme.text_size, .text = theme.text}, Sizing{.grow = 1}),
          row({Button{question.no.empty() ? tr("No") : question.no, NO},
               Button{question.yes.empty() ? tr("Yes") : question.yes, YES}})});
    question_ = question.id;
}

void Dialogs::open_keyboard(Entity field) {
    const UiTheme& theme = stage_.theme();
    // TRANSLATORS: the keys that a player with a pad types with, ten to a row. Add your language's letters.
    const std::string phrase = tr_in("on-screen keyboard", "1234567890abcdefghijklmnopqrstuvwxyz.-:'");
    const auto* translations = stage_.world->get_resource<Translations>();
    const std::string letters =
        single_line(translations ? translations->translate(phrase) : source_text(phrase));
    std::vector<std::size_t> starts;
    find_graphemes(letters, starts);
    std::vector<WidgetTree> keys;
    for (std::size_t index = 1; index < starts.size(); ++index) {
        const std::string letter = letters.substr(starts[index - 1], starts[index] - starts[index - 1]);
        keys.push_back(
            with(Button{letter, std::string(KEY) + letter}, Sizing{.width = theme.control_height}));
    }
    open(field, {},
         {.background = theme.panel.with_alpha(1), .padding = theme.padding / 2, .gap = theme.gap / 2},
         {with(Caption{.id = TYPED, .wrap_width = KEYS_IN_ROW * theme.control_height},
               WidgetStyle{.text_size = theme.text_size, .text = theme.text}),
          with(grid(KEYS_IN_ROW, std::move(keys)), WidgetStyle{.gap = theme.gap / 2}),
          with(row({Button{"⇧", SHIFT}, Button{tr_in("key", "Space"), SPACE}, Button{"⌫", ERASE},
                    Button{tr("Done"), DONE}}),
               WidgetStyle{.gap = theme.gap / 2})});
}

void Dialogs::open_for(Entity owner) {
    if (stage_.dialog.root) return;
    const auto* drop_down = stage_.world->get<DropDown>(owner);
    if (!drop_down) return open_keyboard(owner);
    ListBox list{.id = CHOICES, .selected = drop_down->selected};
    for (const std::string& choice : drop_down->choices) list.rows.push_back({choice});
    list.shown_rows = std::min(static_cast<int>(list.rows.size()), MOST_SHOWN_CHOICES);
    const UiTheme& theme = stage_.theme();
    open(owner, {},
         {.background = theme.panel.with_alpha(1),
          .border = theme.caption,
          .corner_radius = theme.corner_radius * 0.8F,
          .padding = 3},
         {std::move(list)});
    is_new_ = true;
}

void Dialogs::press_key(const ButtonPressed& press) {
    World& world = stage_.world;
    TextEntry& entry = stage_.entry;
    if (press.id.starts_with(KEY)) entry.type(stage_, world.get<Button>(press.entity)->text);
    if (press.id == SPACE) entry.type(stage_, " ");
    if (press.id == ERASE) entry.editor.erase(LineEditor::Step::Grapheme, false);
    entry.publish(stage_);
    if (press.id == SHIFT) {
        for (auto [button] : world.query<Button, With<Local>>())
            if (button.id.starts_with(KEY)) button.text = in_other_case(button.text);
    }
    if (press.id != DONE) return;
    entry.submit(stage_);
    close();
}

bool Dialogs::obey(const WidgetEvent& event) {
    const auto* press = std::get_if<ButtonPressed>(&event);
    const auto* choice = std::get_if<RowPressed>(&event);
    const Hit source = stage_.locate(press ? press->entity : choice ? choice->entity : NULL_ENTITY);
    if (!source || source.sheet->role != Role::Dialog) return false;
    const Entity owner = stage_.dialog.owner;
    if (press && !question_) {
        press_key(*press);
        return true;
    }
    if (press && question_) stage_.events.emplace_back(QuestionAnswered{*question_, press->id == YES});
    auto* drop_down = stage_.world->get<DropDown>(owner);
    const Hit shown = stage_.locate(owner);
    if (choice && drop_down && shown && std::exchange(drop_down->selected, choice->row) != choice->row)
        stage_.events.emplace_back(ChoiceChanged{stage_.id_of(*shown.node), owner, choice->row});
    close();
    return true;
}

void Dialogs::settle() {
    const Dialog& dialog = stage_.dialog;
    if (!dialog.root) return;
    World& world = stage_.world;
    const bool is_gone = !world.is_alive(dialog.root) && !world.is_pending(dialog.root);
    if (is_gone || (dialog.owner && !stage_.locate(dialog.owner))) return dismiss();
    for (auto [caption] : world.query<Caption, With<Local>>())
        if (caption.id == TYPED) caption.text.assign(stage_.entry.editor.text()).append("_");
    if (dialog.focused && std::exchange(is_new_, false)) reveal(stage_, stage_.locate(dialog.focused));
}

} // namespace keel::ui
