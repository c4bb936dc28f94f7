#include "field_rows.hpp"

#include "assets/registry.hpp"
#include "entity_list.hpp"
#include "widgets.hpp"

#include <fmt/core.h>
#include <glm/gtc/quaternion.hpp>
#include <imgui_stdlib.h>

#include <charconv>

namespace keel::tools {
namespace {

/// A longer container is shown a page at a time.
constexpr std::size_t PAGE_ROWS = 32;
/// A Vec4 fits on one line.
constexpr std::size_t MOST_INLINE = 4;

template <class T>
Value value_if(bool is_changed, T value) {
    return is_changed ? std::make_shared<T>(std::move(value)) : nullptr;
}

/// A copy of `value` that `change` has worked on.
template <class Change>
Value changed_copy(const Schema& schema, const void* value, Change change) {
    Value copy = copy_fields(schema, value);
    if (copy) change(copy.get());
    return copy;
}

template <class Real>
bool drag_real(Real& number) {
    // The pace follows the size, so that one field serves both 0.05 and 5000.
    const float pace =
        std::isfinite(number) ? static_cast<float>(std::clamp<Real>(std::abs(number), 1, 1e30F)) : 1;
    return ImGui::DragScalar("##number",
                             std::is_same_v<Real, float> ? ImGuiDataType_Float : ImGuiDataType_Double,
                             &number, pace / 200, nullptr, nullptr, "%.5g", ImGuiSliderFlags_NoRoundToFormat);
}

/// Returns the new number, held to what the integer can store.
std::optional<std::uint64_t> drag_integer(const shape::Integer& integer, std::uint64_t number) {
    const bool is_huge = !integer.is_signed && integer.bits == 64;
    if (!ImGui::DragScalar("##number", is_huge ? ImGuiDataType_U64 : ImGuiDataType_S64, &number, 0.2F))
        return {};
    if (integer.bits == 64) return number;
    const std::int64_t most = (std::int64_t{1} << (integer.bits - (integer.is_signed ? 1 : 0))) - 1;
    return static_cast<std::uint64_t>(
        std::clamp(static_cast<std::int64_t>(number), integer.is_signed ? -most - 1 : 0, most));
}

/// Calls `edit` for each of `count` fields that share the width of the cell.
template <class Edit>
void share_line(std::size_t count, Edit edit) {
    const float gap = ImGui::GetStyle().ItemInnerSpacing.x;
    const float width = (ImGui::GetContentRegionAvail().x + gap) / static_cast<float>(count) - gap;
    for (std::size_t index = 0; index < count; ++index) {
        if (index > 0) ImGui::SameLine(0, gap);
        ImGui::PushID(static_cast<int>(index));
        ImGui::SetNextItemWidth(width);
        edit(index);
        ImGui::PopID();
    }
}

/// Returns the index of the option that was clicked.
template <class Options, class Name>
std::optional<std::size_t> choose(std::string_view current, const Options& options, Name name_of) {
    std::optional<std::size_t> chosen;
    if (!ImGui::BeginCombo("##choice", std::string(current).c_str())) return chosen;
    for (std::size_t index = 0; index < options.size(); ++index) {
        const std::string name(name_of(options[index]));
        ImGui::PushID(static_cast<int>(index));
        if (ImGui::Selectable(name.c_str(), name == current) && name != current) chosen = index;
        ImGui::PopID();
    }
    ImGui::EndCombo();
    return chosen;
}

/// The first index of the page in view.
std::size_t choose_page(std::size_t size) {
    if (size <= PAGE_ROWS) return 0;
    const int last = static_cast<int>(size - PAGE_ROWS);
    const ImGuiID key = ImGui::GetID("first");
    int first = std::min(ImGui::GetStateStorage()->GetInt(key), last);
    ImGui::TableNextRow();
    ImGui::TableSetColumnIndex(1);
    ImGui::SetNextItemWidth(-1);
    ImGui::SliderInt("##first", &first, 0, last, "from %d", ImGuiSliderFlags_AlwaysClamp);
    ImGui::GetStateStorage()->SetInt(key, first);
    return static_cast<std::size_t>(first);
}

bool add_button() {
    ImGui::TableNextRow();
    ImGui::TableSetColumnIndex(1);
    return ImGui::Button("Add");
}

} // namespace

/// One value, with a visit for each shape that it may have.
struct FieldRows::Row {
    FieldRows& rows;
    std::string_view label;
    const Schema& schema;
    const void* value;
    bool* is_removed = nullptr;
    /// False for a part that goes on in the cell of its whole.
    bool has_label = true;

