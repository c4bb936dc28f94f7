#include "gfx/drawing.hpp"

#include <keel/gfx/graphics.hpp>

#include <epoxy/gl.h>

namespace keel {
namespace {

IVec2 frame_size_of(const Window& window) {
    return glm::max(window.virtual_resolution().pixel_perfect ? window.canvas_size()
                                                              : IVec2(window.canvas_area().size),
                    1);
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
    frame_.framebuffer().clear(clear_color.with_alpha(1));
}

void Graphics::draw_to_frame() const {
    window_.make_current();
    frame_.framebuffer().bind();
    gfx::apply({.blend = true});
}

const gfx::Texture& Graphics::restart_frame() {
    if (!spare_ || spare_->size() != frame_.size()) spare_.emplace(window_, frame_.size());
    std::swap(frame_, *spare_);
    begin_frame({0, 0, 0});
    return spare_->texture();
}

void Graphics::copy_frame_to(std::uint32_t framebuffer) const {
    const Rect area = window_.canvas_area();
    const IVec2 size = area.size;
    const IVec2 corner{area.position.x,
                       static_cast<float>(window_.pixel_size().y) - area.position.y - area.size.y};
    glBindFramebuffer(GL_READ_FRAMEBUFFER, frame_.framebuffer().name());
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
    if (size != window_.pixel_size()) {
        glClearColor(0, 0, 0, 1);
        glClear(GL_COLOR_BUFFER_BIT);
    }
    glBlitFramebuffer(0, 0, frame_.size().x, frame_.size().y, corner.x, corner.y, corner.x + size.x,
                      corner.y + size.y, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    if (!overlay_) return;
    glViewport(0, 0, window_.pixel_size().x, window_.pixel_size().y);
    overlay_();
}

void Graphics::present() const {
    draw_to_frame();
    if (window_.is_headless() || !window_.is_visible()) {
        // With no swap to hold it back, the loop would queue frames without limit.
        glFinish();
        return;
    }
    copy_frame_to(0);
    window_.swap_buffers();
}

Image Graphics::screenshot() const {
    const gfx::RenderTarget shown(window_, glm::max(window_.pixel_size(), 1));
    copy_frame_to(shown.framebuffer().name());
    return shown.read();
}

Graphics& setup_graphics(World& world) {
    if (Graphics* known = world.get_resource<Graphics>()) return *known;
    if (!world.has_resource<Window>())
        throw Error("drawing needs a keel::App, which may be headless, not a bare World");
    Graphics& graphics = world.ensure_resource<Graphics>(world.resource<Window>());
    graphics.begin_frame(world.ensure_resource<ClearColor>().color);
    world.system(places::CLEAR, [](Graphics& own, const ClearColor& clear) {
        if (own.window().is_drawn()) own.begin_frame(clear.color);
    });
    return graphics;
}

} // namespace keel
