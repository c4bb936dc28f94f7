#include "gui_renderer.hpp"

#include "gfx/drawing.hpp"

#include <imgui.h>

namespace keel::tools {
namespace {

using GuiVertex = gfx::TriangleStream::Vertex;
static_assert(sizeof(ImDrawVert) == sizeof(GuiVertex) &&
              offsetof(ImDrawVert, uv) == offsetof(GuiVertex, uv) &&
              offsetof(ImDrawVert, col) == offsetof(GuiVertex, color));

constexpr std::string_view GUI_VERTEX_SHADER = R"(
layout(location = 0) in vec2 a_position;
layout(location = 1) in vec2 a_uv;
layout(location = 2) in vec4 a_color;
// Its top-left corner and its size.
uniform vec4 u_display;
out vec2 v_uv;
out vec4 v_color;

void main() {
    v_uv = a_uv;
    v_color = a_color;
    gl_Position = vec4((a_position - u_display.xy) / u_display.zw * vec2(2.0, -2.0) + vec2(-1.0, 1.0), 0.0, 1.0);
}
)";

constexpr std::string_view GUI_FRAGMENT_SHADER = R"(
uniform sampler2D u_texture;
in vec2 v_uv;
in vec4 v_color;
out vec4 o_color;

void main() {
    vec4 color = v_color * texture(u_texture, v_uv);
    o_color = vec4(color.rgb * color.a, color.a);
}
)";

gfx::Texture font_texture(Window& window, ImFontAtlas& fonts) {
    unsigned char* bytes = nullptr;
    IVec2 size{};
    fonts.GetTexDataAsRGBA32(&bytes, &size.x, &size.y);
    gfx::Texture texture(window, size, {Filter::Linear});
    texture.write(std::span(reinterpret_cast<const Pixel*>(bytes),
                            static_cast<std::size_t>(size.x) * static_cast<std::size_t>(size.y)));
    return texture;
}

template <class T>
std::span<const T> items_of(const ImVector<T>& vector) {
    return {vector.begin(), vector.end()};
}

} // namespace

GuiRenderer::GuiRenderer(Window& window, ImFontAtlas& fonts)
    : window_(window),
      font_(font_texture(window, fonts)),
      program_(window, GUI_VERTEX_SHADER, GUI_FRAGMENT_SHADER),
      triangles_(window) {}

void GuiRenderer::draw(const ImDrawData& data) const {
    const auto set_state = [&] {
        gfx::apply(window_, {.blend = true});
        program_.set("u_display",
                     Vec4(data.DisplayPos.x, data.DisplayPos.y, data.DisplaySize.x, data.DisplaySize.y));
    };
    set_state();
    for (int index = 0; index < data.CmdListsCount; ++index) {
        const ImDrawList& list = *data.CmdLists[index];
        triangles_.write(std::as_bytes(items_of(list.VtxBuffer)), items_of(list.IdxBuffer));
        for (const ImDrawCmd& command : list.CmdBuffer) {
            // NOLINTNEXTLINE(performance-no-int-to-ptr): ImGui's constant is -1.
            if (command.UserCallback == ImDrawCallback_ResetRenderState)
                set_state();
            else if (command.UserCallback)
                command.UserCallback(&list, &command);
            else
                draw(data, command);
        }
    }
    gfx::stop_clipping(window_);
}

void GuiRenderer::draw(const ImDrawData& data, const ImDrawCmd& command) const {
    const Vec2 origin{data.DisplayPos.x, data.DisplayPos.y};
    const Vec2 density{data.FramebufferScale.x, data.FramebufferScale.y};
    const Vec2 low = (Vec2(command.ClipRect.x, command.ClipRect.y) - origin) * density;
    const Vec2 high = (Vec2(command.ClipRect.z, command.ClipRect.w) - origin) * density;
    if (high.x <= low.x || high.y <= low.y) return;
    gfx::clip_to(window_, Vec2(low.x, static_cast<float>(window_.pixel_size().y) - high.y), high - low);

    const auto name = static_cast<std::uint32_t>(reinterpret_cast<std::uintptr_t>(command.TextureId));
    gfx::bind_texture(window_, name != 0 ? name : font_.name(), 0);
    triangles_.draw(command.IdxOffset, command.ElemCount, command.VtxOffset);
}

} // namespace keel::tools
