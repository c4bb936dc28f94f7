#pragma once

#include <keel/app/simulation.hpp>

#include <deque>

namespace keel {

/// Runs ticks on guessed input, and runs them again when a guess proves wrong. While any is unconfirmed, all
/// ticks must go through it.
class Rollback {
public:
    /// Takes an App.
    explicit Rollback(World& world);
    Rollback(const Rollback&) = delete;
    Rollback& operator=(const Rollback&) = delete;
    /// Confirms what is left, so that a recording has no gap.
    ~Rollback();

    /// Runs the next tick, and returns its step. `is_hashed` asks for `hash_after`.
    std::uint64_t predict(TickInput input, bool is_hashed = false);
    /// Replaces the input of a tick that is not confirmed. Many corrections cost one rollback.
    void correct(std::uint64_t step, TickInput input, bool is_hashed = false);
    /// Goes back to the first tick that was corrected, and repeats all since. The other calls do this first.
    void catch_up();
    /// Undoes the ticks after `step`, which are not confirmed.
    void take_back_after(std::uint64_t step);
    /// The input up to `step` will stand. Those ticks are recorded, and their events confirmed.
    void confirm(std::uint64_t step);

    /// Of a step that is not confirmed, as it last ran. The hash is the one that a recording would hold.
    std::optional<std::uint64_t> hash_after(std::uint64_t step) const;
    Checkpoint checkpoint_after(std::uint64_t step) const;

    /// The last step that cannot be corrected.
    std::uint64_t confirmed() const { return simulation_.step() - predicted_.size(); }

private:
    struct Predicted {
        Checkpoint before{};
        TickInput input{};
        bool is_hashed = false;
        std::optional<std::uint64_t> hash{};
    };

    /// Throws, saying what cannot be `done`, unless the step is in `predicted_`.
    std::size_t index_of(std::uint64_t step, std::string_view done) const;
    /// `index` is a place in `predicted_`.
    void run(std::size_t index, TickKind kind);

    WorldRef world_;
    Simulation& simulation_;
    std::deque<Predicted> predicted_;
    /// A place in `predicted_`.
    std::optional<std::size_t> first_corrected_;
};

} // namespace keel
