#include "widgets.hpp"

#include <algorithm>

namespace keel::tools {

void apply_style() {
    ImGuiStyle& style = ImGui::GetStyle();
    style.WindowPadding = {10, 8};
    style.FramePadding = {7, 3};
    style.ItemSpacing = {6, 5};
    style.ItemInnerSpacing = {4, 4};
    style.CellPadding = {4, 2};
    style.IndentSpacing = 12;
    style.ScrollbarSize = 11;
    style.WindowRounding = style.PopupRounding = 6;
    style.FrameRounding = style.ChildRounding = style.TabRounding = style.GrabRounding = 3;
    style.DisabledAlpha = 0.4F;

    using namespace palette;
    const auto paint = [&](Color color, std::initializer_list<ImGuiCol> parts) {
        for (const ImGuiCol part : parts) style.Colors[part] = im(color);
    };
    paint(TEXT, {ImGuiCol_Text});
    paint(DIM, {ImGuiCol_TextDisabled, ImGuiCol_ScrollbarGrabHovered, ImGuiCol_ScrollbarGrabActive});
    paint(BACKGROUND.with_alpha(0.97F), {ImGuiCol_WindowBg});
    paint(BACKGROUND, {ImGuiCol_PopupBg, ImGuiCol_Tab, ImGuiCol_TableHeaderBg});
    paint(WELL, {ImGuiCol_TitleBg, ImGuiCol_TitleBgActive, ImGuiCol_TitleBgCollapsed, ImGuiCol_MenuBarBg});
    paint(RAISED, {ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_Header, ImGuiCol_Separator,
                   ImGuiCol_ResizeGrip, ImGuiCol_TableBorderLight, ImGuiCol_TableBorderStrong});
    paint(HOVERED, {ImGuiCol_Border, ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_ButtonHovered,
                    ImGuiCol_HeaderHovered, ImGuiCol_TabHovered, ImGuiCol_ScrollbarGrab});
    paint(CHOSEN,
          {ImGuiCol_ButtonActive, ImGuiCol_HeaderActive, ImGuiCol_TabActive, ImGuiCol_TextSelectedBg});
    paint(BLUE, {ImGuiCol_CheckMark, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive, ImGuiCol_PlotLines,
                 ImGuiCol_PlotHistogram});
    paint(WELL.with_alpha(0), {ImGuiCol_ScrollbarBg});
}

void show_text(std::string_view text, Color color) {
    ImGui::PushStyleColor(ImGuiCol_Text, im(color));
    ImGui::TextUnformatted(text.empty() ? "" : text.data(),
                           text.empty() ? nullptr : text.data() + text.size());
    ImGui::PopStyleColor();
}

void show_wrapped(std::string_view text, Color color) {
    ImGui::PushTextWrapPos();
    show_text(text, color);
    ImGui::PopTextWrapPos();
}

void show_right(std::string_view text, Color color) {
    const float spare = ImGui::GetContentRegionAvail().x - width_of(text);
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(spare, 0.0F));
    show_text(text, color);
}

void show_tooltip(std::string_view text) {
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(420);
    show_text(text);
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

void explain(std::string_view text) {
    if (ImGui::IsItemHovered() && !ImGui::IsItemActive()) show_tooltip(text);
}

float width_of(std::string_view text) {
    return text.empty() ? 0 : ImGui::CalcTextSize(text.data(), text.data() + text.size()).x;
}

bool toggle_button(const char* label, bool is_on, float width) {
    if (is_on) {
        ImGui::PushStyleColor(ImGuiCol_Button, im(palette::CHOSEN));
        ImGui::PushStyleColor(ImGuiCol_ButtonHovered, im(mix(palette::CHOSEN, palette::BLUE, 0.2F)));
    }
    const bool is_clicked = ImGui::Button(label, {width, 0});
    if (is_on) ImGui::PopStyleColor(2);
    return is_clicked;
}

bool button_if(bool is_enabled, const char* label) {
    ImGui::BeginDisabled(!is_enabled);
    const bool is_clicked = ImGui::Button(label);
    ImGui::EndDisabled();
    return is_clicked;
}

bool remove_button() {
    const float side = ImGui::GetFrameHeight();
    ImGui::SameLine();
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x - side);
    ImGui::PushStyleColor(ImGuiCol_Button, 0U);
    ImGui::PushStyleColor(ImGuiCol_Text, im(palette::DIM));
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, ImGui::GetStyle().FramePadding.y});
    const bool is_clicked = ImGui::Button("×", {side, side});
    ImGui::PopStyleVar();
    ImGui::PopStyleColor(2);
    return is_clicked;
}

void show_legend(Color color, std::string_view text) {
    const float line = ImGui::GetTextLineHeight();
    ImGui::Dummy({8, line});
    ImGui::GetWindowDrawList()->AddCircleFilled(im(vec(ImGui::GetItemRectMin()) + Vec2{4, line / 2}), 4,
                                                packed(color));
    ImGui::SameLine();
    show_text(text, palette::DIM);
}

std::string with_commas(std::uint64_t number) {
    std::string digits = std::to_string(number);
    for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, 1, ',');
    return digits;
}

bool has_part(std::string_view text, std::string_view part) {
    const auto lower = [](char letter) {
        return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
    };
    return part.empty() || !std::ranges::search(text, part, {}, lower, lower).empty();
}

} // namespace keel::tools
