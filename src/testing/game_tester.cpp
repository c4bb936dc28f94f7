#include <keel/testing/game_tester.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace keel {

void GameTester::press(Key key) {
    app_.input().inject(KeyEvent{key, Action::Press});
}

void GameTester::press(MouseButton button) {
    app_.input().inject(MouseButtonEvent{button, Action::Press});
}

void GameTester::press(GamepadButton button, int pad) {
    plug_in(pad);
    app_.input().inject(GamepadButtonEvent{pad, button, Action::Press});
}

void GameTester::release(Key key) {
    app_.input().inject(KeyEvent{key, Action::Release});
}

void GameTester::release(MouseButton button) {
    app_.input().inject(MouseButtonEvent{button, Action::Release});
}

void GameTester::release(GamepadButton button, int pad) {
    app_.input().inject(GamepadButtonEvent{pad, button, Action::Release});
}

template <class... Control>
void GameTester::tap_control(Control... control) {
    press(control...);
    advance();
    release(control...);
    advance();
}

void GameTester::tap(Key key) {
    tap_control(key);
}

void GameTester::tap(MouseButton button) {
    tap_control(button);
}

void GameTester::tap(GamepadButton button, int pad) {
    tap_control(button, pad);
}

void GameTester::move_mouse(Vec2 position) {
    app_.input().inject(MouseMoveEvent{position, position - std::exchange(mouse_, position)});
}

void GameTester::click(Vec2 position, MouseButton button) {
    move_mouse(position);
    tap(button);
}

void GameTester::touch(Vec2 position, int finger) {
    const bool is_landing = fingers_.insert_or_assign(finger, position).second;
    app_.input().inject(TouchEvent{finger, is_landing ? TouchPhase::Began : TouchPhase::Moved, position});
}

void GameTester::lift(int finger) {
    const auto lifted = fingers_.extract(finger);
    if (!lifted) throw Error(fmt::format("GameTester::lift was given finger {}, which is not down", finger));
    app_.input().inject(TouchEvent{finger, TouchPhase::Ended, lifted.mapped()});
}

void GameTester::tap_screen(Vec2 position, int finger) {
    touch(position, finger);
    advance();
    lift(finger);
    advance();
}

void GameTester::move_axis(GamepadAxis axis, float value, int pad) {
    plug_in(pad);
    app_.input().inject(GamepadAxisEvent{pad, axis, value});
}

void GameTester::type(std::string text) {
    app_.input().inject(TextEvent{std::move(text)});
}

void GameTester::plug_in(int pad) {
    // Asking for the pad also refuses a slot that does not exist.
    const bool is_connected = app_.world().resource<InputState>().gamepad(pad).is_connected();
    if (!std::exchange(is_plugged_in_.at(static_cast<std::size_t>(pad)), true) && !is_connected)
        app_.input().inject(GamepadConnectionEvent{.pad = pad, .is_connected = true});
}

void GameTester::advance(int frames) {
    for (int frame = 0; frame < frames; ++frame) app_.frame(1.0 / TICKS_PER_SECOND);
}

int GameTester::advance_until(const std::function<bool()>& is_done, int max_frames,
                              std::source_location site) {
    int frames = 0;
    for (; !is_done(); ++frames) {
        if (frames >= max_frames) {
            std::string message =
                fmt::format("{}:{}: what the test waits for has not happened after {} frames",
                            site.file_name(), site.line(), frames);
            for (const UnmetNeed& need : app_.world().unmet_needs()) message += "\n" + need.message;
            throw Error(message);
        }
        advance();
    }
    return frames;
}

PictureComparison GameTester::compare_screenshot(const std::filesystem::path& expected,
                                                 PictureTolerance tolerance) {
    const Image actual = app_.screenshot();
    const PictureComparison result = std::filesystem::exists(expected)
                                         ? compare_pictures(actual, load_image(expected), tolerance)
                                         : PictureComparison{"there is no such file"};
    if (result) return {};
    const std::filesystem::path saved = std::filesystem::path(expected).replace_extension(".actual.png");
    save_png(actual, saved);
    return {fmt::format("\"{}\": {}. The frame is saved as \"{}\"", expected.string(), result.difference,
                        saved.string())};
}

PictureComparison compare_pictures(const Image& actual, const Image& expected, PictureTolerance tolerance) {
    if (actual.width != expected.width || actual.height != expected.height) {
        return {fmt::format("the picture is {}x{}, not {}x{}", actual.width, actual.height, expected.width,
                            expected.height)};
    }
    int differing = 0;
    IVec2 first{};
    for (int y = 0; y < actual.height; ++y) {
        for (int x = 0; x < actual.width; ++x) {
            const Pixel a = actual.at(x, y);
            const Pixel b = expected.at(x, y);
            const int distance = std::max(
                {std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b), std::abs(a.a - b.a)});
            if (distance > tolerance.channel && differing++ == 0) first = {x, y};
        }
    }
    if (differing <= tolerance.differing * static_cast<double>(actual.pixels.size())) return {};
    return {fmt::format("{} of {} pixels differ, the first at ({}, {})", differing, actual.pixels.size(),
                        first.x, first.y)};
}

} // namespace keel
