// Gathers the world's lights. A pixel pays only for the point and spot lights near it: the view is cut into
// slices across, up and ahead, each slice has a bit for each light that touches it, and a pixel takes the
// lights that are in all three of its slices.
#pragma once

#include "frame.hpp"
#include "poses.hpp"
#include "volumes.hpp"

#include <keel/render3d/renderer3d.hpp>

namespace keel::render3d {

class Lighting {
public:
    /// Three texels for lighting.glsl.
    struct Lamp {
        Vec3 position{};
        float radius = 0;
        Vec3 color{};
        /// The cosine from the axis, times this, plus the offset, is 0 at the cone's rim and 1 in its core.
        float cone_scale = 0;
        /// Against the beam.
        Vec3 axis{};
        float cone_offset = 1;
    };

    Lighting(World& world, Poses& poses, int shadow_resolution);

    /// Writes the lights' part of `block`.
    void gather(const ViewVolume& view, FrameBlock& block);

    /// Nothing if no sun casts shadows.
    const std::optional<Cascades>& cascades() const { return cascades_; }
    std::span<const Lamp> lamps() const { return lamps_; }
    /// For each axis and slice, `FrameBlock::light_words` words.
    std::span<const std::uint32_t> masks() const { return masks_; }

private:
    void add_sun(const DirectionalLight& sun, const ViewVolume& view, FrameBlock& block);
    void gather_lamps(const ViewVolume& view);
    void fill_masks(const ViewVolume& view, FrameBlock& block);

    ConstWorldRef world_;
    Poses& poses_;
    int shadow_resolution_;
    std::optional<Cascades> cascades_;
    std::vector<Lamp> lamps_;
    std::vector<std::uint32_t> masks_;
};

} // namespace keel::render3d
