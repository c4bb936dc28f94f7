// The widgets with which the player picks one of several: drop-downs, tabs and lists.
#include "built_ins.hpp"

#include <algorithm>

namespace keel::ui {
namespace {

constexpr float DISABLED_ROW_ALPHA = 0.45F;
/// A list is as wide as its first rows need, so that its cost does not grow with its length.
constexpr int MEASURED_ROWS = 32;

int count_of(const auto& items) {
    return static_cast<int>(items.size());
}

/// Null if there is no such item.
const auto* item_at(const auto& items, int index) {
    return index >= 0 && index < count_of(items) ? &items[static_cast<std::size_t>(index)] : nullptr;
}

float widest_of(const std::vector<std::string>& texts, const WidgetContext& context,
                const WidgetText& style) {
    float widest = 0;
    for (const std::string& text : texts) widest = std::max(widest, context.measure(text, style).x);
    return widest;
}

WidgetText style_of_choice(const UiTheme& theme) {
    return {theme.caption_size, theme.caption, TextAlign::Right};
}

Vec2 measure_drop_down(const DropDown& drop_down, const WidgetContext& context) {
    const UiTheme& theme = context.theme();
    return measure_control(context, drop_down.text, inset_of(theme) + theme.text_size,
                           widest_of(drop_down.choices, context, style_of_choice(theme)));
}

void paint_drop_down(const DropDown& drop_down, const WidgetContext& context) {
    const UiTheme& theme = context.theme();
    Rect room = inner_area(context);
    Rect arrow = cut_end(room, theme.text_size);
    context.draw_plate();
    const std::string* choice = item_at(drop_down.choices, drop_down.selected);
    draw_line(context, room, {.text = drop_down.text, .value = choice ? std::string_view(*choice) : ""});
    context.draw_text(cut_end(arrow, theme.text_size * 0.7F), "▾", style_of_choice(theme));
}

bool handle_drop_down(DropDown& drop_down, const WidgetInput& input, const WidgetContext& context) {
    if (input.is_press() && !drop_down.choices.empty()) Stage::of(context).wants_dialog = context.entity();
    return input.is_press();
}

Vec2 measure_tabs(const Tabs& bar, const WidgetContext& context) {
    const UiTheme& theme = context.theme();
    const auto count = static_cast<float>(bar.titles.size());
    context.allow_shrinking_to({count * 4 * theme.text_size, ENDLESS});
    return {count * (widest_of(bar.titles, context, {}) + 2 * inset_of(theme)), theme.control_height};
}

void paint_tabs(const Tabs& bar, const WidgetContext& context) {
    const UiTheme& theme = context.theme();
    Rect room = context.area();
    context.draw_box({{0, room.size.y - 1}, {room.size.x, 1}}, 0, theme.border);
    for (int index = 0; const std::string& title : bar.titles) {
        const Rect tab = cut_start(room, context.size().x / static_cast<float>(bar.titles.size()));
        const bool is_selected = index++ == bar.selected;
        if (is_selected && context.is_lit())
            context.draw_box(tab, theme.corner_radius, theme.accent.with_alpha(0.16F));
        if (is_selected)
            context.draw_box({{tab.position.x + theme.corner_radius, tab.size.y - 3},
                              {tab.size.x - 2 * theme.corner_radius, 3}},
                             2, theme.accent);
        context.draw_text(tab, title, {.color = is_selected ? theme.text : theme.caption});
    }
}

bool handle_tabs(Tabs& bar, const WidgetInput& input, const WidgetContext& context) {
    const int count = count_of(bar.titles);
    if (count == 0) return false;
    int wanted = std::clamp(bar.selected, 0, count - 1);
    switch (input.action) {
    case WidgetAction::Click:
        wanted = static_cast<int>(input.position.x / context.size().x * static_cast<float>(count));
        break;
    case WidgetAction::Left: wanted = (wanted + count - 1) % count; break;
    case WidgetAction::Right:
    case WidgetAction::Accept: wanted = (wanted + 1) % count; break;
    default: return false;
    }
    wanted = std::clamp(wanted, 0, count - 1);
    if (std::exchange(bar.selected, wanted) != wanted) context.announce(ChoiceChanged{.selected = wanted});
    return true;
}

/// Where a list's rows lie.
struct Rows {
    explicit Rows(const WidgetContext& owner)
        : context(owner),
          height(std::max(owner.theme().control_height, 1.0F)),
          margin(owner.theme().text_size / 4) {}

