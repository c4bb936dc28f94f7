#include "dragging.hpp"

namespace keel::ui {

Hit draggable_of(const Stage& stage, Hit hit) {
    for (; hit; hit = hit.parent())
        if (const auto* draggable = stage.world->get<Draggable>(hit.entity()))
            return draggable->enabled && hit.node->is_enabled ? hit : Hit{};
    return {};
}

bool takes_carried(const Stage& stage, Entity target) {
    const auto* carried = stage.world->get<Draggable>(stage.carried.entity);
    const auto* taker = stage.world->get<DropTarget>(target);
    return carried && taker && target != stage.carried.entity &&
           (taker->kind.empty() || taker->kind == carried->kind);
}

bool drop_on(Stage& stage, Hit hit) {
    while (hit && !(hit.node->is_enabled && takes_carried(stage, hit.entity()))) hit = hit.parent();
    const Hit carried = stage.locate(stage.carried.entity);
    if (!hit || !carried) return false;
    stage.events.emplace_back(
        WidgetDropped{stage.id_of(*carried.node), carried.entity(), stage.id_of(*hit.node), hit.entity()});
    stage.carried = {};
    return true;
}

} // namespace keel::ui
