#include "core/huge_pages.hpp"
#include "values.hpp"

#include <keel/ecs/detail/rows.hpp>

#include <algorithm>
#include <new>

namespace keel::detail {

Rows::Rows(std::span<const ComponentType* const> types, std::size_t alignment) {
    const auto add_column = [&](const ComponentType& type) {
        columns_.push_back({.type = &type,
                            .stride = type.size,
                            .is_plain = type.move == nullptr,
                            .alignment = static_cast<std::uint32_t>(std::max(alignment, type.alignment))});
    };
    columns_.reserve(types.size() + 1);
    add_column(component_type<Entity>);
    for (const ComponentType* type : types) {
        if (type->size > 0) add_column(*type);
    }
}

Rows::~Rows() {
    clear();
    for (const Column& column : columns_) ::operator delete(column.data, std::align_val_t{column.alignment});
}

std::byte* Rows::data_of(const ComponentType& type) const {
    const auto column = std::ranges::find(columns_, &type, &Column::type);
    return column == columns_.end() ? nullptr : column->data;
}

void Rows::make_room_for(std::size_t count) {
    const std::size_t needed = size_ + count;
    // One column at a time, so that growing a large table needs little extra memory.
    for (Column& column : columns_) {
        if (column.capacity < needed)
            reallocate(column, std::max({needed, column.capacity * 2, std::size_t{4}}));
    }
    find_capacity();
}

void Rows::shrink_to_fit() {
    const std::size_t needed = std::max(size_, std::size_t{1});
    for (Column& column : columns_) {
        if (column.capacity > needed) reallocate(column, needed);
        find_capacity();
    }
}

void Rows::reallocate(Column& column, std::size_t capacity) const {
    const std::align_val_t alignment{column.alignment};
    auto* data = static_cast<std::byte*>(::operator new(capacity * column.stride, alignment));
    prefer_huge_pages(data, capacity * column.stride);
    relocate_values(*column.type, data, column.data, size_);
    ::operator delete(std::exchange(column.data, data), alignment);
    column.capacity = capacity;
}

void Rows::find_capacity() {
    capacity_ = std::ranges::min(columns_, {}, &Column::capacity).capacity;
}

void Rows::trade_columns(Rows& other) {
    for (Column& own : columns_) {
        const auto theirs = std::ranges::find(other.columns_, own.type, &Column::type);
        if (theirs != other.columns_.end()) std::swap(own, *theirs);
    }
    find_capacity();
    other.find_capacity();
}

void Rows::clear(std::size_t first) {
    const std::size_t count = std::exchange(size_, 0) - first;
    for (const Column& column : columns_) destroy_values(*column.type, column.at(first), count);
}

void Rows::abandon_next_row(const Column* last) {
    for (; last > columns_.data(); --last) destroy_values(*last->type, last->at(size_), 1);
}

void Rows::swap(Rows& other) noexcept {
    columns_.swap(other.columns_);
    std::swap(size_, other.size_);
    std::swap(capacity_, other.capacity_);
}

} // namespace keel::detail
