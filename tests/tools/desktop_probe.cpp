// Prints each change in how a real window stands with the desktop, for desktop_test.sh.
#include <keel/keel.hpp>

#include <SDL.h>
#include <fmt/core.h>
#include <imgui.h>

#include <array>
#include <iostream>
#include <map>
#include <string>
#include <utility>

namespace {

using keel::Key;

struct Probe {
    void show(const std::string& what, const std::string& value) {
        if (std::exchange(shown[what], value) != value)
            std::cout << what << ' ' << value << '\n' << std::flush;
    }

    std::map<std::string, std::string> shown;
    bool reads_text = false;
    std::array<char, 64> field{};
};

void watch(Probe& probe, const keel::InputState& input, keel::Window& window) {
    if (input.is_key_pressed(Key::F6)) probe.reads_text = !probe.reads_text;
    if (input.is_key_pressed(Key::F7)) window.set_cursor(keel::CursorMode::Captured);
    if (input.is_key_pressed(Key::F8)) window.set_cursor(keel::CursorMode::Visible);
    if (probe.reads_text && !input.text().empty()) probe.show("typed", input.text());
    probe.show("driver", SDL_GetCurrentVideoDriver());
    probe.show("pixels", std::to_string(window.pixel_size().x));
    probe.show("text", SDL_IsTextInputActive() == SDL_TRUE ? "on" : "off");
    probe.show("cursor", window.is_cursor_captured() ? "captured" : "free");
    probe.show("mouse", fmt::format("{},{}", input.mouse_position().x, input.mouse_position().y));
    probe.show("motion", input.mouse_delta() == keel::Vec2{} ? "none" : "some");
    probe.show("field", probe.field.data());
    probe.show("clipboard", window.clipboard());
}

} // namespace

int main(int argc, char** argv) {
    keel::App app({.title = "Keel desktop", .width = 640, .height = 400}, argc, argv);
    keel::setup_renderer_2d(app);
    app.world().spawn(keel::Transform2D{.position = {500, 100}}, keel::Sprite{.size = {40, 40}});
    Probe& probe = app.insert_resource(Probe{});
    app.system(keel::Phase::PreRender, watch);
    app.on_frame_end([&] {
        probe.show("sprite", fmt::format("{}", app.world().query_one<keel::Transform2D>()->position.x));
    });
    keel::DevTools& tools = keel::dev_tools(app);
    const auto show_field = [&](keel::World&) {
        if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
        ImGui::InputText("Name", probe.field.data(), probe.field.size());
    };
    tools.add_panel("Field", show_field, Key::F5);
    app.on_frame_end(
        [&] { probe.show("inspector", tools.is_open(keel::panels::INSPECTOR) ? "open" : "closed"); });
    return app.run();
}
