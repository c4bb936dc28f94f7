#pragma once

#include "editor.hpp"
#include "entity_list.hpp"
#include "event_history.hpp"
#include "field_rows.hpp"
#include "picker.hpp"

namespace keel::tools {

class Inspector {
public:
    Inspector(App& app, const std::filesystem::path& scene_file);

    Entity selected() const { return editor_.selected; }
    void select(Entity entity);
    /// Whether clicks in the picture select, rather than reach the game.
    bool is_picking() const { return is_picking_; }

    /// The contents of its window.
    void show();
    /// After `show`, whether or not the window is folded away: changes the world as the user asked.
    void apply();

private:
    struct FieldEdit {
        FieldAddress address{};
        Value value{};
        /// The ImGui id of the box in which it is being typed.
        std::uint32_t typed_in = 0;
    };

    void show_toolbar();
    void show_spawn_menu();
    void show_save_menu();
    void show_entities();
    void show_archetypes();
    void show_resources();
    void show_selection();
    void show_add_menu(Entity entity);
    void show_component(Entity entity, const ComponentType& type);
    void show_fields(Entity entity, const TypeInfo& type, const void* value);
    template <class... Components>
    void spawn_item(const char* label, Components... components);

    World& world_;
    Editor editor_;
    EntityList entities_;
    EventHistory events_;
    FieldRows rows_;
    Picker picker_;

    // A change would pull the rows from under the widgets that show them, so each waits for `apply`.

    std::function<void()> action_;
    /// What is typed waits until the typing ends: on the way to "0.5" the game must not meet "0".
    std::optional<FieldEdit> edit_;

    std::string search_;
    std::string type_search_;
    std::string scene_file_;
    std::string save_report_;
    float list_height_ = 170;
    bool is_picking_ = true;
    bool must_show_selection_ = false;
};

} // namespace keel::tools
