#include "box_tree.hpp"

#include <cmath>

namespace keel::render3d {
namespace {

Bounds around(const Bounds& a, const Bounds& b) {
    return {glm::min(a.low, b.low), glm::max(a.high, b.high)};
}

} // namespace

void BoxTree::build(std::span<const Bounds> boxes) {
    nodes_.clear();
    centers_.clear();
    if (boxes.empty()) return;
    Bounds whole = boxes.front();
    Vec3 total_size{};
    for (const Bounds& box : boxes) {
        whole = around(whole, box);
        total_size += box.size();
    }
    // Centres are measured in average boxes, since a cut is of use only where it parts the boxes too. The
    // second term keeps flat boxes from drawing every cut to their thin axis.
    const auto count = static_cast<float>(boxes.size());
    const Vec3 unit = total_size / count + whole.size() / std::sqrt(count);
    for (std::uint32_t item = 0; item < boxes.size(); ++item) {
        const Vec3 point = boxes[item].center() / unit;
        // NaN cannot be sorted.
        centers_.push_back({glm::mix(point, Vec3(0), glm::isnan(point)), item});
    }
    add_subtree(boxes, centers_);
}

void BoxTree::add_subtree(std::span<const Bounds> boxes, std::span<Center> centers) {
    if (centers.size() == 1) {
        nodes_.push_back({.bounds = boxes[centers.front().item], .item = centers.front().item});
        return;
    }
    Bounds all{Vec3(INFINITY), Vec3(-INFINITY)};
    for (const Center& center : centers) all = around(all, {center.point, center.point});
    const Vec3 spread = all.size();
    int axis = spread.x > spread.y ? 0 : 1;
    if (spread.z > spread[axis]) axis = 2;
    const std::size_t half = centers.size() / 2;
    std::ranges::nth_element(centers, centers.begin() + static_cast<std::ptrdiff_t>(half), {},
                             [axis](const Center& center) { return center.point[axis]; });

    const std::size_t index = nodes_.size();
    nodes_.emplace_back();
    add_subtree(boxes, centers.first(half));
    const auto second = static_cast<std::uint32_t>(nodes_.size());
    add_subtree(boxes, centers.subspan(half));
    nodes_[index] = {.bounds = around(nodes_[index + 1].bounds, nodes_[second].bounds), .second = second};
}

} // namespace keel::render3d
