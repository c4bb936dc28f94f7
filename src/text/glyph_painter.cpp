#include "glyph_painter.hpp"

#include <algorithm>

namespace keel::text {
namespace {

// Sizes of the em, in pixels.
constexpr float SMALLEST_RASTER = 2;
constexpr float LARGEST_RASTER = 1024;
/// Up to this size, a glyph has a picture for each quarter of a pixel at which it may start.
constexpr float LARGEST_WITH_SHIFTS = 64;
constexpr float SIZES_IN_OCTAVE = 4;
/// How many sizes and outlines of one text are remembered.
constexpr std::size_t KEPT_STAMPS = 6;

std::int32_t in_64ths(float pixels) {
    return static_cast<std::int32_t>(std::lround(pixels * 64));
}

void insert_once(std::vector<float>& ascending, float value) {
    const auto place = std::ranges::lower_bound(ascending, value);
    if (place == ascending.end() || *place != value) ascending.insert(place, value);
}

/// Whether any of `rect`, placed by `pose`, may be inside `bounds`. False for NaN.
bool may_show(const Rect& bounds, const Affine2D& pose, const Rect& rect) {
    const Vec2 gap =
        glm::abs(pose.point(rect.position + rect.size / 2.0F) - bounds.position - bounds.size / 2.0F);
    const Vec2 reach = glm::abs(pose.x) * rect.size.x + glm::abs(pose.y) * rect.size.y + bounds.size;
    return 2 * gap.x < reach.x && 2 * gap.y < reach.y;
}

bool is_all_inside(const Rect& bounds, const Affine2D& pose, const Rect& rect) {
    const Vec2 gap = glm::abs(pose.point(rect.center()) - bounds.center());
    const Vec2 room = bounds.size - glm::abs(pose.x) * rect.size.x - glm::abs(pose.y) * rect.size.y;
    return 2 * gap.x <= room.x && 2 * gap.y <= room.y;
}

std::optional<Rect> both_clips(const std::optional<Rect>& a, const std::optional<Rect>& b) {
    if (a && b) return intersection(*a, *b);
    return a ? a : b;
}

/// Takes the unit square to `place`, and on by `pose`.
Affine2D placed(const Affine2D& pose, const Rect& place) {
    return {pose.x * place.size.x, pose.y * place.size.y, pose.point(place.position)};
}

/// `pose`, carried on to the pixels of the painter's target.
Affine2D in_pixels(const Painter& painter, const Affine2D& pose) {
    const Vec2 density = painter.pixel_density();
    if (painter.space() == Space::Screen) return Affine2D::of(Rect{.size = density}) * pose;
    const View2D& view = painter.view();
    const auto axis = [&](Vec2 v) {
        return rotated(v, -view.camera.rotation) * Vec2{1, -1} * view.camera.zoom * density;
    };
    return {axis(pose.x), axis(pose.y), view.world_to_screen(pose.origin) * density};
}

/// The two scales may differ a little, as they do where a virtual resolution is rounded to whole pixels.
bool is_upright(const Affine2D& pixels) {
    return std::abs(pixels.x.y) + std::abs(pixels.y.x) < pixels.y.y * 1e-5F &&
           std::abs(pixels.x.x - pixels.y.y) < pixels.y.y * 0.01F;
}

} // namespace

struct GlyphPainter::Raster {
    /// From the texels of glyph pictures to the painter's space.
    Affine2D pose{};
    /// In texels.
    Vec2 em{};
    Vec2 start{};
    /// Whether texels are the target's pixels.
    bool is_exact = false;
    /// None if all of the label is in view.
    std::optional<Rect> bounds{};
    /// No effect moves a glyph further, in ems.
    float effect_reach = 0;
    const TextLabel* label = nullptr;
    const Layout* layout = nullptr;
    std::span<const GraphemeEffect> effects{};

