#pragma once

#include "render2d/quad.hpp"

#include <keel/assets/assets.hpp>
#include <keel/gfx/objects.hpp>

#include <array>
#include <optional>
#include <unordered_map>

namespace keel::render2d {

/// The GPU programs that draw quads, each compiled on first use.
class QuadPrograms {
public:
    /// Half of what OpenGL 3.3 promises: every texture in a batch makes its fragments a little dearer.
    static constexpr std::size_t MAX_TEXTURES = 8;
    static constexpr int QUADS_UNIT = MAX_TEXTURES;

    QuadPrograms(Window& window, const Assets& assets) : window_(window), assets_(assets) {}

    static std::size_t max_textures(const Material& material) { return material.shader ? 1 : MAX_TEXTURES; }
    const gfx::Program& get(const Material& material, std::size_t textures);
    /// For QuadStream::draw_points.
    const gfx::Program& points();
    /// Null, with the reason logged, if no version of it has compiled.
    const gfx::Program* effect(Handle<Shader> shader);
    void drop_unloaded();

private:
    struct Effect {
        /// The last version that compiled.
        std::optional<gfx::Program> program;
        std::uint64_t tried_version = 0;
    };

    gfx::Program compile(std::string_view fragment_source, std::size_t textures) const;

    Window& window_;
    const Assets& assets_;
    /// By the number of textures, less one.
    std::array<std::optional<gfx::Program>, MAX_TEXTURES> plain_;
    std::optional<gfx::Program> box_;
    std::optional<gfx::Program> points_;
    std::unordered_map<Handle<Shader>, Effect> effects_;
};

} // namespace keel::render2d
