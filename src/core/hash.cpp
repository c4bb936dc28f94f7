#include <keel/core/hash.hpp>
#include <keel/core/schema.hpp>

#include <bit>
#include <cmath>
#include <string>

namespace keel {
namespace {

/// From this length, a shared list is hashed once, and not once for each of a thousand colliders.
constexpr std::size_t LONG_LIST = 256;

/// Every NaN hashes alike: a saved scene keeps neither its sign nor its payload.
std::uint64_t bits_of(double number) {
    return std::isnan(number) ? ~std::uint64_t{0} : std::bit_cast<std::uint64_t>(number);
}

template <bool WithFloats>
std::uint64_t hash_value(std::uint64_t hash, const Schema& schema, const void* value);

template <bool WithFloats>
struct FieldHasher {
    std::uint64_t hash;
    const void* value;

    template <class T>
    const T& as() const {
        return *static_cast<const T*>(value);
    }
    std::uint64_t with(std::uint64_t number) const { return hash_combine(hash, number); }

    std::uint64_t operator()(shape::Bool) const { return with(as<bool>()); }
    std::uint64_t operator()(shape::Float) const { return WithFloats ? with(bits_of(as<float>())) : hash; }
    std::uint64_t operator()(shape::Double) const { return WithFloats ? with(bits_of(as<double>())) : hash; }
    std::uint64_t operator()(shape::String) const { return with(hash_text(as<std::string>())); }
    std::uint64_t operator()(const shape::Integer& integer) const { return with(integer.get(value)); }
    std::uint64_t operator()(const shape::Enum& enumeration) const { return (*this)(enumeration.number); }
    std::uint64_t operator()(const shape::Reference& reference) const {
        return with(reference.shared_id(value));
    }

    std::uint64_t operator()(const shape::Struct& object) const {
        std::uint64_t result = hash;
        for (const shape::Field& field : object.fields)
            if (field.is_hashed) result = hash_value<WithFloats>(result, field.schema(), field.in(value));
        return result;
    }

    std::uint64_t operator()(const shape::List& list) const {
        const Schema& element = list.element();
        const std::size_t size = list.size(value);
        const auto with_elements = [&](std::uint64_t result) {
            // All elements have one shape, so it is looked up once.
            const auto add_all = [&](const auto& element_shape) {
                for (std::size_t i = 0; i < size; ++i)
                    result = FieldHasher{result, list.at(value, i)}(element_shape);
                return result;
            };
            return std::visit(add_all, element.shape);
        };
        if (!WithFloats || !list.shared_hash || size < LONG_LIST) return with_elements(with(size));
        std::atomic<std::uint64_t>& kept = list.shared_hash(value);
        if (kept == 0) kept = with_elements(size);
        return with(kept);
    }

    std::uint64_t operator()(const shape::Map& map) const {
        std::uint64_t sum = 0;
        map.each(value, [&](const void* key, const void* mapped) {
            const std::uint64_t entry = hash_value<WithFloats>(0, map.key(), key);
            sum += mapped ? hash_value<WithFloats>(entry, map.mapped(), mapped) : entry;
        });
        return with(sum);
    }

    std::uint64_t operator()(const shape::Optional& optional) const {
        const void* held = optional.get(value);
        return held ? hash_value<WithFloats>(with(1), optional.element(), held) : with(0);
    }

    std::uint64_t operator()(const shape::Variant& variant) const {
        const std::size_t index = variant.index(value);
        const shape::Variant::Alternative& held = variant.alternatives.at(index);
        return hash_value<WithFloats>(with(index), held.schema(), held.get(value));
    }
};

template <bool WithFloats>
std::uint64_t hash_value(std::uint64_t hash, const Schema& schema, const void* value) {
    return std::visit(FieldHasher<WithFloats>{hash, value}, schema.shape);
}

} // namespace

std::uint64_t hash_fields(std::uint64_t hash, const Schema& schema, const void* value) {
    return hash_value<true>(hash, schema, value);
}

std::uint64_t hash_discrete_fields(std::uint64_t hash, const Schema& schema, const void* value) {
    return hash_value<false>(hash, schema, value);
}

} // namespace keel
