#pragma once

#include <keel/text/fonts.hpp>
#include <keel/ui/theme.hpp>
#include <keel/ui/widgets.hpp>

#include <span>

namespace keel::ui {

/// A widget as it was laid out.
struct Node {
    Entity entity{};
    Widget widget{};
    /// In its sheet's units.
    Rect rect{};
    /// How many of the nodes after it are inside it.
    std::size_t descendants = 0;

    /// Nothing for a widget that is not a control.
    std::optional<bool> is_enabled() const;
    bool is_usable() const { return is_enabled() == true; }
};

/// An outermost panel with all that is visible inside it.
struct Sheet {
    /// Parents before their children, and children in order.
    std::vector<Node> nodes{};
    std::optional<Menu> menu{};
    Vec2 origin{};
    float scale = 1;

    Entity entity() const { return nodes.front().entity; }
    const Panel& panel() const { return std::get<Panel>(nodes.front().widget); }
    /// Null if it is not on this sheet.
    const Node* find(Entity widget) const;
    Rect on_screen(const Rect& rect) const { return {origin + rect.position * scale, rect.size * scale}; }
};

/// A widget on a sheet. Both are null for none.
struct Hit {
    const Sheet* sheet = nullptr;
    const Node* node = nullptr;
};

Hit locate(std::span<const Sheet> sheets, Entity widget);

/// Which widgets are in each panel, in order.
class Contents {
public:
    struct Link {
        Entity panel{};
        int order = 0;
        Entity widget{};

        auto operator<=>(const Link&) const = default;
    };

    void gather(const World& world);
    std::span<const Link> of(Entity panel) const;

private:
    std::vector<Link> links_;
};

struct LayoutContext {
    const World& world;
    const Contents& contents;
    const UiTheme& theme;
    Fonts& fonts;
    Vec2 screen_size{};
};

/// `root` has a Panel that is visible. It overwrites `sheet` in place, so an unchanged one allocates nothing.
void lay_out_sheet(Sheet& sheet, Entity root, const LayoutContext& context);

const std::string& id_of(const auto& widget) {
    return widget.id.empty() ? widget.text : widget.id;
}

/// Calls `visit` with a std::type_identity of each kind of widget.
void for_each_kind(auto visit) {
    [&]<class... Kinds>(const std::variant<Kinds...>&) {
        (visit(std::type_identity<Kinds>{}), ...);
    }(Widget{});
}

} // namespace keel::ui
