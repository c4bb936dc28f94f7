#include "json/document.hpp"

#include "core/huge_pages.hpp"
#include "text_stream.hpp"

#include <keel/assets/files.hpp>
#include <keel/core/error.hpp>

#include <fmt/core.h>
#include <rapidjson/error/en.h>
#include <rapidjson/reader.h>

#include <algorithm>
#include <array>

namespace keel::json {
namespace {

constexpr unsigned PARSE_FLAGS = rapidjson::kParseInsituFlag | rapidjson::kParseValidateEncodingFlag |
                                 rapidjson::kParseNumbersAsStringsFlag | rapidjson::kParseTrailingCommasFlag |
                                 rapidjson::kParseNanAndInfFlag;

static_assert(MAX_FILE_SIZE <= 1 << 30, "a Node has no room for more");

constexpr std::string_view BYTE_ORDER_MARK = "\xEF\xBB\xBF";

// NOLINTBEGIN(readability-identifier-naming): RapidJSON calls these by name.
class NodeBuilder : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, NodeBuilder> {
public:
    NodeBuilder(const char* text, const TextStream& stream, std::vector<Node>& nodes)
        : text_(text), stream_(stream), nodes_(nodes) {}

    bool Null() { return add(Kind::Null, stream_.src_ - 4, 4); }
    bool Bool(bool value) { return add(Kind::Bool, stream_.src_ - (value ? 4 : 5), value ? 4 : 5); }
    bool RawNumber(const char* at, unsigned size, bool /*copy*/) { return add(Kind::Number, at, size); }
    bool String(const char* at, unsigned size, bool /*copy*/) { return add(Kind::String, at, size); }
    bool StartArray() { return open(Kind::Array); }
    bool StartObject() { return open(Kind::Object); }
    bool EndArray(unsigned /*size*/) { return close(); }
    bool EndObject(unsigned /*size*/) { return close(); }

private:
    bool add(Kind kind, const char* at, unsigned size) {
        const Node node(kind, static_cast<std::size_t>(at - text_), size);
        nodes_.push_back(node);
        return true;
    }
    bool open(Kind kind) {
        if (depth_ == MAX_DEPTH) return false;
        open_[depth_++] = nodes_.size();
        return add(kind, stream_.src_ - 1, 0);
    }
    bool close() {
        const std::size_t index = open_[--depth_];
        Node& container = nodes_[index];
        container = {container.kind(), container.offset(), nodes_.size() - index - 1};
        return true;
    }

