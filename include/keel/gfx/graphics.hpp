#pragma once

#include <keel/core/color.hpp>
#include <keel/ecs/world.hpp>
#include <keel/gfx/objects.hpp>
#include <keel/gfx/per_context.hpp>

#include <functional>
#include <optional>
#include <string>

namespace keel {

namespace places {
/// Sizes the frame to the window and clears it.
inline constexpr Place CLEAR{"clear", Phase::Render, -900};
} // namespace places

/// A resource: what shows where nothing is drawn.
struct ClearColor {
    Color color{0.05F, 0.05F, 0.08F};
};
KEEL_REFLECT(keel::ClearColor, color)
KEEL_PRESENTATION(ClearColor)

/// A resource: the frame that renderers draw into. It is a texture rather than the window's own framebuffer,
/// so it can be read after it is shown, and is the same with and without a display.
class Graphics {
public:
    explicit Graphics(Window& window);

    static void keel_access(Access& access) { access.run_alone(); }

    Window& window() const { return window_; }
    /// The GPU, as its driver names it. Empty while the context is lost.
    std::string device_name() const;

    /// It covers the window's canvas.
    const gfx::RenderTarget& frame() const;

    void begin_frame(Color clear_color);
    /// Later draws go to the frame, blended with premultiplied alpha.
    void draw_to_frame() const;
    /// For an effect on the whole picture: starts a black frame, and returns what had been drawn.
    const gfx::Texture& restart_frame();
    /// For tools: `draw` covers the frame in the window and in screenshots. It spans the whole window at full
    /// resolution, whatever the canvas, and no screen effect touches it. An empty function removes it.
    void set_overlay(std::function<void()> draw) { overlay_ = std::move(draw); }
    /// Shows the frame in the window.
    void present() const;
    /// The last frame as the window shows it, opaque, in framebuffer pixels. Black while the context is lost.
    Image screenshot() const;
    /// What has been drawn of this frame so far, stretched to `size`.
    Image scaled_frame(IVec2 size) const;

private:
    struct Targets {
        gfx::RenderTarget frame;
        std::optional<gfx::RenderTarget> spare{};
    };

    void copy_frame_to(std::uint32_t framebuffer) const;

    Window& window_;
    mutable gfx::PerContext<Targets> targets_;
    std::function<void()> overlay_;
};

/// Starts OpenGL in an App's window. A renderer's set-up call does this.
Graphics& setup_graphics(World& world);

} // namespace keel
