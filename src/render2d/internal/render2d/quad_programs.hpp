#pragma once

#include "render2d/quad.hpp"

#include <keel/assets/assets.hpp>
#include <keel/gfx/objects.hpp>

#include <array>
#include <optional>
#include <string>
#include <unordered_map>

namespace keel::render2d {

/// What is known of a game's shader, which a lost context must not take with it.
struct EffectSource {
    std::uint64_t tried_version = 0;
    /// The last version that compiled.
    std::optional<std::string> working{};
};
using EffectSources = std::unordered_map<Handle<Shader>, EffectSource>;

/// The GPU programs that draw quads, each compiled on first use. Each has a twin that clips, so that what has
/// no clip pays nothing for them.
class QuadPrograms {
public:
    /// Half of what OpenGL and WebGL promise: every texture in a batch makes its fragments a little dearer.
    static constexpr std::size_t MAX_TEXTURES = 8;
    static constexpr int QUADS_UNIT = MAX_TEXTURES;

    QuadPrograms(Window& window, const Assets& assets, EffectSources& sources)
        : window_(window), assets_(assets), sources_(sources) {}

    static std::size_t max_textures(const Material& material) { return material.shader ? 1 : MAX_TEXTURES; }
    const gfx::Program& get(const Material& material, std::size_t textures);
    /// Null, with the reason logged, if no version of it has compiled.
    const gfx::Program* effect(Handle<Shader> shader);
    void drop_unloaded();

private:
    struct Effect {
        gfx::Program whole;
        std::optional<gfx::Program> clipped{};
    };

    gfx::Program link(std::string_view fragment_shader, std::size_t textures) const;
    gfx::Program compile(std::string_view fragment_source, std::size_t textures, bool is_clipped) const;
    gfx::Program compile_effect(std::string_view source, bool is_clipped) const;
    /// False, with the reason logged, if it does not compile.
    bool try_effect(Handle<Shader> shader, std::string_view source);

    Window& window_;
    const Assets& assets_;
    EffectSources& sources_;
    /// By whether it clips, and then by the number of textures, less one.
    std::array<std::array<std::optional<gfx::Program>, MAX_TEXTURES>, 2> plain_;
    std::array<std::optional<gfx::Program>, 2> box_;
    std::unordered_map<Handle<Shader>, Effect> effects_;
};

} // namespace keel::render2d
