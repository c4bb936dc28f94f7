#include "inspector.hpp"

#include "ecs/running_world.hpp"
#include "scene/scene_writer.hpp"
#include "widgets.hpp"

#include <keel/model/instance.hpp>
#include <keel/render2d/sprite.hpp>
#include <keel/scene/scene.hpp>
#include <keel/transform/transform.hpp>

#include <fmt/format.h>
#include <imgui_internal.h>
#include <imgui_stdlib.h>

namespace keel::tools {
namespace {

template <class Types>
std::vector<const ComponentType*> by_name(const Types& types) {
    std::vector<const ComponentType*> sorted(types.begin(), types.end());
    std::ranges::stable_sort(sorted, {}, [](const ComponentType* type) { return short_name(*type); });
    return sorted;
}

bool has_fields(const TypeInfo& type) {
    return type.schema && !std::get<shape::Struct>(type.schema().shape).fields.empty();
}

/// The bar over a component's or a resource's fields. Returns whether they are to be shown.
bool show_type_header(const TypeInfo& type, ImGuiTreeNodeFlags flags) {
    const bool is_open = ImGui::CollapsingHeader(
        std::string(short_name(type)).c_str(),
        flags | (has_fields(type) ? 0 : ImGuiTreeNodeFlags_Leaf | ImGuiTreeNodeFlags_Bullet));
    if (!type.schema) explain("To see its fields here, list them with KEEL_REFLECT.");
    return is_open && has_fields(type);
}

/// A bar to drag, under a part of the window that is `height` high.
void show_splitter(float& height, float most) {
    ImGui::InvisibleButton("splitter", {-1, 5});
    if (ImGui::IsItemActive())
        height = std::clamp(height + ImGui::GetIO().MouseDelta.y, 40.0F, std::max(most, 40.0F));
    const bool is_lit = ImGui::IsItemActive() || ImGui::IsItemHovered();
    const Vec2 middle = (vec(ImGui::GetItemRectMin()) + vec(ImGui::GetItemRectMax())) / 2.0F;
    ImGui::GetWindowDrawList()->AddRectFilled(im(middle - Vec2{20, 1.5F}), im(middle + Vec2{20, 1.5F}),
                                              packed(is_lit ? palette::BLUE : palette::HOVERED), 2);
}

/// A point in the middle of the view.
Vec3 middle_of(const Viewpoint& viewpoint) {
    constexpr float METRES_AHEAD = 5;
    return viewpoint.ray_through(vec(ImGui::GetIO().DisplaySize) / 2.0F).at(METRES_AHEAD);
}

} // namespace

Inspector::Inspector(App& app, const std::filesystem::path& scene_file)
    : world_(app.world()),
      editor_(app),
      entities_(world_),
      events_(world_),
      rows_(world_),
      picker_(world_, editor_),
      scene_file_(scene_file.string()) {}

void Inspector::select(Entity entity) {
    editor_.selected = entity;
    must_show_selection_ = world_.is_alive(entity) || world_.is_pending(entity);
}

void Inspector::show() {
    show_toolbar();
    if (!ImGui::BeginTabBar("views")) return;
    const auto tab = [](const char* name, auto show_contents, ImGuiTabItemFlags flags = 0) {
        if (!ImGui::BeginTabItem(name, nullptr, flags)) return;
        show_contents();
        ImGui::EndTabItem();
    };
    if (must_show_selection_) entities_.reveal(editor_.selected);
    tab(
        "Entities", [&] { show_entities(); },
        std::exchange(must_show_selection_, false) ? ImGuiTabItemFlags_SetSelected : 0);
    tab("Archetypes", [&] { show_archetypes(); });
    tab("Resources", [&] { show_resources(); });
    tab("Events", [&] { events_.show(); });
    ImGui::EndTabBar();
}

void Inspector::apply() {
    events_.collect();
    picker_.outline_selection();
    if (const Entity followed = std::exchange(rows_.followed, {})) select(followed);

    if (edit_ && (edit_->typed_in == 0 || edit_->typed_in != ImGui::GetActiveID())) {
        FieldEdit edit = *std::exchange(edit_, {});
        editor_.set_field(edit.address, std::move(edit.value));
    }
    if (!ImGui::IsMouseDown(ImGuiMouseButton_Left) || ImGui::IsMouseClicked(ImGuiMouseButton_Left))
        editor_.end_gesture();

    if (const ImGuiIO& io = ImGui::GetIO(); io.KeyCtrl && !io.WantTextInput) {
        if (ImGui::IsKeyPressed(ImGui::GetKeyIndex(ImGuiKey_Z))) action_ = [this] { editor_.undo(); };
        if (ImGui::IsKeyPressed(ImGui::GetKeyIndex(ImGuiKey_Y))) action_ = [this] { editor_.redo(); };
    }
    const Entity before = editor_.selected;
    if (action_) std::exchange(action_, {})();
    if ((is_picking_ && picker_.update()) || editor_.selected != before) select(editor_.selected);
    editor_.tell_physics();
}

void Inspector::show_toolbar() {
    if (toggle_button("Pick", is_picking_)) is_picking_ = !is_picking_;
    explain(
        "While this is on, a click in the picture selects and a drag moves. Otherwise they are the game's.");
    ImGui::SameLine();
    show_spawn_menu();
    ImGui::SameLine();
    if (button_if(!editor_.next_undo().empty(), "Undo")) action_ = [this] { editor_.undo(); };
    explain(fmt::format("Undo {} (Ctrl+Z)", editor_.next_undo()));
    ImGui::SameLine();
    if (button_if(!editor_.next_redo().empty(), "Redo")) action_ = [this] { editor_.redo(); };
    explain(fmt::format("Redo {} (Ctrl+Y)", editor_.next_redo()));
    ImGui::SameLine();
    show_save_menu();
}

template <class... Components>
void Inspector::spawn_item(const char* label, Components... components) {
    if (!ImGui::MenuItem(label)) return;
    action_ = [this, components...]() mutable {
        editor_.spawn(std::array<ComponentValue, sizeof...(Components)>{
            {{&component_type<Components>, &components}...}});
    };
}

void Inspector::show_spawn_menu() {
    if (ImGui::Button("Spawn")) ImGui::OpenPopup("spawn");
    if (!ImGui::BeginPopup("spawn")) return;
    spawn_item("Empty");
    if (const auto flat = Viewpoint::of(world_, false))
        spawn_item("Sprite", Transform2D{.position = middle_of(*flat)}, Sprite{});
#ifndef KEEL_NO_3D
    if (const auto spatial = Viewpoint::of(world_, true))
        spawn_item("Cube", Transform3D{.position = middle_of(*spatial)}, MeshRenderer{});
#endif
    ImGui::EndPopup();
}

void Inspector::show_save_menu() {
    if (ImGui::Button("Save scene")) {
        ImGui::OpenPopup("save");
        save_report_.clear();
    }
    if (!ImGui::BeginPopup("save")) return;
    ImGui::SetNextItemWidth(260);
    const bool is_entered = ImGui::InputText("##file", &scene_file_, ImGuiInputTextFlags_EnterReturnsTrue);
    std::error_code unreadable;
    const bool is_taken = std::filesystem::exists(scene_file_, unreadable);
    ImGui::SameLine();
    if (ImGui::Button(is_taken ? "Replace" : "Write") || (is_entered && !is_taken)) {
        action_ = [this] {
            // The user has chosen this very file, so it is written even while they watch a replay.
            const detail::RunningWorld for_the_user(nullptr);
            const SceneSaveReport report = write_scene_file(world_, scene_file_);
            save_report_ = "Saved as " + std::filesystem::absolute(scene_file_).string();
            if (!report.left_out.empty())
                save_report_ += fmt::format("\nLeft out: {}", fmt::join(report.left_out, ", "));
        };
    }
    if (!save_report_.empty()) show_wrapped(save_report_, palette::GREEN);
    ImGui::EndPopup();
}

void Inspector::show_entities() {
    const std::string hint =
        fmt::format("Search {} entities by name, component or id", with_commas(world_.entity_count()));
    ImGui::SetNextItemWidth(-1);
    if (ImGui::InputTextWithHint("##search", hint.c_str(), &search_)) entities_.search(search_);
    ImGui::PushStyleColor(ImGuiCol_ChildBg, im(palette::WELL));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {2, 4});
    ImGui::BeginChild("list", {0, list_height_}, false, ImGuiWindowFlags_AlwaysUseWindowPadding);
    ImGui::PopStyleVar();
    ImGui::PopStyleColor();
    entities_.show(editor_.selected);
    ImGui::EndChild();
    show_selection();
}

