#include "json/text.hpp"

#include "json/document.hpp"

#include <keel/core/error.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace keel::json {
namespace {

bool needs_escape(char c) {
    return static_cast<unsigned char>(c) < ' ' || c == '"' || c == '\\';
}

std::string escape_of(char c) {
    switch (c) {
    case '\n': return "\\n";
    case '\r': return "\\r";
    case '\t': return "\\t";
    case '"':
    case '\\': return {'\\', c};
    default: return fmt::format("\\u{:04x}", static_cast<int>(c));
    }
}

} // namespace

Text::Group Text::open(char opener, char closer, bool is_tall) {
    if (++depth_ > MAX_DEPTH)
        throw Error(fmt::format("a value is nested beyond the limit of {} levels", MAX_DEPTH));
    text_ += opener;
    return {closer, is_tall};
}

void Text::item(Group& group) {
    const bool is_first = std::exchange(group.is_empty, false);
    if (!is_first) text_ += ',';
    if (group.is_tall)
        new_line();
    else if (!is_first)
        text_ += ' ';
}

void Text::key(Group& group, std::string_view name) {
    item(group);
    string(name);
    text_ += ':';
    text_ += ' ';
}

void Text::close(const Group& group) {
    --depth_;
    if (group.is_tall && !group.is_empty) new_line();
    text_ += group.closer;
}

void Text::new_line() {
    text_ += '\n';
    text_.append(2 * depth_, ' ');
}

void Text::string(std::string_view text) {
    text_ += '"';
    while (true) {
        const auto plain = static_cast<std::size_t>(std::ranges::find_if(text, needs_escape) - text.begin());
        text_ += text.substr(0, plain);
        if (plain == text.size()) break;
        text_ += escape_of(text[plain]);
        text.remove_prefix(plain + 1);
    }
    text_ += '"';
}

std::string Text::cut(std::size_t position) {
    std::string tail = text_.substr(position);
    text_.resize(position);
    return tail;
}

} // namespace keel::json
