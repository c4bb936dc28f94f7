// A Schema can neither compare nor copy values, so both go by way of their JSON.
#include "assets/json_merge.hpp"

#include "assets/json_reader.hpp"
#include "assets/json_writer.hpp"

#include <map>

namespace keel::json {
namespace {

std::string json_of(const Schema& schema, const void* value) {
    Writer writer;
    writer.write(schema, value);
    return writer.cut();
}

void assign_json(const Schema& schema, void* value, std::string text) {
    const Document document(std::move(text), "a merged value");
    Reader().read(document.root(), schema, value);
}

/// For a value that both sides changed. Each case is false if the value has no parts to merge one by one.
struct ShapeMerger {
    const Schema& schema;
    const void* base;
    const void* ours;
    void* theirs;

    bool operator()(const auto& /*scalar*/) const { return false; }

    bool operator()(const shape::Struct& object) const {
        for (const shape::Field& field : object.fields)
            merge(field.schema(), field.in(base), field.in(ours), field.in(theirs));
        return true;
    }

    bool operator()(const shape::Optional& optional) const {
        if (!optional.get(base) || !optional.get(ours) || !optional.get(theirs)) return false;
        merge(optional.element(), optional.get(base), optional.get(ours),
              const_cast<void*>(optional.get(theirs)));
        return true;
    }

    /// Once either side has removed elements, an index no longer says which element is meant.
    bool operator()(const shape::List& list) const {
        const std::size_t shared = list.size(base);
        const std::size_t our_size = list.size(ours);
        const std::size_t their_size = list.size(theirs);
        if (our_size < shared || their_size < shared) return false;
        const Schema& element = list.element();
        const auto starts_with_base = [&](const void* side) {
            std::size_t i = 0;
            while (i < shared && json_of(element, list.at(side, i)) == json_of(element, list.at(base, i)))
                ++i;
            return i == shared;
        };
        // Nor does it after an insertion, as in a sorted table of scores.
        if ((our_size > shared && !starts_with_base(ours)) ||
            (their_size > shared && !starts_with_base(theirs)))
            return false;

        if (list.resize) list.resize(theirs, their_size + our_size - shared);
        for (std::size_t i = 0; i < shared; ++i)
            merge(element, list.at(base, i), list.at(ours, i), list.at(theirs, i));
        for (std::size_t i = shared; i < our_size; ++i)
            assign_json(element, list.at(theirs, their_size + i - shared),
                        json_of(element, list.at(ours, i)));
        return true;
    }

    bool operator()(const shape::Map& map) const {
        const Entries before = entries_of(map, base);
        const Entries after = entries_of(map, ours);
        Entries merged = entries_of(map, theirs);
        std::erase_if(merged, [&](const auto& entry) {
            return before.contains(entry.first) && !after.contains(entry.first);
        });
        for (const auto& [key, mapped] : after) {
            const auto old = before.find(key);
            const auto other = merged.find(key);
            if (old != before.end() && other != merged.end()) {
                if (mapped) merge(map.mapped(), old->second, mapped, const_cast<void*>(other->second));
            } else if (old == before.end() ||
                       (mapped && json_of(map.mapped(), mapped) != json_of(map.mapped(), old->second))) {
                merged[key] = mapped;
            }
        }
        std::string text = "[";
        for (const auto& [key, mapped] : merged)
            text += (mapped ? "[" + key + "," + json_of(map.mapped(), mapped) + "]" : key) + ",";
        assign_json(schema, theirs, text + "]");
        return true;
    }

    /// By the key's JSON. In a set, all are null.
    using Entries = std::map<std::string, const void*>;

    static Entries entries_of(const shape::Map& map, const void* value) {
        Entries entries;
        map.each(value,
                 [&](const void* key, const void* mapped) { entries[json_of(map.key(), key)] = mapped; });
        return entries;
    }
};

} // namespace

void merge(const Schema& schema, const void* base, const void* ours, void* theirs) {
    const std::string before = json_of(schema, base);
    std::string after = json_of(schema, ours);
    if (after == before) return;
    const std::string other = json_of(schema, theirs);
    if (other == after) return;
    if (other == before || !std::visit(ShapeMerger{schema, base, ours, theirs}, schema.shape))
        assign_json(schema, theirs, std::move(after));
}

} // namespace keel::json
