// Turns what solvers report, for each piece of a shape and each substep, into one begin and one end event for
// each pair of colliders. A contact that ends and begins within a tick, as on an edit or a rebuild, goes on.
#pragma once

#include "physics/touching.hpp"
#include "physics/tree.hpp"

namespace keel::physics {

template <class Space>
class ContactLedger {
public:
    using Vec = typename Space::Vec;
    using Change = ContactChange<Vec>;
    using Begin = typename Space::BeginEvent;
    using End = typename Space::EndEvent;

    /// For a new solver, which has yet to find any of the contacts that the game has been told of.
    explicit ContactLedger(std::span<const TouchingPair> told) : touching_(told) {
        for (const Touching::Entry& entry : touching_.entries())
            changes_.push_back({entry.pair.first, entry.pair.second});
    }

    const Touching& touching() const { return touching_; }
    std::size_t bytes() const {
        return touching_.entries().size() * (sizeof(Touching::Entry) + sizeof(Touching::Pair)) +
               (changes_.size() + probed_.size()) * sizeof(Change);
    }

    /// Where a step appends.
    std::vector<Change>& changes() { return changes_; }

    /// Takes all the contacts that the bridge finds for itself, and works out which began and ended.
    void set_probed(std::vector<Change> probed) {
        order(probed);
        probed.erase(std::ranges::unique(probed, {}, pair_of).begin(), probed.end());
        const auto out = std::back_inserter(changes_);
        std::ranges::set_difference(probed, probed_, out, {}, pair_of, pair_of);
        for (Change& old : probed_) old.began = false;
        std::ranges::set_difference(probed_, probed, out, {}, pair_of, pair_of);
        probed_ = std::move(probed);
    }

    /// By ascending pair of entities. Even if it throws, `told` agrees with the events that went out.
    void emit(const Tree<Space>& tree, const EventWriter<Begin>& begins, const EventWriter<End>& ends,
              std::vector<TouchingPair>& told) {
        order(changes_);
        touching_.reserve(changes_.size(), told);
        try {
            emit_changes(tree, begins, ends);
        } catch (...) {
            touching_.commit(told);
            throw;
        }
        touching_.commit(told);
        changes_.clear();
    }

private:
    void emit_changes(const Tree<Space>& tree, const EventWriter<Begin>& begins,
                      const EventWriter<End>& ends) {
        for (auto change = changes_.begin(); change != changes_.end();) {
            const Change& first = *change;
            int places = 0;
            float impulse = 0;
            for (; change != changes_.end() && pair_of(*change) == pair_of(first); ++change) {
                places += change->began ? 1 : -1;
                impulse += change->impulse;
            }
            Touching::Entry* entry = touching_.find(pair_of(first));
            if (entry) {
                places += entry->places;
            } else {
                const Touching::Entry begun{pair_of(first), tree[first.a].owner, tree[first.b].owner, 1};
                begins.emit(
                    {first.a, first.b, first.point, first.normal, impulse, begun.body_a, begun.body_b});
                entry = &touching_.add(begun);
            }
            if (places <= 0) {
                ends.emit({first.a, first.b, entry->body_a, entry->body_b});
                touching_.drop(*entry);
            }
            entry->places = places;
        }
    }

    static Touching::Pair pair_of(const Change& change) { return {change.a, change.b}; }

    static void order(std::vector<Change>& changes) {
        for (Change& change : changes) {
            if (change.a < change.b) continue;
            std::swap(change.a, change.b);
            change.normal = Vec(0) - change.normal;
        }
        std::ranges::stable_sort(changes, {}, pair_of);
    }

    Touching touching_;
    std::vector<Change> changes_;
    std::vector<Change> probed_;
};

} // namespace keel::physics
