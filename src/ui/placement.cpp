#include "placement.hpp"

#include "gfx/screen_positions.hpp"

#include <keel/translation/translations.hpp>

#include <algorithm>

namespace keel::ui {
namespace {

/// A panel that is too large shrinks to this much of its size before it wraps and scrolls.
constexpr float LEAST_SHRINK = 0.75F;
/// One that scrolls shows at least this many controls.
constexpr float FEWEST_ROWS = 7;

/// Where the point that `panel` follows is drawn.
std::optional<Vec2> followed_point(const World& world, Entity panel) {
    const Entity target = world.get<Parent>(panel)->entity;
    const Vec3 offset = world.get<FollowsParent>(panel)->offset;
    if (!world.is_alive(target)) return std::nullopt;
    if (const auto* in_3d = world.get_resource<gfx::ScreenPositions3D>();
        in_3d && world.has_component<Transform3D>(target))
        return in_3d->of(world, target, offset);
    const auto& renderer = world.resource<Renderer2D>();
    return renderer.view().world_to_screen(renderer.drawn_position(target) + Vec2(offset));
}

} // namespace

void Placer::find_roots() {
    const World& world = stage_.world;
    const std::vector<OpenMenu>& menus = stage_.menus.menus;
    roots_.clear();
    for (const auto [entity, panel, parent, menu] :
         world.query<Entity, const Panel, Optional<const Parent>, Optional<const Menu>>()) {
        const bool is_shown = menu ? !menus.empty() && menus.back().entity == entity
                                   : !(parent && world.has_component<Panel>(parent->entity));
        if (!is_shown || !panel.visible) continue;
        Role role = entity == stage_.dialog.root ? Role::Dialog : menu ? Role::Menu : Role::Panel;
        if (role == Role::Panel && parent && world.has_component<FollowsParent>(entity))
            role = Role::Follower;
        roots_.push_back({panel.layer, role, entity});
    }
    std::ranges::sort(roots_);
}

/// `width` is the least that it should have where there is room.
void Placer::fit(Sheet& sheet, Vec2 room, float width) {
    const Node& root = sheet.nodes.front();
    width = std::max(width, root.natural.x);
    arranger_.set_width(sheet, width);

    const UiTheme& theme = stage_.theme();
    // A small virtual resolution is enlarged, so what is legible goes by the window's pixels.
    const float enlargement = std::max(Vec2(stage_.window.size()).y / screen_.y, 1.0F);
    const float legible = LEAST_SHRINK * std::min(scale_, theme.scale / enlargement);
    const float scrolling = std::max(room.y / std::max(FEWEST_ROWS * theme.control_height, 1.0F), legible);
    const float smallest = sheet.has_touch_controls ? 0 : std::min(LEAST_SHRINK * scale_, scrolling);
    const Vec2 whole = room / glm::max(Vec2{width, root.least.y}, 1.0F);
    sheet.scale = std::min({scale_, whole.y >= smallest ? whole.y : scrolling, std::max(whole.x, smallest),
                            room.x / std::max(root.least.x, 1.0F)});

    // One that gives way keeps clear of the screen's edges if it can, to show that it ends.
    const Vec2 most = room / sheet.scale;
    const auto length_on = [&](int axis, float wanted) {
        if (wanted <= most[axis] + 0.01F) return wanted;
        const float least = root.least[axis] <= most[axis] + 0.01F ? root.least[axis] : 0;
        return std::max(most[axis] - 2 * std::max(theme.gap, 0.0F), least);
    };
    if (const float narrower = length_on(0, width); narrower < width) {
        arranger_.measure_widths(sheet);
        arranger_.set_width(sheet, narrower);
    }
    arranger_.set_height(sheet, length_on(1, root.natural.y));
}

/// Below the end of the owner, or above it where there is more room.
void Placer::place_beside(Sheet& sheet, const Hit& owner) {
    const Rect beside = owner.on_screen();
    const float gap = 4 * owner.sheet->scale;
    const float below = screen_.y - end_of(beside).y - gap;
    const float above = beside.position.y - gap;
    sheet.scale = owner.sheet->scale;
    const Node& root = sheet.nodes.front();
    arranger_.set_width(
        sheet, std::min(std::max(root.natural.x, owner.node->rect.size.x / 2), screen_.x / sheet.scale));
    const bool is_below = below >= std::min(root.natural.y * sheet.scale, above);
    arranger_.set_height(sheet, std::min(root.natural.y, (is_below ? below : above) / sheet.scale));
    const Vec2 size = root.rect.size * sheet.scale;
    const float left = owner.sheet->is_mirrored ? beside.position.x : end_of(beside).x - size.x;
    sheet.origin = glm::round(Vec2{std::max(std::min(left, screen_.x - size.x), 0.0F),
                                   is_below ? end_of(beside).y + gap : above - size.y});
}

bool Placer::place(Sheet& sheet, const Root& root) {
    const World& world = stage_.world;
    const Panel& panel = *world.get<Panel>(root.entity);
    const std::optional<Vec2> point =
        root.role == Role::Follower ? followed_point(world, root.entity) : Vec2{};
    if (!point) return false;
    const bool drops_down = root.role == Role::Dialog && world.has_component<DropDown>(stage_.dialog.owner);
    sheet.role = root.role;
    sheet.layer = root.layer;
    sheet.dims = root.role == Role::Menu ? world.get<Menu>(root.entity)->dims
                                         : root.role == Role::Dialog && !stage_.dialog.owner;
    sheet.is_mirrored = is_right_to_left_ && panel.mirrors;
    gatherer_.gather(sheet, root.entity);
    // A menu that is opened anew starts at its top.
    if (root.role == Role::Menu && root.entity != last_menu_ && !stage_.menus.menus.back().focused)
        for (const Node& node : sheet.nodes) stage_.scrolls.erase(node.entity);
    arranger_.measure_widths(sheet);
    const Node& outermost = sheet.nodes.front();

    if (drops_down) {
        const Hit owner = stage_.locate(stage_.dialog.owner);
        if (owner) place_beside(sheet, owner);
        return static_cast<bool>(owner);
    }
    Vec2 offset = panel.offset * scale_;
    if (root.role == Role::Follower) {
        sheet.scale = scale_;
        arranger_.set_width(sheet, outermost.natural.x);
        arranger_.set_height(sheet, outermost.natural.y);
        sheet.origin = *point - outermost.rect.size * scale_ * panel.anchor + offset;
        return true;
    }
    const bool is_plain_menu = root.role == Role::Menu && panel.min_width == 0 && outermost.sizing.width == 0;
    fit(sheet, glm::max(screen_ - glm::abs(offset), 1.0F), is_plain_menu ? stage_.theme().menu_width : 0);
    Vec2 anchor = panel.anchor;
    if (sheet.is_mirrored) {
        anchor.x = 1 - anchor.x;
        offset.x = -offset.x;
    }
    sheet.origin = glm::round((screen_ - outermost.rect.size * sheet.scale) * anchor + offset);
    return true;
}

void Placer::lay_out() {
    const World& world = stage_.world;
    stage_.themes.refresh(stage_.assets);
    const auto* translations = world.get_resource<Translations>();
    is_right_to_left_ = translations && translations->is_right_to_left();
    screen_ = glm::max(Vec2(stage_.window.canvas_size()), 1.0F);
    scale_ = stage_.theme().scale_on(screen_) * stage_.player_scale;
    std::erase_if(stage_.scrolls, [&](const auto& kept) { return !world.is_alive(kept.first); });

    find_roots();
    if (!roots_.empty()) gatherer_.survey();
    stage_.sheets.resize(std::max(stage_.sheets.size(), roots_.size()));
    // Counted as they are finished, so that an error leaves none half made.
    stage_.sheet_count = 0;
    for (const Root& root : roots_)
        if (place(stage_.sheets[stage_.sheet_count], root)) ++stage_.sheet_count;
    last_menu_ = stage_.menus.menus.empty() ? NULL_ENTITY : stage_.menus.menus.back().entity;
}

} // namespace keel::ui