void Inspector::show_archetypes() {
    ImGui::BeginChild("list", {0, list_height_ + ImGui::GetFrameHeightWithSpacing()});
    for (const Archetype* archetype : world_.archetypes()) {
        if (archetype->size() == 0) continue;
        std::vector<std::string_view> names;
        for (const ComponentType* type : by_name(archetype->types())) names.push_back(short_name(*type));
        const std::string types = fmt::to_string(fmt::join(names, ", "));
        const bool is_open = ImGui::TreeNodeEx(archetype, ImGuiTreeNodeFlags_SpanAvailWidth, "%s",
                                               with_commas(archetype->size()).c_str());
        if (!types.empty()) explain(types);
        ImGui::SameLine();
        show_text(types, palette::DIM);
        if (!is_open) continue;
        show_rows_in_view(archetype->size(), [&](std::size_t row) {
            show_entity_row(world_, archetype->entities()[row], editor_.selected);
        });
        ImGui::TreePop();
    }
    ImGui::EndChild();
    show_selection();
}

void Inspector::show_resources() {
    std::vector<ResourceValue> resources = world_.resources();
    std::ranges::stable_sort(resources, {},
                             [](const ResourceValue& resource) { return short_name(*resource.type); });
    ImGui::BeginChild("resources");
    std::vector<std::string_view> opaque;
    for (const auto& [type, value] : resources) {
        ImGui::PushID(type);
        if (!has_fields(*type))
            opaque.push_back(short_name(*type));
        else if (show_type_header(*type, 0))
            show_fields({}, *type, value);
        ImGui::PopID();
    }
    ImGui::Spacing();
    show_wrapped(fmt::format("No reflected fields: {}", fmt::join(opaque, ", ")));
    ImGui::EndChild();
}

