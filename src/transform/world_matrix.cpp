// Nothing is cached, so a write through any pointer shows at once, and any number of threads may ask.
#include "core/sine.hpp"
#include "cycle_error.hpp"

#include <keel/core/detail/prefetch.hpp>
#include <keel/transform/affine.hpp>
#include <keel/transform/hierarchy.hpp>

#include <fmt/core.h>

namespace keel {
namespace {

using detail::prefetch;
using detail::Slot;

/// Finds the components of one type, with the type looked up once.
template <class T>
class ColumnsOf {
public:
    explicit ColumnsOf(const detail::Storage& storage) {
        if (const detail::ComponentRecord* record = storage.find(component_type<T>))
            columns_ = record->columns.data();
    }

    const T* at(const Slot& slot) const {
        const auto* column = columns_ ? reinterpret_cast<const T*>(columns_[slot.archetype]) : nullptr;
        return column ? column + slot.row : nullptr;
    }

private:
    std::byte* const* columns_ = nullptr;
};

/// Stands on an entity, and climbs through its ancestors.
class Ancestry {
public:
    Ancestry(const World& world, Entity entity) : world_(world), slot_(storage_.slot_of(entity)) {}

    bool is_alive() const { return slot_.archetype != detail::NOWHERE; }
    const Transform3D* spatial() const { return spatial_.at(slot_); }
    const Transform2D* flat() const { return flat_.at(slot_); }

    /// False at the root. A write through a pointer can make a cycle that no flush has undone yet, which this
    /// finds by Brent's method.
    bool climb() {
        const Parent* parent = parents_.at(slot_);
        if (!parent || !parent->entity) return false;
        if (parent->entity == landmark_) throw cycle_error(world_, landmark_);
        if (++steps_ == next_landmark_) {
            landmark_ = parent->entity;
            next_landmark_ *= 2;
        }
        slot_ = storage_.slot_of(parent->entity);
        return true;
    }

    /// Callers mostly go down a table of children, whose parents lie all over memory. So this asks for the
    /// slots that a later call will read, and for a nearer call's parent, whose slot has come by now.
    void read_ahead() const {
        constexpr std::size_t LEAD = 3;
        const Parent* parent = parents_.at(slot_);
        const std::span<const Entity> table = storage_.archetypes()[slot_.archetype]->entities();
        if (!parent || slot_.row + 2 * LEAD >= table.size()) return;
        const std::span<const Slot> slots = storage_.entities.slots();
        for (const Entity later : {table[slot_.row + 2 * LEAD], parent[2 * LEAD].entity})
            if (later.id() < slots.size()) prefetch(&slots[later.id()]);
        const Slot& nearer = storage_.slot_of(parent[LEAD].entity);
        prefetch(flat_.at(nearer));
        prefetch(spatial_.at(nearer));
    }

private:
    const World& world_;
    const detail::Storage& storage_ = detail::storage_of(world_);
    ColumnsOf<Transform2D> flat_{storage_};
    ColumnsOf<Transform3D> spatial_{storage_};
    ColumnsOf<Parent> parents_{storage_};
    Slot slot_;
    Entity landmark_;
    std::size_t steps_ = 0;
    std::size_t next_landmark_ = 1;
};

/// `Affine2D::of`, without a call that would make a loop put its numbers aside.
[[gnu::always_inline]] inline Affine2D affine_of(const Transform2D& transform) {
    const auto [sine, cosine] =
        transform.rotation == 0 ? SineAndCosine{0, 1} : sine_and_cosine(transform.rotation);
    return {Vec2(cosine, sine) * transform.scale.x, Vec2(-sine, cosine) * transform.scale.y,
            transform.position};
}

Mat4 matrix_of(const Affine2D& pose) {
    return {Vec4(pose.x, 0, 0), Vec4(pose.y, 0, 0), Vec4(0, 0, 1, 0), Vec4(pose.origin, 0, 1)};
}

/// `matrix` is in the space of the entity that `level` stands on.
Mat4 through_3d_ancestors(Ancestry level, Mat4 matrix) {
    while (level.climb()) {
        if (const Transform3D* spatial = level.spatial())
            matrix = to_matrix(*spatial) * matrix;
        else if (const Transform2D* flat = level.flat())
            matrix = to_matrix(*flat) * matrix;
    }
    return matrix;
}

} // namespace

Mat4 world_matrix(const World& world, Entity entity) {
    Ancestry level(world, entity);
    if (!level.is_alive() && world.is_pending(entity)) {
        throw Error(fmt::format("world_matrix: {} was spawned since the last flush, so it has no place yet",
                                to_string(entity)));
    }
    level.read_ahead();
    if (const Transform3D* spatial = level.spatial()) return through_3d_ancestors(level, to_matrix(*spatial));

    Affine2D pose = level.flat() ? affine_of(*level.flat()) : Affine2D{};
    while (level.climb()) {
        if (const Transform3D* spatial = level.spatial())
            return through_3d_ancestors(level, to_matrix(*spatial) * matrix_of(pose));
        if (const Transform2D* flat = level.flat()) pose = affine_of(*flat) * pose;
    }
    return matrix_of(pose);
}

} // namespace keel
