#pragma once

#include "preferences.hpp"

#include <keel/platform/window.hpp>
#include <keel/ui/ui.hpp>

namespace keel::settings {

/// The rows for the full screen, the window's size, the UI's scale and the language.
class DisplayOptions {
public:
    /// Applies what was saved.
    DisplayOptions(World& world, const Preferences& saved);

    static std::vector<WidgetTree> widgets();

    /// Acts on this frame's events, and notes them. False if there were none.
    bool obey(World& world, Preferences& chosen);
    /// The game may change these too, so the widgets follow the truth.
    void show(World& world);

private:
    void apply_language(World& world);
    void show_sizes(DropDown& widget, const Window& window);

    /// The game's own. The others keep its proportions.
    IVec2 first_size_;
    /// As the drop-down lists them.
    std::vector<IVec2> sizes_;
    /// Until there are Translations, which may be set up later.
    std::string waiting_language_;
};

} // namespace keel::settings
