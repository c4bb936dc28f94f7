#pragma once

#include "json/to_chars.hpp"

#include <cmath>
#include <string>
#include <string_view>
#include <type_traits>

namespace keel::json {

/// Builds strictly valid JSON. The caller chooses, for each array and object, between one line and one line
/// an item, which is what makes a file easy to read and to diff.
class Text {
public:
    /// An open array or object.
    struct Group {
        char closer = 0;
        bool is_tall = false;
        bool is_empty = true;
    };

    Group open_array(bool is_tall = false) { return open('[', ']', is_tall); }
    Group open_object(bool is_tall = false) { return open('{', '}', is_tall); }
    /// Before each element.
    void item(Group& group);
    /// Before each member's value.
    void key(Group& group, std::string_view name);
    /// `write` writes the value, and returns false to take the member back.
    template <class Write>
    void member_if_any(Group& group, std::string_view name, Write write) {
        const std::size_t start = text_.size();
        const Group before = group;
        key(group, name);
        if (write()) return;
        text_.resize(start);
        group = before;
    }
    void close(const Group& group);

    void raw(std::string_view json) { text_ += json; }
    /// It must be UTF-8.
    void string(std::string_view text);

    /// The fewest digits that read back as the same value. What JSON has no number for becomes a string.
    template <class T>
    void number(T value) {
        if constexpr (std::is_floating_point_v<T>) {
            if (std::isnan(value)) return string("NaN");
            if (std::isinf(value)) return string(value < 0 ? "-Infinity" : "Infinity");
        }
        char digits[32];
        raw({digits, json::to_chars(std::begin(digits), std::end(digits), value).ptr});
    }

    std::size_t depth() const { return depth_; }
    std::string_view text() const { return text_; }
    /// Forgets the text, but not which groups are open.
    void clear() { text_.clear(); }
    /// Takes back everything from `position` on.
    std::string cut(std::size_t position = 0);

private:
    Group open(char opener, char closer, bool is_tall);
    void new_line();

    std::string text_;
    std::size_t depth_ = 0;
};

} // namespace keel::json
