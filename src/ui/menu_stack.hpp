// Which menus are open is local, and a restore leaves it alone. But ticks open and close menus too, so
// snapshots hold what the ticks alone would have open. When a restore or a rollback changes that, the stack
// follows.
#pragma once

#include <keel/ecs/world.hpp>

#include <string>
#include <vector>

namespace keel::ui {

struct OpenMenu {
    std::string id{};
    /// Null until a Menu with the id has been alive.
    Entity entity{};
    Entity focused{};
};

struct MenusOfTicks {
    /// If nothing but ticks opened and closed menus.
    std::vector<std::string> open{};
    /// With the player's changes too, as input has told of them: what a tick is told is open.
    std::vector<std::string> known{};
};
KEEL_REFLECT(keel::ui::MenusOfTicks, open, known)

/// NULL_ENTITY if there is none.
Entity menu_called(const World& world, std::string_view id);

class MenuStack {
public:
    explicit MenuStack(World& world) : world_(world) {}

    /// Bottom first.
    std::vector<OpenMenu> menus;
    MenusOfTicks of_ticks;

    void open(std::string_view id);
    void close();
    void close_all();
    bool is_open(std::string_view id) const;

    void restore(const MenusOfTicks& saved);
    /// After a load: the menus that ticks had opened give way to those of the save that were still open.
    void follow_load();
    /// The whole stack as text, for the next build of the game.
    std::string describe() const;
    void reopen(const std::string& description);
    /// Opens and closes what restores and repeated ticks have changed in `of_ticks`.
    void follow_ticks();
    /// A menu may come and go in the ticks of one frame, and opening it was no mistake.
    void note_arrival(Entity menu);
    void note_removal(Entity menu);
    /// A menu that was despawned closes. One that never was is a mistake.
    void resolve();

private:
    /// To each stack that the caller has a say in. A repeated tick has none in `menus`.
    template <class Change>
    void apply(Change change);

    WorldRef world_;
    /// `of_ticks`, as `menus` has followed it.
    std::vector<std::string> followed_;
    /// Those that closed because they were despawned. A restore may bring them back.
    std::vector<std::string> lost_;
};

} // namespace keel::ui
