// A field places its label by the language, but its text by where the letters really are. So it mirrors
// itself.
#include "built_ins.hpp"

namespace keel::ui {
namespace {

constexpr float LABEL_EMS = 6;
constexpr float BLINK_SECONDS = 1;
constexpr float DOUBLE_CLICK_SECONDS = 0.35F;

using Graphemes = std::span<const Grapheme>;

/// Where a caret before that byte stands: after the grapheme that ends there, as after typing it.
float caret_x(Graphemes graphemes, std::size_t place) {
    for (const Grapheme& grapheme : graphemes) {
        const bool is_after = grapheme.end >= place && place > 0;
        if (is_after || place == 0)
            return is_after != grapheme.is_right_to_left ? end_of(grapheme.rect).x : grapheme.rect.position.x;
    }
    return 0;
}

/// The place at the nearest edge of the nearest grapheme.
std::size_t place_at(Graphemes graphemes, float x) {
    std::size_t place = 0;
    float least = ENDLESS;
    for (const Grapheme& grapheme : graphemes) {
        const float beyond = x - grapheme.rect.center().x;
        const float distance = std::abs(beyond) - grapheme.rect.size.x / 2;
        if (distance >= least) continue;
        least = distance;
        place = (beyond > 0) != grapheme.is_right_to_left ? grapheme.end : grapheme.begin;
    }
    return place;
}

/// Where the parts of a field are.
struct FieldView {
    FieldView(const TextField& field, const WidgetContext& owner)
        : context(owner), stage(Stage::of(owner)), is_edited(stage.entry.field() == owner.entity()) {
        const UiTheme& theme = context.theme();
        const float margin = theme.text_size / 4;
        box = inset_by(context.area(), Vec2{margin});
        if (!field.text.empty()) {
            // Short labels take equal room, so that the boxes of a form line up.
            const float usual = std::min(LABEL_EMS * theme.text_size, box.size.x - theme.slider_width);
            const float wanted =
                std::max(context.measure(field.text).x + 2 * inset_of(theme) - margin, usual);
            label = cut_start(box, std::min(wanted, box.size.x - 4 * theme.text_size));
            cut_start(label, inset_of(theme) - margin);
        }
        for (Rect* part : {&box, &label})
            if (is_mirrored) part->position.x = context.size().x - end_of(*part).x;
        room = inset_by(box, {inset_of(theme) - margin, 0});
    }

    TextAlign start() const { return is_mirrored ? TextAlign::Right : TextAlign::Left; }

    /// From the text's left edge. Good until the next call.
    Graphemes graphemes_of(std::string_view text) const {
        return stage.fonts.graphemes(Stage::label_of(context, text, {.align = TextAlign::Left}));
    }

    float left_of(std::string_view text) const {
        const float spare = room.size.x - context.measure(text, {.align = TextAlign::Left}).x;
        return room.position.x + (spare < 0 ? -stage.entry.shift : is_mirrored ? spare : 0);
    }

