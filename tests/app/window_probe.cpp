// Prints what a real window reports, for window_test.sh.
#include <keel/keel.hpp>

#include <iostream>

namespace {

void report(const keel::InputState& input, keel::EventReader<keel::WindowResizeEvent> resizes,
            keel::EventWriter<keel::Quit> quit) {
    if (input.is_key_pressed(keel::Key::W)) std::cout << "W down\n";
    if (input.is_key_released(keel::Key::W)) std::cout << "W up\n";
    if (!input.text().empty()) std::cout << "typed " << input.text() << '\n';
    if (input.scroll().y > 0) std::cout << "scrolled up\n";
    if (input.is_mouse_pressed(keel::MouseButton::Right)) {
        std::cout << "clicked " << input.mouse_world_position().x << ',' << input.mouse_world_position().y
                  << '\n';
    }
    for (const auto& [size] : resizes) std::cout << "resized " << size.x << 'x' << size.y << '\n';
    if (input.is_key_pressed(keel::Key::Escape)) quit.emit({7});
    std::cout.flush();
}

void letterbox(const keel::InputState& input, keel::Window& window) {
    if (!input.is_key_pressed(keel::Key::V)) return;
    window.set_virtual_resolution({.size = {120, 50}, .pixel_perfect = true});
    window.set_title("Keel probe, boxed");
    std::cout << "letterboxed\n" << std::flush;
}

} // namespace

int main(int argc, char** argv) {
    keel::App app({.title = "Keel probe", .width = 320, .height = 200}, argc, argv);
    keel::setup_renderer_2d(app);
    app.insert_resource(keel::ClearColor{keel::Color::hex(0x0000ff)});
    app.system(keel::Phase::Update, report);
    app.system(keel::Phase::Update, letterbox);
    return app.run();
}
