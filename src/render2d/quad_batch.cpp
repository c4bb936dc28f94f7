#include "quad_batch.hpp"

#include <algorithm>

namespace keel::render2d {

void QuadBatch::begin_frame(float time) {
    time_ = time;
    draw_calls_ = 0;
    programs_.drop_unloaded();
}

void QuadBatch::set_projection(const Projection& projection) {
    flush();
    projection_ = projection;
}

void QuadBatch::set_material(const Material& material) {
    if (material == material_) return;
    flush();
    material_ = material;
}

void QuadBatch::switch_to(const gfx::Texture& texture) {
    if (std::ranges::find(textures_, &texture) == textures_.end()) {
        if (textures_.size() == QuadPrograms::max_textures(material_)) flush();
        textures_.push_back(&texture);
    }
    unit_ = static_cast<std::uint32_t>(std::ranges::find(textures_, &texture) - textures_.begin());
}

void QuadBatch::flush() {
    if (quads_.empty()) return;
    use(programs_.get(material_, textures_.size()));
    for (int unit = 0; const gfx::Texture* texture : textures_) texture->bind(unit++);
    stream_.draw(std::as_bytes(std::span(quads_)), quads_.size(), QuadPrograms::QUADS_UNIT);
    quads_.clear();
    textures_.clear();
}

void QuadBatch::draw_in_place(std::span<const Quad> quads, const gfx::Texture& texture) {
    flush();
    texture.bind(0);
    while (!quads.empty()) {
        const auto part = quads.first(std::min(quads.size(), gfx::QuadStream::MAX_QUADS));
        quads = quads.subspan(part.size());
        use(programs_.get(material_, 1));
        stream_.draw(std::as_bytes(part), part.size(), QuadPrograms::QUADS_UNIT);
    }
}

void QuadBatch::use(const gfx::Program& program) {
    program.set("keel_center", projection_.center);
    program.set("keel_axes", Vec4{projection_.x, projection_.y});
    if (material_.shader) {
        program.set("time", time_);
        program.set("parameters", material_.parameters);
    }
    ++draw_calls_;
}

} // namespace keel::render2d
