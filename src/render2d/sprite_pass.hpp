#pragma once

#include "clips.hpp"
#include "draw_list.hpp"
#include "ecs/slices.hpp"
#include "poses.hpp"

#include <keel/transform/hierarchy.hpp>

#include <array>
#include <vector>

namespace keel::render2d {

using SpriteQuery =
    Query<Entity, const Transform2D, const Sprite, Optional<const Parent>, Optional<const SpriteEffect>>;

/// Turns sprites into quads. With many of them, each thread takes a range of ids and a part of the list.
class SpritePass {
public:
    SpritePass(World& world, const Poses& poses, const Clips& clips);

    /// Adds the visible sprites by ascending entity id.
    void paint(DrawList& list);

private:
    struct Worker {
        PoseCache<Affine2D> ancestors{Affine2D{}};
        Clips::Cache clips{std::nullopt};
        /// Those that it found were not on the GPU.
        std::vector<TextureUse> missing_textures{};
    };

    void paint_slice(detail::Slice slice, PixelSnap* snap, QuadLayers& part);

    const Poses& poses_;
    const Clips& clips_;
    SpriteQuery sprites_;
    std::array<Worker, detail::Slices::MOST> workers_{};
};

} // namespace keel::render2d
