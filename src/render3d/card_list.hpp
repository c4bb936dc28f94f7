// Billboards and specks are both cards: quads that the vertex shader turns towards the camera.
#pragma once

#include "gpu_assets.hpp"
#include "poses.hpp"
#include "volumes.hpp"

#include <keel/render3d/renderer3d.hpp>

namespace keel::render3d {

/// Four texels for card.vert.
struct Card {
    /// Of its middle.
    Vec3 position{};
    float rotation = 0;
    /// A negative side mirrors it.
    Vec2 size{};
    float brightness = 1;
    /// An AlphaMode.
    std::uint8_t alpha_mode = 0;
    bool is_upright = false;
    /// Set by its draw.
    std::uint8_t texture_slot = 0;
    std::uint8_t padding = 0;
    /// In texture coordinates.
    Rect picture{{0, 0}, {1, 1}};
    Color color{};

    bool is_solid() const { return static_cast<AlphaMode>(alpha_mode) < AlphaMode::Blend; }
};
static_assert(sizeof(Card) == 4 * sizeof(Vec4));

struct CardTexture {
    Handle<Texture> handle{};
    TextureUse use = TextureUse::Color;

    bool operator==(const CardTexture&) const = default;
};

/// An upright card's right, up and normal, in the world.
glm::mat3 upright_axes(const ViewVolume& view);

class CardList {
public:
    CardList(World& world, Poses& poses);

    void add_specks(std::span<const Speck> specks, const SpeckLook& look);
    void forget_specks();
    /// Finds the billboards and specks that are in view.
    void gather(const ViewVolume& view, RenderStats3D& stats);

    std::span<const Card> cards() const { return cards_; }
    const CardTexture& texture_of(std::size_t card) const { return textures_[card]; }
    /// Whether any has AlphaMode::Blend.
    bool has_blended() const { return has_blended_; }

private:
    /// A stretch of `specks_`.
    struct SpeckGroup {
        SpeckLook look{};
        std::size_t first = 0;
        std::size_t count = 0;
    };

    void gather_billboard(const ViewVolume& view, const glm::mat3& upright, Entity entity,
                          const Billboard& billboard);
    void gather_specks(const ViewVolume& view, const SpeckGroup& group);
    /// For the cards that have been added since the last call.
    void set_look(Handle<Texture> texture, AlphaMode mode);

    const Assets& assets_;
    Poses& poses_;
    Query<Entity, const Billboard, With<Transform3D>> billboards_;
    std::vector<Speck> specks_;
    std::vector<SpeckGroup> speck_groups_;
    std::vector<Card> cards_;
    std::vector<CardTexture> textures_;
    bool has_blended_ = false;
};

} // namespace keel::render3d
