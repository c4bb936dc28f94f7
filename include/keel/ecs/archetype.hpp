#pragma once

#include <keel/ecs/detail/rows.hpp>

#include <atomic>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace keel {

namespace detail {
class QueryState;
class Storage;

/// Counts flushes and restores. A pointer to a component is good only in the epoch in which it was got.
enum class Epoch : std::uint32_t {};
} // namespace detail

/// The table of all entities that have exactly one set of component types. A new row goes last, and a gap is
/// filled by the last row.
class Archetype {
public:
    Archetype(std::uint32_t index, std::vector<const ComponentType*> types);

    /// Unique in its world, counted in the order of creation.
    std::uint32_t index() const { return index_; }
    std::size_t size() const { return rows_.size(); }
    std::span<const Entity> entities() const { return {rows_.entities(), rows_.size()}; }
    std::span<const ComponentType* const> types() const { return types_; }
    /// Whether its entities are local.
    bool is_local() const { return is_local_; }
    /// Changes whenever a row comes, goes or moves.
    std::uint64_t version() const { return version_; }

    /// The first of `size()` values, `type.size` bytes apart, or null if this archetype lacks the type.
    const void* column(const ComponentType& type) const;

    template <class T>
    bool has() const {
        return column(component_type<T>) != nullptr;
    }

private:
    friend class detail::QueryState;
    friend class detail::Storage;

    /// Lowers `id_floor_` for new rows. A table that nobody searches keeps it at zero, and pays nothing.
    void admit(std::span<const Entity> entities) {
        if (id_floor_.load(std::memory_order_relaxed) > 0) lower_id_floor(entities);
    }
    void lower_id_floor(std::span<const Entity> entities);

    std::uint32_t index_;
    std::vector<const ComponentType*> types_;
    detail::Rows rows_;
    std::uint64_t version_ = 0;
    /// Its place in the order in which queries go through the tables.
    std::size_t rank_ = 0;
    /// No row has a lower index. Searches raise it, and they may run in parallel.
    mutable std::atomic<std::uint32_t> id_floor_ = 0;
    /// Whether any of its types has a remove hook, so that most despawns need not look.
    bool has_remove_hooks_ = false;
    bool is_local_ = false;

    /// The rows as a snapshot holds them, which the next one shares if they have not changed.
    struct Copy {
        std::weak_ptr<const detail::Rows> rows{};
        std::uint64_t version = 0;
        detail::Epoch made{};
    };
    mutable Copy copy_;
};

/// Where an entity is stored, until the next flush.
struct Location {
    const Archetype* archetype = nullptr;
    std::size_t row = 0;
};

} // namespace keel
