#include <keel/gfx/graphics.hpp>

#include <epoxy/gl.h>

namespace keel {
namespace {

IVec2 frame_size_of(const Window& window) {
    return glm::max(window.pixel_size(), 1);
}

} // namespace

Graphics::Graphics(Window& window) : window_(window), frame_(window, frame_size_of(window)) {}

std::string Graphics::device_name() const {
    window_.make_current();
    return reinterpret_cast<const char*>(glGetString(GL_RENDERER));
}

void Graphics::begin_frame(Color clear_color) {
    if (frame_.size() != frame_size_of(window_)) frame_ = gfx::RenderTarget(window_, frame_size_of(window_));
    draw_to_frame();
    // Blending over an alpha of 1 leaves 1, so the frame stays opaque.
    glClearColor(clear_color.r, clear_color.g, clear_color.b, 1);
    glClear(GL_COLOR_BUFFER_BIT);
}

void Graphics::draw_to_frame() const {
    window_.make_current();
    frame_.bind();
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
}

void Graphics::present() const {
    draw_to_frame();
    if (window_.is_headless() || !window_.is_visible()) {
        // With no swap to hold it back, the loop would queue frames without limit.
        glFinish();
        return;
    }
    const IVec2 from = frame_.size();
    const IVec2 to = window_.pixel_size();
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    glBlitFramebuffer(0, 0, from.x, from.y, 0, 0, to.x, to.y, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    window_.swap_buffers();
}

Image Graphics::screenshot() const {
    window_.make_current();
    return frame_.read();
}

Graphics& setup_graphics(World& world) {
    if (Graphics* known = world.get_resource<Graphics>()) return *known;
    if (!world.has_resource<Window>())
        throw Error("drawing needs a keel::App, which may be headless, not a bare World");
    Graphics& graphics = world.ensure_resource<Graphics>(world.resource<Window>());
    graphics.begin_frame(world.ensure_resource<ClearColor>().color);
    world.system(places::CLEAR, [](Graphics& own, const ClearColor& clear) { own.begin_frame(clear.color); });
    return graphics;
}

} // namespace keel
