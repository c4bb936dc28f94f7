#pragma once

#include "gathering.hpp"
#include "layout.hpp"

namespace keel::ui {

/// Decides which panels show, and how large and where on the screen each is.
class Placer {
public:
    explicit Placer(Stage& stage) : stage_(stage), gatherer_(stage), arranger_(stage) {}

    /// Makes the stage's sheets anew.
    void lay_out();

private:
    struct Root {
        int layer = 0;
        Role role = Role::Panel;
        Entity entity{};

        auto operator<=>(const Root&) const = default;
    };

    void find_roots();
    /// False if it is nowhere on the screen.
    bool place(Sheet& sheet, const Root& root);
    void fit(Sheet& sheet, Vec2 room, float width);
    void place_beside(Sheet& sheet, const Hit& owner);

    Stage& stage_;
    Gatherer gatherer_;
    Arranger arranger_;
    std::vector<Root> roots_;
    bool is_right_to_left_ = false;
    Vec2 screen_{};
    /// From the theme's lengths to the screen's, where there is room.
    float scale_ = 1;
    Entity last_menu_;
};

} // namespace keel::ui
