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

std::int32_t in_64ths(float pixels) {
    return static_cast<std::int32_t>(std::lround(pixels * 64));
}

void insert_once(std::vector<float>& ascending, float value) {
    const auto place = std::ranges::lower_bound(ascending, value);
    if (place == ascending.end() || *place != value) ascending.insert(place, value);
}

/// From the label's position down to its first baseline, in ems.
float first_baseline(const Layout& layout, VerticalAlign align) {
    switch (align) {
    case VerticalAlign::Top: return layout.baseline;
    case VerticalAlign::Middle: return layout.baseline - layout.size.y / 2;
    case VerticalAlign::Bottom: return layout.baseline - layout.size.y;
    default: return 0;
    }
}

/// Whether any of `rect`, placed by `pose`, may be inside `bounds`. False for NaN.
bool may_show(const Rect& bounds, const Affine2D& pose, const Rect& rect) {
    const Vec2 gap =
        glm::abs(pose.point(rect.position + rect.size / 2.0F) - bounds.position - bounds.size / 2.0F);
    const Vec2 reach = glm::abs(pose.x) * rect.size.x + glm::abs(pose.y) * rect.size.y + bounds.size;
    return 2 * gap.x < reach.x && 2 * gap.y < reach.y;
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
    Rect bounds{};
};

bool GlyphPainter::is_steady(LayoutCache::Entry& entry, float pixel_size) {
    insert_once(sizes_, pixel_size);
    // Text that has just appeared is presumed to stand still.
    if (!entry.last_drawn || *entry.last_drawn + 1 < frame_) insert_once(previous_sizes_, pixel_size);
    entry.last_drawn = frame_;
    return std::ranges::binary_search(previous_sizes_, pixel_size);
}

void GlyphPainter::add(const Painter& painter, const TextLabel& label, Affine2D pose) {
    if (!label.visible || label.text.empty() || label.size == 0) return;
    LayoutCache::Entry& entry = layouts_.get(label);
    const Layout& layout = entry.layout;
    const float sort_y = pose.origin.y;
    const float outline = std::min(label.outline / label.size, 1.0F);

    // From here on, the pose starts from the layout's ems.
    const bool is_on_screen = painter.space() == Space::Screen;
    if (is_on_screen) pose.origin += label.screen_anchor * painter.view().size;
    pose = pose * Affine2D::of(Rect{.size = {label.size, is_on_screen ? label.size : -label.size}});
    pose.origin += pose.y * first_baseline(layout, label.vertical_align);
    const Vec2 corner{-layout.size.x * share_before(label.align), -layout.baseline};
    const float margin = layout.reach + outline;
    if (!may_show(painter.bounds(), pose, {corner - margin, layout.size + 2 * margin})) return;

    const Affine2D pixels = in_pixels(painter, pose);
    const float pixel_size = std::max(length(pixels.x), length(pixels.y));
    const float stepped = std::exp2(std::ceil(std::log2(pixel_size) * SIZES_IN_OCTAVE) / SIZES_IN_OCTAVE);
    Raster raster{.em = Vec2{clamp(stepped, SMALLEST_RASTER, LARGEST_RASTER)}, .bounds = painter.bounds()};
    raster.is_exact = is_upright(pixels) && pixel_size >= SMALLEST_RASTER && pixel_size <= LARGEST_RASTER &&
                      is_steady(entry, pixel_size);
    if (raster.is_exact) raster.em = {pixels.x.x, pixels.y.y};
    raster.pose = pose * Affine2D::of(Rect{.size = 1.0F / raster.em});
    if (raster.is_exact) {
        // The text's left edge and first baseline go on whole pixels, so its look does not change as it
        // moves.
        const Vec2 left{corner.x * raster.em.x, 0};
        const Vec2 edge = pixels.origin + left;
        raster.pose.origin = raster.pose.point(left + glm::floor(edge + 0.5F) - edge);
        raster.start = -left;
    }

    if (outline > 0)
        add_glyphs(layout, raster, outline,
                   {.color = label.outline_color, .layer = label.layer, .sort_y = sort_y});
    add_glyphs(layout, raster, 0, {.color = label.color, .layer = label.layer, .sort_y = sort_y});
}

void GlyphPainter::add_glyphs(const Layout& layout, const Raster& raster, float outline, Waiting quad) {
    GlyphShape shape{.size = in_64ths(raster.em.y),
                     .outline = in_64ths(outline * raster.em.y),
                     .is_hinted = raster.is_exact};
    const Vec2 steps{raster.em.y <= LARGEST_WITH_SHIFTS ? 4 : 1, 1};
    const Vec2 reach = (layout.reach + outline) * raster.em;
    for (const PlacedGlyph& glyph : layout.glyphs) {
        Vec2 pen = raster.start + glyph.pen * raster.em;
        if (!may_show(raster.bounds, raster.pose, {pen - reach, 2.0F * reach})) continue;
        if (raster.is_exact) {
            const Vec2 snapped = glm::floor(pen * steps + 0.5F) / steps;
            pen = glm::floor(snapped);
            shape.shift = static_cast<std::int32_t>((snapped.x - pen.x) * 64);
        }
        shape.index = glyph.index;
        quad.slot = &atlas_.get(*glyph.face, shape);
        if (!quad.slot->page) continue;
        quad.shape = raster.pose * Affine2D::of(Rect{pen + quad.slot->offset, quad.slot->region.size});
        waiting_.push_back(quad);
    }
}

void GlyphPainter::flush(Painter& painter) {
    atlas_.publish();
    for (const Waiting& quad : waiting_) {
        painter.draw(Quad2D{quad.shape, quad.slot->page->texture, quad.slot->region, quad.color},
                     {.layer = quad.layer, .sort_y = quad.sort_y});
    }
    waiting_.clear();
}

void GlyphPainter::end_frame() {
    atlas_.end_frame();
    previous_sizes_.swap(sizes_);
    sizes_.clear();
    ++frame_;
}

} // namespace keel::text
