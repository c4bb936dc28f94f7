#include "glyph_painter.hpp"

#include <keel/text/text_renderer.hpp>

namespace keel {
namespace {

constexpr int TEXT_RANK = 200;

} // namespace

struct TextRenderer::Parts {
    struct Direct {
        TextLabel label{};
        Vec2 position{};
        std::vector<GraphemeEffect> effects{};
    };

    /// Leaves the results in `effects`.
    void ask(const TextEffect& effect, const TextLabel& label) {
        const text::Layout& layout = layouts.get(label).layout;
        // Taken out meanwhile, since the game's function may itself draw text.
        std::vector<GraphemeEffect> answers = std::move(effects);
        answers.resize(effect ? layout.graphemes.size() : 0);
        for (std::size_t index = 0; index < answers.size(); ++index)
            answers[index] = effect(static_cast<int>(index), layout.grapheme(index, label));
        effects = std::move(answers);
    }

    void paint(Painter& painter) {
        for (const auto [entity, label] : labels) {
            if (label.space != painter.space()) continue;
            try {
                glyphs.add(painter, label, painter.pose_of(entity), {},
                           label.space == Space::World ? painter.clip_of(entity) : std::nullopt);
            } catch (const Error& error) {
                glyphs.flush(painter);
                throw Error(to_string(entity) + ": " + error.what());
            }
        }
        for (const Direct& one : std::span(direct).first(direct_count)) {
            if (one.label.space == painter.space())
                glyphs.add(painter, one.label, {.origin = one.position}, one.effects);
        }
        glyphs.flush(painter);
    }

    ConstWorldRef world;
    Query<Entity, const TextLabel> labels;
    text::LayoutCache& layouts;
    text::GlyphPainter glyphs;
    /// What `draw` was given. Those past the count are an earlier frame's, kept for their strings' memory.
    std::vector<Direct> direct{};
    std::size_t direct_count = 0;
    std::vector<GraphemeEffect> effects{};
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
    draw(label, position, {});
}

void TextRenderer::draw(const TextLabel& label, Vec2 position, const TextEffect& effect) {
    detail::check_outside_par_each("a drawing");
    if (!parts_->world->is_rendering())
        throw Error("text that is drawn directly lasts one frame, so it is drawn from a render system; "
                    "elsewhere, spawn a TextLabel");
    // Shaped now, so that a bad label is blamed on the system that gave it.
    parts_->ask(effect, label);
    if (parts_->direct_count == parts_->direct.size()) parts_->direct.emplace_back();
    Parts::Direct& kept = parts_->direct[parts_->direct_count++];
    kept.label = label;
    kept.position = position;
    kept.effects = parts_->effects;
}

void TextRenderer::paint(Painter& painter, const TextLabel& label, const Affine2D& pose) {
    parts_->glyphs.add(painter, label, pose);
    parts_->glyphs.flush(painter);
}

void TextRenderer::paint(Painter& painter, const TextLabel& label, const Affine2D& pose,
                         const TextEffect& effect) {
    parts_->ask(effect, label);
    parts_->glyphs.add(painter, label, pose, parts_->effects);
    parts_->glyphs.flush(painter);
}

void TextRenderer::queue(Painter& painter, const TextLabel& label, const Affine2D& pose) {
    parts_->glyphs.add(painter, label, pose);
}

void TextRenderer::flush(Painter& painter) {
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
