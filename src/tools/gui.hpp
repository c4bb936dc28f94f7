#pragma once

#include "gui_input.hpp"
#include "gui_renderer.hpp"

#include <keel/gfx/graphics.hpp>

#include <string>

struct ImGuiContext;

namespace keel::tools {

/// One window's Dear ImGui. A frame is laid out between `begin` and `end`, and drawn over the game's picture
/// whenever that is shown or read, until the next `begin` or `hide`.
class Gui {
public:
    Gui(Graphics& graphics, GuiInput& input);
    Gui(const Gui&) = delete;
    Gui& operator=(const Gui&) = delete;
    ~Gui();

    void begin(float elapsed_seconds);
    void end();
    /// Closes the windows and the like that an exception left open.
    static void recover();
    void hide();
    /// The places and sizes of the windows, as text. It is set before the first frame.
    std::string layout() const;
    void set_layout(const std::string& layout);

private:
    void share_clipboard();

    Graphics& graphics_;
    Window& window_;
    GuiInput& input_;
    ImGuiContext* context_;
    gfx::PerContext<GuiRenderer> renderer_;
    /// ImGui borrows this text when it pastes.
    std::string pasted_;
};

} // namespace keel::tools
