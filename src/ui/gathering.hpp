#pragma once

#include "stage.hpp"

namespace keel::ui {

/// Turns the world's widgets into the nodes of sheets.
class Gatherer {
public:
    explicit Gatherer(Stage& stage) : stage_(stage) {}

    /// Finds which widgets are in each panel.
    void survey();
    /// Overwrites the sheet's nodes with `root` and all that is visible in it.
    void gather(Sheet& sheet, Entity root);

private:
    struct Link {
        Entity panel{};
        int order = 0;
        Entity widget{};
        /// Indexes the stage's kinds.
        std::size_t kind = 0;

        auto operator<=>(const Link&) const = default;
    };

    bool add_node(Sheet& sheet, const Link& link, std::size_t parent);
    void add_children(Sheet& sheet, std::size_t parent, std::optional<int> page, int depth);

    Stage& stage_;
    std::vector<Link> links_;
};

} // namespace keel::ui
