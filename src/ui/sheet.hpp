// The widgets that are on the screen. They are gathered and laid out anew in each frame, into memory that is
// kept, so nothing has to notice a change. Input acts on the last frame's, which the player saw.
#pragma once

#include <keel/render2d/clip.hpp>
#include <keel/ui/widget_type.hpp>

#include <limits>
#include <span>

namespace keel::ui {

using detail::WidgetKind;
/// A long list has more pixels than a float can count.
using Scroll = glm::dvec2;

inline constexpr float ENDLESS = 1e9F;

inline Vec2 end_of(const Rect& rect) {
    return rect.position + rect.size;
}

inline Rect inset_by(const Rect& rect, Vec2 margin) {
    return {rect.position + margin, glm::max(rect.size - 2.0F * margin, 0.0F)};
}

/// What a Panel says of its children.
struct Container {
    Flow flow = Flow::Column;
    std::size_t columns = 1;
    Alignment align = Alignment::Auto;
    Alignment justify = Alignment::Auto;
    float min_width = 0;
    float padding = 0;
    float gap = 0;
};

struct Node {
    static constexpr std::size_t NONE = std::numeric_limits<std::size_t>::max();

    Entity entity{};
    const WidgetKind* kind = nullptr;
    /// These index its sheet's nodes. Those inside it follow it, up to `end`.
    std::size_t parent = NONE;
    std::size_t end = 0;
    /// Indexes its sheet's `styles`, or is NONE for the theme.
    std::size_t style = NONE;
    Sizing sizing{};
    std::optional<Container> container{};

    bool is_control = false;
    bool is_enabled = true;
    /// It keeps the mouse from what lies behind.
    bool is_solid = false;
    /// On a page of tabs that is not selected. It still counts for the size.
    bool is_hidden = false;

    /// The size that it would like, and the least that it can do with.
    Vec2 natural{};
    Vec2 least{};
    /// Which line of a Wrap it is on.
    std::size_t line = 0;
    /// In its sheet's units.
    Rect rect{};
    /// What the panels that scroll around it leave in view.
    std::optional<Rect> clip{};
    Scroll content{};
    Scroll scroll{};

    bool is_usable() const { return is_control && is_enabled && !is_hidden; }
    Rect shown() const { return clip ? intersection(rect, *clip) : rect; }
    /// How far it can scroll.
    Scroll overflow() const {
        const Scroll beyond = content - Scroll(rect.size);
        return {beyond.x > 0.5 ? beyond.x : 0, beyond.y > 0.5 ? beyond.y : 0};
    }
    bool scrolls() const { return overflow() != Scroll{}; }
};

/// From back to front, within a layer.
enum class Role { Follower, Panel, Menu, Dialog };

/// An outermost panel with all that is visible inside it.
struct Sheet {
    /// Parents before their children, and children in order.
    std::vector<Node> nodes{};
    std::vector<UiTheme> styles{};
    Role role = Role::Panel;
    int layer = 0;
    bool dims = false;
    bool is_mirrored = false;
    /// Such a sheet is neither mirrored nor scrolled.
    bool has_touch_controls = false;
    Vec2 origin{};
    float scale = 1;

    Entity entity() const { return nodes.front().entity; }
    std::size_t index_of(const Node& node) const { return static_cast<std::size_t>(&node - nodes.data()); }
    Node* parent_of(const Node& node) { return node.parent == Node::NONE ? nullptr : &nodes[node.parent]; }
    /// It and all that is inside it.
    std::span<Node> subtree(const Node& node) {
        return std::span(nodes).subspan(index_of(node), node.end - index_of(node));
    }
    Rect on_screen(const Rect& rect) const { return {origin + rect.position * scale, rect.size * scale}; }
    Vec2 from_screen(Vec2 point) const { return (point - origin) / scale; }
};

/// A widget on a sheet, or none.
struct Hit {
    Sheet* sheet = nullptr;
    Node* node = nullptr;

    explicit operator bool() const { return node != nullptr; }
    Entity entity() const { return node ? node->entity : NULL_ENTITY; }
    Hit parent() const { return {sheet, sheet->parent_of(*node)}; }
    Rect on_screen() const { return sheet->on_screen(node->rect); }
};

} // namespace keel::ui
