#include "combinations.hpp"

#include "core/overloaded.hpp"

#include <algorithm>

namespace keel::detail {
namespace {

using actions::ControlParts;

bool is_of_pad(const SingleControl& control) {
    return is_on_gamepad(actions::control_of({&control, 1}));
}

} // namespace

void Combinations::add(const Combination& combination) {
    const SingleControl last = ControlParts(combination).last();
    for (const Control& control : {Control(combination), actions::control_of({&last, 1})})
        if (!find(control)) outcomes_.push_back({control});
}

const Combinations::Outcome* Combinations::find(const Control& control) const {
    const auto found = std::ranges::find(outcomes_, control, &Outcome::control);
    return found == outcomes_.end() ? nullptr : &*found;
}

bool Combinations::is_down_at(const SingleControl& control, int pad, std::size_t moment) const {
    for (const Edge& edge : std::span(input_.edges_).subspan(moment))
        if (edge.control == control && edge.pad == pad) return edge.was_down;
    return std::visit(Overloaded{
                          [&](Key key) { return input_.is_key_down(key); },
                          [&](MouseButton button) { return input_.is_mouse_down(button); },
                          [](MouseWheel) { return false; },
                          [&](auto on_pad) { return input_.gamepad(pad).is_down(on_pad); },
                      },
                      control);
}

bool Combinations::is_down_at(const SingleControl& control, std::size_t moment) const {
    if (!is_of_pad(control)) return is_down_at(control, 0, moment);
    for (int pad = 0; pad < MAX_GAMEPADS; ++pad)
        if (pads_[static_cast<std::size_t>(pad)] && is_down_at(control, pad, moment)) return true;
    return false;
}

bool Combinations::are_others_held(const ControlParts& parts, std::size_t moment) const {
    return std::ranges::all_of(parts.held(), [&](const SingleControl& held) {
        const SingleControl left = actions::left_twin(held);
        for (const Key right : {Key::RightControl, Key::RightShift, Key::RightAlt, Key::RightSuper})
            if (actions::left_twin(right) == left && is_down_at(right, moment)) return true;
        return is_down_at(left, moment);
    });
}

void Combinations::press(const Edge& edge, std::size_t moment, bool has_edge) {
    const auto length_if_met = [&](const Outcome& outcome) {
        const ControlParts parts(outcome.control);
        return parts.last() == edge.control && are_others_held(parts, moment) ? parts.count : 0;
    };
    std::size_t longest = 1;
    for (const Outcome& outcome : outcomes_) longest = std::max(longest, length_if_met(outcome));
    for (Outcome& outcome : outcomes_) {
        if (length_if_met(outcome) != longest || outcome.is_down) continue;
        outcome.is_down = true;
        outcome.is_pressed |= has_edge;
        outcome.pad = edge.pad;
    }
}

void Combinations::release_broken(std::size_t moment) {
    for (Outcome& outcome : outcomes_) {
        if (!outcome.is_down) continue;
        const ControlParts parts(outcome.control);
        outcome.is_down = is_down_at(parts.last(), moment) && are_others_held(parts, moment);
        outcome.is_released |= !outcome.is_down;
    }
}

void Combinations::resolve(CombinationState& state) {
    const std::span<const Edge> edges = input_.edges_;
    for (Outcome& outcome : outcomes_)
        outcome.is_down = std::ranges::count(state.active, outcome.control) > 0;
    release_broken(0);
    // What went down in a pause is held, but was never pressed.
    for (const Outcome& outcome : outcomes_) {
        const ControlParts parts(outcome.control);
        if (parts.count == 1 && is_down_at(parts.last(), 0) &&
            std::ranges::count(state.held, parts.last()) == 0)
            press({.control = parts.last()}, 0, false);
    }
    for (std::size_t moment = 0; moment < edges.size() && !outcomes_.empty(); ++moment) {
        const Edge& edge = edges[moment];
        if (is_of_pad(edge.control) && !pads_[static_cast<std::size_t>(edge.pad)]) continue;
        if (edge.is_down)
            press(edge, moment, true);
        else
            release_broken(moment + 1);
    }

    state.active.clear();
    state.held.clear();
    for (const Outcome& outcome : outcomes_) {
        const ControlParts parts(outcome.control);
        if (outcome.is_down) state.active.push_back(outcome.control);
        if (parts.count == 1 && is_down_at(parts.last(), edges.size())) state.held.push_back(parts.last());
    }
}

} // namespace keel::detail
