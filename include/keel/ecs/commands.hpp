#pragma once

#include <keel/ecs/detail/storage.hpp>
#include <keel/ecs/detail/workers.hpp>

#include <array>
#include <span>
#include <vector>

namespace keel {

namespace detail {

struct WorldState;

/// `Set` overwrites, but does not add.
enum class Verb { Spawn, Despawn, Add, Set, Remove };

/// One kind of command, such as "spawn with A and B".
struct CommandShape {
    Verb verb = Verb::Spawn;
    std::span<const ComponentType* const> types;
};

template <Verb V, class... Ts>
inline constexpr CommandShape command_shape{V, component_types<Ts...>};

} // namespace detail

/// Queues changes to which entities exist and which components they have. The next flush applies them as if
/// one by one, in order; a command whose entity is dead by then does nothing.
///
/// Local entities have a queue of their own, and a command finds its way to the right one.
class Commands {
public:
    Commands(const Commands&) = delete;
    Commands& operator=(const Commands&) = delete;
    ~Commands();

    /// The entity can be stored and given more commands at once, and is alive after the flush.
    template <class... Ts>
    Entity spawn(Ts... components) {
        static_assert(detail::ARE_DISTINCT<Ts...>, "spawn was given the same component type twice");
        static_assert(detail::ARE_DISTINCT<Entity, Ts...> || !detail::ARE_DISTINCT<Ts...>,
                      "an Entity is not a component: wrap it in a struct, such as keel::Parent{entity}");
        Commands& queue = detail::ARE_DISTINCT<Local, Ts...> ? *this : local_queue();
        detail::Rows& rows = queue.rows_for(detail::command_shape<detail::Verb::Spawn, Ts...>);
        move_in(rows, components...);
        const Entity entity = queue.entities_.reserve();
        push(rows, entity);
        return entity;
    }

    void despawn(Entity entity) {
        push(queue_for(entity).rows_for(detail::command_shape<detail::Verb::Despawn>), entity);
    }

    /// Overwrites the component if the entity has it. Several are added one by one.
    template <class T, class... More>
    void add_component(Entity entity, T component, More... more) {
        static_assert(!std::is_same_v<T, Entity>, "an Entity is not a component: wrap it in a struct");
        static_assert(!std::is_same_v<T, Local>, "an entity is local from its spawn on, or never");
        push<detail::Verb::Add>(entity, component);
        (add_component(entity, std::move(more)), ...);
    }

    template <class T>
    void remove_component(Entity entity) {
        static_assert(!std::is_same_v<T, Entity>, "an Entity is not a component: use despawn");
        static_assert(!std::is_same_v<T, Local>, "an entity is local from its spawn on, or never");
        push(queue_for(entity).rows_for(detail::command_shape<detail::Verb::Remove, T>), entity);
    }

    /// `spawn` for types known only at run time. Moves from the values, which the caller still destroys.
    Entity spawn_values(std::span<const ComponentValue> components);
    /// `add_component` and `remove_component` likewise.
    void add_value(Entity entity, ComponentValue component);
    void remove_value(Entity entity, const ComponentType& type);

    /// Where to spawn what should be local if it can be: a tick's own spawns never are.
    Commands& local_unless_simulating() { return storage_.is_simulating ? *this : local_queue(); }

    /// Whether any command of its side waits for a flush.
    bool has_queued() const { return !runs_.empty() || !applying_.empty(); }

protected:
    Commands(detail::Storage& storage, Side side, Commands& other);

private:
    friend class World;
    friend struct detail::WorldState;

    /// The queued commands of one shape.
    struct Stage;
    /// Consecutive commands of one shape; it ends at row `last` of its stage.
    struct Run {
        Stage* stage = nullptr;
        std::size_t last = 0;
    };
    struct RuntimeShapes;

    Commands& local_queue() { return side_ == Side::Simulation ? other_ : *this; }
    Commands& queue_for(Entity entity) {
        if (entity.is_local() == (side_ == Side::Simulation) && entity) [[unlikely]]
            return other_;
        return *this;
    }

    /// Has room for one more row.
    detail::Rows& rows_for(const detail::CommandShape& shape) {
        detail::check_outside_par_each("a command");
        if (open_shape_ != &shape) [[unlikely]]
            open_run(shape);
        if (!open_rows_->has_room_for(1)) [[unlikely]]
            open_rows_->make_room_for(1);
        return *open_rows_;
    }

    /// Fills the columns of the next row. If a move throws, they are left empty.
    template <class... Ts>
    static void move_in(detail::Rows& rows, Ts&... values) {
        [[maybe_unused]] const std::size_t row = rows.size();
        [[maybe_unused]] const detail::Column* column = rows.columns().data();
        try {
            (
                [&] {
                    if constexpr (!detail::IS_TAG<Ts>) {
                        std::construct_at(reinterpret_cast<Ts*>(column[1].data) + row, std::move(values));
                        ++column;
                    }
                }(),
                ...);
        } catch (...) {
            rows.abandon_next_row(column);
            throw;
        }
    }

    static void push(detail::Rows& rows, Entity entity) {
        rows.entities()[rows.size()] = entity;
        rows.set_size(rows.size() + 1);
    }

    template <detail::Verb V, class T>
    void push(Entity entity, T& value) {
        detail::Rows& rows = queue_for(entity).rows_for(detail::command_shape<V, T>);
        move_in(rows, value);
        push(rows, entity);
    }

    void open_run(const detail::CommandShape& shape);
    void close_run();
    /// Throws if rows cannot move now. `call` is what the caller asked for.
    void check_can_flush(std::string_view call) const;
    void flush();
    /// Takes what is queued, and leaves the queue empty for hooks. Returns how many commands that is.
    std::size_t begin_round();
    /// If it throws, it can be called again to go on.
    void finish_round();
    void apply(Stage& stage, std::size_t last);
    /// Drops what endless hooks have queued, and throws.
    [[noreturn]] void refuse_round();
    /// While rendering, every command and flush is an error.
    void set_frozen(bool frozen);
    void discard();
    void shrink_to_fit();

    detail::Storage& storage_;
    Side side_;
    detail::EntityTable& entities_;
    /// The other side's queue.
    Commands& other_;
    const detail::CommandShape* open_shape_ = nullptr;
    detail::Rows* open_rows_ = nullptr;
    std::vector<Run> runs_;
    std::vector<Run> applying_;
    std::size_t next_run_ = 0;
    std::unique_ptr<RuntimeShapes> runtime_shapes_;
    detail::DescriptorMap<detail::CommandShape, Stage> stages_;
    bool is_frozen_ = false;
    bool is_flushing_ = false;
};

/// What a render system takes in place of Commands. All that it spawns is local, and its commands are applied
/// when the phase ends.
class LocalCommands : public Commands {
private:
    friend struct detail::WorldState;
    LocalCommands(detail::Storage& storage, Commands& other) : Commands(storage, Side::Local, other) {}
};

} // namespace keel
