// The scene is drawn as linear light into a target of its own, which this turns into the frame's colours.
#pragma once

#include "gfx/drawing.hpp"

#include <keel/gfx/graphics.hpp>
#include <keel/render3d/environment.hpp>

namespace keel::render3d {

class PostChain {
public:
    explicit PostChain(Graphics& graphics);

    /// Later draws go to the scene's target, which is cleared to nothing.
    void begin(const PostProcessing& settings);
    /// Replaces the frame. `backdrop` shows where nothing was drawn.
    void finish(const PostProcessing& settings, Color backdrop);

private:
    struct Samples {
        gfx::Renderbuffer each;
        gfx::RenderTarget averages;
    };

    struct Targets {
        Targets(Window& window, IVec2 size, int sample_count);

        gfx::RenderTarget light;
        /// With anti-aliasing.
        std::optional<Samples> samples;
        gfx::Renderbuffer depth;
        gfx::Framebuffer scene;
        /// Each is half the size of the one before.
        std::vector<gfx::RenderTarget> glows;
    };

    void spread_glow(const PostProcessing& settings) const;

    Graphics& graphics_;
    /// Of a pixel with anti-aliasing.
    int sample_count_;
    gfx::Geometry triangle_;
    gfx::Program resolve_;
    gfx::Program bloom_;
    gfx::Program finish_;
    std::optional<Targets> targets_;
};

} // namespace keel::render3d
