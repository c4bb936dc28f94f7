#include "values.hpp"

#include "core/overloaded.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <set>

namespace keel::tools {
namespace {

/// Calls `visit(schema, part)` for each value directly inside `value`, but not for keys.
template <class Visitor>
void each_part(const Schema& schema, const void* value, const Visitor& visit) {
    std::visit(Overloaded{
                   [&](const shape::Struct& object) {
                       for (const shape::Field& field : object.fields) visit(field.schema(), field.in(value));
                   },
                   [&](const shape::List& list) {
                       for (std::size_t i = 0; i < list.size(value); ++i)
                           visit(list.element(), list.at(value, i));
                   },
                   [&](const shape::Map& map) {
                       if (map.mapped)
                           map.each(value, [&](const void*, const void* part) { visit(map.mapped(), part); });
                   },
                   [&](const shape::Optional& optional) {
                       if (const void* part = optional.get(value)) visit(optional.element(), part);
                   },
                   [&](const shape::Variant& variant) {
                       const auto& held = variant.alternatives[variant.index(value)];
                       visit(held.schema(), held.get(value));
                   },
                   [](const auto&) {},
               },
               schema.shape);
}

/// Whether all values of the type take the same memory.
bool has_fixed_size(const Schema& schema) {
    return std::visit(
        Overloaded{
            [](const shape::Struct& object) {
                return std::ranges::all_of(object.fields,
                                           [](const auto& field) { return has_fixed_size(field.schema()); });
            },
            [](const shape::List& list) { return !list.resize && has_fixed_size(list.element()); },
            [](const shape::String&) { return false; },
            [](const shape::Map&) { return false; },
            [](const shape::Optional&) { return false; },
            [](const shape::Variant&) { return false; },
            [](const auto&) { return true; },
        },
        schema.shape);
}

bool reaches_entity(const Schema& schema, std::set<const Schema*>& seen) {
    if (!seen.insert(&schema).second) return false;
    const auto reaches = [&](SchemaRef part) { return part && reaches_entity(part(), seen); };
    return std::visit(Overloaded{
                          [&](const shape::Struct& object) {
                              return std::ranges::any_of(object.fields, reaches, &shape::Field::schema);
                          },
                          [&](const shape::Variant& variant) {
                              return std::ranges::any_of(variant.alternatives, reaches,
                                                         &shape::Variant::Alternative::schema);
                          },
                          [&](const shape::List& list) { return reaches(list.element); },
                          [&](const shape::Optional& optional) { return reaches(optional.element); },
                          [&](const shape::Map& map) { return reaches(map.mapped); },
                          [&](const auto&) { return &schema == &schema_of<Entity>(); },
                      },
                      schema.shape);
}

struct Assignment {
    void* to;
    const void* from;

    template <class T>
    void as() const {
        *static_cast<T*>(to) = *static_cast<const T*>(from);
    }

    void operator()(const shape::Bool&) const { as<bool>(); }
    void operator()(const shape::Float&) const { as<float>(); }
    void operator()(const shape::Double&) const { as<double>(); }
    void operator()(const shape::String&) const { as<std::string>(); }
    void operator()(const shape::Integer& integer) const { integer.set(to, integer.get(from)); }
    void operator()(const shape::Enum& choice) const { (*this)(choice.number); }
    void operator()(const shape::Reference& reference) const { reference.set(to, reference.get(from)); }

    void operator()(const shape::Struct& object) const {
        for (const shape::Field& field : object.fields)
            assign_fields(field.schema(), field.in(to), field.in(from));
    }
    void operator()(const shape::List& list) const {
        // Even to the same size, since that gives a shared list elements of its own.
        if (list.resize) list.resize(to, list.size(from));
        for (std::size_t i = 0; i < list.size(from); ++i)
            assign_fields(list.element(), list.at(to, i), list.at(from, i));
    }
    void operator()(const shape::Map& map) const {
        if (!map.key().make) return;
        map.clear(to);
        map.each(from, [&](const void* key, const void* mapped) {
            void* slot = map.insert(to, copy_fields(map.key(), key).get());
            if (mapped) assign_fields(map.mapped(), slot, mapped);
        });
    }
    void operator()(const shape::Optional& optional) const {
        if (!optional.get(from)) return optional.reset(to);
        void* held = optional.get(to) ? const_cast<void*>(optional.get(to)) : optional.emplace(to);
        assign_fields(optional.element(), held, optional.get(from));
    }
    void operator()(const shape::Variant& variant) const {
        const auto& wanted = variant.alternatives[variant.index(from)];
        void* held = wanted.get(to) ? const_cast<void*>(wanted.get(to)) : wanted.emplace(to);
        assign_fields(wanted.schema(), held, wanted.get(from));
    }
};

struct Summary {
    static constexpr std::size_t LONGEST_TEXT = 60;
    static constexpr std::size_t MOST_ELEMENTS = 4;

    const void* value;

