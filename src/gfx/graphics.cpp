#include "context.hpp"
#include "gfx/drawing.hpp"

#include <keel/gfx/graphics.hpp>

namespace keel {
namespace {

IVec2 frame_size_of(const Window& window) {
    return glm::max(window.virtual_resolution().pixel_perfect ? window.canvas_size()
                                                              : IVec2(window.canvas_area().size),
                    1);
}

} // namespace

Graphics::Graphics(Window& window)
    : window_(window), targets_(window, [&window] {
          auto targets = std::make_unique<Targets>(Targets{{window, frame_size_of(window)}});
          // A screenshot may come before the first frame in this context.
          targets->frame.framebuffer().clear({0, 0, 0});
          return targets;
      }) {}

const gfx::RenderTarget& Graphics::frame() const {
    return targets_.get().frame;
}

std::string Graphics::device_name() const {
    window_.make_current();
    if (!gfx::is_context_alive(window_)) return {};
    return reinterpret_cast<const char*>(window_.gl().GetString(GL_RENDERER));
}

void Graphics::begin_frame(Color clear_color) {
    if (window_.is_context_lost()) return;
    gfx::RenderTarget& target = targets_.get().frame;
    if (target.size() != frame_size_of(window_)) target = gfx::RenderTarget(window_, frame_size_of(window_));
    draw_to_frame();
    // Blending over an alpha of 1 leaves 1, so the frame stays opaque.
    target.framebuffer().clear(clear_color.with_alpha(1));
}

void Graphics::draw_to_frame() const {
    window_.make_current();
    frame().framebuffer().bind();
    gfx::apply(window_, {.blend = true});
}

const gfx::Texture& Graphics::restart_frame() {
    auto& [drawn, spare] = targets_.get();
    if (!spare || spare->size() != drawn.size()) spare.emplace(window_, drawn.size());
    std::swap(drawn, *spare);
    begin_frame({0, 0, 0});
    return spare->texture();
}

void Graphics::copy_frame_to(std::uint32_t framebuffer) const {
    const GlFunctions& gl = window_.gl();
    const gfx::RenderTarget& source = frame();
    const Rect area = window_.canvas_area();
    const IVec2 size = area.size;
    const IVec2 corner{area.position.x,
                       static_cast<float>(window_.pixel_size().y) - area.position.y - area.size.y};
    gl.BindFramebuffer(GL_READ_FRAMEBUFFER, source.framebuffer().name());
    gl.BindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
    if (size != window_.pixel_size()) {
        gl.ClearColor(0, 0, 0, 1);
        gl.Clear(GL_COLOR_BUFFER_BIT);
    }
    gl.BlitFramebuffer(0, 0, source.size().x, source.size().y, corner.x, corner.y, corner.x + size.x,
                       corner.y + size.y, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    if (!overlay_) return;
    gl.Viewport(0, 0, window_.pixel_size().x, window_.pixel_size().y);
    overlay_();
}

void Graphics::present() const {
    if (window_.is_context_lost()) return;
    draw_to_frame();
    if (window_.is_headless() || !window_.is_visible()) {
        // With no swap to hold it back, the loop would queue frames without limit.
        window_.gl().Finish();
        return;
    }
    copy_frame_to(0);
    window_.swap_buffers();
}

Image Graphics::screenshot() const {
    const IVec2 size = glm::max(window_.pixel_size(), 1);
    if (window_.is_context_lost()) {
        const std::size_t count = static_cast<std::size_t>(size.x) * static_cast<std::size_t>(size.y);
        return {size.x, size.y, std::vector(count, Pixel{0, 0, 0, 255})};
    }
    const gfx::RenderTarget shown(window_, size);
    copy_frame_to(shown.framebuffer().name());
    return shown.read();
}

Image Graphics::scaled_frame(IVec2 size) const {
    if (window_.is_context_lost()) return {};
    const gfx::RenderTarget scaled(window_, size);
    const GlFunctions& gl = window_.gl();
    gl.BindFramebuffer(GL_READ_FRAMEBUFFER, frame().framebuffer().name());
    gl.BindFramebuffer(GL_DRAW_FRAMEBUFFER, scaled.framebuffer().name());
    gl.BlitFramebuffer(0, 0, frame().size().x, frame().size().y, 0, 0, size.x, size.y, GL_COLOR_BUFFER_BIT,
                       GL_LINEAR);
    Image image = scaled.read();
    draw_to_frame();
    return image;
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
