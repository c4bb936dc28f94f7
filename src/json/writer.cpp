#include "json/writer.hpp"

#include "files/file_names.hpp"
#include "json/reader.hpp"

#include <keel/core/error.hpp>
#include <keel/core/log.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace keel::json {
namespace {

struct MapEntry {
    /// As JSON.
    std::string key;
    const void* mapped = nullptr;
};

std::optional<std::int64_t> entity_id_in(Value object) {
    const auto [key, id] = object.members().take();
    if (object.members().count() != 1 || key.text() != ENTITY_KEY || !id.is(Kind::Number))
        return std::nullopt;
    return parse_number<std::int64_t>(id.text());
}

struct ShapeWriter {
    Writer& out;
    const Schema& schema;
    const void* value;
    Value original;

    template <class T>
    const T& as() const {
        return *static_cast<const T*>(value);
    }
    bool is_tall() const { return out.depth() < out.tall_depth; }
    static Children<Value> elements_if_any(Value json) {
        return json.is(Kind::Array) ? json.elements() : Children<Value>();
    }
    Children<Member> original_members() const {
        return original.is(Kind::Object) ? original.members() : Children<Member>();
    }

    void operator()(shape::Bool) const { out.raw(as<bool>() ? "true" : "false"); }
    void operator()(shape::Float) const { out.number(as<float>()); }
    void operator()(shape::Double) const { out.number(as<double>()); }
    void operator()(shape::String) const { out.write_string(as<std::string>()); }

    void operator()(const shape::Integer& integer) const {
        if (integer.is_signed)
            out.number(static_cast<std::int64_t>(integer.get(value)));
        else
            out.number(integer.get(value));
    }

    void operator()(const shape::Enum& enumeration) const {
        for (const auto& [name, number] : enumeration.enumerators) {
            if (number == enumeration.number.get(value)) return out.string(name);
        }
        (*this)(enumeration.number);
    }

    void operator()(const shape::Struct& object) const {
        // What the engine's own types leave out is worked out again after loading.
        if (object.has_unlisted_fields && !schema.name.starts_with("keel::"))
            out.partly_listed.insert(&schema);
        Text::Group group = out.open_object(is_tall());
        for (const shape::Field& field : object.fields) {
            Value was;
            for (const Member& member : original_members()) {
                if (out.renames->find_field(schema, member.key.text()) == &field) was = member.value;
            }
            out.key(group, field.name);
            out.write(field.schema(), field.in(value), was);
        }
        for (const Member& member : original_members()) {
            if (!out.renames->find_field(schema, member.key.text())) out.copy_member(group, member);
        }
        out.close(group);
    }

    void operator()(const shape::List& list) const {
        const Schema& element = list.element();
        Text::Group group = out.open_array(is_tall() && std::holds_alternative<shape::Struct>(element.shape));
        const std::size_t tall_depth = std::exchange(out.tall_depth, 0);
        const std::vector<Value> originals = original ? original_elements(list) : std::vector<Value>();
        for (std::size_t i = 0, size = list.size(value); i < size; ++i) {
            out.item(group);
            out.write(element, list.at(value, i), i < originals.size() ? originals[i] : Value{});
        }
        out.tall_depth = tall_depth;
        out.close(group);
    }

    /// An object if its keys can be an object's, else an array of pairs, or for a set of keys alone.
    void operator()(const shape::Map& map) const {
        const std::vector<MapEntry> entries = sorted_entries(map);
        if (!entries.empty() && !map.key().make) {
            throw Error(fmt::format(
                "a {} could not be loaded again, since its keys have no default constructor", schema.name));
        }
        const std::map<std::string, Value> originals = original_entries(map);
        const bool is_object = map.mapped && std::ranges::all_of(entries, [](const MapEntry& entry) {
                                   return entry.key.starts_with('"') && !entry.key.starts_with("\"$");
                               });
        Text::Group group = is_object ? out.open_object(is_tall()) : out.open_array(is_tall() && map.mapped);
        for (const auto& [key, mapped] : entries) {
            out.item(group);
            const bool is_pair = mapped && !is_object;
            const Text::Group pair = is_pair ? out.open_array() : Text::Group{};
            out.raw(key);
            if (!mapped) continue;
            out.raw(is_pair ? ", " : ": ");
            const auto was = originals.find(key);
            out.write(map.mapped(), mapped, was == originals.end() ? Value{} : was->second);
            if (is_pair) out.close(pair);
        }
        out.close(group);
    }

    void operator()(const shape::Optional& optional) const {
        const void* held = optional.get(value);
        if (!held) return out.raw("null");
        if (!is_nullable(optional.element())) return out.write(optional.element(), held, original);
        const Text::Group wrapper = out.open_array();
        out.write(optional.element(), held, elements_if_any(original).take());
        out.close(wrapper);
    }

    void operator()(const shape::Variant& variant) const {
        const std::size_t index = variant.index(value);
        const shape::Variant::Alternative& held = variant.alternatives.at(index);
        const Member was = original_members().take();
        const bool is_unchanged = was.key && out.renames->find_alternative(variant, was.key.text()) == &held;
        Text::Group group = out.open_object(is_tall());
        out.key(group, alternative_name(variant, index));
        out.write(held.schema(), held.get(value), is_unchanged ? was.value : Value{});
        out.close(group);
    }

