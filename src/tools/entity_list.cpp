#include "entity_list.hpp"

#include "values.hpp"
#include "widgets.hpp"

#include <keel/transform/hierarchy.hpp>
#include <keel/transform/name.hpp>

#include <fmt/format.h>

#include <charconv>
#include <ranges>
#include <sstream>
#include <unordered_map>

namespace keel::tools {
namespace {

struct SearchWord {
    std::string_view text;
    /// Zero if it is not a number.
    std::uint32_t id = 0;
};

/// The words that the archetype's components do not match, and that each of its entities therefore must.
std::vector<SearchWord> unmatched_words(const Archetype& archetype, std::span<const std::string> words) {
    std::vector<SearchWord> unmatched;
    for (const std::string& word : words) {
        std::uint32_t id = 0;
        const char* end = word.data() + word.size();
        if (std::from_chars(word.data() + (word.starts_with('#') ? 1 : 0), end, id).ptr != end) id = 0;
        const auto matches = [&](const ComponentType* type) { return has_part(short_name(*type), word); };
        if (id != 0 || std::ranges::none_of(archetype.types(), matches)) unmatched.push_back({word, id});
    }
    return unmatched;
}

} // namespace

std::string title_of(const World& world, Entity entity) {
    if (const auto* name = world.get<Name>(entity); name && !name->text.empty())
        return name->text.substr(0, name->text.find('\n'));
    std::vector<std::string_view> own;
    std::vector<std::string_view> engine;
    std::vector<std::string_view> placing;
    for (const ComponentType* type : world.location_of(entity)->archetype->types()) {
        const bool only_places = type == &component_type<Transform2D> ||
                                 type == &component_type<Transform3D> || type == &component_type<Parent>;
        (only_places                        ? placing
         : type->name.starts_with("keel::") ? engine
                                            : own)
            .push_back(short_name(*type));
    }
    return fmt::to_string(fmt::join(!own.empty() ? own : !engine.empty() ? engine : placing, ", "));
}

void show_entity_row(const World& world, Entity entity, Entity& selected) {
    ImGui::PushStyleColor(ImGuiCol_Header, im(palette::CHOSEN));
    const float left = ImGui::GetCursorPosX();
    if (ImGui::Selectable("##entity", entity == selected)) selected = entity;
    ImGui::PopStyleColor();
    ImGui::SameLine();
    ImGui::SetCursorPosX(left);
    show_text(short_id(entity), palette::DIM);
    ImGui::SameLine();
    show_text(world.is_alive(entity) ? title_of(world, entity) : "");
}

void EntityList::search(std::string_view words) {
    std::istringstream stream{std::string(words)};
    words_.assign(std::istream_iterator<std::string>(stream), {});
    start_pass();
}

void EntityList::reveal(Entity entity) {
    to_reveal_ = entity;
    for (const auto* parent = world_.get<Parent>(entity); parent; parent = world_.get<Parent>(parent->entity))
        opened_.insert(parent->entity.id());
    lay_out();
}

void EntityList::start_pass() {
    next_archetype_ = next_row_ = 0;
    for (std::vector<Found>& side : finding_) side.clear();
}

EntityList::Found& EntityList::found_at(Entity entity) {
    std::vector<Found>& side = finding_[entity.is_local()];
    if (entity.index() >= side.size()) side.resize(entity.index() + std::size_t{1024});
    return side[entity.index()];
}

void EntityList::read_slice() {
    const std::vector<const Archetype*> archetypes = world_.archetypes();
    for (std::size_t left = ENTITIES_PER_FRAME; next_archetype_ < archetypes.size(); ++next_archetype_) {
        const Archetype& archetype = *archetypes[next_archetype_];
        const std::size_t first = std::min(next_row_, archetype.size());
        next_row_ = std::min(first + left, archetype.size());
        read_rows(archetype, first, next_row_);
        if (next_row_ < archetype.size()) return;
        left -= std::exchange(next_row_, 0) - first;
    }
    found_.swap(finding_);
    start_pass();
    lay_out();
}

void EntityList::read_rows(const Archetype& archetype, std::size_t first, std::size_t last) {
    const std::vector<SearchWord> words = unmatched_words(archetype, words_);
    const auto* names = static_cast<const Name*>(archetype.column(component_type<Name>));
    // What a search finds is listed flat.
    const auto* parents =
        words_.empty() ? static_cast<const Parent*>(archetype.column(component_type<Parent>)) : nullptr;
    for (std::size_t row = first; row < last; ++row) {
        const Entity entity = archetype.entities()[row];
        const auto matches = [&](const SearchWord& word) {
            return word.id == entity.id() || (names && has_part(names[row].text, word.text));
        };
        if (!std::ranges::all_of(words, matches)) continue;
        found_at(entity).entity = entity;
        if (!parents || !world_.is_alive(parents[row].entity)) continue;
        found_at(entity).parent = parents[row].entity.id();
        found_at(parents[row].entity).has_children = true;
    }
}

void EntityList::lay_out() {
    std::unordered_map<std::uint32_t, std::vector<const Found*>> children;
    if (!opened_.empty()) {
        for (const Found& found : std::views::join(found_))
            if (found.parent != 0 && opened_.contains(found.parent)) children[found.parent].push_back(&found);
    }
    constexpr int DEEPEST_INDENT = 16;
    rows_.clear();
    std::vector<std::pair<const Found*, int>> stack;
    const auto add_row = [&](const Found& found, int depth) {
        rows_.push_back(
            {found.entity, static_cast<std::uint16_t>(std::min(depth, DEEPEST_INDENT)), found.has_children});
        const auto shown = found.has_children ? children.find(found.entity.id()) : children.end();
        if (shown == children.end()) return;
        for (const Found* child : std::views::reverse(shown->second)) stack.emplace_back(child, depth + 1);
    };
    for (const Found& root : std::views::join(found_)) {
        if (!root.entity || root.parent != 0) continue;
        add_row(root, 0);
        while (!stack.empty()) {
            const auto [found, depth] = stack.back();
            stack.pop_back();
            add_row(*found, depth);
        }
    }
}

void EntityList::show(Entity& selected) {
    read_slice();
    if (rows_.empty())
        return show_text(words_.empty() ? "There are no entities." : "Nothing matches.", palette::DIM);
    if (const Entity wanted = std::exchange(to_reveal_, {})) {
        const auto row = std::ranges::find(rows_, wanted, &Row::entity);
        const float top = static_cast<float>(row - rows_.begin()) * ImGui::GetTextLineHeightWithSpacing();
        if (row != rows_.end()) ImGui::SetScrollY(top - ImGui::GetWindowHeight() / 2);
    }
    const std::size_t opened_before = opened_.size();
    show_rows_in_view(rows_.size(), [&](std::size_t index) { show_row(rows_[index], selected); });
    if (opened_.size() != opened_before) lay_out();
}

void EntityList::show_row(const Row& row, Entity& selected) {
    const float side = ImGui::GetTextLineHeight();
    const float left = ImGui::GetCursorPosX() + static_cast<float>(row.depth) * side;
    if (row.has_children) {
        ImGui::SetCursorPosX(left);
        const std::uint32_t id = row.entity.id();
        if (ImGui::InvisibleButton("open", {side, side}) && opened_.erase(id) == 0) opened_.insert(id);
        const Vec2 center = vec(ImGui::GetItemRectMin()) + side / 2;
        const Vec2 tip = opened_.contains(id) ? Vec2{0, 4} : Vec2{4, 0};
        const Vec2 wing{tip.y, tip.x};
        ImGui::GetWindowDrawList()->AddTriangleFilled(im(center + tip), im(center - tip / 2.0F + wing),
                                                      im(center - tip / 2.0F - wing), packed(palette::DIM));
        ImGui::SameLine();
    }
    ImGui::SetCursorPosX(left + side + 2);
    show_entity_row(world_, row.entity, selected);
}

} // namespace keel::tools
