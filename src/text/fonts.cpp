#include "assets/component_checks.hpp"
#include "layout_cache.hpp"

#include <keel/scene/python_import.hpp>
#include <keel/text/fonts.hpp>

namespace keel {
namespace {

/// Python Keel's files hold no strings, so the label comes empty.
void import_text_label(const PythonComponent& python) {
    constexpr float PYTHON_FONT_SIZE = 24;
    const float scale = python.number("scale", 1);
    if (!std::isfinite(scale) || scale < 0) python.fail("scale", "it must be finite and not negative");
    python.add(TextLabel{
        .font = python.asset<Font>("font_id", &PythonAssets::fonts),
        .size = PYTHON_FONT_SIZE * scale,
        .color = {python.number("r", 1), python.number("g", 1), python.number("b", 1), python.number("a", 1)},
        .vertical_align = VerticalAlign::Baseline,
        .visible = python.get("visible", true),
    });
}

} // namespace

Fonts::Fonts(const Assets& assets) : layouts_(std::make_unique<text::LayoutCache>(assets)) {}

Fonts::~Fonts() = default;

void Fonts::keel_access(Access& access) {
    access.resource<const Assets>();
    // It also reads Translations, but to declare that would bar it from ticks.
    access.run_alone();
}

TextMetrics Fonts::measure(const TextLabel& label) {
    detail::check_outside_par_each("a measurement of text");
    const text::Layout& layout = layouts_->get(label).layout;
    return {layout.size * label.size, layout.baseline * label.size, layout.lines};
}

int Fonts::count_graphemes(const TextLabel& label) {
    detail::check_outside_par_each("a measurement of text");
    return static_cast<int>(layouts_->get(label).layout.graphemes.size());
}

bool Fonts::is_truncated(const TextLabel& label) {
    detail::check_outside_par_each("a measurement of text");
    return layouts_->get(label).layout.is_truncated;
}

std::span<const Grapheme> Fonts::graphemes(const TextLabel& label) {
    detail::check_outside_par_each("a measurement of text");
    const text::Layout& layout = layouts_->get(label).layout;
    graphemes_.resize(layout.graphemes.size());
    for (std::size_t index = 0; index < graphemes_.size(); ++index)
        graphemes_[index] = layout.grapheme(index, label);
    return graphemes_;
}

std::string_view Fonts::shown_text(const TextLabel& label) {
    detail::check_outside_par_each("a measurement of text");
    return layouts_->get(label).layout.text;
}

void Fonts::add_font(std::string name, Handle<Font> font) {
    layouts_->add_font(std::move(name), font);
}

void Fonts::add_icon(std::string name, Icon icon) {
    layouts_->add_icon(std::move(name), icon);
}

void Fonts::set_fallbacks(std::vector<Handle<Font>> fonts) {
    layouts_->fallbacks = std::move(fonts);
}

std::size_t Fonts::shaped_count() const {
    return layouts_->shaped_count();
}

Fonts& setup_fonts(World& world) {
    if (Fonts* known = world.get_resource<Fonts>()) return *known;
    Assets& assets = setup_assets(world);
    assets.register_type<Font>();
    world.declare_component<TextLabel>();
    detail::add_component_check<TextLabel>(world,
                                           [](Entity, const TextLabel& label) { text::check_label(label); });
    add_python_importer(world, "TextLabel", import_text_label);
    world.system(places::FONTS, [](Fonts& own) { own.layouts_->end_frame(); });
    Fonts& fonts = world.ensure_resource<Fonts>(assets);
    fonts.layouts_->world.emplace(world);
    return fonts;
}

} // namespace keel
