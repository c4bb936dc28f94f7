#pragma once

#include <keel/actions/bindings.hpp>
#include <keel/input/input.hpp>

#include <memory>

namespace keel {

struct ActionOptions;

namespace detail {
class MatchControls;
class Pushes;
} // namespace detail

struct ListenOptions {
    int player = 0;
    /// These end the wait and change nothing.
    std::vector<Control> cancel{Key::Escape, GamepadButton::Start};
};

/// A resource for an options menu. Each change is saved at once, and reaches the simulation as a Rebound
/// event. What it tells depends on the user's file, so a simulation system that asks gets an error.
class Rebinder {
public:
    Rebinder(World& world, const ActionOptions& options);
    Rebinder(const Rebinder&) = delete;
    Rebinder& operator=(const Rebinder&) = delete;
    ~Rebinder();

    static void keel_access(Access& access) { access.run_alone(); }

    const Bindings& bindings(int player = 0) const;
    /// Other actions keep theirs, so one control may serve several.
    void bind(std::string_view action, const std::vector<Control>& controls, int player = 0);
    /// Back to the game's defaults.
    void reset(int player = 0);

    /// Waits for the player's next control, which nothing else sees. It replaces the action's first control
    /// on the pad if it is on the pad, and otherwise the first on the keyboard or mouse. Shift, Control,
    /// Alt, Super, shoulders and triggers begin a combination, and alone are taken on their release.
    void listen(std::string_view action, const ListenOptions& options = {});
    bool is_listening() const;
    void stop_listening();

    /// For an on-screen button or stick, which acts as one more control of the action. The strength is from 0
    /// to 1, counts as down from a half, and holds until the next push.
    void push(std::string_view action, float strength, int player = 0);
    /// Pushes both ends of an axis, with a value from -1 to 1.
    void push_axis(std::string_view axis, float value, int player = 0);

private:
    friend class Actions;
    friend class detail::MatchControls;
    friend Rebinder& setup_actions(World& world, const ActionOptions& options);

    /// Injects the bindings that ticks no longer know.
    void report_again();
    /// The first player's, for a caller that is no system.
    const Bindings& own_bindings() const;
    detail::Pushes& pushes() const;
    struct Parts;

    void refuse_simulation() const;

    std::shared_ptr<Parts> parts_;
};
KEEL_NEEDS(Rebinder, keel::setup_actions)

} // namespace keel
