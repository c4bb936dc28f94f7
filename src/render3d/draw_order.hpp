// The order of the view's draws: all that is solid, then all that is translucent from back to front.
// Neighbours that look alike are joined into one draw.
#pragma once

#include "back_to_front.hpp"
#include "card_list.hpp"
#include "fading.hpp"
#include "mesh_list.hpp"

#include <array>
#include <deque>
#include <variant>

namespace keel::render3d {

/// Writes only the depth of fading meshes, so that their own draws then pass only at their nearest surface.
struct DepthDraw {
    MeshDraw meshes{};
};

/// A stretch of `DrawOrder::cards`.
struct CardDraw {
    /// So that the particles of several emitters can mingle without a draw call at each change.
    static constexpr std::size_t MAX_TEXTURES = 8;

    bool is_solid = false;
    std::size_t first = 0;
    std::size_t count = 0;
    std::array<CardTexture, MAX_TEXTURES> slots{};
    std::size_t used_slots = 0;

    std::span<const CardTexture> textures() const { return std::span(slots).first(used_slots); }
};

class DrawOrder {
public:
    using Draw = std::variant<MeshDraw, DepthDraw, CardDraw>;

    DrawOrder(const World& world, const Assets& assets) : fading_(world, assets) {}

    void arrange(const ViewVolume& view, MeshList& meshes, const CardList& cards);

    std::span<const Draw> solid() const { return solid_; }
    std::span<const Draw> translucent() const { return translucent_; }
    std::span<const Card> cards_of(const CardDraw& draw) const {
        return std::span(cards_).subspan(draw.first, draw.count);
    }

private:
    void deal_cards(const ViewVolume& view, const CardList& cards);
    void arrange_parallel_cards(const CardList& cards);
    void add_mesh_occluders(const ViewVolume& view, MeshList& meshes);
    void add_upright_occluders(const ViewVolume& view, const CardList& cards);
    void add_surface(Surface surface, Side side, std::uint32_t mesh);
    /// Null if they are few enough to try one by one.
    const BoxTree* tree_of(std::span<const Surface> surfaces);

    void append_meshes(MeshList& meshes, const Occluder& occluder);
    void append(const MeshDraw& draw);
    void append(std::vector<Draw>& draws, const CardList& cards, std::uint32_t index);

    // The cards' numbers, by kind.
    std::vector<SortEntry> solid_cards_;
    std::vector<SortEntry> facing_cards_;
    std::vector<SortEntry> upright_cards_;
    std::vector<SortEntry> scratch_;

    FadingGroups fading_;
    /// One for each translucent mesh.
    std::vector<Surface> placed_;
    /// Each mesh, by the leader of its group.
    std::vector<SortEntry> grouped_;
    /// Those of the occluders, and the mesh that each is of.
    std::vector<Surface> surfaces_;
    std::vector<std::uint32_t> surface_meshes_;
    /// First one for each of `upright_cards_`, then those of the meshes.
    std::vector<Occluder> occluders_;
    /// Occluders point into it.
    std::deque<BoxTree> trees_;
    std::vector<Bounds> tree_boxes_;
    BackToFront sorter_;
    std::vector<MeshDraw> group_draws_;

    std::vector<Draw> solid_;
    std::vector<Draw> translucent_;
    std::vector<Card> cards_;
};

} // namespace keel::render3d
