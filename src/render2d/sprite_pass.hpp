#pragma once

#include "render2d/poses.hpp"
#include "render2d/quad_batch.hpp"
#include "render2d/texture_cache.hpp"

#include <keel/transform/hierarchy.hpp>

#include <map>
#include <vector>

namespace keel::render2d {

/// Turns sprites into quads. Visiting them by entity id and dealing them into layers gives the documented
/// order with no sort.
class SpritePass {
public:
    explicit SpritePass(World& world);

    /// Counts into `stats`.
    void draw(const View2D& view, Poses& poses, TextureCache& textures, QuadBatch& batch,
              RenderStats2D& stats);

private:
    struct Item {
        Quad quad;
        const gfx::Texture* texture = nullptr;
    };

    Query<Entity, const Transform2D, const Sprite, Optional<const Parent>> sprites_;
    /// Kept between frames for their memory.
    std::map<int, std::vector<Item>> layers_;
};

} // namespace keel::render2d
