#include "built_ins.hpp"
#include "scrolling.hpp"

#include <array>

namespace keel {
namespace {

TextAlign opposite_of(TextAlign align) {
    if (align == TextAlign::Center) return align;
    return align == TextAlign::Left ? TextAlign::Right : TextAlign::Left;
}

} // namespace

World& WidgetContext::world() const {
    return stage_.world;
}

Entity WidgetContext::entity() const {
    return node_.entity;
}

const UiTheme& WidgetContext::theme() const {
    return stage_.theme_of(sheet_, node_);
}

Vec2 WidgetContext::size() const {
    return node_.rect.size;
}

int WidgetContext::layer() const {
    return sheet_.layer;
}

bool WidgetContext::is_mirrored() const {
    return sheet_.is_mirrored && node_.kind->mirrors;
}

bool WidgetContext::is_focused() const {
    return node_.entity == stage_.focus();
}

bool WidgetContext::is_lit() const {
    return is_focused() || node_.entity == stage_.dialog.owner ||
           (node_.entity == stage_.hovered && (stage_.scope() != &sheet_ || stage_.is_typing()));
}

bool WidgetContext::is_held() const {
    return node_.entity == stage_.held;
}

std::optional<Vec2> WidgetContext::pointer() const {
    if (node_.entity != stage_.hovered || !stage_.is_pointing()) return std::nullopt;
    return ui::Stage::mirrored(*this, {sheet_.from_screen(stage_.cursor) - node_.rect.position, {}}).position;
}

void WidgetContext::announce(WidgetEvent event) const {
    std::visit(
        [&](auto& typed) {
            if (typed.id.empty()) typed.id = stage_.id_of(node_);
            if constexpr (requires { typed.entity; }) typed.entity = node_.entity;
        },
        event);
    stage_.events.push_back(std::move(event));
}

const TextLabel& WidgetContext::label_of(std::string_view text, const WidgetText& style, float width) const {
    TextLabel& label = stage_.label;
    label.text = text;
    label.font = theme().font;
    label.size = style.size.value_or(theme().text_size);
    label.color = style.color.value_or(theme().text);
    label.color.a *= alpha_;
    label.align = is_mirrored() ? opposite_of(style.align) : style.align;
    label.vertical_align = VerticalAlign::Middle;
    label.wrap_width = std::max(width, 0.0F);
    label.max_lines = width > 0 ? style.max_lines : 0;
    label.is_markup = style.is_markup;
    label.revealed = style.revealed;
    label.outline = style.outline;
    label.outline_color.a = alpha_;
    label.layer = layer();
    return label;
}

Vec2 WidgetContext::measure(std::string_view text, const WidgetText& style, float width) const {
    return stage_.fonts.measure(label_of(text, style, width)).size;
}

void WidgetContext::allow_shrinking_to(Vec2 least) const {
    node_.least = least;
}

void WidgetContext::set_content_height(double height) const {
    node_.content.y = height;
}

double WidgetContext::scroll() const {
    return node_.scroll.y;
}

void WidgetContext::reveal(double top, double bottom) const {
    ui::scroll_to_show(stage_, node_, 1, top, bottom);
}

Rect WidgetContext::on_screen(const Rect& rect) const {
    const Rect real = ui::Stage::mirrored(*this, rect);
    return sheet_.on_screen({node_.rect.position + real.position, real.size});
}

Painter& WidgetContext::painter() const {
    stage_.flush_drawing();
    return stage_.canvas();
}

void WidgetContext::clip(const Rect& rect) const {
    const Rect shown = on_screen(rect);
    const std::optional<Rect> outer = painter().clip();
    stage_.set_clip(outer ? intersection(shown, *outer) : shown);
}

void WidgetContext::draw_box(const Rect& rect, float corner_radius, Color color, float outline) const {
    const Rect shown = on_screen(rect);
    stage_.canvas().draw(RoundedBox{shown.center(), shown.size, 0, corner_radius * sheet_.scale,
                                    outline * sheet_.scale, color.with_alpha(color.a * alpha_)},
                         {.layer = layer()});
}

void WidgetContext::draw_skin(const Rect& rect, const NineSlice& skin) const {
    Painter& target = stage_.canvas();
    const Rect whole = stage_.region_of({skin.texture, skin.region});
    const Rect shown = on_screen(rect);
    const Vec2 before{skin.borders.x, skin.borders.y};
    const Vec2 after{skin.borders.z, skin.borders.w};
    const Vec2 texel = glm::min(Vec2{skin.scale * sheet_.scale}, shown.size / glm::max(before + after, 1.0F));
    const std::array from{whole.position, whole.position + before, ui::end_of(whole) - after,
                          ui::end_of(whole)};
    std::array to{shown.position, shown.position + before * texel, ui::end_of(shown) - after * texel,
                  ui::end_of(shown)};
    // On whole pixels, opposite borders are equally thick.
    for (Vec2& corner : to) corner = glm::round(corner * target.pixel_density()) / target.pixel_density();
    for (std::size_t slice = 0; slice < 9; ++slice) {
        const auto part_of = [x = slice % 3, y = slice / 3](const std::array<Vec2, 4>& edges) {
            return Rect{{edges[x].x, edges[y].y}, {edges[x + 1].x - edges[x].x, edges[y + 1].y - edges[y].y}};
        };
        if (const Rect region = part_of(from); region.size.x > 0 && region.size.y > 0)
            target.draw(Quad2D{Affine2D::of(part_of(to)), skin.texture, region, {1, 1, 1, alpha_}},
                        {.layer = layer()});
    }
}

void WidgetContext::draw_plate() const {
    ui::draw_background(*this);
    if (is_lit()) draw_box(area(), theme().corner_radius, theme().accent, 2);
}

void WidgetContext::draw_icon(const Rect& room, const Icon& icon, Color color) const {
    const Vec2 texels = glm::abs(stage_.region_of(icon).size);
    if (texels.x == 0 || texels.y == 0) return;
    const Vec2 fit = room.size / texels;
    const Rect shown = on_screen(Rect::centered(room.center(), texels * std::min(fit.x, fit.y)));
    stage_.waiting_icons.emplace_back(
        Quad2D{Affine2D::of(shown), icon.texture, icon.region, color.with_alpha(color.a * alpha_)}, layer());
}

void WidgetContext::draw_text(const Rect& room, std::string_view text, const WidgetText& style) const {
    if (text.empty() || room.size.x <= 0) return;
    // Text that fits is drawn as it was measured, so that it is shaped only once.
    if (measure(text, style).x > room.size.x + 0.01F) label_of(text, style, room.size.x);
    const float share = style.align == TextAlign::Center ? 0.5F : style.align == TextAlign::Right ? 1 : 0;
    const Vec2 anchor = on_screen({room.position + room.size * Vec2{share, 0.5F}, {}}).position;
    stage_.text.queue(stage_.canvas(), stage_.label, Affine2D::of(Rect{anchor, Vec2{sheet_.scale}}));
}

void WidgetContext::offer_tooltip(const Rect& part, std::string_view text, bool is_markup) const {
    const Rect shown = on_screen(part);
    const bool is_meant = stage_.is_pointing()
                              ? shown.contains(stage_.cursor) &&
                                    stage_.hit_at(stage_.cursor, {.is_solid = false}).sheet == &sheet_ &&
                                    node_.shown().contains(sheet_.from_screen(stage_.cursor))
                              : is_focused();
    if (text.empty() || !is_meant) return;
    stage_.tooltip.part = shown;
    stage_.tooltip.entity = node_.entity;
    stage_.tooltip.text = text;
    stage_.tooltip.is_markup = is_markup;
}

} // namespace keel
