#include "actions/lookup.hpp"
#include "bindings_file.hpp"
#include "core/overloaded.hpp"

#include <keel/core/log.hpp>
#include <keel/platform/user_file.hpp>

#include <algorithm>
#include <set>

namespace keel {
namespace {

/// What an event does to one control.
struct Touch {
    Control control;
    Action action = Action::Press;
    int pad = 0;

    bool is_of(const Touch& other) const { return control == other.control && pad == other.pad; }
};

std::optional<Touch> touch_of(const DeviceEvent& event, const InputState& state) {
    using Result = std::optional<Touch>;
    return std::visit(
        Overloaded{
            [](const KeyEvent& key) {
                return key.key == Key::Unknown ? Result() : Touch{key.key, key.action};
            },
            [](const MouseButtonEvent& click) -> Result { return Touch{click.button, click.action}; },
            [](const MouseScrollEvent& wheel) {
                return wheel.offset.y == 0 ? Result()
                                           : Touch{wheel.offset.y > 0 ? MouseWheel::Up : MouseWheel::Down};
            },
            [](const GamepadButtonEvent& push) -> Result {
                return Touch{push.button, push.action, push.pad};
            },
            [&](const GamepadAxisEvent& push) -> Result {
                const GamepadTilt tilt = tilt_of(push.axis, push.value);
                const bool is_new =
                    std::abs(push.value) >= TILT_PRESS && !state.gamepad(push.pad).is_down(tilt);
                return is_new ? Result(Touch{tilt, Action::Press, push.pad}) : std::nullopt;
            },
            [](const auto&) { return Result(); },
        },
        event);
}

/// Hides the rest of a press that was taken for a rebinding, so that a menu does not act on it.
class Taken {
public:
    void begin(const DeviceEvent& press) {
        press_ = press;
        tilt_ = {1, 0};
    }

    bool hides(const DeviceEvent& event, const InputState& state) {
        // After either of these, the release may never come.
        if (std::holds_alternative<GamepadConnectionEvent>(event) ||
            std::holds_alternative<WindowFocusEvent>(event))
            press_.reset();
        if (!press_) return false;
        if (std::holds_alternative<TextEvent>(event)) return std::holds_alternative<KeyEvent>(*press_);
        if (event.index() != press_->index()) return false;
        if (const auto* push = std::get_if<GamepadAxisEvent>(&event)) return hides_push(*push);
        const std::optional<Touch> touch = touch_of(event, state);
        if (!touch || !touch->is_of(*touch_of(*press_, state))) return false;
        if (touch->action != Action::Repeat) press_.reset();
        return touch->action != Action::Press;
    }

private:
    /// A thumb never pushes quite straight, so a stick is hidden until both of its axes have come back.
    bool hides_push(const GamepadAxisEvent& push) {
        const auto& first = std::get<GamepadAxisEvent>(*press_);
        const bool is_along = push.axis == first.axis;
        const bool is_across = first.axis < GamepadAxis::LeftTrigger &&
                               detail::index_of(push.axis) == (detail::index_of(first.axis) ^ 1U);
        if (push.pad != first.pad || !(is_along || is_across)) return false;
        const float travel = is_along ? push.value * glm::sign(first.value) : std::abs(push.value);
        (is_along ? tilt_.x : tilt_.y) = travel;
        if (std::max(tilt_.x, tilt_.y) < TILT_RELEASE) press_.reset();
        return press_ && std::abs(push.value) >= TILT_RELEASE;
    }

    std::optional<DeviceEvent> press_;
    /// Along and across the push that was taken.
    Vec2 tilt_{};
};

} // namespace

struct Rebinder::Parts {
    struct Wait {
        std::string action;
        ListenOptions options;
    };

    ConstWorldRef world;
    Input& input;
    UserFile file;
    std::vector<Bindings> defaults;
    std::vector<Bindings> current = defaults;
    /// Only what differs is saved, so that a game's later defaults reach everyone who kept them. It also
    /// holds on to actions and players that this version of the game lacks.
    std::vector<Bindings> changes{};
    /// The actions, each with its player, that were changed since the last save that succeeded.
    std::set<std::pair<int, std::string>> unsaved{};
    std::optional<Wait> wait{};
    Taken taken{};

    void set(int player, const std::string& action, const std::vector<Control>& controls) {
        std::vector<Control>& bound = actions::named_in(actions::player_in(current, player), action);
        if (bound == controls) return;
        bound = controls;
        input.inject(Rebound{player, action, controls});
    }

    void change(int player, const std::string& action, const std::vector<Control>& controls) {
        set(player, action, controls);
        Bindings& changed = actions::player_in(changes, player);
        changed[action] = controls;
        if (controls == actions::player_in(defaults, player).at(action)) changed.erase(action);
        unsaved.emplace(player, action);
    }

