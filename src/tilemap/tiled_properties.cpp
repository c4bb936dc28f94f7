#include "tiled_properties.hpp"

#include "tiled_color.hpp"

#include <keel/tilemap/tiled_map.hpp>

#include <fmt/core.h>

#include <limits>

namespace keel::tiled {
namespace {

MapProperties::Value typed_value(Node property, std::string_view type) {
    using Limits = std::numeric_limits<int>;
    if (type == "bool") return property.flag("value");
    if (type == "int" || type == "object") return property.integer("value", Limits::min(), Limits::max(), 0);
    if (type == "float") return property.real("value", 0, std::numeric_limits<float>::max());
    if (type == "color") return property.color("value").value_or(UNSET_COLOR);
    if (type == "file") return property.path("value").generic_string();
    // XML keeps a text of several lines in the element.
    return property.text("value", property.xml().child_value());
}

/// Text that is just as Tiled writes a colour is taken for one. It can still be read as text.
MapProperties::Value untyped_text(std::string_view text) {
    const bool is_color = text.size() == 9 && text.starts_with('#') &&
                          text.find_first_not_of("0123456789abcdef", 1) == std::string_view::npos;
    if (is_color) return *parse_color(text);
    return std::string(text);
}

struct PropertyReader {
    MapProperties& properties;

    void read_all(Node owner, const std::string& prefix, int depth) const {
        if (const json::Value members = owner.json().find("properties"); members.is(json::Kind::Object))
            return read_members(owner.file(), members, prefix, depth);
        for (const Node& property : owner.within("properties").children("property", "properties"))
            read(property, prefix + property.text("name"), depth);
    }

    void read(Node property, const std::string& name, int depth) const {
        if (depth > MAX_MAP_DEPTH)
            property.fail(fmt::format("properties are nested beyond the limit of {} levels", MAX_MAP_DEPTH));
        const std::string type = property.text("type");
        if (type == "list") {
            read_items(property.children("item", "value"), name, depth);
        } else if (type != "class") {
            properties.values[name] = typed_value(property, type);
        } else if (const json::Value members = property.json().find("value")) {
            read_members(property.file(), members, name + ".", depth + 1);
        } else {
            read_all(property, name + ".", depth + 1);
        }
    }

    void read_items(const std::vector<Node>& items, const std::string& name, int depth) const {
        for (std::size_t i = 0; i < items.size(); ++i)
            read(items[i], fmt::format("{}.{}", name, i), depth + 1);
    }

    /// JSON gives no types for the members of a class, nor for any property before Tiled 1.2.
    void read_members(const File& file, json::Value members, const std::string& prefix, int depth) const {
        for (const auto& [key, value] : members.members()) {
            const std::string name = prefix + std::string(key.text());
            if (value.is(json::Kind::Object))
                read_members(file, value, name + ".", depth + 1);
            else if (value.is(json::Kind::Array))
                read_items(Node(file, members).children(nullptr, std::string(key.text()).c_str()), name,
                           depth);
            else if (value.is(json::Kind::Bool))
                properties.values[name] = value.as<bool>();
            else if (!value.is(json::Kind::Number))
                properties.values[name] = untyped_text(value.text());
            else if (const auto whole = json::parse_number<int>(value.text()))
                properties.values[name] = *whole;
            else
                properties.values[name] = value.as<float>();
        }
    }
};

} // namespace

MapProperties properties_of(Node owner, MapProperties inherited) {
    PropertyReader{inherited}.read_all(owner, "", 0);
    return inherited;
}

std::string class_of(Node owner, std::string_view inherited) {
    std::string own = owner.text("type", owner.text("class"));
    return own.empty() ? std::string(inherited) : own;
}

} // namespace keel::tiled
