// Billboards and specks are both cards: quads that the vertex shader turns towards the camera.
#pragma once

#include "render3d/poses.hpp"
#include "render3d/volumes.hpp"

namespace keel::render3d {

/// Four texels for card.vert.
struct Card {
    Vec3 position{};
    float rotation = 0;
    Vec2 size{};
    Vec2 anchor{0.5F, 0.5F};
    /// In texture coordinates.
    Rect picture{{0, 0}, {1, 1}};
    Color color{};
};

struct CardLook {
    Handle<Texture> texture{};
    AlphaMode alpha_mode = AlphaMode::Blend;
    float brightness = 1;
    bool is_upright = false;

    bool operator==(const CardLook&) const = default;
};

/// Cards that stay together when things are sorted.
struct CardRun {
    float depth = 0;
    CardLook look{};
    std::size_t first = 0;
    std::size_t count = 0;
};

class CardList {
public:
    CardList(World& world, Poses& poses);

    void add_specks(std::span<const Speck> specks, const SpeckLook& look);
    void forget_specks();
    /// Finds the billboards and specks that are in view.
    void gather(const ViewVolume& view, RenderStats3D& stats);

    std::span<const CardRun> runs() const { return runs_; }
    std::span<const Card> cards_of(const CardRun& run) const {
        return std::span(cards_).subspan(run.first, run.count);
    }

private:
    void gather_billboard(const ViewVolume& view, Entity entity, const Billboard& billboard);
    void gather_specks(const ViewVolume& view, const CardRun& group);

    const Assets& assets_;
    Poses& poses_;
    Query<Entity, const Billboard, With<Transform3D>> billboards_;
    std::vector<Speck> specks_;
    /// Of `specks_`.
    std::vector<CardRun> speck_groups_;
    /// The depth and number of each speck of one group that is in view.
    std::vector<std::pair<float, std::uint32_t>> seen_;
    std::vector<Card> cards_;
    std::vector<CardRun> runs_;
};

} // namespace keel::render3d
