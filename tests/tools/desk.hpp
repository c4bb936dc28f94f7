#pragma once

#include <keel/keel.hpp>

#include <gmock/gmock.h>

namespace support {

/// A headless game with the tools, and a user who has only the mouse, the keyboard and what is written on the
/// screen.
class Desk {
public:
    explicit Desk(const keel::DevToolsOptions& options = {},
                  keel::AppConfig config = {.width = 1100, .height = 900});

    void frames(int count = 1);
    void tap(keel::Key key);
    void tap_with_control(keel::Key key);
    void move_to(keel::Vec2 position);
    void click(keel::Vec2 position);
    /// On the `nth` text in view that is exactly `text`.
    void click(std::string_view text, int nth = 0) { click(find(text, nth)); }
    void drag(keel::Vec2 from, keel::Vec2 to);
    void type(const std::string& text);
    /// Clicks the first box of a row in the inspector, and types over what it holds.
    void fill_in(std::string_view label, const std::string& text, bool then_enter = true);

    /// Every run of text in view, in the order of drawing.
    std::vector<std::string> texts() const;
    bool shows(std::string_view part) const;
    /// Its middle. Throws if it is not in view.
    keel::Vec2 find(std::string_view text, int nth = 0) const;
    /// In the first box of the inspector's row.
    keel::Vec2 box_of(std::string_view label) const;

    keel::App app;
    keel::World& world = app.world();
    keel::DevTools& tools;
};

} // namespace support
