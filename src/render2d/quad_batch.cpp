#include "quad_batch.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace keel::render2d {
namespace {

using Piece = gfx::DataTexture::Piece;

/// False if `next` does not start where `piece` ends.
bool extend_piece(Piece& piece, Piece next) {
    if (piece.data() + piece.size() != next.data()) return false;
    piece = {piece.data(), piece.size() + next.size()};
    return true;
}

} // namespace

QuadBatch::QuadBatch(Window& window, const Assets& assets, EffectSources& sources)
    : stream_(window), programs_(window, assets, sources) {
    copies_.reserve(gfx::QuadStream::MAX_QUADS * sizeof(Quad));
}

void QuadBatch::begin_frame(float time) {
    // An error in the last frame may have left quads behind.
    clear();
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

void QuadBatch::add(std::span<const Quad> quads, const gfx::Texture& texture) {
    while (!quads.empty()) {
        if (size_ == gfx::QuadStream::MAX_QUADS) flush();
        if (std::ranges::find(textures_, &texture) == textures_.end()) {
            if (textures_.size() == QuadPrograms::max_textures(material_)) flush();
            textures_.push_back(&texture);
        }
        const auto part = quads.first(std::min(quads.size(), gfx::QuadStream::MAX_QUADS - size_));
        if (!extend_piece(open_piece_, std::as_bytes(part))) {
            close_piece();
            open_piece_ = std::as_bytes(part);
        }
        size_ += part.size();
        quads = quads.subspan(part.size());
    }
}

void QuadBatch::close_piece() {
    // Copying fewer costs less than an upload of their own.
    constexpr std::size_t FEWEST_QUADS = 1024;
    Piece piece = std::exchange(open_piece_, {});
    if (piece.empty()) return;
    if (piece.size() < FEWEST_QUADS * sizeof(Quad)) {
        copies_.insert(copies_.end(), piece.begin(), piece.end());
        piece = std::span(copies_).last(piece.size());
    }
    if (pieces_.empty() || !extend_piece(pieces_.back(), piece)) pieces_.push_back(piece);
}

void QuadBatch::flush() {
    if (size_ == 0) return;
    close_piece();
    use(programs_.get(material_, textures_.size()));
    for (int unit = 0; const gfx::Texture* texture : textures_) texture->bind(unit++);
    stream_.draw(pieces_, size_, QuadPrograms::QUADS_UNIT);
    clear();
}

void QuadBatch::clear() {
    textures_.clear();
    pieces_.clear();
    open_piece_ = {};
    size_ = 0;
    copies_.clear();
}

void QuadBatch::use(const gfx::Program& program) {
    static constexpr std::array<const char*, QuadPrograms::MAX_TEXTURES> NAMES{
        "keel_names[0]", "keel_names[1]", "keel_names[2]", "keel_names[3]",
        "keel_names[4]", "keel_names[5]", "keel_names[6]", "keel_names[7]"};
    // A quad whose texture is none of the others uses the first unit.
    for (std::size_t unit = 1; unit < textures_.size(); ++unit)
        program.set(NAMES[unit], static_cast<int>(textures_[unit]->name()));
    program.set("keel_center", projection_.center);
    program.set("keel_axes", Vec4{projection_.x, projection_.y});
    if (material_.clip) {
        program.set("keel_clip", *material_.clip);
        program.set("keel_middle", projection_.middle);
        program.set("keel_from_pixels", projection_.from_pixels);
    }
    if (material_.shader) {
        program.set("time", time_);
        program.set("parameters", material_.parameters);
    }
    ++draw_calls_;
}

} // namespace keel::render2d
