// What reflection knows of a type, as data. The state hash, scenes and tools walk values through a Schema,
// so each is compiled once instead of once a type. reflect.hpp makes schemas.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string_view>
#include <variant>
#include <vector>

namespace keel {

struct Schema;

/// A schema, found on first use so that a type may contain itself.
using SchemaRef = const Schema& (*)();

namespace shape {

struct Bool {};

/// Signed values pass through `get` and `set` as their two's complement in 64 bits.
struct Integer {
    bool is_signed = false;
    int bits = 0;
    std::uint64_t (*get)(const void* value) = nullptr;
    void (*set)(void* value, std::uint64_t number) = nullptr;
};

struct Float {};
struct Double {};

/// A std::string.
struct String {};

struct Enum {
    struct Enumerator {
        std::string_view name;
        std::uint64_t number = 0;
    };
    Integer number;
    /// Empty without KEEL_REFLECT_ENUM.
    std::vector<Enumerator> enumerators;
};

struct Field {
    std::string_view name;
    SchemaRef schema = nullptr;
    void* (*locate)(void* object) = nullptr;
    bool is_hashed = true;

    void* in(void* object) const { return locate(object); }
    const void* in(const void* object) const { return locate(const_cast<void*>(object)); }
};

struct Struct {
    std::vector<Field> fields;
    /// The type is known to have more fields than KEEL_REFLECT lists.
    bool has_unlisted_fields = false;
};

/// Sequences, arrays, vectors and colours.
struct List {
    SchemaRef element = nullptr;
    std::size_t (*size)(const void* list) = nullptr;
    /// Null when the length is fixed.
    void (*resize)(void* list, std::size_t size) = nullptr;
    void* (*locate)(void* list, std::size_t index) = nullptr;
    /// For elements that many lists share and none changes: where their hash is kept, or zero if there is
    /// none yet. Null for any other list.
    std::atomic<std::uint64_t>& (*shared_hash)(const void* list) = nullptr;

    void* at(void* list, std::size_t index) const { return locate(list, index); }
    const void* at(const void* list, std::size_t index) const {
        return locate(const_cast<void*>(list), index);
    }
};

/// Maps and sets. A set has no `mapped` schema, and null in place of each mapped value.
struct Map {
    using Visitor = std::function<void(const void* key, const void* mapped)>;

    SchemaRef key = nullptr;
    SchemaRef mapped = nullptr;
    /// Whether `each` goes in key order rather than in the order of a hash table.
    bool is_sorted = false;
    void (*each)(const void* map, const Visitor& visit) = nullptr;
    void (*clear)(void* map) = nullptr;
    /// Moves from `key`, and gives its mapped value.
    void* (*insert)(void* map, void* key) = nullptr;
};

struct Optional {
    SchemaRef element = nullptr;
    /// Null when it is empty.
    const void* (*get)(const void* optional) = nullptr;
    void* (*emplace)(void* optional) = nullptr;
    void (*reset)(void* optional) = nullptr;
};

struct Variant {
    struct Alternative {
        SchemaRef schema = nullptr;
        const void* (*get)(const void* variant) = nullptr;
        void* (*emplace)(void* variant) = nullptr;
    };
    std::vector<Alternative> alternatives;
    std::size_t (*index)(const void* variant) = nullptr;
};

/// Stands for something kept elsewhere, such as an entity or an asset. The id is zero for null, and only the
/// module that owns the target can tell what another id means.
struct Reference {
    /// The compiler's name for the type referred to.
    std::string_view target;
    std::uint64_t (*get)(const void* reference) = nullptr;
    void (*set)(void* reference, std::uint64_t id) = nullptr;
    /// An id with any of these bits means something on this machine only, and is hashed as null.
    std::uint64_t local_bits = 0;

    std::uint64_t shared_id(const void* reference) const {
        const std::uint64_t id = get(reference);
        return (id & local_bits) != 0 ? 0 : id;
    }
};

using Any =
    std::variant<Bool, Integer, Float, Double, String, Enum, Struct, List, Map, Optional, Variant, Reference>;

} // namespace shape

/// Owns one value whose type only a Schema knows.
using BoxedValue = std::unique_ptr<void, void (*)(void*)>;

/// Its special members are compiled once, since those of the variant would slow down every file of a game.
struct Schema {
    using Maker = BoxedValue (*)();

    /// `Shape` is `shape::Any`, or one of its alternatives.
    template <class Shape>
    Schema(std::string_view type_name, Shape type_shape, Maker maker);
    Schema(const Schema&);
    Schema(Schema&&) noexcept;
    Schema& operator=(const Schema&);
    Schema& operator=(Schema&&) noexcept;
    ~Schema();

    /// For structs and named enums, the name as written in the macro.
    std::string_view name;
    shape::Any shape;
    /// A value with its defaults. Null for a type with no default constructor.
    Maker make;
};

namespace detail {
Schema struct_schema(std::string_view name, std::initializer_list<shape::Field> fields,
                     bool has_unlisted_fields, Schema::Maker make);
Schema enum_schema(std::string_view name, const shape::Integer& number,
                   std::initializer_list<shape::Enum::Enumerator> enumerators, Schema::Maker make);
/// Of a struct.
Schema with_unhashed(Schema schema, std::initializer_list<shape::Field> fields);
} // namespace detail

} // namespace keel
