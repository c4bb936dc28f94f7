#pragma once

#include "values.hpp"

#include <keel/core/math.hpp>
#include <keel/ecs/world.hpp>

#include <map>

namespace keel::tools {

/// Shows reflected values as rows of a table with two columns. It never writes to what it shows: an edit
/// comes back as a changed copy, so a value is copied only when it is edited.
class FieldRows {
public:
    explicit FieldRows(World& world) : world_(world) {}

    /// Set when the user follows a reference.
    Entity followed{};

    /// If this returns true, add rows and then call ImGui::EndTable.
    static bool begin_table();
    /// Null unless the user changed it. With `is_removed`, the row has a button that sets it.
    Value show(std::string_view label, const Schema& schema, const void* value, bool* is_removed = nullptr);

private:
    struct Row;

    Value edit_rotation(Quat rotation);
    Value edit_entity(Entity entity);
    Value edit_asset(const Schema& schema, const shape::Reference& reference, const void* handle);

    World& world_;
    /// Many sets of angles give one rotation, so a drag goes on from the set that it last made.
    Vec3 last_angles_{};
    /// By ImGui id: the key that each map's "Add" would insert.
    std::map<std::uint32_t, std::pair<const Schema*, Value>> new_keys_;
};

} // namespace keel::tools