    const WidgetContext& context;
    Stage& stage;
    bool is_edited;
    bool is_mirrored = Stage::sheet_of(context).is_mirrored;
    Rect label{};
    Rect box{};
    /// For the text, in the box.
    Rect room{};
};

void paint_editing(const FieldView& view) {
    const WidgetContext& context = view.context;
    const UiTheme& theme = context.theme();
    TextEntry& entry = view.stage.entry;
    const LineEditor& editor = entry.editor;
    const Composition& unfinished = view.stage.window.composition();
    const bool is_composing = !unfinished.text.empty();
    const std::size_t begin = editor.selection_begin();
    std::size_t end = editor.selection_end();
    entry.shown = editor.text();
    if (is_composing) {
        const std::string part = single_line(unfinished.text);
        entry.shown.replace(begin, end - begin, part);
        end = begin + part.size();
    }
    const float width = context.measure(entry.shown, {.align = TextAlign::Left}).x;
    const Graphemes graphemes = view.graphemes_of(entry.shown);
    const float caret =
        caret_x(graphemes, is_composing ? std::min(begin + unfinished.caret, end) : editor.caret());
    entry.shift = clamp(std::min(std::max(entry.shift, caret - view.room.size.x), caret), 0.0F,
                        std::max(width - view.room.size.x, 0.0F));
    const float left = view.left_of(entry.shown);
    const float height = theme.text_size * 1.2F;
    const float top = view.room.center().y - height / 2;

    context.clip(inset_by(view.room, {-2, 0}));
    for (const Grapheme& grapheme : graphemes) {
        if (grapheme.begin < begin || grapheme.end > end) continue;
        const Rect cell{{left + grapheme.rect.position.x, is_composing ? top + height - 1 : top},
                        {grapheme.rect.size.x, is_composing ? 2 : height}};
        // Soft edges would show the seams between letters.
        context.painter().draw(Quad2D{.shape = Affine2D::of(context.on_screen(cell)),
                                      .color = theme.accent.with_alpha(is_composing ? 1 : 0.35F)},
                               {.layer = context.layer()});
    }
    const Rect bar{{left + caret - 1, top}, {2, height}};
    if (std::fmod(entry.seconds, BLINK_SECONDS) < BLINK_SECONDS * 0.6F)
        context.draw_box(bar, 1, theme.accent);
    context.draw_text({{left, 0}, {width + 1, context.size().y}}, entry.shown, {.align = TextAlign::Left});
    view.stage.caret = context.on_screen(bar).position;
}

Vec2 measure_field(const TextField& field, const WidgetContext& context) {
    const UiTheme& theme = context.theme();
    return measure_control(context, field.text,
                           theme.slider_width + (field.text.empty() ? 0 : 2 * inset_of(theme)));
}

void paint_field(const TextField& field, const WidgetContext& context) {
    const UiTheme& theme = context.theme();
    const FieldView view(field, context);
    context.draw_plate();
    context.draw_box(view.box, theme.corner_radius * 0.6F, theme.panel);
    context.draw_text(view.label, field.text, {.align = view.start()});
    if (field.value.empty() && !(view.is_edited && !view.stage.window.composition().text.empty()))
        context.draw_text(view.room, field.placeholder,
                          {.color = theme.caption.with_alpha(0.7F), .align = view.start()});
    if (view.is_edited)
        paint_editing(view);
    else
        context.draw_text(view.room, field.value, {.align = view.start()});
}

bool handle_field(TextField& field, const WidgetInput& input, const WidgetContext& context) {
    Stage& stage = Stage::of(context);
    if (input.action == WidgetAction::Accept) stage.wants_dialog = context.entity();
    if (input.action != WidgetAction::Grab && input.action != WidgetAction::Drag) return input.is_press();
    TextEntry& entry = stage.entry;
    const bool was_edited = entry.field() == context.entity();
    entry.follow(stage);
    const FieldView view(field, context);
    if (!view.is_edited) return false;
    const float x = input.position.x - view.left_of(entry.editor.text());
    const std::size_t place = place_at(view.graphemes_of(entry.editor.text()), x);
    const bool is_drag = input.action == WidgetAction::Drag;
    const bool is_second_click = !is_drag && was_edited && place == entry.editor.caret() &&
                                 entry.clicked_seconds_ago < DOUBLE_CLICK_SECONDS;
    entry.editor.move_to(place, is_drag || (was_edited && entry.modifiers.shift));
    if (is_second_click) entry.editor.select_word();
    entry.seconds = 0;
    if (!is_drag) entry.clicked_seconds_ago = 0;
    // A tremble of the hand must not undo the choice of a word.
    return !is_second_click;
}

} // namespace

void add_text_field(Ui& ui) {
    ui.add_widget<TextField>({measure_field, paint_field, handle_field, false});
}

} // namespace keel::ui
