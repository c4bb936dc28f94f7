#pragma once

#include <keel/ecs/detail/query_terms.hpp>

#include <iterator>

namespace keel::detail {

/// Goes through rows by ascending entity id.
template <class RowCursor>
class RowIterator {
public:
    using iterator_category = std::input_iterator_tag;
    using value_type = typename RowCursor::Row;
    using reference = value_type;
    using pointer = void;
    using difference_type = std::ptrdiff_t;

    /// The end.
    RowIterator() = default;
    explicit RowIterator(QueryState& state) : guard_(state.storage()), state_(&state) {
        enter(state.runs_by_id());
    }

    value_type operator*() const { return cursor_.row(row_); }
    RowIterator& operator++() {
        if (++row_ == last_) [[unlikely]]
            enter(run_ + 1);
        return *this;
    }
    RowIterator operator++(int) {
        RowIterator before = *this;
        ++*this;
        return before;
    }
    bool operator==(const RowIterator& other) const {
        return run_ == other.run_ && (!run_ || row_ == other.row_);
    }

private:
    void enter(const RowRun* run) {
        run_ = run->count > 0 ? run : nullptr;
        cursor_ = RowCursor(*state_, run->archetype);
        row_ = run->first;
        last_ = row_ + run->count;
    }

    IterationGuard guard_;
    const QueryState* state_ = nullptr;
    const RowRun* run_ = nullptr;
    RowCursor cursor_;
    std::size_t row_ = 0;
    std::size_t last_ = 0;
};

/// Goes through the archetypes that have rows.
template <class RowCursor>
class ColumnIterator {
public:
    using iterator_category = std::input_iterator_tag;
    using value_type = typename RowCursor::Spans;
    using reference = value_type;
    using pointer = void;
    using difference_type = std::ptrdiff_t;

    /// The end.
    ColumnIterator() = default;
    explicit ColumnIterator(const QueryState& state)
        : guard_(state.storage()), state_(&state), left_(state.archetypes()) {
        skip_empty();
    }

    value_type operator*() const {
        return RowCursor(*state_, left_.front()->index()).spans(left_.front()->size());
    }
    ColumnIterator& operator++() {
        left_ = left_.subspan(1);
        skip_empty();
        return *this;
    }
    ColumnIterator operator++(int) {
        ColumnIterator before = *this;
        ++*this;
        return before;
    }
    bool operator==(const ColumnIterator& other) const { return left_.size() == other.left_.size(); }

private:
    void skip_empty() {
        while (!left_.empty() && left_.front()->size() == 0) left_ = left_.subspan(1);
    }

    IterationGuard guard_;
    const QueryState* state_ = nullptr;
    std::span<const Archetype* const> left_;
};

template <class RowCursor>
class ColumnRange {
public:
    explicit ColumnRange(const QueryState& state) : state_(&state) {}

    ColumnIterator<RowCursor> begin() const {
        RowCursor::expose(*state_);
        return ColumnIterator<RowCursor>(*state_);
    }
    ColumnIterator<RowCursor> end() const { return {}; }

private:
    const QueryState* state_;
};

} // namespace keel::detail
