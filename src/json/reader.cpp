#include "json/reader.hpp"

#include <keel/core/log.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bitset>
#include <cmath>
#include <limits>

namespace keel::json {
namespace {

/// Also takes 2.0 and 1e3, which is how some tools write whole numbers.
template <class T>
std::optional<T> parse_whole_number(std::string_view text) {
    if (const auto exact = parse_number<T>(text)) return exact;
    const auto real = parse_number<double>(text);
    constexpr double largest_exact = 0x1p53;
    if (!real || std::trunc(*real) != *real || std::abs(*real) >= largest_exact) return std::nullopt;
    if (*real < 0 && std::is_unsigned_v<T>) return std::nullopt;
    return static_cast<T>(*real);
}

template <class T>
std::uint64_t read_integer_between(const Value& json, T lowest, T highest) {
    const auto number = json.is(Kind::Number) ? parse_whole_number<T>(json.text()) : std::nullopt;
    if (!number || *number < lowest || *number > highest)
        json.fail_expecting(fmt::format("a whole number from {} to {}", lowest, highest));
    return static_cast<std::uint64_t>(*number);
}

/// Clinger's fast path, which most floats in a scene can take: if the digits and their power of ten are both
/// exact as floats, one division rounds correctly. It costs less than the call to `from_chars`.
bool read_short_decimal(std::string_view text, float& number) {
    static constexpr std::array POWERS_OF_TEN{1e0F, 1e1F, 1e2F, 1e3F, 1e4F, 1e5F, 1e6F, 1e7F, 1e8F};
    const bool is_negative = text.starts_with('-');
    if (is_negative) text.remove_prefix(1);
    if (text.size() > POWERS_OF_TEN.size()) return false;
    std::uint32_t digits = 0;
    std::size_t decimals = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] >= '0' && text[at] <= '9')
            digits = digits * 10 + static_cast<std::uint32_t>(text[at] - '0');
        else if (text[at] == '.')
            decimals = text.size() - at - 1;
        else
            return false;
    }
    if (digits > 1U << std::numeric_limits<float>::digits) return false;
    const float magnitude = static_cast<float>(digits) / POWERS_OF_TEN[decimals];
    number = is_negative ? -magnitude : magnitude;
    return true;
}

/// What `parse_number` does not take.
template <class T>
T read_unusual_real(const Value& json, bool allows_overflow) {
    if (!json.is(Kind::Number)) {
        const std::string_view word = json.is(Kind::String) ? json.text() : "";
        if (word != "NaN" && word != "Infinity" && word != "-Infinity") json.fail_expecting("a number");
        return *parse_number<T>(word);
    }
    if (const auto wide = parse_number<double>(json.text()); wide && (allows_overflow || std::abs(*wide) < 1))
        return static_cast<T>(*wide);
    json.fail_expecting(fmt::format("a number that fits in {} bits", sizeof(T) * 8));
}

template <class T>
T read_real(const Value& json, bool allows_overflow) {
    if (json.is(Kind::Number)) [[likely]] {
        if (const auto number = parse_number<T>(json.text())) return *number;
    }
    return read_unusual_real<T>(json, allows_overflow);
}

bool is_number(const Schema& schema) {
    return std::holds_alternative<shape::Integer>(schema.shape) ||
           std::holds_alternative<shape::Float>(schema.shape) ||
           std::holds_alternative<shape::Double>(schema.shape) ||
           std::holds_alternative<shape::Bool>(schema.shape);
}

template <class Action>
bool attempt(const Reader& reader, Action action) {
    try {
        action();
        return true;
    } catch (const Error& error) {
        if (!reader.on_misfit) throw;
        reader.on_misfit(error);
        return false;
    }
}

struct ShapeReader {
    Reader& reader;
    /// Not a copy: GCC would make it with one wide load, which stalls on the two stores before it.
    const Value& json;
    const Schema& schema;
    void* value;

    template <class T>
    T& as() const {
        return *static_cast<T*>(value);
    }
    const Renames& renames() const {
        static const Renames none;
        return reader.renames ? *reader.renames : none;
    }