    double top_of(int row) const { return margin + row * double{height}; }
    /// It may be beyond either end.
    int at(float y) const {
        return static_cast<int>(
            std::clamp(std::floor((y + context.scroll() - margin) / height), -1.0, double{ENDLESS}));
    }
    Rect rect_of(int row, float room_for_bar) const {
        return {{margin, static_cast<float>(top_of(row) - context.scroll())},
                {context.size().x - 2 * margin - room_for_bar, height}};
    }

    const WidgetContext& context;
    float height;
    float margin;
};

Line line_of(const ListBox& list, const ListRow& row) {
    return {.icon = row.icon, .text = row.text, .value = row.value, .is_markup = list.is_markup};
}

Vec2 measure_list(const ListBox& list, const WidgetContext& context) {
    const UiTheme& theme = context.theme();
    const Rows rows(context);
    float widest = 0;
    for (const ListRow& row :
         std::span(list.rows).first(std::min<std::size_t>(list.rows.size(), MEASURED_ROWS))) {
        const float text =
            context.measure(row.text, {.align = TextAlign::Left, .is_markup = list.is_markup}).x;
        widest = std::max(widest, text + width_beside_text(context, line_of(list, row)));
    }
    const auto height_of = [&](int count) { return rows.top_of(count) + rows.margin; };
    context.set_content_height(height_of(count_of(list.rows)));
    context.allow_shrinking_to({12 * theme.text_size, height_of(3)});
    return {widest + 2 * inset_of(theme) + 4 * rows.margin, height_of(std::max(list.shown_rows, 1))};
}

void paint_list(const ListBox& list, const WidgetContext& context) {
    const UiTheme& theme = context.theme();
    const Rows rows(context);
    // Otherwise a row shows the focus.
    if (list.rows.empty()) return context.draw_plate();
    draw_background(context);
    context.clip(inset_by(context.area(), {0, rows.margin}));
    const std::optional<Vec2> pointer = context.pointer();
    const int current = pointer                ? rows.at(pointer->y)
                        : context.is_focused() ? std::max(list.selected, 0)
                                               : -1;
    const float room_for_bar = rows.top_of(count_of(list.rows)) > context.size().y ? 2 * rows.margin : 0;
    const int last = std::min(rows.at(context.size().y), count_of(list.rows) - 1);
    for (int index = std::max(rows.at(0), 0); index <= last; ++index) {
        const ListRow& row = list.rows[static_cast<std::size_t>(index)];
        const Rect rect = rows.rect_of(index, room_for_bar);
        const bool is_current = index == current;
        Line line = line_of(list, row);
        line.is_lit = is_current && row.enabled;
        line.alpha = row.enabled ? 1 : DISABLED_ROW_ALPHA;
        if (index == list.selected)
            context.draw_box(rect, theme.corner_radius, theme.accent.with_alpha(0.18F));
        if (line.is_lit) draw_highlight(context, rect);
        if (is_current && !row.enabled) context.draw_box(rect, theme.corner_radius, theme.caption, 2);
        if (is_current) context.offer_tooltip(rect, row.tooltip, list.is_markup);
        draw_line(context, inset_by(rect, {inset_of(theme) - rows.margin, 0}), line);
    }
}

bool handle_list(ListBox& list, const WidgetInput& input, const WidgetContext& context) {
    using enum WidgetAction;
    const Rows rows(context);
    const int last = count_of(list.rows) - 1;
    if (last < 0) return false;
    if (input.is_press()) {
        const int pressed = input.action == Click ? rows.at(input.position.y) : std::max(list.selected, 0);
        const ListRow* row = item_at(list.rows, pressed);
        if (row) list.selected = pressed;
        if (row && row->enabled) context.announce(RowPressed{.row = pressed});
        return true;
    }
    const int page = std::max(static_cast<int>(context.size().y / rows.height) - 1, 1);
    const int before = std::clamp(list.selected, 0, last);
    int wanted = before;
    switch (input.action) {
    case Up: --wanted; break;
    case Down: ++wanted; break;
    case PageUp: wanted -= page; break;
    case PageDown: wanted += page; break;
    case Home: wanted = 0; break;
    case End: wanted = last; break;
    case Reveal: break;
    default: return false;
    }
    wanted = std::clamp(wanted, 0, last);
    context.reveal(rows.top_of(wanted) - rows.margin, rows.top_of(wanted + 1) + rows.margin);
    if (wanted != before) list.selected = wanted;
    return wanted != before;
}

} // namespace

void add_choices(Ui& ui) {
    ui.add_widget<DropDown>({measure_drop_down, paint_drop_down, handle_drop_down});
    ui.add_widget<Tabs>({measure_tabs, paint_tabs, handle_tabs});
    ui.add_widget<ListBox>({measure_list, paint_list, handle_list});
}

} // namespace keel::ui
