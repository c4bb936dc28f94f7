// Every JSON file that the engine reads goes through here, so all have the same leniency, limits and errors.
//
// RapidJSON checks the syntax, but its own tree would not do: it forgets where a value stood, and rounds
// numbers before their type is known. A Document is a flat array of positions in the text.
#pragma once

#include "core/from_chars.hpp"

#include <keel/core/reflect.hpp>

#include <cstdint>
#include <iterator>
#include <string>
#include <string_view>
#include <vector>

namespace keel::json {

/// Of arrays and objects.
inline constexpr std::size_t MAX_DEPTH = 128;

/// Exact, and the same in every locale.
template <class T>
std::optional<T> parse_number(std::string_view text) {
    T number{};
    const auto [stop, error] = detail::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc{} && stop == std::to_address(text.end()) ? std::optional(number) : std::nullopt;
}

enum class Kind : std::uint8_t { Null, Bool, Number, String, Array, Object };

/// A container is followed by its children, and each value in an object comes after its key. Eight bytes,
/// because fresh memory for the nodes is much of what a large file costs.
class Node {
public:
    Node(Kind kind, std::size_t offset, std::size_t extent)
        : bits_(std::uint64_t{extent} << 34 | std::uint64_t{offset} << 3 | static_cast<std::uint64_t>(kind)) {
    }

    Kind kind() const { return static_cast<Kind>(bits_ & 7); }
    std::size_t offset() const { return (bits_ >> 3) & 0x7FFF'FFFF; }
    /// A scalar's characters, or a container's descendants.
    std::size_t extent() const { return bits_ >> 34; }
    const Node* next_sibling() const { return this + 1 + (kind() >= Kind::Array ? extent() : 0); }

private:
    std::uint64_t bits_;
};

class Document;
struct Member;
template <class Child>
class Children;

/// A view into a Document. What is not as asked for throws an error with its line, column and path.
class Value {
public:
    /// Absent, which is false. Only `find`, `is` and the test for absence may be used on it.
    Value() = default;
    Value(const Document& document, const Node& node) : document_(&document), node_(&node) {}

    explicit operator bool() const { return node_ != nullptr; }
    bool is(Kind kind) const { return node_ && node_->kind() == kind; }
    /// A string's characters, or any other scalar as it was written.
    std::string_view text() const;
    std::string_view string() const { return expect(Kind::String).text(); }

    Children<Value> elements() const;
    Children<Member> members() const;
    /// Absent unless this is an object with that key.
    Value find(std::string_view key) const;
    /// Throws unless this is an object with that key.
    Value operator[](std::string_view key) const;

    /// Any reflected type.
    template <class T>
    T as(T value = {}) const {
        read_into(schema_of<T>(), &value);
        return value;
    }
    template <class T>
    T get(std::string_view key, T fallback) const {
        const Value found = find(key);
        return found ? found.as(std::move(fallback)) : fallback;
    }

    const Value& expect(Kind kind) const {
        if (!is(kind)) [[unlikely]]
            fail_as_not(kind);
        return *this;
    }
    [[noreturn]] void fail(std::string_view problem) const;
    [[noreturn]] void fail_expecting(std::string_view wanted) const;

private:
    template <class Child>
    friend class Children;

    void read_into(const Schema& schema, void* value) const;
    [[noreturn]] void fail_as_not(Kind kind) const;
    /// Such as `entities[1].components.Health`.
    std::string path() const;

    const Document* document_ = nullptr;
    const Node* node_ = nullptr;
};

struct Member {
    Value key;
    Value value;
};

/// The elements of an array, or the members of an object. It is its own iterator.
template <class Child>
class Children {
public:
    Children() = default;
    explicit Children(Value parent)
        : document_(parent.document_), at_(parent.node_ + 1), end_(parent.node_->next_sibling()) {}

    Children begin() const { return *this; }
    std::default_sentinel_t end() const { return {}; }
    bool operator==(std::default_sentinel_t /*end*/) const { return at_ == end_; }

    /// Steps through them all.
    std::size_t count() const {
        std::size_t count = 0;
        for (Children rest = *this; rest != end(); ++rest) ++count;
        return count;
    }

    Child operator*() const {
        if constexpr (IS_KEYED)
            return {{*document_, at_[0]}, {*document_, at_[1]}};
        else
            return {*document_, *at_};
    }
    Children& operator++() {
        if constexpr (IS_KEYED) ++at_;
        at_ = at_->next_sibling();
        return *this;
    }
    /// Absent when none is left.
    Child take() {
        if (at_ == end_) return {};
        const Child first = **this;
        ++*this;
        return first;
    }

private:
    static constexpr bool IS_KEYED = std::is_same_v<Child, Member>;

    const Document* document_ = nullptr;
    const Node* at_ = nullptr;
    const Node* end_ = nullptr;
};

/// Parses UTF-8, and allows a byte-order mark, any line ends, comments, trailing commas, NaN and Infinity.
class Document {
public:
    /// `source` begins every error: usually a file's name.
    Document(std::string text, std::string source);
    Document(const Document&) = delete;
    Document& operator=(const Document&) = delete;

    Value root() const { return {*this, nodes_.front()}; }
    const std::string& source() const { return source_; }
    /// An error's path takes a search of the document, which is too slow for a reader that goes on after
    /// many.
    void leave_paths_out_of_errors() { has_paths_ = false; }

private:
    friend class Value;

    void index_lines();
    [[noreturn]] void fail_at(std::size_t offset, std::string_view problem) const;

    /// Strings are unescaped where they stand, which is why the lines are indexed first.
    std::string text_;
    std::string source_;
    std::vector<std::uint32_t> line_starts_;
    std::vector<Node> nodes_;
    bool has_paths_ = true;
};

inline std::string_view Value::text() const {
    return {document_->text_.data() + node_->offset(), node_->extent()};
}

inline Children<Value> Value::elements() const {
    return Children<Value>(expect(Kind::Array));
}

inline Children<Member> Value::members() const {
    return Children<Member>(expect(Kind::Object));
}

} // namespace keel::json
