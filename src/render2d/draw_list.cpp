#include "draw_list.hpp"

#include <algorithm>
#include <compare>
#include <utility>

namespace keel::render2d {
namespace {

Projection projection_of(const Pass& pass) {
    const View2D& view = pass.view;
    const Vec2 middle = glm::round(view.size * pass.pixel_density) / 2.0F;
    const Vec2 pixel = 1.0F / pass.pixel_density;
    if (pass.space == Space::Screen)
        return {
            view.size / 2.0F, {2 / view.size.x, 0}, {0, -2 / view.size.y}, middle, {pixel.x, 0, 0, -pixel.y}};
    // A texture asset has its top row first, unlike a frame.
    const Vec2 flip{1, pass.texture_camera ? -1 : 1};
    const Vec2 scale = 2 * view.camera.zoom / view.size * flip;
    const Vec2 step = pixel * flip / view.camera.zoom;
    const float turn = view.camera.rotation;
    return {view.center(),
            rotated({1, 0}, -turn) * scale,
            rotated({0, 1}, -turn) * scale,
            middle,
            {rotated({step.x, 0}, turn), rotated({0, step.y}, turn)}};
}

} // namespace

void DrawList::begin(const Pass& pass, TextureCache& textures) {
    textures_ = &textures;
    pass_ = pass;
    view_bounds_ = bounds_ = pass.space == Space::Screen ? Rect{{}, pass.view.size} : pass.view.bounds();
    clip_.reset();
    projection_ = projection_of(pass);
    setting_ = {&textures, projection_.center, bounds_.size,
                pass.space == Space::World ? &y_sorted_layers : nullptr,
                pass.texture_camera ? textures.get(pass.texture_camera->target).texture : nullptr};
    part_count_ = 0;
    add_parts(1);
}

void DrawList::set_clip(const std::optional<Rect>& clip) {
    if (clip == clip_) return;
    clip_ = clip;
    bounds_ = clip ? intersection(view_bounds_, *clip) : view_bounds_;
    last_part().set_clip(clip);
}

std::span<QuadLayers> DrawList::add_parts(std::size_t count) {
    parts_.resize(std::max(parts_.size(), part_count_ + count));
    const std::span added = std::span(parts_).subspan(part_count_, count);
    for (QuadLayers& part : added) part.begin(setting_);
    part_count_ += count;
    return added;
}

void DrawList::draw(QuadBatch& batch) {
    const TextureCamera2D* limits = pass_.texture_camera;
    part_layers_.clear();
    for (const QuadLayers& part : std::span(parts_).first(part_count_)) {
        stats_.culled += part.culled();
        for (const auto& [number, layer] : part.layers()) {
            if (limits && (number < limits->first_layer || number > limits->last_layer)) continue;
            if (layer.size() > 0) part_layers_.push_back({&part, &layer});
            stats_.drawn += layer.size();
        }
    }
    std::ranges::sort(part_layers_, {},
                      [](const PartLayer& one) { return std::pair(one.layer->number, one.part); });

    batch.set_projection(projection_);
    for (auto first = part_layers_.begin(); first != part_layers_.end();) {
        const auto end = std::find_if(first, part_layers_.end(), [&](const PartLayer& one) {
            return one.layer->number != first->layer->number;
        });
        draw_layer({first, end}, batch);
        first = end;
    }
    batch.flush();
}

void DrawList::draw_layer(std::span<const PartLayer> sources, QuadBatch& batch) {
    if (!sources.front().layer->is_y_sorted) {
        for (const PartLayer& source : sources) {
            for (std::size_t run = 0; run < source.layer->runs.size(); ++run) draw_run(source, run, batch);
        }
        return;
    }
    sorted_runs_.clear();
    for (std::uint32_t source = 0; source < sources.size(); ++source) {
        const std::span runs = sources[source].layer->runs;
        for (std::uint32_t run = 0; run < runs.size(); ++run)
            sorted_runs_.push_back({runs[run].sort_y, source, run});
    }
    // Not stable_sort, which allocates. This order is total even with NaN.
    std::ranges::sort(sorted_runs_, [](const SortedRun& a, const SortedRun& b) {
        const auto order = std::weak_order(a.sort_y, b.sort_y);
        return order == 0 ? std::pair(a.source, a.run) < std::pair(b.source, b.run) : order > 0;
    });
    for (const SortedRun& sorted : sorted_runs_) draw_run(sources[sorted.source], sorted.run, batch);
}

void DrawList::draw_run(const PartLayer& source, std::size_t index, QuadBatch& batch) {
    const QuadLayers::Run& run = source.layer->runs[index];
    batch.set_material(source.part->material_of(run));
    batch.add(source.layer->quads_of(index), *run.texture);
}

} // namespace keel::render2d
