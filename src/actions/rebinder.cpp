#include "actions/lookup.hpp"
#include "bindings_file.hpp"
#include "listener.hpp"
#include "pushes.hpp"

#include <keel/core/log.hpp>
#include <keel/ecs/driver.hpp>
#include <keel/platform/user_file.hpp>

#include <algorithm>
#include <cmath>
#include <set>

namespace keel {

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
    actions::Listener listener{};
    detail::Pushes pushes{};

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
        if (!wait) return listener.hides(event, state);
        std::bitset<MAX_GAMEPADS> pads;
        for (int pad = 0; pad < MAX_GAMEPADS; ++pad)
            pads[static_cast<std::size_t>(pad)] = actions::has_pad(wait->options.player, current.size(), pad);
        const auto [is_taken, control] = listener.hear(event, state, pads, wait->options.cancel);
        if (control) choose(*std::exchange(wait, std::nullopt), *control);
        return is_taken;
    }

    void choose(const Wait& ended, const Control& control) {
        if (std::ranges::count(ended.options.cancel, control) > 0) return;
        const int player = ended.options.player;
        std::vector<Control> controls = actions::player_in(current, player).at(ended.action);
        if (std::ranges::count(controls, control) > 0) return;
        if (const auto old = std::ranges::find(controls, is_on_gamepad(control), is_on_gamepad);
            old != controls.end())
            *old = control;
        else
            controls.push_back(control);
        change(player, ended.action, controls);
        save();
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
    std::ranges::for_each(controls, actions::check_control);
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
    parts_->listener.begin();
}

bool Rebinder::is_listening() const {
    refuse_simulation();
    return parts_->wait.has_value();
}

void Rebinder::stop_listening() {
    parts_->wait.reset();
}

detail::Pushes& Rebinder::pushes() const {
    return parts_->pushes;
}

void Rebinder::push(std::string_view action, float strength, int player) {
    actions::named_in(actions::player_in(parts_->current, player), action);
    if (std::isnan(strength))
        throw Error(fmt::format("'{}' is pushed with a strength that is not a number", action));
    const Pace* pace = parts_->world->get_resource<Pace>();
    parts_->pushes.set(player, action, strength > 0 ? std::min(strength, 1.0F) : 0, pace && pace->paused);
}

void Rebinder::push_axis(std::string_view axis, float value, int player) {
    const ActionAxis& ends = actions::named_in(parts_->world->resource<Actions>().axes_, axis, "axis");
    push(ends.negative, -value, player);
    push(ends.positive, value, player);
}

} // namespace keel
