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
    RowIterator(const QueryState& state, std::span<const RowPlace> rows)
        : guard_(state.storage()),
          tables_(RowCursor::tables_of(state)),
          next_(rows.data()),
          left_(rows.size()),
          reads_ahead_above_(state.storage().is_large() ? LEAD : left_) {}

    value_type operator*() const { return RowCursor(tables_, next_->archetype).row(next_->row); }
    RowIterator& operator++() {
        // After churn, ids and rows are in unrelated orders, and each row of a large table is a cache miss.
        if (left_ > reads_ahead_above_) RowCursor(tables_, next_[LEAD].archetype).read_ahead(next_[LEAD].row);
        ++next_;
        --left_;
        return *this;
    }
    RowIterator operator++(int) {
        RowIterator before = *this;
        ++*this;
        return before;
    }
    /// Moves on by at most as many rows as are left.
    void skip(std::size_t rows) {
        next_ += rows;
        left_ -= rows;
    }
    bool operator==(const RowIterator& other) const { return left_ == other.left_; }

private:
    static constexpr std::size_t LEAD = 32;

    IterationGuard guard_;
    typename RowCursor::Tables tables_{};
    const RowPlace* next_ = nullptr;
    std::size_t left_ = 0;
    std::size_t reads_ahead_above_ = 0;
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
