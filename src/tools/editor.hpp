#pragma once

#include "values.hpp"

#include <keel/app/app.hpp>

#include <deque>
#include <unordered_map>
#include <variant>

namespace keel::tools {

/// One reflected field of a component or, with no entity, of a resource.
struct FieldAddress {
    Entity entity{};
    const TypeInfo* type = nullptr;
    const shape::Field* field = nullptr;

    bool operator==(const FieldAddress&) const = default;
};

/// Makes the inspector's changes to the world, and takes them back. Undoing touches only what the change did,
/// so the game may run on in between. Each call flushes, and throws if its target has gone.
class Editor {
public:
    static constexpr std::size_t MAX_STEPS = 256;

    explicit Editor(App& app);

    /// Follows its entity through an undone despawn, which gives it a new handle.
    Entity selected{};

    /// Until `end_gesture`, more values for the same field are part of the same step.
    void set_field(const FieldAddress& address, Value value);
    void end_gesture() { is_in_gesture_ = false; }

    void add_component(Entity entity, const ComponentType& type);
    void remove_component(Entity entity, const ComponentType& type);
    /// These two select what they make.
    void spawn(std::span<const ComponentValue> components);
    void duplicate(Entity root);
    void despawn(Entity root);

    /// Shows physics what has changed since the last call, so that outlines follow an edit during a pause,
    /// and a bad value is reported at once.
    void tell_physics();

    /// What the next `undo` or `redo` is of. Empty if there is nothing.
    std::string_view next_undo() const { return done_.empty() ? std::string_view() : done_.back().name; }
    std::string_view next_redo() const { return undone_.empty() ? std::string_view() : undone_.back().name; }
    void undo() { move_step(done_, undone_); }
    void redo() { move_step(undone_, done_); }

private:
    using NewHandles = std::unordered_map<Entity, Entity>;

    struct HeldEntity {
        Entity entity{};
        std::vector<std::pair<const ComponentType*, Value>> components{};
    };

    // Each kind of change trades what it holds for what the world has, so it is its own inverse.

    struct FieldSwap {
        FieldAddress address{};
        Value held{};
    };
    struct ComponentSwap {
        Entity entity{};
        const ComponentType* type = nullptr;
        /// Null while the world has it.
        Value held{};
    };
    struct TreeSwap {
        Entity root{};
        /// Empty while the world has them. Parents come before their children.
        std::vector<HeldEntity> held{};
    };
    struct Step {
        std::string name;
        std::variant<FieldSwap, ComponentSwap, TreeSwap> change;
    };

    void trade(FieldSwap& change);
    void trade(ComponentSwap& change);
    void trade(TreeSwap& change);
    void perform(Step step);
    void remember(Step step);
    void move_step(std::deque<Step>& from, std::deque<Step>& to);
    void commit();

    std::vector<Entity> tree_of(Entity root) const;
    /// The first component that cannot be copied, or null.
    const ComponentType* find_move_only(std::span<const Entity> entities) const;
    std::vector<HeldEntity> copy_entities(std::span<const Entity> entities) const;
    /// The copies refer to each other as the originals did.
    NewHandles spawn_copies(std::vector<HeldEntity> entities);
    void redirect_world(const NewHandles& handles);
    void redirect_steps(const NewHandles& handles);

    App& app_;
    World& world_;
    std::deque<Step> done_;
    std::deque<Step> undone_;
    bool is_in_gesture_ = false;
    bool has_news_for_physics_ = false;
};

} // namespace keel::tools
