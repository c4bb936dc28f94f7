// A game with combinations among its bindings, which writes down what its ticks and its frames see.
#pragma once

#include <keel/actions/actions.hpp>
#include <keel/app/app.hpp>

namespace played {

using keel::Combination;
using keel::GamepadButton;
using keel::GamepadTilt;
using keel::Key;

inline keel::Bindings bindings() {
    return {{"back", {Key::S}},
            {"crouch", {Key::LeftControl}},
            {"fire", {keel::MouseButton::Left, keel::MouseWheel::Up}},
            {"jump", {Key::Space, GamepadButton::South}},
            {"left", {GamepadTilt::LeftStickLeft}},
            {"mark", {Combination{Key::LeftShift, keel::MouseButton::Left}}},
            {"right", {}},
            {"roll",
             {Combination{GamepadButton::LeftShoulder, GamepadButton::South},
              Combination{GamepadButton::LeftShoulder, GamepadTilt::LeftStickLeft}}},
            {"save", {Combination{Key::LeftControl, Key::S}}},
            {"save_as", {Combination{Key::LeftControl, Key::LeftShift, Key::S}}},
            {"zoom", {Combination{Key::LeftControl, keel::MouseWheel::Up}}}};
}

/// Such as "crouch +save -back": held, pressed and released.
inline std::string describe(const keel::Actions& actions, int player = 0) {
    std::string text;
    for (const auto& [name, controls] : bindings()) {
        const std::string edges = std::string(actions.is_pressed(name, player) ? "+" : "") +
                                  (actions.is_released(name, player) ? "-" : "");
        if (edges.empty() && !actions.is_down(name, player)) continue;
        text.append(text.empty() ? "" : " ").append(edges).append(name);
    }
    return text;
}

inline keel::KeyEvent down(Key key) {
    return {key};
}

inline keel::KeyEvent up(Key key) {
    return {key, keel::Action::Release};
}

struct Game {
    explicit Game(keel::AppConfig config = {}, std::size_t players = 1)
        : app(headless(std::move(config))),
          rebinder(keel::setup_actions(
              app, {.players = std::vector(players, bindings()), .axes = {{"x", {"left", "right"}}}})) {
        app.system(keel::Phase::Update, [this](const keel::Actions& actions) {
            ticks.push_back(describe(actions));
            simulated = actions;
        });
        app.system(keel::Phase::Render,
                   [this](const keel::Actions& actions) { frames.push_back(describe(actions)); });
    }

    static keel::AppConfig headless(keel::AppConfig config) {
        config.headless = true;
        return config;
    }

    /// Runs a frame of one tick after these, and gives what the last tick saw.
    std::string tick(const std::vector<keel::DeviceEvent>& events = {}) {
        for (const keel::DeviceEvent& event : events) app.input().inject(event);
        app.frame(1.0 / 60);
        return ticks.back();
    }

    keel::App app;
    keel::Rebinder& rebinder;
    std::vector<std::string> ticks;
    std::vector<std::string> frames;
    std::optional<keel::Actions> simulated;
};

} // namespace played
