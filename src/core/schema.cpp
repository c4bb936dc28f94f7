#include <keel/core/schema.hpp>

namespace keel {

template <class Shape>
Schema::Schema(std::string_view type_name, Shape type_shape, Maker maker)
    : name(type_name), shape(std::move(type_shape)), make(maker) {}

template Schema::Schema(std::string_view, shape::Any, Maker);
template Schema::Schema(std::string_view, shape::Bool, Maker);
template Schema::Schema(std::string_view, shape::Integer, Maker);
template Schema::Schema(std::string_view, shape::Float, Maker);
template Schema::Schema(std::string_view, shape::Double, Maker);
template Schema::Schema(std::string_view, shape::String, Maker);
template Schema::Schema(std::string_view, shape::Enum, Maker);
template Schema::Schema(std::string_view, shape::Struct, Maker);
template Schema::Schema(std::string_view, shape::List, Maker);
template Schema::Schema(std::string_view, shape::Map, Maker);
template Schema::Schema(std::string_view, shape::Optional, Maker);
template Schema::Schema(std::string_view, shape::Variant, Maker);
template Schema::Schema(std::string_view, shape::Reference, Maker);

Schema::Schema(const Schema&) = default;
Schema::Schema(Schema&&) noexcept = default;
Schema& Schema::operator=(const Schema&) = default;
Schema& Schema::operator=(Schema&&) noexcept = default;
Schema::~Schema() = default;

namespace detail {

Schema struct_schema(std::string_view name, std::initializer_list<shape::Field> fields,
                     bool has_unlisted_fields, Schema::Maker make) {
    return {name, shape::Struct{fields, has_unlisted_fields}, make};
}

Schema enum_schema(std::string_view name, const shape::Integer& number,
                   std::initializer_list<shape::Enum::Enumerator> enumerators, Schema::Maker make) {
    return {name, shape::Enum{number, enumerators}, make};
}

Schema with_unhashed(Schema schema, std::initializer_list<shape::Field> fields) {
    for (const shape::Field& unhashed : fields) {
        for (shape::Field& field : std::get<shape::Struct>(schema.shape).fields)
            field.is_hashed &= field.name != unhashed.name;
    }
    return schema;
}

} // namespace detail
} // namespace keel
