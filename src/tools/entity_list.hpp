#pragma once

#include <keel/ecs/world.hpp>

#include <array>
#include <string>
#include <unordered_set>
#include <vector>

namespace keel::tools {

/// Its Name, or else the components that say most about it.
std::string title_of(const World& world, Entity entity);
/// One line of a list. A click selects the entity.
void show_entity_row(const World& world, Entity entity, Entity& selected);

/// The entities by id, as a tree of parents or as what a search finds. It reads the world a slice each frame
/// and draws only the rows in view, so no frame is slow however large the world is.
class EntityList {
public:
    static constexpr std::size_t ENTITIES_PER_FRAME = 50'000;

    explicit EntityList(const World& world) : world_(world) {}

    /// Each word must be the entity's id, or be part of its Name or of one of its components' names.
    void search(std::string_view words);
    /// Opens its ancestors, and scrolls to it.
    void reveal(Entity entity);
    void show(Entity& selected);

private:
    /// What a pass over the world has found under one id.
    struct Found {
        Entity entity{};
        std::uint32_t parent = 0;
        bool has_children = false;
    };
    struct Row {
        Entity entity{};
        std::uint16_t depth = 0;
        bool has_children = false;
    };

    void read_slice();
    void read_rows(const Archetype& archetype, std::size_t first, std::size_t last);
    Found& found_at(Entity entity);
    void start_pass();
    void lay_out();
    void show_row(const Row& row, Entity& selected);

    const World& world_;
    std::vector<std::string> words_;
    std::unordered_set<std::uint32_t> opened_;
    Entity to_reveal_;

    /// Where the pass has got to.
    std::size_t next_archetype_ = 0;
    std::size_t next_row_ = 0;
    /// By side and index: of the pass that is under way, and of the last whole one.
    std::array<std::vector<Found>, 2> finding_;
    std::array<std::vector<Found>, 2> found_;
    std::vector<Row> rows_;
};

} // namespace keel::tools