    template <class T>
    T as() const {
        return *static_cast<const T*>(value);
    }

    /// Shows the label and moves on to the value's cell. For a branch, returns whether it is open.
    bool begin(bool is_branch = false) const {
        if (!has_label) return true;
        ImGui::TableNextRow();
        ImGui::TableNextColumn();
        ImGui::AlignTextToFramePadding();
        bool is_open = false;
        if (is_branch) {
            is_open = ImGui::TreeNodeEx("##branch", ImGuiTreeNodeFlags_NoTreePushOnOpen |
                                                        ImGuiTreeNodeFlags_SpanAvailWidth |
                                                        ImGuiTreeNodeFlags_AllowItemOverlap);
            ImGui::SameLine(0, 0);
        }
        const bool is_cut_off = width_of(label) > ImGui::GetContentRegionAvail().x;
        show_text(label, palette::DIM);
        if (is_cut_off) explain(label);
        if (is_removed && remove_button()) *is_removed = true;
        ImGui::TableNextColumn();
        ImGui::SetNextItemWidth(-1);
        return is_open;
    }

    template <class ShowParts>
    Value branch(ShowParts show_parts) const {
        const bool is_open = begin(true);
        if (has_label && !is_open) {
            ImGui::AlignTextToFramePadding();
            show_text(summary_of(schema, value), palette::DIM);
        }
        if (!is_open) return nullptr;
        ImGui::Indent();
        Value changed = show_parts();
        ImGui::Unindent();
        return changed;
    }

    /// For what an optional or a variant holds: it goes on in the same cell, or in rows below.
    Value show_held(const Schema& held_schema, const void* held) const {
        ImGui::PushID("held");
        ImGui::SetNextItemWidth(-1);
        Value changed = std::visit(Row{rows, {}, held_schema, held, nullptr, false}, held_schema.shape);
        ImGui::PopID();
        return changed;
    }

    Value operator()(const shape::Bool&) const {
        begin();
        bool flag = as<bool>();
        const bool is_changed = ImGui::Checkbox("##flag", &flag);
        return value_if(is_changed, flag);
    }

    template <class Real>
    Value real() const {
        begin();
        Real number = as<Real>();
        const bool is_changed = drag_real(number);
        return value_if(is_changed, number);
    }
    Value operator()(const shape::Float&) const { return real<float>(); }
    Value operator()(const shape::Double&) const { return real<double>(); }

    Value operator()(const shape::String&) const {
        begin();
        auto text = as<std::string>();
        const bool is_changed =
            text.find('\n') == std::string::npos
                ? ImGui::InputText("##text", &text)
                : ImGui::InputTextMultiline("##text", &text, {-1, ImGui::GetFrameHeight() * 3});
        return value_if(is_changed, std::move(text));
    }

    Value with_number(const shape::Integer& integer, std::uint64_t number) const {
        return changed_copy(schema, value, [&](void* copy) { integer.set(copy, number); });
    }

    Value operator()(const shape::Integer& integer) const {
        begin();
        const std::optional<std::uint64_t> number = drag_integer(integer, integer.get(value));
        return number ? with_number(integer, *number) : nullptr;
    }

    Value operator()(const shape::Enum& choice) const {
        if (choice.enumerators.empty()) return (*this)(choice.number);
        begin();
        const auto index = choose(summary_of(schema, value), choice.enumerators,
                                  [](const auto& option) { return option.name; });
        return index ? with_number(choice.number, choice.enumerators[*index].number) : nullptr;
    }

    Value operator()(const shape::Reference& reference) const {
        begin();
        return &schema == &schema_of<Entity>() ? rows.edit_entity(as<Entity>())
                                               : rows.edit_asset(schema, reference, value);
    }

    Value operator()(const shape::Struct& object) const {
        return branch([&] {
            Value changed;
            for (const shape::Field& field : object.fields) {
                if (const Value part = rows.show(field.name, field.schema(), field.in(value)))
                    changed = changed_copy(schema, value, [&](void* copy) {
                        assign_fields(field.schema(), field.in(copy), part.get());
                    });
            }
            return changed;
        });
    }