    std::string operator()(const shape::Bool&) const {
        return *static_cast<const bool*>(value) ? "true" : "false";
    }
    std::string operator()(const shape::Float&) const {
        return fmt::format("{:.5g}", *static_cast<const float*>(value));
    }
    std::string operator()(const shape::Double&) const {
        return fmt::format("{:.5g}", *static_cast<const double*>(value));
    }
    std::string operator()(const shape::String&) const {
        std::string line = fmt::format("\"{:.{}}\"", *static_cast<const std::string*>(value), LONGEST_TEXT);
        std::ranges::replace(line, '\n', ' ');
        return line;
    }
    std::string operator()(const shape::Integer& integer) const {
        const std::uint64_t number = integer.get(value);
        return integer.is_signed ? std::to_string(static_cast<std::int64_t>(number)) : std::to_string(number);
    }
    std::string operator()(const shape::Enum& choice) const {
        const auto named =
            std::ranges::find(choice.enumerators, choice.number.get(value), &shape::Enum::Enumerator::number);
        return named != choice.enumerators.end() ? std::string(named->name) : (*this)(choice.number);
    }
    std::string operator()(const shape::Reference& reference) const {
        if (reference.get(value) == 0) return "none";
        if (reference.target != type_name<Entity>()) return std::string(short_name(reference.target));
        return short_id(Entity::from_bits(reference.get(value)));
    }
    std::string operator()(const shape::Struct& object) const {
        std::vector<std::string> parts;
        parts.reserve(object.fields.size());
        for (const shape::Field& field : object.fields)
            parts.push_back(fmt::format("{} {}", field.name, summary_of(field.schema(), field.in(value))));
        return fmt::format("{{{}}}", fmt::join(parts, ", "));
    }
    std::string operator()(const shape::List& list) const {
        const std::size_t size = list.size(value);
        if (list.resize || size > MOST_ELEMENTS) return count(size);
        std::vector<std::string> parts(size);
        for (std::size_t i = 0; i < size; ++i) parts[i] = summary_of(list.element(), list.at(value, i));
        return fmt::format("({})", fmt::join(parts, ", "));
    }
    std::string operator()(const shape::Map& map) const {
        std::size_t size = 0;
        map.each(value, [&](const void*, const void*) { ++size; });
        return count(size);
    }
    std::string operator()(const shape::Optional& optional) const {
        return optional.get(value) ? summary_of(optional.element(), optional.get(value)) : "none";
    }
    std::string operator()(const shape::Variant& variant) const {
        const auto& held = variant.alternatives[variant.index(value)];
        return fmt::format("{} {}", short_name(held.schema().name),
                           summary_of(held.schema(), held.get(value)));
    }

    static std::string count(std::size_t size) {
        return fmt::format("{} item{}", size, size == 1 ? "" : "s");
    }
};

} // namespace

void assign_fields(const Schema& schema, void* to, const void* from) {
    std::visit(Assignment{to, from}, schema.shape);
}

Value copy_fields(const Schema& schema, const void* value) {
    if (!schema.make) return nullptr;
    Value copy = schema.make();
    assign_fields(schema, copy.get(), value);
    return copy;
}

Value copy_component(const ComponentType& type, const void* value) {
    const std::align_val_t alignment{type.alignment};
    void* copy = ::operator new(std::max<std::size_t>(type.size, 1), alignment);
    if (!value) {
        if (type.construct) type.construct(copy);
    } else if (type.copy) {
        type.copy(copy, value, 1);
    } else {
        std::memcpy(copy, value, type.size);
    }
    return {copy, [destroy = type.destroy, alignment](void* held) {
                if (destroy) destroy(held, 1);
                ::operator delete(held, alignment);
            }};
}

std::size_t reflected_bytes(const Schema& schema, const void* value) {
    constexpr std::size_t MAP_NODE_BYTES = 48;
    std::size_t bytes = 0;
    const auto add_parts = [&] {
        each_part(schema, value,
                  [&](const Schema& inner, const void* part) { bytes += reflected_bytes(inner, part); });
    };
    std::visit(
        Overloaded{
            [&](const shape::Bool&) { bytes = sizeof(bool); },
            [&](const shape::Float&) { bytes = sizeof(float); },
            [&](const shape::Double&) { bytes = sizeof(double); },
            [&](const shape::Reference&) { bytes = sizeof(std::uint64_t); },
            [&](const shape::Integer& integer) { bytes = static_cast<std::size_t>(integer.bits / 8); },
            [&](const shape::Enum& choice) { bytes = static_cast<std::size_t>(choice.number.bits / 8); },
            [&](const shape::String&) {
                bytes = sizeof(std::string) + static_cast<const std::string*>(value)->size();
            },
            [&](const shape::List& list) {
                if (list.size(value) == 0 || !has_fixed_size(list.element())) return add_parts();
                bytes = list.size(value) * reflected_bytes(list.element(), list.at(value, 0));
            },
            [&](const shape::Map& map) {
                map.each(value, [&](const void* key, const void*) {
                    bytes += MAP_NODE_BYTES + reflected_bytes(map.key(), key);
                });
                add_parts();
            },
            [&](const auto&) { add_parts(); },
        },
        schema.shape);
    return bytes;
}

bool can_hold_entity(const Schema& schema) {
    std::set<const Schema*> seen;
    return reaches_entity(schema, seen);
}

void each_entity_in(const Schema& schema, const void* value,
                    const std::function<void(const Entity&)>& visit) {
    if (&schema == &schema_of<Entity>()) return visit(*static_cast<const Entity*>(value));
    each_part(schema, value,
              [&](const Schema& inner, const void* part) { each_entity_in(inner, part, visit); });
}

std::string summary_of(const Schema& schema, const void* value) {
    return std::visit(Summary{value}, schema.shape);
}

std::string_view short_name(std::string_view type_name) {
    int depth = 0;
    for (std::size_t end = type_name.size(); end > 0; --end) {
        const char letter = type_name[end - 1];
        if (letter == ':' && depth == 0) return type_name.substr(end);
        depth += (letter == '>' ? 1 : 0) - (letter == '<' ? 1 : 0);
    }
    return type_name;
}

std::string_view short_name(const TypeInfo& type) {
    return short_name(type.name);
}

std::string short_id(Entity entity) {
    return fmt::format("#{}{}", entity.is_local() ? "L" : "", entity.index());
}

} // namespace keel::tools
