#pragma once

#include <keel/ecs/archetype.hpp>

#include <cstdint>
#include <vector>

namespace keel::physics {

/// Games write components through plain pointers, so nothing announces a change. This keeps a copy of the
/// bytes of some columns, and finds the rows that differ at the speed of memory. Padding can make a row
/// differ whose value does not, so what it finds are only suspects.
class ShadowTables {
public:
    explicit ShadowTables(std::vector<const ComponentType*> types) : types_(std::move(types)) {}

    /// Appends the entities that came to the archetype, left it, or were written since its last scan.
    void scan(const Archetype& archetype, std::vector<Entity>& suspects);
    /// Takes an entity's components as they now are. Its row must not have moved since the last scan.
    void accept(Entity entity);

private:
    struct Column {
        const ComponentType* type = nullptr;
        const std::byte* live = nullptr;
        std::vector<std::byte> copy{};
    };
    struct Table {
        std::uint64_t version = 0;
        std::vector<Entity> entities{};
        std::vector<Column> columns{};
    };
    struct Row {
        std::uint32_t table = 0;
        std::uint32_t index = 0;
    };

    void follow_rows(const Archetype& archetype, std::vector<Entity>& suspects);

    std::vector<const ComponentType*> types_;
    /// By archetype index.
    std::vector<Table> tables_;
    /// By entity id.
    std::vector<Row> rows_;
};

} // namespace keel::physics