    void operator()(shape::Bool) const { as<bool>() = json.expect(Kind::Bool).text() == "true"; }
    void operator()(shape::Float) const {
        if (json.is(Kind::Number) && read_short_decimal(json.text(), as<float>())) return;
        as<float>() = read_real<float>(json, reader.allows_overflow);
    }
    void operator()(shape::Double) const { as<double>() = read_real<double>(json, false); }

    void operator()(shape::String) const {
        if (const Value bytes = json.find(BYTES_KEY)) {
            const auto codes = bytes.as<std::vector<std::uint8_t>>();
            as<std::string>().assign(codes.begin(), codes.end());
        } else {
            as<std::string>() = json.string();
        }
    }

    void operator()(const shape::Integer& integer) const {
        const int unused_bits = 64 - integer.bits;
        if (integer.is_signed) {
            const std::int64_t highest = std::numeric_limits<std::int64_t>::max() >> unused_bits;
            integer.set(value, read_integer_between(json, -highest - 1, highest));
        } else {
            integer.set(value,
                        read_integer_between(json, std::uint64_t{0}, ~std::uint64_t{0} >> unused_bits));
        }
    }

    void operator()(const shape::Enum& enumeration) const {
        if (json.is(Kind::Number) || enumeration.enumerators.empty()) return (*this)(enumeration.number);
        for (const auto& [name, number] : enumeration.enumerators) {
            if (json.is(Kind::String) && json.text() == name) return enumeration.number.set(value, number);
        }
        std::vector<std::string_view> names(enumeration.enumerators.size());
        std::ranges::transform(enumeration.enumerators, names.begin(), &shape::Enum::Enumerator::name);
        json.fail_expecting(fmt::format("one of {}", fmt::join(names, ", ")));
    }

    void operator()(const shape::Struct& object) const {
        // KEEL_REFLECT cannot list this many fields.
        std::bitset<512> seen;
        std::size_t next = 0;
        for (const auto& [key, member] : json.members()) {
            const bool is_in_order = next < object.fields.size() && object.fields[next].name == key.text();
            const shape::Field* field =
                is_in_order ? &object.fields[next] : renames().find_field(schema, key.text());
            if (!field) {
                reader.unknown_fields.insert(fmt::format("{}.{}", schema.name, key.text()));
                ++reader.unknown_count;
                continue;
            }
            const auto index = static_cast<std::size_t>(field - object.fields.data());
            if (seen.test(index)) {
                attempt(reader, [&, &name = key] {
                    name.fail(fmt::format("the field {} is given twice", field->name));
                });
                // Its present name counts for more than an old one.
                if (field->name != key.text()) continue;
            }
            seen.set(index);
            next = index + 1;
            reader.read(member, field->schema(), field->in(value));
        }
    }

    void operator()(const shape::List& list) const {
        if (list.resize) {
            const std::size_t count = json.elements().count();
            list.resize(value, 0);
            list.resize(value, count);
        }
        const std::size_t size = list.size(value);
        // An array that has grown or shrunk keeps its first elements.
        if (!list.resize && !is_array_of(size, json)) {
            attempt(reader, [&] { exactly(size, json); });
            if (!json.is(Kind::Array)) return;
        }
        const Schema& element = list.element();
        Children<Value> items = json.elements();
        // A misfit's default would be an item that the player never had. But numbers often go by their
        // places.
        const bool keeps_misfits = !list.resize || is_number(element);
        std::size_t count = 0;
        while (count < size && items != items.end())
            if (reader.read(items.take(), element, list.at(value, count)) || keeps_misfits) ++count;
        if (list.resize && count < size) list.resize(value, count);
    }

