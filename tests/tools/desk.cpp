#include "tools/desk.hpp"

#include <imgui.h>
#include <imgui_internal.h>

#include <map>

namespace support {
namespace {

using keel::Action;
using keel::Key;
using keel::Vec2;

struct ShownText {
    std::string text;
    Vec2 start{};
    float end = 0;
};

/// Reads the text back from the triangles that were drawn: a glyph's quad is known by its texture
/// coordinates.
std::vector<ShownText> read_screen() {
    const ImFont& font = *ImGui::GetIO().Fonts->Fonts[0];
    std::map<std::pair<float, float>, const ImFontGlyph*> glyphs;
    for (const ImFontGlyph& glyph : font.Glyphs)
        if (glyph.Visible) glyphs[{glyph.U0, glyph.V0}] = &glyph;
    const float space = font.GetCharAdvance(' ');

    std::vector<ShownText> runs;
    const ImDrawData& data = *ImGui::GetDrawData();
    for (const ImDrawList* list : std::span(data.CmdLists, static_cast<std::size_t>(data.CmdListsCount))) {
        for (const ImDrawVert& vertex : list->VtxBuffer) {
            const auto found = glyphs.find({vertex.uv.x, vertex.uv.y});
            if (found == glyphs.end()) continue;
            const ImFontGlyph& glyph = *found->second;
            const Vec2 pen{vertex.pos.x - glyph.X0, vertex.pos.y - glyph.Y0 + font.FontSize / 2};
            const float spaces = runs.empty() ? -1 : (pen.x - runs.back().end) / space;
            const bool goes_on = spaces > -0.01F && spaces < 2.01F &&
                                 std::abs(spaces - std::round(spaces)) < 0.01F &&
                                 std::abs(pen.y - runs.back().start.y) < 0.5F;
            if (goes_on)
                runs.back().text.append(static_cast<std::size_t>(std::lround(spaces)), ' ');
            else
                runs.push_back({{}, pen});
            std::array<char, 5> letter{};
            runs.back().text += ImTextCharToUtf8(letter.data(), glyph.Codepoint);
            runs.back().end = pen.x + glyph.AdvanceX;
        }
    }
    return runs;
}

keel::AppConfig made_headless(keel::AppConfig config) {
    config.headless = true;
    return config;
}

} // namespace

Desk::Desk(const keel::DevToolsOptions& options, keel::AppConfig config)
    : app(made_headless(std::move(config))), tools(keel::dev_tools(app, options)) {}

void Desk::frames(int count) {
    for (int frame = 0; frame < count; ++frame) app.frame(1.0 / 60);
}

// Each gesture's events arrive between two frames, as they do when frames are slow.

void Desk::tap(Key key) {
    for (const Action action : {Action::Press, Action::Release})
        app.input().inject(keel::KeyEvent{key, action});
    frames(4);
}

void Desk::tap_with_control(Key key) {
    app.input().inject(keel::KeyEvent{Key::LeftControl, Action::Press});
    tap(key);
    app.input().inject(keel::KeyEvent{Key::LeftControl, Action::Release});
    frames();
}

void Desk::move_to(Vec2 position) {
    app.input().inject(keel::MouseMoveEvent{position});
}

void Desk::click(Vec2 position) {
    move_to(position);
    for (const Action action : {Action::Press, Action::Release})
        app.input().inject(keel::MouseButtonEvent{keel::MouseButton::Left, action});
    frames(6);
}

void Desk::drag(Vec2 from, Vec2 to) {
    move_to(from);
    app.input().inject(keel::MouseButtonEvent{keel::MouseButton::Left, Action::Press});
    frames(2);
    for (const float along : {0.25F, 0.5F, 1.0F}) {
        move_to(keel::mix(from, to, along));
        frames();
    }
    app.input().inject(keel::MouseButtonEvent{keel::MouseButton::Left, Action::Release});
    frames(2);
}

void Desk::type(const std::string& text) {
    for (const char letter : text) {
        app.input().inject(keel::TextEvent{{letter}});
        frames();
    }
    frames();
}

void Desk::fill_in(std::string_view label, const std::string& text, bool then_enter) {
    click(box_of(label));
    tap_with_control(Key::A);
    type(text);
    if (then_enter) tap(Key::Enter);
}

std::vector<std::string> Desk::texts() const {
    std::vector<std::string> all;
    for (const ShownText& run : read_screen()) all.push_back(run.text);
    return all;
}

bool Desk::shows(std::string_view part) const {
    return std::ranges::any_of(texts(),
                               [&](const std::string& text) { return text.find(part) != std::string::npos; });
}

Vec2 Desk::find(std::string_view text, int nth) const {
    for (const ShownText& run : read_screen())
        if (run.text == text && nth-- == 0) return {(run.start.x + run.end) / 2, run.start.y};
    throw std::runtime_error(std::string(text) + " is not among " + testing::PrintToString(texts()));
}

Vec2 Desk::box_of(std::string_view label) const {
    const ImGuiWindow& inspector = *ImGui::FindWindowByName(std::string(keel::panels::INSPECTOR).c_str());
    return {inspector.Pos.x + inspector.Size.x * 0.43F, find(label).y};
}

} // namespace support