void Inspector::show_selection() {
    show_splitter(list_height_, list_height_ + ImGui::GetContentRegionAvail().y - 60);
    const Entity entity = editor_.selected;
    if (!entity) return show_wrapped("Click an entity, in the list or in the picture.");
    if (!world_.is_alive(entity)) return show_wrapped(fmt::format("{} is not alive.", to_string(entity)));

    show_text(to_string(entity), palette::AMBER);
    ImGui::SameLine();
    show_text(title_of(world_, entity));
    show_add_menu(entity);
    ImGui::SameLine();
    if (ImGui::Button("Duplicate")) action_ = [this, entity] { editor_.duplicate(entity); };
    ImGui::SameLine();
    if (ImGui::Button("Despawn")) action_ = [this, entity] { editor_.despawn(entity); };

    ImGui::BeginChild("components");
    for (const ComponentType* type : by_name(world_.location_of(entity)->archetype->types()))
        show_component(entity, *type);
    ImGui::EndChild();
}

void Inspector::show_add_menu(Entity entity) {
    if (ImGui::Button("Add component")) {
        ImGui::OpenPopup("add");
        type_search_.clear();
    }
    ImGui::SetNextWindowSizeConstraints({}, {400, 360});
    if (!ImGui::BeginPopup("add")) return;
    if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(220);
    ImGui::InputTextWithHint("##type", "Filter", &type_search_);
    for (const ComponentType* type : by_name(world_.component_types())) {
        const bool can_be_made =
            ((type->schema && type->construct) || type->size == 0) && type != &component_type<Local>;
        if (!can_be_made || world_.get_value(entity, *type) || !has_part(short_name(*type), type_search_))
            continue;
        ImGui::PushID(type);
        if (ImGui::MenuItem(std::string(short_name(*type)).c_str()))
            action_ = [this, entity, type] { editor_.add_component(entity, *type); };
        ImGui::PopID();
    }
    ImGui::EndPopup();
}

void Inspector::show_component(Entity entity, const ComponentType& type) {
    ImGui::PushID(&type);
    const bool is_open =
        show_type_header(type, ImGuiTreeNodeFlags_DefaultOpen | ImGuiTreeNodeFlags_AllowItemOverlap);
    if (remove_button()) action_ = [this, entity, &type] { editor_.remove_component(entity, type); };
    if (is_open) show_fields(entity, type, world_.get_value(entity, type));
    ImGui::PopID();
}

void Inspector::show_fields(Entity entity, const TypeInfo& type, const void* value) {
    if (!FieldRows::begin_table()) return;
    for (const shape::Field& field : std::get<shape::Struct>(type.schema().shape).fields) {
        const FieldAddress address{entity, &type, &field};
        const bool is_waiting = edit_ && edit_->address == address;
        Value changed =
            rows_.show(field.name, field.schema(), is_waiting ? edit_->value.get() : field.in(value));
        if (!changed) continue;
        const bool is_typed = ImGui::GetCurrentContext()->WantTextInputNextFrame == 1;
        edit_ = {address, std::move(changed), is_typed ? ImGui::GetActiveID() : 0};
    }
    ImGui::EndTable();
}

} // namespace keel::tools
