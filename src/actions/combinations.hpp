// Decides who gets each press of a control that ends a combination: the longest combinations whose other
// controls are held at that moment, or else the plain binding.
#pragma once

#include "actions/lookup.hpp"

namespace keel::detail {

/// One player's combinations, over one tick or frame.
class Combinations {
public:
    struct Outcome {
        Control control{};
        bool is_down = false;
        bool is_pressed = false;
        bool is_released = false;
        /// Where it was pressed, if on a pad.
        int pad = 0;
    };

    Combinations(const InputState& input, std::bitset<MAX_GAMEPADS> pads) : input_(input), pads_(pads) {}

    void add(const Combination& combination);
    /// Goes through the input's edges, once all have been added.
    void resolve(CombinationState& state);
    /// Null for a control that neither is nor ends a combination.
    const Outcome* find(const Control& control) const;

private:
    /// A moment is the index of the edge that comes next.
    bool is_down_at(const SingleControl& control, std::size_t moment) const;
    bool is_down_at(const SingleControl& control, int pad, std::size_t moment) const;
    bool are_others_held(const actions::ControlParts& parts, std::size_t moment) const;
    void press(const Edge& edge, std::size_t moment, bool has_edge);
    void release_broken(std::size_t moment);

    const InputState& input_;
    std::bitset<MAX_GAMEPADS> pads_;
    std::vector<Outcome> outcomes_;
};

} // namespace keel::detail
