#include "post_chain.hpp"

#include "frame.hpp"
#include "model/linear_color.hpp"
#include "shaders.hpp"

#include <fmt/core.h>

namespace keel::render3d {

PostChain::Targets::Targets(Window& window, IVec2 size, int sample_count)
    : light(window, size, {Filter::Linear}, gfx::Format::Light),
      samples(sample_count > 1 ? std::optional(Samples{{window, size, gfx::Format::Light, sample_count},
                                                       {window, size, {}, gfx::Format::Light}})
                               : std::nullopt),
      depth(window, size, gfx::Format::Depth, sample_count),
      scene(samples ? gfx::Framebuffer(window, samples->each, depth)
                    : gfx::Framebuffer(window, light.texture(), &depth)) {
    // Down to the same few rows at any resolution, so a glow covers the same share of the picture.
    constexpr int FEWEST_ROWS = 16;
    do {
        size = glm::max(size / 2, 1);
        glows.emplace_back(window, size, TextureOptions{Filter::Linear}, gfx::Format::Light);
    } while (size.y >= FEWEST_ROWS);
}

PostChain::PostChain(Graphics& graphics)
    : graphics_(graphics),
      sample_count_(gfx::usable_samples(graphics.window(), 4)),
      triangle_(screen_triangle(graphics.window())),
      resolve_(graphics.window(), shaders::SCREEN_VERT,
               fmt::format("#define SAMPLES {}\n{}", sample_count_, shaders::RESOLVE_FRAG)),
      bloom_(graphics.window(), shaders::SCREEN_VERT, shaders::BLOOM_FRAG),
      finish_(graphics.window(), shaders::SCREEN_VERT, shaders::FINISH_FRAG) {
    finish_.set("u_glow", 1);
}

void PostChain::begin(const PostProcessing& settings) {
    const IVec2 size = graphics_.frame().size();
    const int samples = settings.anti_aliasing ? sample_count_ : 1;
    if (!targets_ || targets_->light.size() != size || targets_->samples.has_value() != (samples > 1))
        targets_.emplace(graphics_.window(), size, samples);
    targets_->scene.clear({0, 0, 0, 0});
}

void PostChain::spread_glow(const PostProcessing& settings) const {
    const auto blur = [this](const gfx::RenderTarget& from, const gfx::RenderTarget& to, float texels) {
        to.framebuffer().bind();
        from.texture().bind(0);
        bloom_.set("u_reach", texels / Vec2(from.size()));
        triangle_.draw();
    };
    const std::vector<gfx::RenderTarget>& glows = targets_->glows;
    bloom_.set("u_gain", settings.exposure);
    bloom_.set("u_threshold", std::max(settings.bloom_threshold, 0.0F));
    blur(targets_->light, glows.front(), 1);
    bloom_.set("u_gain", 1.0F);
    bloom_.set("u_threshold", 0.0F);
    for (std::size_t level = 1; level < glows.size(); ++level) blur(glows[level - 1], glows[level], 1);
    gfx::apply(graphics_.window(), {.blend = true});
    for (std::size_t level = glows.size() - 1; level > 0; --level) blur(glows[level], glows[level - 1], 0.6F);
}

void PostChain::finish(const PostProcessing& settings, Color backdrop) {
    gfx::apply(graphics_.window(), {});
    if (targets_->samples) {
        const gfx::RenderTarget& averages = targets_->samples->averages;
        targets_->scene.resolve_into(averages.framebuffer());
        targets_->light.framebuffer().bind();
        averages.texture().bind(0);
        resolve_.use();
        triangle_.draw();
    }
    const bool blooms = settings.bloom > 0;
    if (blooms) spread_glow(settings);

    graphics_.draw_to_frame();
    targets_->light.texture().bind(0);
    (blooms ? targets_->glows.front() : targets_->light).texture().bind(1);
    finish_.set("u_exposure", settings.exposure);
    // Each level added all of the light once more.
    finish_.set("u_bloom", blooms ? settings.bloom / static_cast<float>(targets_->glows.size()) : 0);
    finish_.set("u_tone_mapping", static_cast<int>(settings.tone_mapping));
    finish_.set("u_backdrop", model::to_linear(backdrop));
    triangle_.draw();
}

} // namespace keel::render3d
