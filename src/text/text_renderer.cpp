#include "glyph_painter.hpp"

#include <keel/text/text_renderer.hpp>

namespace keel {
namespace {

constexpr int TEXT_RANK = 200;

} // namespace

struct TextRenderer::Parts {
    void paint(Painter& painter) {
        for (const auto [entity, label] : labels) {
            if (label.space != painter.space()) continue;
            try {
                glyphs.add(painter, label, painter.pose_of(entity));
            } catch (const Error& error) {
                glyphs.flush(painter);
                throw Error(to_string(entity) + ": " + error.what());
            }
        }
        for (const auto& [label, position] : std::span(direct).first(direct_count)) {
            if (label.space == painter.space()) glyphs.add(painter, label, {.origin = position});
        }
        glyphs.flush(painter);
    }

    ConstWorldRef world;
    Query<Entity, const TextLabel> labels;
    text::LayoutCache& layouts;
    text::GlyphPainter glyphs;
    /// What `draw` was given. Those past the count are an earlier frame's, kept for their strings' memory.
    std::vector<std::pair<TextLabel, Vec2>> direct{};
    std::size_t direct_count = 0;
};

TextRenderer::TextRenderer(World& world) {
    text::LayoutCache& layouts = *setup_fonts(world).layouts_;
    parts_ = std::make_unique<Parts>(
        Parts{world, world.query<Entity, const TextLabel>(), layouts, {setup_assets(world), layouts}});
    for (const Space space : {Space::World, Space::Screen})
        setup_renderer_2d(world).add_source(space, TEXT_RANK,
                                            [this](Painter& painter) { parts_->paint(painter); });
}

TextRenderer::~TextRenderer() = default;

void TextRenderer::draw(const TextLabel& label, Vec2 position) {
    detail::check_outside_par_each("a drawing");
    if (!parts_->world->is_rendering())
        throw Error("text that is drawn directly lasts one frame, so it is drawn from a render system; "
                    "elsewhere, spawn a TextLabel");
    // Shaped now, so that a bad label is blamed on the system that gave it.
    parts_->layouts.get(label);
    if (parts_->direct_count == parts_->direct.size()) parts_->direct.emplace_back();
    parts_->direct[parts_->direct_count++] = std::pair<const TextLabel&, Vec2>(label, position);
}

void TextRenderer::paint(Painter& painter, const TextLabel& label, const Affine2D& pose) {
    parts_->glyphs.add(painter, label, pose);
    parts_->glyphs.flush(painter);
}

TextStats TextRenderer::stats() const {
    return parts_->glyphs.stats();
}

TextRenderer& setup_text(World& world) {
    if (TextRenderer* known = world.get_resource<TextRenderer>()) return *known;
    TextRenderer& renderer = world.ensure_resource<TextRenderer>(world);
    world.register_component<TextLabel>();
    world.system(places::TEXT_END, [](TextRenderer& own) {
        own.parts_->direct_count = 0;
        own.parts_->glyphs.end_frame();
    });
    return renderer;
}

} // namespace keel
