#pragma once

#include <keel/ecs/entity.hpp>
#include <keel/ecs/type_info.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace keel::detail {

struct Column {
    const ComponentType* type = nullptr;
    std::byte* data = nullptr;
    /// These two are from `type`, and kept beside `data` for the loops that move rows.
    std::size_t stride = 0;
    bool is_plain = true;
    std::uint32_t alignment = 0;
    std::size_t capacity = 0;

    std::byte* at(std::size_t row) const { return data + row * stride; }
};

/// Parallel arrays of one length: the entities, then one for each type that is not a tag. Archetypes and
/// queued commands are both kept this way, so a run of spawns is applied with one copy a column.
class Rows {
public:
    /// A cache line, which is also the widest vector register.
    static constexpr std::size_t ALIGNMENT = 64;

    /// A type that needs more than `alignment` gets it.
    explicit Rows(std::span<const ComponentType* const> types, std::size_t alignment = ALIGNMENT);
    Rows(const Rows&) = delete;
    Rows& operator=(const Rows&) = delete;
    ~Rows();

    std::size_t size() const { return size_; }
    std::span<const Column> columns() const { return columns_; }
    Entity* entities() const { return reinterpret_cast<Entity*>(columns_[0].data); }
    /// Null if it has no such column.
    std::byte* data_of(const ComponentType& type) const;

    bool has_room_for(std::size_t count) const { return size_ + count <= capacity_; }
    /// May move any column, even if it throws.
    void make_room_for(std::size_t count);
    /// Moves every column, unless they fit already. There is room for one row at least.
    void shrink_to_fit();
    /// The caller constructs the rows that this adds, and has destroyed those that it drops.
    void set_size(std::size_t size) { size_ = size; }
    /// Destroys the rows from `first` on. Those before it must have been destroyed already.
    void clear(std::size_t first = 0);
    /// Destroys what was made of the row past the end: its values up to and including that in `last`.
    void abandon_next_row(const Column* last);
    /// Exchanges the memory of the columns that both have.
    void trade_columns(Rows& other);
    /// Both must have the same types.
    void swap(Rows& other) noexcept;

private:
    void reallocate(Column& column, std::size_t capacity) const;
    void find_capacity();

    std::vector<Column> columns_;
    std::size_t size_ = 0;
    /// The least among the columns.
    std::size_t capacity_ = 0;
};

} // namespace keel::detail
