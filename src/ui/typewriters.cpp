#include "typewriters.hpp"

#include "scrolling.hpp"

namespace keel::ui {

void run_typewriters(Stage& stage, float dt) {
    for (auto [entity, caption, typewriter] : stage.world->query<Entity, const Caption, Typewriter>()) {
        if (typewriter.text != caption.text) {
            typewriter.text = caption.text;
            typewriter.letters = 0;
            typewriter.is_done = false;
            stage.scrolls.erase(entity);
        }
        const Hit hit = typewriter.is_done ? Hit{} : stage.locate(entity);
        if (!hit) continue;
        const WidgetContext context(stage, *hit.sheet, *hit.node);
        const TextLabel& label =
            Stage::label_of(context, caption.text, {.align = caption.align, .is_markup = caption.is_markup});
        typewriter.letters = std::fmax(typewriter.letters + typewriter.letters_per_second * dt, 0.0F);
        const auto letters = static_cast<float>(stage.fonts.count_graphemes(label));
        typewriter.is_done = typewriter.letters >= letters;
        if (!hit.node->scrolls()) continue;
        // Lines are about equally long, so this keeps the one that is being typed in view.
        const double bottom = hit.node->content.y * typewriter.letters / std::max(letters, 1.0F) +
                              1.5 * context.theme().caption_size;
        scroll_to_show(stage, *hit.node, 1, bottom, bottom);
    }
}

} // namespace keel::ui
