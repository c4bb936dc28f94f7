#pragma once

#include <keel/ecs/detail/system.hpp>

#include <functional>
#include <memory>

namespace keel {

/// A function with a system's parameters that says whether a system should run. The default one says yes.
///
/// Conditions combine with `!`, `&&` and `||`, once one side is a Condition: `!keel::Condition(is_over)`, or
/// `keel::in_state(Screen::Game) && has_lives`. A side that is not asked drops its unread events.
class Condition {
public:
    Condition() = default;

    template <class Fn>
        requires(!std::is_same_v<Fn, Condition>)
    Condition(Fn function) {
        static_assert(!std::is_same_v<Fn, bool>,
                      "run_if takes a function, not its result; to use !, && or || on plain functions, wrap "
                      "the first: keel::Condition(a) && b");
        bind_ = [function](detail::WorldState& world, Phase phase) {
            return detail::bind_routine<true>(function, world, phase);
        };
    }

    /// Promises of this condition alone what `SystemOptions::parallel` does of a whole system.
    [[nodiscard]] Condition parallel() const;

    Condition operator!() const;
    friend Condition operator&&(const Condition& first, const Condition& second) {
        return first.unless_it_says(false, second);
    }
    friend Condition operator||(const Condition& first, const Condition& second) {
        return first.unless_it_says(true, second);
    }

private:
    friend class Scheduler;

    std::unique_ptr<detail::Routine> bind(detail::WorldState& world, Phase phase) const;
    /// Asks `second` too, unless this one's answer is `decisive`.
    Condition unless_it_says(bool decisive, const Condition& second) const;

    std::function<std::unique_ptr<detail::Routine>(detail::WorldState&, Phase)> bind_;
};

} // namespace keel