    Value operator()(const shape::List& list) const {
        const shape::Any& element = list.element().shape;
        const bool is_of_numbers = std::holds_alternative<shape::Float>(element) ||
                                   std::holds_alternative<shape::Double>(element) ||
                                   std::holds_alternative<shape::Integer>(element);
        if (list.resize || !is_of_numbers || list.size(value) > MOST_INLINE)
            return branch([&] { return show_elements(list); });
        begin();
        if (&schema == &schema_of<Quat>()) return rows.edit_rotation(as<Quat>());
        if (&schema == &schema_of<Color>()) {
            auto color = as<Color>();
            const bool is_changed =
                ImGui::ColorEdit4("##color", &color.r,
                                  ImGuiColorEditFlags_DisplayHex | ImGuiColorEditFlags_AlphaBar |
                                      ImGuiColorEditFlags_AlphaPreviewHalf);
            return value_if(is_changed, color);
        }
        Value changed;
        share_line(list.size(value), [&](std::size_t index) {
            if (const Value part =
                    std::visit(Row{rows, {}, list.element(), list.at(value, index), nullptr, false}, element))
                changed = with_element(list, index, part);
        });
        return changed;
    }

    Value with_element(const shape::List& list, std::size_t index, const Value& element) const {
        return changed_copy(schema, value, [&](void* copy) {
            assign_fields(list.element(), list.at(copy, index), element.get());
        });
    }

    Value without_element(const shape::List& list, std::size_t index) const {
        return changed_copy(schema, value, [&](void* copy) {
            list.resize(copy, list.size(value) - 1);
            for (std::size_t later = index; later < list.size(copy); ++later)
                assign_fields(list.element(), list.at(copy, later), list.at(value, later + 1));
        });
    }

    Value show_elements(const shape::List& list) const {
        Value changed;
        const std::size_t size = list.size(value);
        const std::size_t first = choose_page(size);
        for (std::size_t index = first; index < std::min(size, first + PAGE_ROWS); ++index) {
            bool is_dropped = false;
            if (const Value part = rows.show(std::to_string(index), list.element(), list.at(value, index),
                                             list.resize ? &is_dropped : nullptr))
                changed = with_element(list, index, part);
            if (is_dropped) changed = without_element(list, index);
        }
        if (list.resize && add_button())
            changed = changed_copy(schema, value, [&](void* copy) { list.resize(copy, size + 1); });
        return changed;
    }

    Value operator()(const shape::Map& map) const {
        return branch([&] { return map.key().make ? show_entries(map) : nullptr; });
    }

    /// With `mapped` under `key`, or else its default if the key is new.
    Value with_entry(const shape::Map& map, const void* key, const Value& mapped) const {
        return changed_copy(schema, value, [&](void* copy) {
            void* slot = map.insert(copy, copy_fields(map.key(), key).get());
            if (mapped) assign_fields(map.mapped(), slot, mapped.get());
        });
    }

    Value without_entry(const shape::Map& map, const void* dropped) const {
        return changed_copy(schema, value, [&](void* copy) {
            map.clear(copy);
            map.each(value, [&](const void* key, const void* mapped) {
                if (key == dropped) return;
                void* slot = map.insert(copy, copy_fields(map.key(), key).get());
                if (mapped) assign_fields(map.mapped(), slot, mapped);
            });
        });
    }

    Value show_entries(const shape::Map& map) const {
        std::vector<std::pair<const void*, const void*>> entries;
        map.each(value, [&](const void* key, const void* mapped) { entries.emplace_back(key, mapped); });
        Value changed;
        const std::size_t first = choose_page(entries.size());
        for (const auto& [key, mapped] :
             std::span(entries).subspan(first, std::min(entries.size(), PAGE_ROWS))) {
            const std::string name = summary_of(map.key(), key);
            bool is_dropped = false;
            if (!mapped) {
                ImGui::PushID(key);
                Row{rows, name, schema, value, &is_dropped}.begin();
                ImGui::PopID();
            } else if (const Value part = rows.show(name, map.mapped(), mapped, &is_dropped)) {
                changed = with_entry(map, key, part);
            }
            if (is_dropped) changed = without_entry(map, key);
        }
        auto& [key_schema, new_key] = rows.new_keys_[ImGui::GetID("new key")];
        if (std::exchange(key_schema, &map.key()) != &map.key()) new_key = map.key().make();
        if (Value typed = rows.show("new key", map.key(), new_key.get())) new_key = std::move(typed);
        return add_button() ? with_entry(map, new_key.get(), nullptr) : changed;
    }

