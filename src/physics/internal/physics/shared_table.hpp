#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace keel::physics {

/// A persistent array of records by entity id. Copies share every page that neither has updated, so a copy
/// and a comparison cost next to nothing for the records that never change.
template <class T>
class SharedTable {
public:
    using Record = std::shared_ptr<const T>;

    const T* find(std::uint32_t id) const {
        return leaf_in(branch_at(id / PER_BRANCH), id / WIDTH % WIDTH)[id % WIDTH].get();
    }

    /// Takes `make(id)`, which may be null, for each of the ascending `ids`.
    template <class Make>
    void update(std::span<const std::uint32_t> ids, Make make) {
        if (!ids.empty() && ids.back() / PER_BRANCH >= branches_.size())
            branches_.resize(ids.back() / PER_BRANCH + 1);
        for (auto id = ids.begin(); id != ids.end();) {
            const std::uint32_t branch_index = *id / PER_BRANCH;
            auto branch = std::make_shared<Branch>(branch_at(branch_index));
            while (id != ids.end() && *id / PER_BRANCH == branch_index) {
                const std::uint32_t page = *id / WIDTH;
                auto leaf = std::make_shared<Leaf>(leaf_in(*branch, page % WIDTH));
                for (; id != ids.end() && *id / WIDTH == page; ++id) (*leaf)[*id % WIDTH] = make(*id);
                (*branch)[page % WIDTH] = std::move(leaf);
            }
            branches_[branch_index] = std::move(branch);
        }
    }

    /// Appends the ids whose records the two tables do not share.
    void list_differences(const SharedTable& other, std::vector<std::uint32_t>& ids) const {
        const std::size_t count = std::max(branches_.size(), other.branches_.size());
        for (std::uint32_t index = 0; index < count; ++index) {
            const Branch& ours = branch_at(index);
            const Branch& theirs = other.branch_at(index);
            if (&ours == &theirs) continue;
            for (std::uint32_t page = 0; page < WIDTH; ++page)
                compare(leaf_in(ours, page), leaf_in(theirs, page), index * PER_BRANCH + page * WIDTH, ids);
        }
    }

private:
    static constexpr std::uint32_t WIDTH = 32;
    static constexpr std::uint32_t PER_BRANCH = WIDTH * WIDTH;

    using Leaf = std::array<Record, WIDTH>;
    using Branch = std::array<std::shared_ptr<const Leaf>, WIDTH>;

    const Branch& branch_at(std::uint32_t index) const {
        static const Branch empty{};
        return index < branches_.size() && branches_[index] ? *branches_[index] : empty;
    }

    static const Leaf& leaf_in(const Branch& branch, std::uint32_t index) {
        static const Leaf empty{};
        return branch[index] ? *branch[index] : empty;
    }

    static void compare(const Leaf& a, const Leaf& b, std::uint32_t first, std::vector<std::uint32_t>& ids) {
        if (&a == &b) return;
        for (std::uint32_t i = 0; i < WIDTH; ++i)
            if (a[i] != b[i]) ids.push_back(first + i);
    }

    std::vector<std::shared_ptr<const Branch>> branches_;
};

} // namespace keel::physics
