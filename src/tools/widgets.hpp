// The look that all panels share.
#pragma once

#include <keel/core/color.hpp>
#include <keel/core/math.hpp>

#include <imgui.h>

#include <string>
#include <string_view>

namespace keel::tools {

namespace palette {
inline constexpr Color BACKGROUND = Color::hex(0x14171f);
inline constexpr Color WELL = Color::hex(0x0c0e14);
inline constexpr Color RAISED = Color::hex(0x252b39);
inline constexpr Color HOVERED = Color::hex(0x343d52);
inline constexpr Color CHOSEN = Color::hex(0x2b5a8f);
inline constexpr Color TEXT = Color::hex(0xdfe4ee);
inline constexpr Color DIM = Color::hex(0x8791a7);
inline constexpr Color BLUE = Color::hex(0x5aa9ff);
inline constexpr Color GREEN = Color::hex(0x5fd79a);
inline constexpr Color AMBER = Color::hex(0xffb84d);
inline constexpr Color RED = Color::hex(0xff6b72);
inline constexpr Color VIOLET = Color::hex(0xbd93ff);
} // namespace palette

inline ImVec2 im(Vec2 v) {
    return {v.x, v.y};
}

inline ImVec4 im(Color color) {
    return {color.r, color.g, color.b, color.a};
}

inline Vec2 vec(ImVec2 v) {
    return {v.x, v.y};
}

inline ImU32 packed(Color color) {
    return ImGui::ColorConvertFloat4ToU32(im(color));
}

void apply_style();

// Unlike ImGui's own, these give no meaning to a "%" or a "##" in a game's text.

void show_text(std::string_view text, Color color = palette::TEXT);
void show_wrapped(std::string_view text, Color color = palette::DIM);
/// Against the right edge of the window or the cell.
void show_right(std::string_view text, Color color = palette::DIM);
void show_tooltip(std::string_view text);
/// For the last item, while the cursor is on it.
void explain(std::string_view text);

float width_of(std::string_view text);
/// A button that is lit while `is_on`. Returns whether it was clicked.
bool toggle_button(const char* label, bool is_on, float width = 0);
bool button_if(bool is_enabled, const char* label);
/// A small cross against the right edge, on the line of the last item.
bool remove_button();
/// A dot of the colour, and what it stands for.
void show_legend(Color color, std::string_view text);
/// "1,234,567".
std::string with_commas(std::uint64_t number);
/// For searches: ASCII letters match in either case.
bool has_part(std::string_view text, std::string_view part);

/// Calls `show` with the index of each row that is in view, of `count` equally high ones.
template <class Show>
void show_rows_in_view(std::size_t count, Show show) {
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(count));
    while (clipper.Step()) {
        for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) {
            ImGui::PushID(row);
            show(static_cast<std::size_t>(row));
            ImGui::PopID();
        }
    }
}

} // namespace keel::tools
