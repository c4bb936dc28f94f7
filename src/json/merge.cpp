// A Schema can neither compare nor copy values, so both go by way of their JSON.
#include "json/merge.hpp"

#include "json/reader.hpp"
#include "json/writer.hpp"

#include <fmt/format.h>

#include <algorithm>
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
    bool is_clean = true;

    void merge_part(const Schema& part, const void* before, const void* after, const void* other) {
        if (!merge(part, before, after, const_cast<void*>(other))) is_clean = false;
    }

    bool operator()(const auto& /*scalar*/) { return false; }

    bool operator()(const shape::Struct& object) {
        for (const shape::Field& field : object.fields)
            merge_part(field.schema(), field.in(base), field.in(ours), field.in(theirs));
        return true;
    }

    bool operator()(const shape::Optional& optional) {
        if (!optional.get(base) || !optional.get(ours) || !optional.get(theirs)) return false;
        merge_part(optional.element(), optional.get(base), optional.get(ours), optional.get(theirs));
        return true;
    }

    bool operator()(const shape::List& list) {
        if (list.resize) return merge_sequence(list);
        for (std::size_t i = 0; i < list.size(base); ++i)
            merge_part(list.element(), list.at(base, i), list.at(ours, i), list.at(theirs, i));
        return true;
    }

    /// Elements are taken whole, since after an insertion one index may hold two different records.
    bool merge_sequence(const shape::List& list) {
        const std::vector<std::string> before = elements_of(list, base);
        const std::vector<std::string> after = elements_of(list, ours);
        std::vector<std::string> merged = elements_of(list, theirs);
        const auto extends_base = [&](const auto& side) {
            return std::ranges::mismatch(before, side).in1 == before.end();
        };
        if (extends_base(after)) {
            merged.insert(merged.end(), after.begin() + std::ssize(before), after.end());
        } else if (after.size() == before.size() &&
                   (merged.size() == before.size() || extends_base(merged))) {
            for (std::size_t i = 0; i < before.size(); ++i) {
                if (after[i] == before[i]) continue;
                if (merged[i] != before[i]) is_clean = false;
                merged[i] = after[i];
            }
        } else {
            return false;
        }
        assign_json(schema, theirs, fmt::format("[{}]", fmt::join(merged, ",")));
        return true;
    }

    static std::vector<std::string> elements_of(const shape::List& list, const void* value) {
        std::vector<std::string> elements(list.size(value));
        for (std::size_t i = 0; i < elements.size(); ++i)
            elements[i] = json_of(list.element(), list.at(value, i));
        return elements;
    }

    bool operator()(const shape::Map& map) {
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
                if (mapped) merge_part(map.mapped(), old->second, mapped, other->second);
            } else if (old == before.end() ||
                       (mapped && json_of(map.mapped(), mapped) != json_of(map.mapped(), old->second))) {
                if (mapped && other != merged.end()) is_clean = false;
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

bool merge(const Schema& schema, const void* base, const void* ours, void* theirs) {
    const std::string before = json_of(schema, base);
    std::string after = json_of(schema, ours);
    if (after == before) return true;
    const std::string other = json_of(schema, theirs);
    if (other == after) return true;
    ShapeMerger merger{schema, base, ours, theirs};
    if (other != before && std::visit(merger, schema.shape)) return merger.is_clean;
    assign_json(schema, theirs, std::move(after));
    return other == before;
}

} // namespace keel::json
