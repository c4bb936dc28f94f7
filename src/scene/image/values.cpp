#include "core/overloaded.hpp"
#include "scene/image_values.hpp"

#include <keel/core/error.hpp>
#include <keel/ecs/entity.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <set>

namespace keel::world_image {
namespace {

int deeper(int depth) {
    if (depth == MAX_DEPTH) throw Error(fmt::format("values are nested more than {} deep", MAX_DEPTH));
    return depth + 1;
}

struct ValueWriter {
    ByteWriter& out;
    const void* value;
    int depth = 0;

    template <class T>
    const T& as() const {
        return *static_cast<const T*>(value);
    }
    void write(SchemaRef schema, const void* part, ByteWriter& to) const {
        std::visit(ValueWriter{to, part, deeper(depth)}, schema().shape);
    }

    // Processors differ in the sign and payload of the NaNs that they make.
    void operator()(shape::Float) const {
        out.fixed(std::isnan(as<float>()) ? 0x7fc00000 : std::bit_cast<std::uint32_t>(as<float>()), 4);
    }
    void operator()(shape::Double) const {
        out.fixed(std::isnan(as<double>()) ? 0x7ff8000000000000 : std::bit_cast<std::uint64_t>(as<double>()),
                  8);
    }
    void operator()(shape::Bool) const { out.number(as<bool>() ? 1 : 0); }
    void operator()(shape::String) const { out.text(as<std::string>()); }
    void operator()(const shape::Enum& enumeration) const { (*this)(enumeration.number); }
    void operator()(const shape::Reference& reference) const { out.number(reference.get(value)); }

    /// Zigzag, so that small negative numbers are short too.
    void operator()(const shape::Integer& integer) const {
        const std::uint64_t bits = integer.get(value);
        out.number((bits << 1) ^ (0 - (bits >> 63)));
    }

    void operator()(const shape::Struct& object) const {
        if (object.fields.empty()) out.number(0);
        for (const shape::Field& field : object.fields) write(field.schema, field.in(value), out);
    }

    void operator()(const shape::List& list) const {
        const std::size_t size = list.size(value);
        out.number(size);
        for (std::size_t index = 0; index < size; ++index) write(list.element, list.at(value, index), out);
    }

    void operator()(const shape::Map& map) const {
        std::vector<std::string> entries;
        map.each(value, [&](const void* key, const void* mapped) {
            ByteWriter entry;
            write(map.key, key, entry);
            if (mapped) write(map.mapped, mapped, entry);
            entries.push_back(std::move(entry.bytes));
        });
        if (!map.is_sorted) std::ranges::sort(entries);
        out.number(entries.size());
        for (const std::string& entry : entries) out.bytes += entry;
    }

    void operator()(const shape::Optional& optional) const {
        const void* held = optional.get(value);
        out.number(held ? 1 : 0);
        if (held) write(optional.element, held, out);
    }

    void operator()(const shape::Variant& variant) const {
        const shape::Variant::Alternative& held = variant.alternatives.at(variant.index(value));
        out.number(variant.index(value));
        write(held.schema, held.get(value), out);
    }
};

struct ValueReader {
    ByteReader& in;
    void* value;
    int depth = 0;

    template <class T>
    T& as() const {
        return *static_cast<T*>(value);
    }
    void read(SchemaRef schema, void* part) const {
        std::visit(ValueReader{in, part, deeper(depth)}, schema().shape);
    }

    void operator()(shape::Float) const {
        as<float>() = std::bit_cast<float>(static_cast<std::uint32_t>(in.fixed(4)));
    }
    void operator()(shape::Double) const { as<double>() = std::bit_cast<double>(in.fixed(8)); }
    void operator()(shape::Bool) const { as<bool>() = in.below(2, "a bool") == 1; }
    void operator()(shape::String) const { as<std::string>() = in.text(); }
    void operator()(const shape::Enum& enumeration) const { (*this)(enumeration.number); }
    void operator()(const shape::Reference& reference) const { reference.set(value, in.number()); }

    void operator()(const shape::Integer& integer) const {
        const std::uint64_t zigzag = in.number();
        const std::uint64_t bits = (zigzag >> 1) ^ (0 - (zigzag & 1));
        integer.set(value, bits);
        if (integer.get(value) != bits)
            throw Error(fmt::format("{} does not fit a field of {} bits", static_cast<std::int64_t>(bits),
                                    integer.bits));
    }

    void operator()(const shape::Struct& object) const {
        if (object.fields.empty()) in.number();
        for (const shape::Field& field : object.fields) read(field.schema, field.in(value));
    }

    void operator()(const shape::List& list) const {
        const std::size_t size = in.count();
        if (list.resize)
            list.resize(value, 0);
        else if (size != list.size(value))
            throw Error(fmt::format("a list has {} values, and must have {}", size, list.size(value)));
        for (std::size_t index = 0; index < size; ++index) {
            // In steps, so that a false size gets no more memory than the bytes behind it justify.
            if (index == list.size(value)) list.resize(value, std::min(size, 2 * index + 16));
            read(list.element, list.at(value, index));
        }
    }