    void load() {
        std::vector<std::string> misfits;
        file.read(
            [&](const std::filesystem::path& path) { changes = actions::read_bindings(path, misfits); });
        for (const std::string& misfit : misfits) log_warning("keeping the default binding: " + misfit);
        changes.resize(std::max(changes.size(), current.size()));
    }

    /// Another copy of the game may have saved meanwhile, so only this one's changes go into the file.
    void save() {
        std::vector<Bindings> merged = changes;
        const auto read = [&](const std::filesystem::path& path) {
            std::vector<std::string> misfits;
            merged = actions::read_bindings(path, misfits);
            if (!misfits.empty()) file.note_unread_part();
        };
        const auto compose = [&] {
            merged.resize(std::max(merged.size(), current.size()));
            for (const auto& [player, action] : unsaved) {
                const Bindings& own = actions::player_in(changes, player);
                Bindings& saved = actions::player_in(merged, player);
                saved.erase(action);
                if (const auto changed = own.find(action); changed != own.end()) saved.insert(*changed);
            }
            return actions::bindings_to_json(merged);
        };
        if (file.update(read, compose)) unsaved.clear();
    }

    bool take(const DeviceEvent& event, const InputState& state) {
        if (taken.hides(event, state)) return true;
        const std::optional<Touch> touch = wait ? touch_of(event, state) : std::nullopt;
        if (!touch || touch->action == Action::Release) return false;
        // The key that opened the wait may still be held.
        if (touch->action == Action::Repeat) return true;
        const Control& control = touch->control;
        const int player = wait->options.player;
        if (is_on_gamepad(control) && !actions::has_pad(player, current.size(), touch->pad)) return false;

        taken.begin(event);
        const Wait ended = *std::exchange(wait, std::nullopt);
        if (std::ranges::count(ended.options.cancel, control) > 0) return true;
        std::vector<Control> controls = actions::player_in(current, player).at(ended.action);
        if (std::ranges::count(controls, control) > 0) return true;
        if (const auto old = std::ranges::find(controls, is_on_gamepad(control), is_on_gamepad);
            old != controls.end())
            *old = control;
        else
            controls.push_back(control);
        change(player, ended.action, controls);
        save();
        return true;
    }
};

Rebinder::Rebinder(World& world, const ActionOptions& options)
    : parts_(std::make_shared<Parts>(
          Parts{world, setup_input(world), {world, options.file}, actions::default_bindings(options)})) {
    Parts& parts = *parts_;
    parts.load();
    for (int player = 0; player < std::ssize(parts.current); ++player)
        for (const auto& [action, controls] : actions::player_in(parts.changes, player))
            if (actions::player_in(parts.current, player).contains(action))
                parts.set(player, action, controls);

    parts.input.add_filter(
        [weak = std::weak_ptr(parts_)](const DeviceEvent& event, const InputState& state) {
            const std::shared_ptr<Parts> alive = weak.lock();
            return alive && alive->take(event, state);
        },
        {.reads_text = false});
}

Rebinder::~Rebinder() = default;

void Rebinder::refuse_simulation() const {
    const auto* named = parts_->world->get_resource<Actions>();
    if (named && named->is_in_tick_ && !parts_->world->is_rendering()) {
        throw Error("a simulation system cannot ask the Rebinder, whose answers differ from user to user and "
                    "would break replays: ask in a render system, or read the Rebound events");
    }
}

void Rebinder::report_again() {
    const Actions::View& of_ticks = parts_->world->resource<Actions>().of_ticks_;
    for (int player = 0; player < std::ssize(of_ticks); ++player) {
        for (const auto& [action, controls] : actions::player_in(parts_->current, player))
            if (actions::player_in(of_ticks, player).actions.at(action).controls != controls)
                parts_->input.inject(Rebound{player, action, controls});
    }
}

const Bindings& Rebinder::own_bindings() const {
    return parts_->current.front();
}

const Bindings& Rebinder::bindings(int player) const {
    refuse_simulation();
    return actions::player_in(parts_->current, player);
}

void Rebinder::bind(std::string_view action, const std::vector<Control>& controls, int player) {
    parts_->change(player, std::string(action), controls);
    parts_->save();
}

void Rebinder::reset(int player) {
    for (const auto& [action, controls] : actions::player_in(parts_->defaults, player))
        parts_->change(player, action, controls);
    parts_->save();
}

void Rebinder::listen(std::string_view action, const ListenOptions& options) {
    actions::named_in(actions::player_in(parts_->current, options.player), action);
    parts_->wait = {std::string(action), options};
}

bool Rebinder::is_listening() const {
    refuse_simulation();
    return parts_->wait.has_value();
}

void Rebinder::stop_listening() {
    parts_->wait.reset();
}

} // namespace keel