    void operator()(const shape::Map& map) const {
        if (const Value edits = reader.apply_edits ? json.find(EDITS_KEY) : Value{})
            return reader.apply_edits(edits, schema, value);
        const bool is_keyed = map.mapped && !json.is(Kind::Array);
        json.expect(is_keyed ? Kind::Object : Kind::Array);
        map.clear(value);
        if (is_keyed) {
            std::set<std::string_view> seen;
            for (const Member& member : json.members()) {
                attempt(reader, [&] {
                    if (!seen.insert(member.key.text()).second) member.key.fail("it is given twice");
                    read_entry(map, member.key, member.value);
                });
            }
            return;
        }
        for (const Value entry : json.elements()) {
            attempt(reader, [&] {
                if (!map.mapped) return read_entry(map, entry, {});
                Children<Value> pair = exactly(2, entry);
                const Value key = pair.take();
                read_entry(map, key, pair.take());
            });
        }
    }

    void operator()(const shape::Optional& optional) const {
        if (json.is(Kind::Null)) return optional.reset(value);
        const Schema& element = optional.element();
        const Value held = is_nullable(element) ? *exactly(1, json) : json;
        if (!reader.read(held, element, optional.emplace(value))) optional.reset(value);
    }

    void operator()(const shape::Variant& variant) const {
        if (json.is(Kind::Object) && json.members().count() == 1) {
            const auto [key, held] = *json.members();
            if (const auto* alternative = renames().find_alternative(variant, key.text())) {
                reader.read(held, alternative->schema(), alternative->emplace(value));
                return;
            }
        }
        std::vector<std::string> names(variant.alternatives.size());
        for (std::size_t i = 0; i < names.size(); ++i) names[i] = alternative_name(variant, i);
        json.fail(fmt::format("expected an object whose one key is among {}", fmt::join(names, ", ")));
    }

    void operator()(const shape::Reference& reference) const {
        if (json.is(Kind::Null)) return reference.set(value, 0);
        if (!reader.read_reference)
            json.fail(fmt::format("a {} cannot be referred to here", reference.target));
        reference.set(value, reader.read_reference(reference, json));
    }

    static bool is_array_of(std::size_t size, Value array) {
        return array.is(Kind::Array) && array.elements().count() == size;
    }

    static Children<Value> exactly(std::size_t size, Value array) {
        if (!is_array_of(size, array)) array.fail_expecting(fmt::format("an array of {}", size));
        return array.elements();
    }

    void read_entry(const shape::Map& map, Value key, Value mapped) const {
        const Schema& key_schema = map.key();
        if (!key_schema.make) key.fail(fmt::format("{} has no default constructor", key_schema.name));
        const BoxedValue made = key_schema.make();
        if (key.is(Kind::String) && std::holds_alternative<shape::Integer>(key_schema.shape))
            key.fail("a map with numbers as keys is an array of [key, value] pairs");
        if (!reader.read(key, key_schema, made.get())) return;
        // An entry cannot be taken out again, so a plain value that may not fit is tried first.
        if (mapped && reader.on_misfit && !mapped.is(Kind::Object) && !mapped.is(Kind::Array) &&
            map.mapped().make && !reader.read(mapped, map.mapped(), map.mapped().make().get()))
            return;
        void* const slot = map.insert(value, made.get());
        if (mapped) reader.read(mapped, map.mapped(), slot);
    }
};

template <class Shape>
bool read_shape(Reader& reader, Value json, const Schema& schema, void* value) {
    try {
        ShapeReader{reader, json, schema, value}(*std::get_if<Shape>(&schema.shape));
        return true;
    } catch (const Error& error) {
        if (!reader.on_misfit) throw;
        reader.on_misfit(error);
        return false;
    }
}

template <class... Shapes>
constexpr auto readers_of(Tag<std::variant<Shapes...>>) {
    return std::array{&read_shape<Shapes>...};
}

} // namespace

bool Reader::read(Value json, const Schema& schema, void* value) {
    // Unlike `std::visit`, a table of plain functions keeps the arguments in registers.
    static constexpr auto READERS = readers_of(Tag<shape::Any>{});
    return READERS[schema.shape.index()](*this, json, schema, value);
}

void Reader::warn_of_unknown_fields(std::string_view source) const {
    if (unknown_fields.empty()) return;
    log_warning(fmt::format("{}: ignored unknown fields: {}", source, fmt::join(unknown_fields, ", ")));
}

void Value::read_into(const Schema& schema, void* value) const {
    Reader().read(*this, schema, value);
}

} // namespace keel::json
