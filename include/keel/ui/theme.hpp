#pragma once

#include <keel/assets/texture.hpp>
#include <keel/core/color.hpp>
#include <keel/core/math.hpp>
#include <keel/text/font.hpp>

namespace keel {

/// A picture that fills any rectangle: its corners keep their size, and the rest stretches.
struct NineSlice {
    Handle<Texture> texture{};
    /// In texels. With no size, the whole texture.
    Rect region{};
    /// The texels at the left, top, right and bottom that do not stretch.
    Vec4 borders{};
    /// The length of a texel of those.
    float scale = 1;
};
KEEL_REFLECT(keel::NineSlice, texture, region, borders, scale)

/// An asset, made in code or loaded from JSON. Lengths are in logical pixels.
struct UiTheme {
    Handle<Font> font{};
    float text_size = 20;
    float heading_size = 40;
    float caption_size = 16;
    /// Multiplies every length. A panel that only just fails to fit the screen shrinks further.
    float scale = 1;

    Color text = Color::hex(0xeef1f8);
    Color caption = Color::hex(0x98a2bd);
    Color panel = Color::hex(0x161a2b, 0.96F);
    Color border = Color::hex(0x343c5c);
    Color control = Color::hex(0x242a44);
    Color accent = Color::hex(0xffc857);
    Color text_on_accent = Color::hex(0x1d1605);
    /// Laid over all that is behind a menu.
    Color dim = Color::hex(0x05060c, 0.55F);

    float corner_radius = 10;
    float padding = 24;
    float gap = 10;
    float control_height = 46;
    float slider_width = 140;
    /// The least, for a menu whose Panel has no `min_width`.
    float menu_width = 320;
    /// The height of screen that the lengths are meant for; on any other they scale. Zero never scales them.
    float screen_height = 0;

    /// One that has a texture is drawn in place of the rounded box.
    NineSlice panel_skin{};
    NineSlice control_skin{};
    /// For a button that has the focus, or is under the cursor.
    NineSlice lit_skin{};

    /// What lengths are multiplied by on a screen of this size.
    float scale_on(Vec2 screen) const { return screen_height > 0 ? scale * screen.y / screen_height : scale; }
};
KEEL_REFLECT(keel::UiTheme, font, text_size, heading_size, caption_size, scale, text, caption, panel, border,
             control, accent, text_on_accent, dim, corner_radius, padding, gap, control_height, slider_width,
             menu_width, screen_height, panel_skin, control_skin, lit_skin)

} // namespace keel
