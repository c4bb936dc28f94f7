#include "json/names.hpp"

#include <keel/core/error.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace keel::json {
namespace {

struct ShapeNamer {
    std::string_view name;

    std::string operator()(shape::Bool) const { return "bool"; }
    std::string operator()(shape::Float) const { return "float"; }
    std::string operator()(shape::Double) const { return "double"; }
    std::string operator()(shape::String) const { return "string"; }
    std::string operator()(const shape::Integer& integer) const {
        return fmt::format("{}int{}", integer.is_signed ? "" : "u", integer.bits);
    }
    std::string operator()(const shape::Enum& of) const {
        return std::string(of.enumerators.empty() ? "enum" : name);
    }
    std::string operator()(const shape::Struct&) const { return std::string(name); }
    std::string operator()(const shape::List&) const { return "list"; }
    std::string operator()(const shape::Map& map) const { return map.mapped ? "map" : "set"; }
    std::string operator()(const shape::Optional&) const { return "optional"; }
    std::string operator()(const shape::Variant&) const { return "variant"; }
    std::string operator()(const shape::Reference&) const { return "reference"; }
};

std::string shape_name(const shape::Variant::Alternative& alternative) {
    const Schema& schema = alternative.schema();
    return std::visit(ShapeNamer{schema.name}, schema.shape);
}

const shape::Field* field_named(const Schema& type, std::string_view name) {
    const auto& fields = std::get<shape::Struct>(type.shape).fields;
    const auto found = std::ranges::find(fields, name, &shape::Field::name);
    return found == fields.end() ? nullptr : &*found;
}

} // namespace

void Renames::add_type(const Schema& type, std::string old_name) {
    types_[std::move(old_name)] = &type;
}

void Renames::add_field(const Schema& type, std::string old_name, std::string_view new_name) {
    const shape::Field* field = field_named(type, new_name);
    if (!field) throw Error(fmt::format("{} has no reflected field called {}", type.name, new_name));
    if (field_named(type, old_name))
        throw Error(fmt::format("{} still has a field called {}", type.name, old_name));
    fields_[&type][std::move(old_name)] = field;
}

const Schema* Renames::type_once_called(std::string_view name) const {
    const auto found = types_.find(name);
    return found == types_.end() ? nullptr : found->second;
}

const shape::Field* Renames::find_field(const Schema& type, std::string_view name) const {
    if (const shape::Field* field = field_named(type, name)) return field;
    const auto renamed = fields_.find(&type);
    if (renamed == fields_.end()) return nullptr;
    const auto found = renamed->second.find(name);
    return found == renamed->second.end() ? nullptr : found->second;
}

const shape::Variant::Alternative* Renames::find_alternative(const shape::Variant& variant,
                                                             std::string_view name) const {
    for (std::size_t i = 0; i < variant.alternatives.size(); ++i) {
        if (alternative_name(variant, i) == name) return &variant.alternatives[i];
    }
    for (const auto& alternative : variant.alternatives) {
        if (&alternative.schema() == type_once_called(name)) return &alternative;
    }
    return nullptr;
}

std::string alternative_name(const shape::Variant& variant, std::size_t index) {
    const std::string name = shape_name(variant.alternatives.at(index));
    int rank = 1;
    for (std::size_t i = 0; i < index; ++i) rank += shape_name(variant.alternatives[i]) == name;
    return rank == 1 ? name : fmt::format("{}#{}", name, rank);
}

bool is_nullable(const Schema& schema) {
    return std::holds_alternative<shape::Optional>(schema.shape) ||
           std::holds_alternative<shape::Reference>(schema.shape);
}

} // namespace keel::json
