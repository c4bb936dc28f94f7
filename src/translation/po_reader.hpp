// The syntax of a .po file. What its entries mean is in catalog.cpp.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace keel::translation {

/// The strings after one keyword, joined and with their escapes undone.
struct PoString {
    std::string text{};
    /// The keyword's.
    int line = 0;
};

struct PoEntry {
    std::optional<PoString> context{};
    PoString source{};
    std::optional<PoString> plural{};
    /// At least one.
    std::vector<PoString> forms{};
    bool is_fuzzy = false;
    bool is_obsolete = false;
};

class PoReader {
public:
    PoReader(std::string_view text, std::string_view file_name);

    /// Nothing at the end of the file.
    std::optional<PoEntry> next();
    /// Throws an Error that starts with FILE:LINE.
    [[noreturn]] void fail(int line, std::string_view cause) const;

private:
    /// Goes past white space and comments, and notes what those say.
    void skip_to_token();
    void read_comment();
    bool take_keyword(std::string_view keyword);
    /// For the keyword that was just taken.
    PoString read_strings(const PoEntry& entry);
    void read_quoted(std::string& out);
    char read_escape();
    void read_plural_forms(PoEntry& entry);
    /// That the token which has been reached may belong to this entry.
    void check_continues(const PoEntry& entry) const;
    [[noreturn]] void fail_expecting(std::string_view expected) const;

    std::string_view rest_;
    std::string_view file_name_;
    int line_ = 1;
    int keyword_line_ = 1;
    /// Of the last comment since the entry began. Zero if there is none.
    int comment_line_ = 0;
    bool is_line_obsolete_ = false;
    /// Whether the flags since the last entry began have said so.
    bool is_next_fuzzy_ = false;
};

} // namespace keel::translation
