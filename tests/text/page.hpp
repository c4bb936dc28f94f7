#pragma once

#include "support/pictures.hpp"

#include <keel/app/app.hpp>
#include <keel/gfx/graphics.hpp>
#include <keel/text/text_renderer.hpp>

namespace support {

/// The box around what is not black, with `right` and `bottom` outside it.
struct Ink {
    int left = 1 << 20;
    int top = 1 << 20;
    int right = 0;
    int bottom = 0;
};

inline Ink ink_of(const keel::Image& image) {
    Ink ink;
    for (int index = 0; const keel::Pixel pixel : image.pixels) {
        const auto [y, x] = std::div(index++, image.width);
        if (pixel == BLACK) continue;
        ink = {std::min(ink.left, x), std::min(ink.top, y), std::max(ink.right, x + 1),
               std::max(ink.bottom, y + 1)};
    }
    return ink;
}

/// White on black, drawn by real OpenGL.
struct Page {
    explicit Page(int width = 200, int height = 100, float density = 1)
        : app({.width = width, .height = height, .headless = true, .headless_pixel_density = density}) {
        app.insert_resource(keel::ClearColor{keel::Color{0, 0, 0}});
    }

    keel::Image draw() {
        app.frame(0);
        return app.screenshot();
    }

    /// In place of the label that was shown before.
    keel::Image show(const keel::TextLabel& label, const keel::Transform2D& transform = {{20, 20}}) {
        if (shown != keel::NULL_ENTITY) world.despawn(shown);
        shown = world.spawn(transform, label);
        world.flush();
        return draw();
    }

    keel::App app;
    keel::World& world = app.world();
    keel::TextRenderer& text = keel::setup_text(app);
    keel::Fonts& fonts = world.resource<keel::Fonts>();
    keel::Entity shown;
};

} // namespace support