    const char* text_;
    const TextStream& stream_;
    std::vector<Node>& nodes_;
    std::array<std::size_t, MAX_DEPTH> open_{};
    std::size_t depth_ = 0;
};
// NOLINTEND(readability-identifier-naming)

std::string describe_syntax_error(rapidjson::ParseErrorCode code) {
    switch (code) {
    case rapidjson::kParseErrorTermination:
        return fmt::format("arrays and objects are nested beyond the limit of {} levels", MAX_DEPTH);
    case rapidjson::kParseErrorStringInvalidEncoding: return "this is not UTF-8: save the file as UTF-8";
    case rapidjson::kParseErrorStringEscapeInvalid:
        return R"(a string must end on its line, and holds a backslash as \\ and a tab as \t)";
    case rapidjson::kParseErrorValueInvalid:
        return "expected a value: a number, a string in double quotes, true, false, null, [ or {";
    case rapidjson::kParseErrorObjectMissName: return "expected a name in double quotes";
    default: return rapidjson::GetParseError_En(code);
    }
}

std::string_view describe_kind(Kind kind) {
    constexpr std::array<std::string_view, 6> names{"null",     "true or false", "a number",
                                                    "a string", "an array",      "an object"};
    return names.at(static_cast<std::size_t>(kind));
}

} // namespace

Document::Document(std::string text, std::string source)
    : text_(std::move(text)), source_(std::move(source)) {
    if (text_.size() > MAX_FILE_SIZE)
        throw Error(fmt::format("{}: it is over the limit of {} MiB", source_, MAX_FILE_SIZE >> 20));
    index_lines();
    // The parser would take it for the end.
    if (const std::size_t zero = text_.find('\0'); zero != std::string::npos)
        fail_at(zero, "a zero byte: this is not UTF-8 text (save UTF-16 files as UTF-8)");
    // The parser reads all of a UTF-8 sequence before it checks any, even past the end.
    constexpr std::size_t MOST_TRAILING_BYTES = 3;
    const auto is_ascii = [](unsigned char byte) { return byte < 0x80; };
    if (!std::all_of(text_.end() - static_cast<std::ptrdiff_t>(std::min(text_.size(), MOST_TRAILING_BYTES)),
                     text_.end(), is_ascii))
        text_.append(MOST_TRAILING_BYTES, ' ');

    const std::size_t start = line_starts_.front();
    detail::reserve_in_huge_pages(nodes_, text_.size() / 6);
    TextStream stream(text_.data() + start);
    NodeBuilder builder(text_.data(), stream, nodes_);
    const rapidjson::ParseResult result =
        rapidjson::GenericReader<Utf8, Utf8>().Parse<PARSE_FLAGS>(stream, builder);
    if (!result.IsError()) return;
    const char* const comment_error = stream.comment_error;
    const std::size_t offset =
        comment_error ? static_cast<std::size_t>(comment_error - text_.data()) : start + result.Offset();
    if (offset >= text_.size()) fail_at(offset, "the text ends before the JSON is complete");
    fail_at(offset,
            comment_error ? "a comment is malformed or never ends" : describe_syntax_error(result.Code()));
}

void Document::index_lines() {
    for (std::size_t at = text_.find('\r'); at != std::string::npos; at = text_.find('\r', at + 1)) {
        if (text_[at + 1] != '\n') text_[at] = '\n';
    }
    constexpr std::size_t TYPICAL_LINE = 32;
    detail::reserve_in_huge_pages(line_starts_, text_.size() / TYPICAL_LINE);
    line_starts_.push_back(text_.starts_with(BYTE_ORDER_MARK) ? std::uint32_t{BYTE_ORDER_MARK.size()} : 0U);
    for (std::size_t at = text_.find('\n'); at != std::string::npos; at = text_.find('\n', at + 1))
        line_starts_.push_back(static_cast<std::uint32_t>(at + 1));
}

void Document::fail_at(std::size_t offset, std::string_view problem) const {
    const auto next_line = std::ranges::upper_bound(line_starts_, offset);
    throw Error(fmt::format("{}:{}:{}: {}", source_, next_line - line_starts_.begin(),
                            offset - next_line[-1] + 1, problem));
}

Value Value::find(std::string_view key) const {
    Value found;
    if (!is(Kind::Object)) return found;
    for (const Member& member : members()) {
        if (member.key.text() != key) continue;
        if (found) member.key.fail("it is given twice");
        found = member.value;
    }
    return found;
}

Value Value::operator[](std::string_view key) const {
    const Value found = expect(Kind::Object).find(key);
    if (!found) fail(fmt::format("\"{}\" is missing", key));
    return found;
}

std::string Value::path() const {
    std::string path;
    for (const Node* at = document_->nodes_.data(); at < node_;) {
        const bool is_keyed = at->kind() == Kind::Object;
        const auto value_of = [&](const Node* child) { return is_keyed ? child + 1 : child; };
        const auto next_after = [&](const Node* child) { return value_of(child)->next_sibling(); };
        std::size_t index = 0;
        for (++at; next_after(at) <= node_; at = next_after(at)) ++index;
        path += is_keyed ? fmt::format("{}{}", path.empty() ? "" : ".", Value(*document_, *at).text())
                         : fmt::format("[{}]", index);
        at = value_of(at);
    }
    return path;
}

void Value::fail(std::string_view problem) const {
    const std::string where = document_->has_paths_ ? path() : "";
    const std::size_t opening_quote = is(Kind::String) ? 1 : 0;
    document_->fail_at(node_->offset() - opening_quote,
                       fmt::format("{}{}{}", where, where.empty() ? "" : ": ", problem));
}

void Value::fail_expecting(std::string_view wanted) const {
    if (is(Kind::Array))
        fail(fmt::format("expected {}, but found an array of {}", wanted, elements().count()));
    if (is(Kind::Object)) fail(fmt::format("expected {}, but found an object", wanted));
    const std::string_view quote = is(Kind::String) ? "\"" : "";
    fail(fmt::format("expected {}, but found {}{:.60}{}", wanted, quote, text(), quote));
}

void Value::fail_as_not(Kind kind) const {
    fail_expecting(describe_kind(kind));
}

} // namespace keel::json