    void operator()(const shape::Reference& reference) const {
        const std::uint64_t id = reference.get(value);
        if (id == 0) return out.raw("null");
        if (!out.write_reference)
            throw Error(fmt::format("a reference to a {} can be saved only in a scene", reference.target));
        out.write_reference(reference, id);
    }

    template <class Action>
    std::string text_of(Action write) const {
        const std::size_t start = out.text().size();
        write();
        return out.cut(start);
    }

    std::vector<MapEntry> sorted_entries(const shape::Map& map) const {
        std::vector<MapEntry> entries;
        // The keys will stand in a pair in an array, which counts against the limit on nesting.
        const std::size_t start = out.text().size();
        const Text::Group array = out.open_array();
        const Text::Group pair = out.open_array();
        map.each(value, [&](const void* key, const void* mapped) {
            entries.push_back({text_of([&] { out.write(map.key(), key); }), mapped});
        });
        out.close(pair);
        out.close(array);
        out.cut(start);
        if (!map.is_sorted) std::ranges::sort(entries, {}, &MapEntry::key);
        return entries;
    }

    /// What each element was read from: one with the same known fields, or else the one at its index if no
    /// other element came from that.
    std::vector<Value> original_elements(const shape::List& list) const {
        const Schema& element = list.element();
        std::vector<Value> unclaimed;
        std::multimap<std::string, std::size_t> by_content;
        Reader reader{.renames = out.renames, .on_misfit = [](const Error&) {}};
        reader.read_reference = [](const shape::Reference&, Value) { return std::uint64_t{0}; };
        for (const Value was : elements_if_any(original)) {
            if (element.make && (was.is(Kind::Object) || was.is(Kind::Array))) {
                const BoxedValue known = element.make();
                reader.read(was, element, known.get());
                by_content.emplace(text_of([&] { out.write(element, known.get()); }), unclaimed.size());
            }
            unclaimed.push_back(was);
        }
        std::vector<Value> found(list.size(value));
        for (std::size_t i = 0; i < found.size() && !by_content.empty(); ++i) {
            const auto [first, last] =
                by_content.equal_range(text_of([&] { out.write(element, list.at(value, i)); }));
            if (first == last) continue;
            found[i] = std::exchange(unclaimed[first->second], {});
            by_content.erase(first);
        }
        for (std::size_t i = 0; i < std::min(found.size(), unclaimed.size()); ++i)
            if (!found[i]) found[i] = unclaimed[i];
        return found;
    }

    std::map<std::string, Value> original_entries(const shape::Map& map) const {
        std::map<std::string, Value> entries;
        if (!map.mapped) return entries;
        const auto add = [&](Value key, Value mapped) { entries[text_of([&] { out.copy(key); })] = mapped; };
        for (const auto& [key, mapped] : original_members()) add(key, mapped);
        for (const Value entry : elements_if_any(original)) {
            Children<Value> pair = elements_if_any(entry);
            if (const Value key = pair.take()) add(key, pair.take());
        }
        return entries;
    }
};

} // namespace

void Writer::write(const Schema& schema, const void* value, Value original) {
    std::visit(ShapeWriter{*this, schema, value, original}, schema.shape);
}

std::string Writer::write_document(const Schema& schema, const void* value, Value original) {
    tall_depth = MAX_DEPTH;
    write(schema, value, original);
    raw("\n");
    return cut();
}

void Writer::write_string(std::string_view text) {
    if (detail::is_utf8(text)) return string(text);
    const std::vector<std::uint8_t> codes(text.begin(), text.end());
    Group group = open_object();
    key(group, BYTES_KEY);
    write(schema_of<std::vector<std::uint8_t>>(), &codes);
    close(group);
}

void Writer::copy_member(Group& object, Member member) {
    // The parser lets half of an escaped surrogate pair through.
    if (!detail::is_utf8(member.key.text())) member.key.fail("this name is not valid Unicode");
    key(object, member.key.text());
    copy(member.value);
}

void Writer::warn_of_unlisted_fields(std::string_view file) const {
    for (const Schema* schema : partly_listed) {
        log_warning(fmt::format("{}: left out a field of {}, which its KEEL_REFLECT does not list", file,
                                schema->name));
    }
}

void Writer::copy(Value json) {
    if (json.is(Kind::Object)) {
        if (const auto id = copy_entity ? entity_id_in(json) : std::nullopt) return copy_entity(*id);
        Group group = open_object();
        for (const Member& member : json.members()) copy_member(group, member);
        close(group);
    } else if (json.is(Kind::Array)) {
        Group group = open_array();
        for (const Value element : json.elements()) {
            item(group);
            copy(element);
        }
        close(group);
    } else if (json.is(Kind::String)) {
        write_string(json.text());
    } else if (json.text().find_first_of("NI") != std::string_view::npos) {
        number(json.as<double>());
    } else {
        raw(json.text());
    }
}

} // namespace keel::json