    Value operator()(const shape::Optional& optional) const {
        begin();
        const void* held = optional.get(value);
        if (bool is_set = held != nullptr; ImGui::Checkbox("##is set", &is_set))
            return changed_copy(schema, value, [&](void* copy) {
                is_set ? void(optional.emplace(copy)) : optional.reset(copy);
            });
        if (!held) return nullptr;
        ImGui::SameLine();
        const Value part = show_held(optional.element(), held);
        if (!part) return nullptr;
        return changed_copy(schema, value, [&](void* copy) {
            assign_fields(optional.element(), optional.emplace(copy), part.get());
        });
    }

    Value operator()(const shape::Variant& variant) const {
        begin();
        const auto name_of = [](const auto& option) { return short_name(option.schema().name); };
        const auto& held = variant.alternatives[variant.index(value)];
        if (const auto index = choose(name_of(held), variant.alternatives, name_of))
            return changed_copy(schema, value,
                                [&](void* copy) { variant.alternatives[*index].emplace(copy); });
        const Value part = show_held(held.schema(), held.get(value));
        if (!part) return nullptr;
        return changed_copy(
            schema, value, [&](void* copy) { assign_fields(held.schema(), held.emplace(copy), part.get()); });
    }
};

bool FieldRows::begin_table() {
    if (!ImGui::BeginTable("fields", 2)) return false;
    ImGui::TableSetupColumn("name", ImGuiTableColumnFlags_WidthStretch, 0.38F);
    ImGui::TableSetupColumn("value", ImGuiTableColumnFlags_WidthStretch, 0.62F);
    return true;
}

Value FieldRows::show(std::string_view label, const Schema& schema, const void* value, bool* is_removed) {
    ImGui::PushID(label.data(), label.data() + label.size());
    ImGui::BeginDisabled(!schema.make);
    Value changed = std::visit(Row{*this, label, schema, value, is_removed}, schema.shape);
    ImGui::EndDisabled();
    ImGui::PopID();
    return changed;
}

Value FieldRows::edit_rotation(Quat rotation) {
    const auto rotation_of = [](Vec3 angles) { return Quat(radians(angles)); };
    // Adding zero turns a negative zero into a plain one.
    Vec3 angles =
        rotation == rotation_of(last_angles_) ? last_angles_ : degrees(glm::eulerAngles(rotation)) + 0.0F;
    if (!ImGui::DragFloat3("##angles", &angles.x, 0.5F, 0, 0, "%.1f°")) return nullptr;
    last_angles_ = angles;
    return std::make_shared<Quat>(rotation_of(angles));
}

Value FieldRows::edit_entity(Entity entity) {
    const bool is_alive = world_.is_alive(entity);
    if (is_alive) ImGui::SetNextItemWidth(-ImGui::GetFrameHeightWithSpacing());
    std::string text =
        entity ? fmt::format("{} {}", short_id(entity), is_alive ? title_of(world_, entity) : "(gone)") : "";
    const bool is_entered =
        ImGui::InputTextWithHint("##entity", "none: type an id", &text,
                                 ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
    if (is_alive) {
        ImGui::SameLine(0, ImGui::GetStyle().ItemInnerSpacing.x);
        if (ImGui::ArrowButton("follow", ImGuiDir_Right)) followed = entity;
    }
    if (!is_entered) return nullptr;
    const std::size_t start = text.find_first_not_of("# ");
    if (start == std::string::npos) return std::make_shared<Entity>();
    std::uint32_t id = 0;
    const bool is_local = text[start] == 'L';
    std::from_chars(text.data() + start + (is_local ? 1 : 0), text.data() + text.size(), id);
    if (is_local) id |= Entity::LOCAL_BIT;
    for (const Archetype* archetype : world_.archetypes()) {
        const auto found = std::ranges::find(archetype->entities(), id, &Entity::id);
        if (found != archetype->entities().end()) return std::make_shared<Entity>(*found);
    }
    throw Error(fmt::format("no entity has the id '{}'", text));
}

Value FieldRows::edit_asset(const Schema& schema, const shape::Reference& reference, const void* handle) {
    detail::AssetRegistry& assets = world_.resource<Assets>().registry();
    std::string name(assets.name_of(reference.get(handle)));
    const std::string hint = fmt::format("no {}", short_name(reference.target));
    if (!ImGui::InputTextWithHint("##asset", hint.c_str(), &name,
                                  ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll))
        return nullptr;
    const std::uint64_t id =
        name.empty()
            ? 0
            : assets.load({detail::AssetName::parse(name), reference.target}, detail::LoadMode::NowOrThrow)
                  .id;
    return changed_copy(schema, handle, [&](void* copy) { reference.set(copy, id); });
}

} // namespace keel::tools