    void operator()(const shape::Map& map) const {
        map.clear(value);
        for (std::size_t left = in.count(); left > 0; --left) {
            if (!map.key().make) throw Error(fmt::format("{} has no default constructor", map.key().name));
            const BoxedValue key = map.key().make();
            read(map.key, key.get());
            if (void* mapped = map.insert(value, key.get())) read(map.mapped, mapped);
        }
    }

    void operator()(const shape::Optional& optional) const {
        optional.reset(value);
        if (in.below(2, "an optional's mark") == 1) read(optional.element, optional.emplace(value));
    }

    void operator()(const shape::Variant& variant) const {
        const auto& held = variant.alternatives[in.below(variant.alternatives.size(), "a variant's index")];
        read(held.schema, held.emplace(value));
    }
};

struct LayoutWriter {
    std::string text{};
    const Schema* partly_listed = nullptr;
    /// A type may contain itself.
    std::set<const Schema*> open{};

    void add(const Schema& schema) {
        if (!open.insert(&schema).second) return put(schema.name);
        std::visit(Overloaded{
                       [&](shape::Bool) { put("bool"); },
                       [&](shape::Float) { put("f32"); },
                       [&](shape::Double) { put("f64"); },
                       [&](shape::String) { put("string"); },
                       [&](const shape::Integer&) { put("int"); },
                       [&](const shape::Reference& to) {
                           put(to.target == type_name<Entity>() ? "entity" : "asset");
                       },
                       [&](const shape::Enum& choice) {
                           add_all("enum(", choice.enumerators, ")", [&](const shape::Enum::Enumerator& one) {
                               put(fmt::format("{}={}", one.name, static_cast<std::int64_t>(one.number)));
                           });
                       },
                       [&](const shape::Struct& object) {
                           if (object.has_unlisted_fields && !schema.name.starts_with("keel::"))
                               partly_listed = &schema;
                           add_all("{", object.fields, "}", [&](const shape::Field& field) {
                               wrap(fmt::format("{}:", field.name), field.schema, "");
                           });
                       },
                       [&](const shape::List& list) { wrap("[", list.element, "]"); },
                       [&](const shape::Optional& optional) { wrap("optional(", optional.element, ")"); },
                       [&](const shape::Map& map) {
                           wrap(map.mapped ? "map(" : "set(", map.key, map.mapped ? "," : ")");
                           if (map.mapped) wrap("", map.mapped, ")");
                       },
                       [&](const shape::Variant& variant) {
                           add_all("variant(", variant.alternatives, ")",
                                   [&](const shape::Variant::Alternative& one) { add(one.schema()); });
                       },
                   },
                   schema.shape);
        open.erase(&schema);
    }

    void put(std::string_view piece) { text += piece; }
    void wrap(std::string_view before, SchemaRef inner, std::string_view after) {
        put(before);
        add(inner());
        put(after);
    }
    template <class Items, class AddOne>
    void add_all(std::string_view before, const Items& items, std::string_view after, AddOne add_one) {
        put(before);
        for (std::string_view separator; const auto& item : items) {
            put(std::exchange(separator, ","));
            add_one(item);
        }
        put(after);
    }
};

} // namespace

void write_value(ByteWriter& out, const Schema& schema, const void* value) {
    std::visit(ValueWriter{out, value}, schema.shape);
}

void read_value(ByteReader& in, const Schema& schema, void* value) {
    std::visit(ValueReader{in, value}, schema.shape);
}

std::string layout_of(const Schema& schema) {
    LayoutWriter writer;
    writer.add(schema);
    return std::move(writer.text);
}

bool can_read_layout(std::string_view stored, std::string_view own) {
    // For each bracket that is open in `own`, whether it is a variant's.
    std::vector<bool> open;
    // While new alternatives are passed over, how many brackets are open around them.
    std::size_t skipping_at = 0;
    for (std::size_t at = 0; at < own.size(); ++at) {
        const char letter = own[at];
        const bool may_skip = letter == ',' && !open.empty() && open.back();
        if (skipping_at == 0 && may_skip && stored.starts_with(')')) skipping_at = open.size();
        if (letter == '(' || letter == '{' || letter == '[')
            open.push_back(own.substr(0, at).ends_with("variant"));
        if ((letter == ')' || letter == '}' || letter == ']') && !open.empty()) open.pop_back();
        if (open.size() < skipping_at) skipping_at = 0;
        if (skipping_at > 0) continue;
        if (!stored.starts_with(letter)) return false;
        stored.remove_prefix(1);
    }
    return stored.empty();
}

const Schema* find_partly_listed(const Schema& schema) {
    LayoutWriter writer;
    writer.add(schema);
    return writer.partly_listed;
}

std::string name_in_image(const TypeInfo& type) {
    if (type.schema) return std::string(type.schema().name);
    std::string name(type.name);
    for (const std::string_view anonymous : {"{anonymous}::", "(anonymous namespace)::"})
        for (std::size_t at = name.find(anonymous); at != std::string::npos; at = name.find(anonymous))
            name.erase(at, anonymous.size());
    return name;
}

} // namespace keel::world_image
