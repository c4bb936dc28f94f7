#include "box2d3/sensors.hpp"

#include <algorithm>

namespace keel::physics::box2d {

void Sensors::report(b2WorldId world, std::vector<ContactChange<Vec2>>& changes) {
    std::vector<ContactChange<Vec2>> found;
    const auto look_around = [&](const Part& own) {
        const std::uint64_t kinds = own.body().is_dynamic() ? ALL_SHAPES : DYNAMIC_SHAPES;
        each_part_in(world, b2Shape_GetAABB(own.id), kinds, [&](const Part& other) {
            if (&other.body() == &own.body() || !filters_agree(*own.shape, *other.shape)) return;
            const Separation<Vec2> gap = separation_between(placed(own, units_), placed(other, units_));
            if (gap.distance < 0) found.push_back({own.shape->entity, other.shape->entity, true, gap.point});
        });
    };
    for (const auto& [entity, sensor] : sensors_) std::ranges::for_each(sensor->parts, look_around);

    const auto pair_of = [](const ContactChange<Vec2>& change) { return std::pair(change.a, change.b); };
    std::ranges::stable_sort(found, {}, pair_of);
    std::ranges::set_difference(found, overlaps_, std::back_inserter(changes), {}, pair_of, pair_of);
    for (ContactChange<Vec2>& old : overlaps_) old.began = false;
    std::ranges::set_difference(overlaps_, found, std::back_inserter(changes), {}, pair_of, pair_of);
    overlaps_ = std::move(found);
}

} // namespace keel::physics::box2d