    /// In texels. A ligature moves as a whole, with its middle grapheme.
    Vec2 offset_of(const PlacedGlyph& glyph) const {
        const std::uint32_t middle = glyph.first_grapheme + (glyph.grapheme_count - 1) / 2;
        return middle < effects.size() ? effects[middle].offset / label->size * em : Vec2{};
    }

    Color color_of(std::uint32_t grapheme, bool is_outline, bool has_color) const {
        if (label->revealed >= 0 && grapheme >= static_cast<std::uint32_t>(label->revealed))
            return {0, 0, 0, 0};
        const Color tint = grapheme < effects.size() ? effects[grapheme].tint : Color{};
        const std::optional<Color>& own = layout->spans[layout->graphemes[grapheme].span].color;
        const float alpha = (own ? own->a : 1) * tint.a;
        if (is_outline) return label->outline_color.with_alpha(label->outline_color.a * alpha);
        if (has_color) return Color{}.with_alpha(label->color.a * alpha);
        const Color ink = own.value_or(label->color);
        return {ink.r * tint.r, ink.g * tint.g, ink.b * tint.b, label->color.a * alpha};
    }
};

bool GlyphPainter::is_steady(LayoutCache::Entry& entry, float pixel_size) {
    insert_once(sizes_, pixel_size);
    // Text that has just appeared is presumed to stand still.
    if (!entry.last_drawn || *entry.last_drawn + 1 < frame_) insert_once(previous_sizes_, pixel_size);
    entry.last_drawn = frame_;
    return std::ranges::binary_search(previous_sizes_, pixel_size);
}

void GlyphPainter::add(const Painter& painter, const TextLabel& label, Affine2D pose,
                       std::span<const GraphemeEffect> effects, const std::optional<Rect>& entity_clip) {
    if (!label.visible || label.text.empty() || label.size == 0) return;
    LayoutCache::Entry& entry = layouts_.get(label);
    const Layout& layout = entry.layout;
    const float sort_y = pose.origin.y;
    const float outline = std::min(label.outline / label.size, 1.0F);

    // From here on, the pose starts from the layout's ems.
    const bool is_on_screen = painter.space() == Space::Screen;
    if (is_on_screen) pose.origin += label.screen_anchor * painter.view().size;
    pose = pose * Affine2D::of(Rect{.size = {label.size, is_on_screen ? label.size : -label.size}});
    pose.origin += pose.y * layout.first_baseline(label.vertical_align);
    const Vec2 corner{-layout.size.x * share_before(label.align), -layout.baseline};
    Raster raster{.label = &label, .layout = &layout, .effects = effects};
    for (const GraphemeEffect& effect : effects)
        raster.effect_reach = std::max(raster.effect_reach, length(effect.offset) / label.size);
    const float margin = layout.reach + outline + raster.effect_reach;
    const std::optional<Rect> clip = both_clips(label.clip, entity_clip);
    const Rect bounds = clip ? intersection(painter.bounds(), *clip) : painter.bounds();
    if (!may_show(bounds, pose, {corner - margin, layout.size + 2 * margin})) return;
    if (!is_all_inside(bounds, pose, {corner, layout.size})) raster.bounds = bounds;

    const Affine2D pixels = in_pixels(painter, pose);
    const float pixel_size = std::max(length(pixels.x), length(pixels.y));
    raster.is_exact = is_upright(pixels) && pixel_size >= SMALLEST_RASTER && pixel_size <= LARGEST_RASTER &&
                      is_steady(entry, pixel_size);
    if (raster.is_exact) {
        raster.em = {pixels.x.x, pixels.y.y};
    } else {
        const float stepped = std::exp2(std::ceil(std::log2(pixel_size) * SIZES_IN_OCTAVE) / SIZES_IN_OCTAVE);
        raster.em = Vec2{clamp(stepped, SMALLEST_RASTER, LARGEST_RASTER)};
    }
    raster.pose = pose * Affine2D::of(Rect{.size = 1.0F / raster.em});
    if (raster.is_exact) {
        // The text's left edge and first baseline go on whole pixels, so its look does not change as it
        // moves.
        const Vec2 left{corner.x * raster.em.x, 0};
        const Vec2 edge = pixels.origin + left;
        raster.pose.origin = raster.pose.point(left + glm::floor(edge + 0.5F) - edge);
        raster.start = -left;
    }

    if (outline > 0) add_glyphs(entry, raster, outline);
    add_glyphs(entry, raster, 0);
    waiting_labels_.push_back({waiting_.size(), label.layer, sort_y, clip});
}

Stamps& GlyphPainter::stamps_for(LayoutCache::Entry& entry, const Stamps::Key& key) const {
    auto found = std::ranges::find(entry.stamps, key, &Stamps::key);
    if (found == entry.stamps.end()) {
        found = std::ranges::min_element(entry.stamps, {}, &Stamps::last_used);
        if (found == entry.stamps.end() ||
            (found->last_used + 1 >= frame_ && entry.stamps.size() < KEPT_STAMPS)) {
            entry.stamps.push_back(
                {.of_glyphs = std::pmr::vector<Stamps::Stamp>(entry.stamps.get_allocator())});
            found = entry.stamps.end() - 1;
        }
        found->key = key;
        found->of_glyphs.assign(entry.layout.glyphs.size(), {});
    }
    found->last_used = frame_;
    return *found;
}

Stamps::Stamp GlyphPainter::make_stamp(const PlacedGlyph& glyph, const Raster& raster, float outline) {
    const float scale = raster.layout->spans[glyph.span].scale;
    const float wanted = raster.em.y * scale;
    const float size = scale == 1 ? wanted : clamp(wanted, SMALLEST_RASTER, LARGEST_RASTER);
    const float enlargement = wanted / size;
    GlyphShape shape{.index = glyph.index,
                     .size = in_64ths(size),
                     .outline = in_64ths(outline * raster.em.y / enlargement),
                     .is_hinted = raster.is_exact};
    Vec2 pen = raster.start + glyph.pen * raster.em;
    if (raster.is_exact) {
        const Vec2 steps{size <= LARGEST_WITH_SHIFTS && !glyph.face->has_color() ? 4 : 1, 1};
        const Vec2 snapped = glm::floor(pen * steps + 0.5F) / steps;
        pen = glm::floor(snapped);
        shape.shift = static_cast<std::int32_t>((snapped.x - pen.x) * 64);
    }
    const Atlas::Slot& slot = atlas_.get(*glyph.face, shape);
    return {&slot, {pen + slot.offset * enlargement, slot.region.size * enlargement}};
}

void GlyphPainter::add_glyphs(LayoutCache::Entry& entry, const Raster& raster, float outline) {
    const Layout& layout = entry.layout;
    const TextLabel& label = *raster.label;
    Stamps& stamps = stamps_for(entry, {raster.em, outline, raster.is_exact, atlas_.generation()});
    const bool is_uniform = !label.is_markup && label.revealed < 0 && raster.effects.empty();
    const Color color = outline > 0 ? label.outline_color : label.color;
    const Vec2 reach = (layout.reach + outline + raster.effect_reach) * raster.em;
    for (std::size_t index = 0; index < layout.glyphs.size(); ++index) {
        const PlacedGlyph& glyph = layout.glyphs[index];
        if (raster.bounds && !may_show(*raster.bounds, raster.pose,
                                       {raster.start + glyph.pen * raster.em - reach, 2.0F * reach}))
            continue;
        Stamps::Stamp& stamp = stamps.of_glyphs[index];
        if (!stamp.slot) {
            if (!glyph.face) {
                if (outline == 0) add_icon(glyph, raster);
                continue;
            }
            stamp = make_stamp(glyph, raster, outline);
        }
        const Atlas::Slot& slot = *stamp.slot;
        if (!slot.page) continue;
        atlas_.keep(*slot.page);
        if (is_uniform && !slot.has_color)
            waiting_.push_back({{placed(raster.pose, stamp.place), {}, slot.region, color}, slot.page});
        else
            add_styled(glyph, stamp, raster, outline > 0);
    }
}

/// One em high, in the middle of its font's line.
void GlyphPainter::add_icon(const PlacedGlyph& glyph, const Raster& raster) {
    const TextSpan& span = raster.layout->spans[glyph.span];
    const Color color = raster.color_of(glyph.first_grapheme, false, true);
    if (!span.icon || color.a <= 0) return;
    const float top = (span.face->descent() - span.face->ascent() - 1) / 2 * span.scale;
    Rect place{raster.start + (glyph.pen + Vec2{0, top}) * raster.em,
               Vec2{span.icon_aspect, 1} * span.scale * raster.em};
    if (raster.is_exact) place = {glm::floor(place.position + 0.5F), glm::floor(place.size + 0.5F)};
    place.position += raster.offset_of(glyph);
    waiting_.push_back({{placed(raster.pose, place), span.icon->texture, span.icon->region, color}});
}

/// A ligature whose graphemes differ in colour is drawn in upright strips.
void GlyphPainter::add_styled(const PlacedGlyph& glyph, const Stamps::Stamp& stamp, const Raster& raster,
                              bool is_outline) {
    const Atlas::Slot& slot = *stamp.slot;
    const std::uint32_t last = glyph.first_grapheme + glyph.grapheme_count;
    const float texels_per_unit = slot.region.size.x / stamp.place.size.x;
    const bool is_leftwards = raster.layout->graphemes[glyph.first_grapheme].is_right_to_left;
    // In texels from the picture's left: where a grapheme begins in reading order.
    const auto edge_before = [&](std::uint32_t grapheme) {
        if (grapheme == glyph.first_grapheme || grapheme == last)
            return (grapheme == last) == is_leftwards ? 0 : slot.region.size.x;
        const Rect& rect = raster.layout->graphemes[grapheme].rect;
        const float x = raster.start.x + (rect.position.x + (is_leftwards ? rect.size.x : 0)) * raster.em.x;
        return clamp(std::round((x - stamp.place.position.x) * texels_per_unit), 0.0F, slot.region.size.x);
    };
    for (std::uint32_t first = glyph.first_grapheme, end = first; first < last; first = end) {
        const Color color = raster.color_of(first, is_outline, slot.has_color);
        for (++end; end < last && raster.color_of(end, is_outline, slot.has_color) == color;) ++end;
        const float left = edge_before(is_leftwards ? end : first);
        const float width = edge_before(is_leftwards ? first : end) - left;
        if (color.a <= 0 || width <= 0) continue;
        const Rect place{stamp.place.position + raster.offset_of(glyph) + Vec2{left / texels_per_unit, 0},
                         {width / texels_per_unit, stamp.place.size.y}};
        const Rect region{slot.region.position + Vec2{left, 0}, {width, slot.region.size.y}};
        waiting_.push_back({{placed(raster.pose, place), {}, region, color}, slot.page});
    }
}

void GlyphPainter::flush(Painter& painter) {
    if (waiting_labels_.empty()) return;
    atlas_.publish();
    const std::optional<Rect> outer = painter.clip();
    std::size_t next = 0;
    for (const WaitingLabel& label : waiting_labels_) {
        if (label.clip) painter.set_clip(both_clips(outer, label.clip));
        const PaintOptions options{.layer = label.layer, .sort_y = label.sort_y};
        for (; next < label.end; ++next) {
            Waiting& waiting = waiting_[next];
            if (waiting.page) waiting.quad.texture = waiting.page->texture;
            painter.draw(waiting.quad, options);
        }
        if (label.clip) painter.set_clip(outer);
    }
    waiting_.clear();
    waiting_labels_.clear();
}

void GlyphPainter::end_frame() {
    atlas_.end_frame();
    // What was never flushed may point at a page that has just been dropped.
    waiting_.clear();
    waiting_labels_.clear();
    previous_sizes_.swap(sizes_);
    sizes_.clear();
    ++frame_;
}

} // namespace keel::text
