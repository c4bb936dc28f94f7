#pragma once

#include "gfx/triangle_stream.hpp"

struct ImDrawData;
struct ImDrawCmd;
struct ImFontAtlas;

namespace keel::tools {

/// Draws what Dear ImGui has laid out. A null ImTextureID is the font, and any other is an OpenGL name.
class GuiRenderer {
public:
    GuiRenderer(Window& window, ImFontAtlas& fonts);

    /// Over whatever target is bound, which has the window's size.
    void draw(const ImDrawData& data) const;

private:
    void draw(const ImDrawData& data, const ImDrawCmd& command) const;

    Window& window_;
    gfx::Texture font_;
    gfx::Program program_;
    gfx::TriangleStream triangles_;
};

} // namespace keel::tools
