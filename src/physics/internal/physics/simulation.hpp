#pragma once

#include "physics/bodies.hpp"
#include "physics/coasting.hpp"
#include "physics/contact_ledger.hpp"
#include "physics/joints.hpp"
#include "physics/queries.hpp"
#include "physics/rewind.hpp"

#include <keel/ecs/snapshot.hpp>

namespace keel::physics {

/// All that stands on one solver.
template <class Space>
struct Simulation {
    /// A simulation between two ticks. It points into no world, so any world can restore it.
    struct Saved {
        std::unique_ptr<const SolverState> solver;
        typename Tree<Space>::Saved tree;
        ContactLedger<Space> ledger;
        PhysicsStats stats;
        typename Bodies<Space>::Saved bodies;
        typename Joints<Space>::Saved joints;
        float coasting = 0;
        typename Space::Vec gravity{};
        std::size_t largest_size = 0;
    };

    struct Part final : SnapshotPart {
        /// Empty if a restore must rebuild the solver.
        std::optional<Saved> saved;
        std::string_view inexact;

        std::string_view inexact_library() const override { return inexact; }
        std::size_t bytes() const override {
            if (!saved) return 0;
            const auto& nodes = saved->tree.nodes;
            return saved->solver->bytes() + saved->ledger.bytes() + std::span(nodes.motions).size_bytes() +
                   nodes.copied * sizeof(Node<Space>) +
                   saved->joints.size() * sizeof(typename Joints<Space>::Known);
        }
    };

    Simulation(const typename Tree<Space>::Handles& handles, std::unique_ptr<Solver<Space>> made,
               std::span<const TouchingPair> touching)
        : solver(std::move(made)), tree(handles), ledger(touching) {}

    /// It can then be neither saved nor brought back by changing what differs.
    bool has_failed() const { return !tree.describes_solver() || bodies.has_diverged(); }

    std::unique_ptr<Part> save() {
        auto part = std::make_unique<Part>();
        part->inexact = solver->inexact_library();
        if (part->inexact.empty() && has_failed()) part->inexact = "physics after a failed step";
        if (!part->inexact.empty()) return part;
        std::unique_ptr<const SolverState> state = solver->save();
        typename Tree<Space>::Saved nodes = tree.save(state->movable);
        part->saved = Saved{std::move(state), std::move(nodes), ledger,  stats,       bodies.save(),
                            joints.save(),    coasting.save(),  gravity, largest_size};
        return part;
    }

    bool can_restore(const Part& part) const {
        return part.saved && solver->can_restore(*part.saved->solver);
    }

    /// It must not have failed. If it throws, the simulation is of no more use.
    void restore(const Part& part) {
        const Saved& saved = *part.saved;
        Rewind<Space>::run(tree, *solver, saved.tree);
        solver->restore(*saved.solver);
        ledger = saved.ledger;
        stats = saved.stats;
        bodies.restore(saved.bodies);
        joints.restore(saved.joints);
        coasting.restore(saved.coasting);
        gravity = saved.gravity;
        largest_size = saved.largest_size;
    }

    std::unique_ptr<Solver<Space>> solver;
    Tree<Space> tree;
    ContactLedger<Space> ledger;
    PhysicsStats stats{};
    Bodies<Space> bodies{tree, *solver, stats};
    Joints<Space> joints{tree, *solver, stats};
    Queries<Space> queries{tree, *solver};
    Coasting<Space> coasting{tree, *solver};
    typename Space::Vec gravity{};
    /// The most that the solver has held.
    std::size_t largest_size = 0;
};

} // namespace keel::physics
