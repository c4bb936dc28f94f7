#include "typewriters.hpp"

namespace keel::ui {

void run_typewriters(Stage& stage, float dt) {
    for (auto [entity, caption, typewriter] : stage.world->query<Entity, const Caption, Typewriter>()) {
        if (typewriter.text != caption.text) {
            typewriter.text = caption.text;
            typewriter.letters = 0;
            typewriter.is_done = false;
        }
        const Hit hit = typewriter.is_done ? Hit{} : stage.locate(entity);
        if (!hit) continue;
        const WidgetContext context(stage, *hit.sheet, *hit.node);
        context.measure(caption.text, {.align = caption.align, .is_markup = caption.is_markup});
        typewriter.letters = std::fmax(typewriter.letters + typewriter.letters_per_second * dt, 0.0F);
        typewriter.is_done =
            typewriter.letters >= static_cast<float>(stage.fonts.count_graphemes(stage.label));
    }
}

} // namespace keel::ui
