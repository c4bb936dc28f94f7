#include <keel/ecs/condition.hpp>

namespace keel {
namespace {

using detail::Routine;

class Negation final : public Routine {
public:
    explicit Negation(std::unique_ptr<Routine> inner) : inner_(std::move(inner)) {
        access = inner_->access;
        has_captures = inner_->has_captures;
    }

    bool run(World& world, float dt) override { return !inner_->run(world, dt); }
    void skip() override { inner_->skip(); }

private:
    std::unique_ptr<Routine> inner_;
};

class ShortCircuit final : public Routine {
public:
    ShortCircuit(std::unique_ptr<Routine> first, bool decisive, std::unique_ptr<Routine> second)
        : first_(std::move(first)), decisive_(decisive), second_(std::move(second)) {
        access = first_->access;
        access.include(second_->access);
        has_captures = first_->has_captures || second_->has_captures;
    }

    bool run(World& world, float dt) override {
        if (first_->run(world, dt) != decisive_) return second_->run(world, dt);
        second_->skip();
        return decisive_;
    }
    void skip() override {
        first_->skip();
        second_->skip();
    }

private:
    std::unique_ptr<Routine> first_;
    bool decisive_;
    std::unique_ptr<Routine> second_;
};

} // namespace

std::unique_ptr<Routine> Condition::bind(detail::WorldState& world, Phase phase) const {
    return bind_ ? bind_(world, phase) : detail::bind_routine<true>([] { return true; }, world, phase);
}

Condition Condition::parallel() const {
    Condition promised;
    promised.bind_ = [*this](detail::WorldState& world, Phase phase) {
        std::unique_ptr<Routine> routine = bind(world, phase);
        routine->has_captures = false;
        return routine;
    };
    return promised;
}

Condition Condition::operator!() const {
    Condition opposite;
    opposite.bind_ = [*this](detail::WorldState& world, Phase phase) {
        return std::make_unique<Negation>(bind(world, phase));
    };
    return opposite;
}

Condition Condition::unless_it_says(bool decisive, const Condition& second) const {
    Condition both;
    both.bind_ = [*this, decisive, second](detail::WorldState& world, Phase phase) {
        // In this order, since snapshots know event readers by the order of their making.
        std::unique_ptr<Routine> asked_first = bind(world, phase);
        return std::make_unique<ShortCircuit>(std::move(asked_first), decisive, second.bind(world, phase));
    };
    return both;
}

} // namespace keel
