#include "po_reader.hpp"

#include <keel/core/error.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <utility>

namespace keel::translation {
namespace {

constexpr std::string_view BLANKS = " \t\r\f\v";
constexpr std::string_view WORD_CHARACTERS =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";

std::string_view take_while(std::string_view& text, std::string_view characters) {
    const std::string_view taken = text.substr(0, text.find_first_not_of(characters));
    text.remove_prefix(taken.size());
    return taken;
}

bool take_prefix(std::string_view& text, std::string_view prefix) {
    if (!text.starts_with(prefix)) return false;
    text.remove_prefix(prefix.size());
    return true;
}

bool has_fuzzy_flag(std::string_view flags) {
    while (!flags.empty()) {
        take_while(flags, ", \t\r");
        const std::string_view flag = flags.substr(0, flags.find_first_of(", \t\r"));
        if (flag == "fuzzy") return true;
        flags.remove_prefix(flag.size());
    }
    return false;
}

} // namespace

PoReader::PoReader(std::string_view text, std::string_view file_name) : rest_(text), file_name_(file_name) {
    if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF"))
        fail(1, "the file is in UTF-16. Save it as UTF-8, or convert it with: iconv -f UTF-16 -t UTF-8");
    if (text.starts_with("\xDE\x12\x04\x95") || text.starts_with("\x95\x04\x12\xDE"))
        fail(
            1,
            "this is a compiled .mo file. Use the .po file that it was made from, or make one with msgunfmt");
    take_prefix(rest_, "\xEF\xBB\xBF");
}

void PoReader::fail(int line, std::string_view cause) const {
    throw Error(fmt::format("{}:{}: {}", file_name_, line, cause));
}

void PoReader::fail_expecting(std::string_view expected) const {
    if (rest_.empty()) fail(keyword_line_, fmt::format("the file ends where {} should be", expected));
    constexpr std::size_t QUOTED_SIZE = 30;
    std::string found(rest_.substr(0, std::min(rest_.find_first_of("\r\n"), QUOTED_SIZE)));
    // The bytes may be of any encoding, and the message must be UTF-8.
    std::ranges::replace_if(found, [](unsigned char c) { return c < ' ' || c > '~'; }, '?');
    fail(line_, fmt::format("expected {}, but found: {}", expected, found));
}

void PoReader::skip_to_token() {
    while (true) {
        take_while(rest_, BLANKS);
        if (take_prefix(rest_, "\n")) {
            ++line_;
            is_line_obsolete_ = false;
        } else if (rest_.starts_with('#')) {
            read_comment();
        } else {
            return;
        }
    }
}

void PoReader::read_comment() {
    // An obsolete entry keeps the usual syntax behind its marks.
    if (!rest_.starts_with("#~|") && take_prefix(rest_, "#~")) {
        is_line_obsolete_ = true;
        return;
    }
    const std::string_view comment = rest_.substr(0, rest_.find('\n'));
    rest_.remove_prefix(comment.size());
    comment_line_ = line_;
    if (comment.starts_with("#,") && has_fuzzy_flag(comment.substr(2))) is_next_fuzzy_ = true;
}

bool PoReader::take_keyword(std::string_view keyword) {
    skip_to_token();
    std::string_view after = rest_;
    if (take_while(after, WORD_CHARACTERS) != keyword) return false;
    rest_ = after;
    keyword_line_ = line_;
    return true;
}

void PoReader::check_continues(const PoEntry& entry) const {
    if (comment_line_ != 0) fail(comment_line_, "a comment must come before its entry, not inside it");
    if (is_line_obsolete_ != entry.is_obsolete)
        fail(line_, "either all of an entry's lines start with #~, or none");
}

PoString PoReader::read_strings(const PoEntry& entry) {
    check_continues(entry);
    PoString joined{.line = keyword_line_};
    skip_to_token();
    if (!rest_.starts_with('"')) fail_expecting("a string in double quotes");
    while (take_prefix(rest_, "\"")) {
        check_continues(entry);
        read_quoted(joined.text);
        skip_to_token();
    }
    return joined;
}

void PoReader::read_quoted(std::string& out) {
    while (true) {
        const std::size_t stop = rest_.find_first_of("\"\\\n");
        if (stop == std::string_view::npos || rest_[stop] == '\n')
            fail(line_, "the string has no closing quote");
        out += rest_.substr(0, stop);
        const bool is_end = rest_[stop] == '"';
        rest_.remove_prefix(stop + 1);
        if (is_end) return;
        if (take_prefix(rest_, "\n") || take_prefix(rest_, "\r\n"))
            ++line_;
        else
            out += read_escape();
    }
}

char PoReader::read_escape() {
    constexpr std::string_view LETTERS = "ntrabfv\\\"";
    constexpr std::string_view MEANINGS = "\n\t\r\a\b\f\v\\\"";
    if (const std::size_t known = LETTERS.find_first_of(rest_.substr(0, 1));
        known != std::string_view::npos) {
        rest_.remove_prefix(1);
        return MEANINGS[known];
    }
    const bool is_hexadecimal = rest_.starts_with('x');
    const std::string_view digits = is_hexadecimal ? rest_.substr(1) : rest_.substr(0, 3);
    // As in gettext, only the lowest byte counts.
    unsigned value = 0;
    const char* end =
        std::from_chars(digits.data(), digits.data() + digits.size(), value, is_hexadecimal ? 16 : 8).ptr;
    if (end == digits.data())
        fail_expecting(R"(an escape such as \n or \" after the backslash (\\ is a backslash))");
    rest_.remove_prefix(static_cast<std::size_t>(end - rest_.data()));
    return static_cast<char>(value);
}

void PoReader::read_plural_forms(PoEntry& entry) {
    while (take_keyword("msgstr")) {
        take_while(rest_, BLANKS);
        const bool is_opened = take_prefix(rest_, "[");
        take_while(rest_, BLANKS);
        const std::string_view digits = take_while(rest_, "0123456789");
        take_while(rest_, BLANKS);
        std::size_t index = 0;
        const bool is_number =
            std::from_chars(digits.data(), digits.data() + digits.size(), index).ec == std::errc();
        if (!is_opened || !is_number || !take_prefix(rest_, "]") || index != entry.forms.size())
            fail(line_,
                 fmt::format("expected msgstr[{}], since the entry has a msgid_plural", entry.forms.size()));
        entry.forms.push_back(read_strings(entry));
    }
    if (entry.forms.empty()) fail_expecting("msgstr[0]");
}

std::optional<PoEntry> PoReader::next() {
    skip_to_token();
    if (rest_.empty()) return std::nullopt;
    comment_line_ = 0;
    PoEntry entry{.is_fuzzy = std::exchange(is_next_fuzzy_, false), .is_obsolete = is_line_obsolete_};
    if (take_keyword("msgctxt")) entry.context = read_strings(entry);
    if (!take_keyword("msgid")) fail_expecting("msgid");
    entry.source = read_strings(entry);
    if (take_keyword("msgid_plural")) {
        entry.plural = read_strings(entry);
        read_plural_forms(entry);
        return entry;
    }
    if (!take_keyword("msgstr")) fail(entry.source.line, "this msgid has no msgstr after it");
    if (rest_.starts_with('[')) fail(line_, "msgstr has an index, but the entry has no msgid_plural");
    entry.forms.push_back(read_strings(entry));
    return entry;
}

} // namespace keel::translation
