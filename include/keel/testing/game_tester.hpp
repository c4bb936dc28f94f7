#pragma once

#include <keel/app/app.hpp>

#include <filesystem>
#include <functional>
#include <map>
#include <string>

namespace keel {

/// Drivers round colours and place edges a little differently.
struct PictureTolerance {
    /// How far a channel may be off, out of 255, before its pixel differs.
    int channel = 2;
    /// The share of pixels that may differ, from 0 to 1.
    double differing = 0;
};

/// True if the pictures match.
struct PictureComparison {
    /// Empty if they match.
    std::string difference{};

    explicit operator bool() const { return difference.empty(); }
};

/// Plays an App from a test, in any framework. Its input takes the path that a device's does, and like a
/// device's it reaches the game with the next tick.
class GameTester {
public:
    explicit GameTester(App& app) : app_(app) {}

    /// A control stays down until it is released.
    void press(Key key);
    void press(MouseButton button);
    void press(GamepadButton button, int pad = 0);
    void release(Key key);
    void release(MouseButton button);
    void release(GamepadButton button, int pad = 0);

    /// Down for one tick and up for one.
    void tap(Key key);
    void tap(MouseButton button);
    void tap(GamepadButton button, int pad = 0);

    /// In logical pixels from the window's top-left corner.
    void move_mouse(Vec2 position);
    /// Moves there, and taps.
    void click(Vec2 position, MouseButton button = MouseButton::Left);

    /// Puts a finger on the screen, or moves one that is there. It stays until it is lifted.
    void touch(Vec2 position, int finger = 0);
    /// Throws if it is not down.
    void lift(int finger = 0);
    /// Down for one tick and up for one.
    void tap_screen(Vec2 position, int finger = 0);

    void move_axis(GamepadAxis axis, float value, int pad = 0);
    void type(std::string text);

    /// As `Ui::find`.
    Entity find_widget(std::string_view id) const;
    /// Scrolls it into view, with no tick, and gives a point of it on the screen: (1, 1) is its bottom-right
    /// corner. Throws if it is not shown.
    Vec2 locate_widget(std::string_view id, Vec2 share = {0.5F, 0.5F});
    /// These throw if a player could not do it.
    void click_widget(std::string_view id, Vec2 share = {0.5F, 0.5F});
    void drag_widget(std::string_view id, std::string_view target);
    /// Clicks a TextField, and types over what it holds.
    void type_into(std::string_view id, std::string text);

    /// Frames of `FIXED_DT`, so a tick each unless the game pauses or scales its time. Errors are thrown.
    void advance(int frames = 1);
    /// Returns how many frames it took. Throws if `is_done` is still false after `max_frames`.
    int advance_until(const std::function<bool()>& is_done, int max_frames = 60 * TICKS_PER_SECOND,
                      std::source_location site = std::source_location::current());

    /// Compares the last frame with a PNG. If they differ, or there is no such file, the frame is saved
    /// beside it as NAME.actual.png: rename that to accept it.
    [[nodiscard]] PictureComparison compare_screenshot(const std::filesystem::path& expected,
                                                       PictureTolerance tolerance = {});

private:
    template <class... Control>
    void tap_control(Control... control);
    void plug_in(int pad);
    Vec2 locate_control(std::string_view id, Vec2 share);

    App& app_;
    Vec2 mouse_{};
    std::map<int, Vec2> fingers_;
    std::array<bool, MAX_GAMEPADS> is_plugged_in_{};
};

[[nodiscard]] PictureComparison compare_pictures(const Image& actual, const Image& expected,
                                                 PictureTolerance tolerance = {});

} // namespace keel
