#include "render3d/draw_order.hpp"

#include "core/overloaded.hpp"

#include <algorithm>

namespace keel::render3d {

void DrawOrder::arrange(MeshList& meshes, const CardList& cards) {
    solid_runs_.clear();
    layers_.clear();
    for (const TranslucentMesh& mesh : meshes.translucent()) layers_.emplace_back(&mesh);
    for (const CardRun& run : cards.runs()) {
        if (run.look.alpha_mode < AlphaMode::Blend)
            solid_runs_.push_back(&run);
        else
            layers_.emplace_back(&run);
    }

    cards_.clear();
    solid_.assign(meshes.draws(VIEW_PASS).begin(), meshes.draws(VIEW_PASS).end());
    std::ranges::stable_sort(solid_runs_, {}, [](const CardRun* run) {
        return std::tuple(run->look.texture, run->look.alpha_mode, run->look.is_upright);
    });
    for (const CardRun* run : solid_runs_) append(solid_, cards.cards_of(*run), run->look);

    translucent_.clear();
    std::ranges::stable_sort(layers_, std::greater(), [](const auto& layer) {
        return std::visit([](const auto* thing) { return thing->depth; }, layer);
    });
    for (const auto& layer : layers_) {
        std::visit(
            Overloaded{[&](const TranslucentMesh* mesh) { append(meshes.enlist(*mesh)); },
                       [&](const CardRun* run) { append(translucent_, cards.cards_of(*run), run->look); }},
            layer);
    }
}

void DrawOrder::append(std::vector<Draw>& draws, std::span<const Card> cards, const CardLook& look) {
    auto* last = draws.empty() ? nullptr : std::get_if<CardRun>(&draws.back());
    if (last && last->look == look)
        last->count += cards.size();
    else
        draws.emplace_back(CardRun{0, look, cards_.size(), cards.size()});
    cards_.insert(cards_.end(), cards.begin(), cards.end());
}

void DrawOrder::append(const MeshDraw& draw) {
    auto* last = translucent_.empty() ? nullptr : std::get_if<MeshDraw>(&translucent_.back());
    if (last && last->batch == draw.batch)
        last->count += draw.count;
    else
        translucent_.emplace_back(draw);
}

} // namespace keel::render3d
