// The order of the view's draws: all that is solid, then all that is translucent from back to front.
// Neighbours that look alike are joined into one draw.
#pragma once

#include "render3d/card_list.hpp"
#include "render3d/mesh_list.hpp"

#include <variant>

namespace keel::render3d {

class DrawOrder {
public:
    /// A CardRun here is one of `cards_of`.
    using Draw = std::variant<MeshDraw, CardRun>;

    void arrange(MeshList& meshes, const CardList& cards);

    std::span<const Draw> solid() const { return solid_; }
    std::span<const Draw> translucent() const { return translucent_; }
    std::span<const Card> cards_of(const CardRun& run) const {
        return std::span(cards_).subspan(run.first, run.count);
    }

private:
    void append(std::vector<Draw>& draws, std::span<const Card> cards, const CardLook& look);
    void append(const MeshDraw& draw);

    std::vector<const CardRun*> solid_runs_;
    std::vector<std::variant<const TranslucentMesh*, const CardRun*>> layers_;
    std::vector<Draw> solid_;
    std::vector<Draw> translucent_;
    std::vector<Card> cards_;
};

} // namespace keel::render3d
