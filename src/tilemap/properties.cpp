#include "tiled_color.hpp"

#include <keel/core/error.hpp>
#include <keel/tilemap/properties.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace keel {
namespace {

using Property = MapProperties::Value;

std::optional<double> number_in(const Property& property) {
    if (const auto* whole = std::get_if<int>(&property)) return *whole;
    if (const auto* real = std::get_if<float>(&property)) return *real;
    return std::nullopt;
}

/// Each gives whether the property is of that shape.
struct Assignment {
    const Property& property;
    void* value;

    template <class T>
    bool copy() const {
        const T* held = std::get_if<T>(&property);
        if (held) *static_cast<T*>(value) = *held;
        return held != nullptr;
    }
    template <class Real>
    bool convert() const {
        const auto number = number_in(property);
        if (number) *static_cast<Real*>(value) = static_cast<Real>(*number);
        return number.has_value();
    }
    /// JSON does not say whether a member of a class is a colour or a text, so either is read as the other.
    bool convert_to_color() const {
        const auto* text = std::get_if<std::string>(&property);
        if (!text) return copy<Color>();
        const auto color = text->empty() ? tiled::UNSET_COLOR : tiled::parse_color(*text);
        if (color) *static_cast<Color*>(value) = *color;
        return color.has_value();
    }

    bool operator()(shape::Bool /*shape*/) const { return copy<bool>(); }
    bool operator()(shape::String /*shape*/) const {
        const auto* color = std::get_if<Color>(&property);
        if (!color) return copy<std::string>();
        const auto byte = [](float part) { return std::lround(part * 255); };
        *static_cast<std::string*>(value) = fmt::format("#{:02x}{:02x}{:02x}{:02x}", byte(color->a),
                                                        byte(color->r), byte(color->g), byte(color->b));
        return true;
    }
    bool operator()(shape::Float /*shape*/) const { return convert<float>(); }
    bool operator()(shape::Double /*shape*/) const { return convert<double>(); }
    bool operator()(const shape::Integer& integer) const {
        const auto number = number_in(property);
        const double limit = std::ldexp(1.0, std::min(integer.bits - (integer.is_signed ? 1 : 0), 63));
        if (!number || *number != std::floor(*number)) return false;
        if (*number >= limit || *number < (integer.is_signed ? -limit : 0)) return false;
        integer.set(value, static_cast<std::uint64_t>(static_cast<std::int64_t>(*number)));
        return true;
    }
    bool operator()(const shape::Enum& choice) const {
        const auto* name = std::get_if<std::string>(&property);
        if (!name) return (*this)(choice.number);
        const auto found = std::ranges::find(choice.enumerators, *name, &shape::Enum::Enumerator::name);
        if (found == choice.enumerators.end()) return false;
        choice.number.set(value, found->number);
        return true;
    }
    bool operator()(const auto& /*shape*/) const { return false; }
};

std::string describe(const Property& property) {
    if (const auto number = number_in(property)) return fmt::format("the number {:g}", *number);
    if (const auto* text = std::get_if<std::string>(&property)) return fmt::format("the text \"{}\"", *text);
    return std::holds_alternative<bool>(property) ? "a bool" : "a colour";
}

} // namespace

void MapProperties::read(std::string_view name, const Schema& schema, void* value) const {
    const auto member = [&](const auto& key) {
        return fmt::format("{}{}{}", name, name.empty() ? "" : ".", key);
    };
    if (const auto found = values.find(name); found != values.end()) {
        const Assignment assignment{found->second, value};
        if (&schema == &schema_of<Color>() ? assignment.convert_to_color()
                                           : std::visit(assignment, schema.shape))
            return;
        throw Error(fmt::format("the property \"{}\" is {}, which cannot be read as {}", name,
                                describe(found->second), schema.name));
    }
    if (const auto* record = std::get_if<shape::Struct>(&schema.shape)) {
        for (const shape::Field& field : record->fields)
            read(member(field.name), field.schema(), field.in(value));
    } else if (const auto* list = std::get_if<shape::List>(&schema.shape)) {
        const auto has_item = [&](std::size_t index) {
            const auto next = values.lower_bound(member(index));
            return next != values.end() && (next->first + ".").starts_with(member(index) + ".");
        };
        std::size_t size = 0;
        while (has_item(size)) ++size;
        if (size > 0 && list->resize) list->resize(value, size);
        for (std::size_t i = 0; i < std::min(size, list->size(value)); ++i)
            read(member(i), list->element(), list->at(value, i));
    }
}

} // namespace keel
