#include "expansion.hpp"

#include "markers.hpp"
#include "placeholders.hpp"

#include <keel/translation/phrases.hpp>

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <functional>

namespace keel::translation {
namespace {

constexpr std::string_view FIRST_STRONG_ISOLATE = "\xE2\x81\xA8";
constexpr std::string_view POP_ISOLATE = "\xE2\x81\xA9";

/// Nested phrases that each repeat an argument grow exponentially. So an expansion stops once it has read
/// this many bytes, beyond what its text needs at the greatest depth.
constexpr std::uint64_t SPARE_WORK = 1 << 20;

struct Phrase {
    struct Argument {
        std::string_view name{};
        std::string_view value{};
    };

    /// With its markers. Zero if it has no end.
    std::size_t size = 0;
    std::string_view key{};
    std::string_view source{};
    std::optional<std::string_view> plural{};
    /// One more for the count.
    std::array<Argument, MAX_TEXT_ARGUMENTS + 1> arguments{};
    std::size_t argument_count = 0;

    /// `text` starts with a Begin marker.
    explicit Phrase(std::string_view text) {
        Marker opener = Marker::Begin;
        std::size_t start = MARKER_SIZE;
        std::string_view name;
        std::size_t depth = 0;
        for (std::size_t at = find_marker(text, start); at != NOT_FOUND; at = find_marker(text, at + 1)) {
            const Marker marker = marker_at(text, at);
            if (marker == Marker::Begin) ++depth;
            if (depth > 0) {
                if (marker == Marker::End) --depth;
                continue;
            }
            const std::string_view field = text.substr(start, at - start);
            if (opener == Marker::Begin || opener == Marker::Context) {
                key = text.substr(MARKER_SIZE, at - MARKER_SIZE);
                source = field;
            } else if (opener == Marker::Plural) {
                plural = field;
            } else if (opener == Marker::Name) {
                name = field;
            } else if (argument_count < arguments.size()) {
                arguments[argument_count++] = {name, field};
            }
            opener = marker;
            start = at + MARKER_SIZE;
            if (marker == Marker::End) {
                size = start;
                return;
            }
        }
    }

    /// The last of that name, so that a game's own `n` is shown in place of the count.
    const Argument* find(std::string_view name) const {
        for (std::size_t i = argument_count; i > 0; --i) {
            if (arguments[i - 1].name == name) return &arguments[i - 1];
        }
        return nullptr;
    }

    /// Without its sign: -1 degree is as singular as 1 degree.
    std::optional<std::uint64_t> count() const {
        if (!plural) return std::nullopt;
        std::string_view digits = arguments[0].value;
        if (digits.starts_with('-')) digits.remove_prefix(1);
        std::uint64_t number = 0;
        std::from_chars(digits.data(), digits.data() + digits.size(), number);
        return number;
    }

    bool can_fill(std::string_view pattern) const {
        while (!pattern.empty()) {
            const Piece piece = take_piece(pattern);
            if (piece.kind == Piece::Kind::Placeholder && !find(piece.text)) return false;
        }
        return true;
    }
};

/// Takes the first character off text that is not empty. An invalid byte is U+FFFD.
char32_t take_character(std::string_view& text) {
    utf8proc_int32_t character = 0;
    const utf8proc_ssize_t size = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                                   std::ssize(text), &character);
    text.remove_prefix(size > 0 ? static_cast<std::size_t>(size) : 1);
    return size > 0 ? static_cast<char32_t>(character) : U'\uFFFD';
}

bool is_of_right_to_left_script(char32_t c) {
    return (c >= 0x590 && c <= 0x8FF) || (c >= 0xFB1D && c <= 0xFDFF) || (c >= 0xFE70 && c <= 0xFEFC) ||
           (c >= 0x10800 && c <= 0x10FFF) || (c >= 0x1E800 && c <= 0x1EFFF);
}

/// Isolates the end of `out` if it could reorder the sentence around it. Digits stay bare, so that "3/10"
/// remains one number, and so do words of the sentence's own direction, which may have to join a prefix.
void isolate_from(std::size_t start, bool is_in_right_to_left, std::string& out) {
    // Broken UTF-8 can have closed up into a marker, which was then left out.
    start = std::min(start, out.size());
    bool is_needed = false;
    // The argument's own isolates must neither close ours nor stay open.
    std::size_t unopened = 0;
    std::size_t unclosed = 0;
    for (std::string_view rest = std::string_view(out).substr(start); !rest.empty();) {
        const char32_t c = take_character(rest);
        if (c >= 0x2066 && c <= 0x2068) ++unclosed;
        if (c == 0x2069 && unclosed == 0)
            ++unopened;
        else if (c == 0x2069)
            --unclosed;
        const bool is_control = c == 0x200F || (c >= 0x202A && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
        const bool is_neutral = c == ' ' || (c >= '0' && c <= '9');
        if (is_control || (!is_neutral && is_of_right_to_left_script(c) != is_in_right_to_left))
            is_needed = true;
    }
    if (!is_needed) return;
    const std::size_t size = FIRST_STRONG_ISOLATE.size();
    out.insert(start, (unopened + 1) * size, ' ');
    for (std::size_t i = 0; i <= unopened; ++i) FIRST_STRONG_ISOLATE.copy(&out[start + i * size], size);
    for (std::size_t i = 0; i <= unclosed; ++i) out += POP_ISOLATE;
}

/// Whether markup is inside a tag after this text, if it was so before.
bool ends_in_tag(std::string_view markup, bool is_in_tag) {
    for (const char c : markup) {
        // The second of a pair takes back the first.
        if (c == '[') is_in_tag = !is_in_tag;
        if (c == ']') is_in_tag = false;
    }
    return is_in_tag;
}

class Expansion {
public:
    Expansion(const ExpansionOptions& options, std::size_t text_size, std::string& out)
        : options_(options),
          out_(out),
          work_left_(SPARE_WORK + std::uint64_t{text_size} * 4 * MAX_PHRASE_DEPTH) {}

    /// `depth` counts the phrases around it.
    void add_text(std::string_view text, int depth) {
        if (!spend(text.size())) return;
        for (std::size_t at = find_marker(text); at != NOT_FOUND; at = find_marker(text)) {
            add_plain(text.substr(0, at), depth > 0);
            text.remove_prefix(at);
            if (marker_at(text, 0) != Marker::Begin) {
                text.remove_prefix(MARKER_SIZE);
                continue;
            }
            const Phrase phrase(text);
            // What is left of a phrase that was cut short may be an argument.
            if (phrase.size == 0) return add_plain(text, true);
            if (depth < MAX_PHRASE_DEPTH) add_phrase(phrase, depth);
            text.remove_prefix(phrase.size);
        }
        add_plain(text, depth > 0);
    }

private:
    bool spend(std::size_t bytes) {
        work_left_ -= std::min<std::uint64_t>(bytes, work_left_);
        return work_left_ > 0;
    }

    void add_plain(std::string_view text, bool is_argument) {
        while (is_argument && options_.is_markup) {
            const std::size_t bracket = text.find('[');
            if (bracket == NOT_FOUND) break;
            append_literal(out_, text.substr(0, bracket));
            out_ += "[[";
            text.remove_prefix(bracket + 1);
        }
        append_literal(out_, text);
    }

    void add_phrase(const Phrase& phrase, int depth) {
        const std::optional<std::uint64_t> count = phrase.count();
        for (const Messages* catalog : options_.catalogs) {
            const std::string_view pattern = catalog->find(phrase.key, count);
            if (!pattern.empty() && phrase.can_fill(pattern))
                return fill(pattern, phrase, catalog->is_right_to_left, depth);
        }
        const std::string_view source = phrase.plural && count != 1U ? *phrase.plural : phrase.source;
        fill(source, phrase, starts_right_to_left(source), depth);
    }

    /// A game's source language can be of either direction.
    static bool starts_right_to_left(std::string_view pattern) {
        while (!pattern.empty()) {
            Piece piece = take_piece(pattern);
            while (piece.kind == Piece::Kind::Text && !piece.text.empty()) {
                const char32_t c = take_character(piece.text);
                if (c >= 'A' && c != '[' && c != ']') return is_of_right_to_left_script(c);
            }
        }
        return false;
    }

    void fill(std::string_view pattern, const Phrase& phrase, bool is_right_to_left, int depth) {
        // Only arguments can multiply the work, so a long text of many phrases is never cut short.
        if (depth > 0 && !spend(pattern.size())) return;
        bool is_in_tag = false;
        while (!pattern.empty()) {
            const std::string_view before = pattern;
            const Piece piece = take_piece(pattern);
            if (piece.kind != Piece::Kind::Placeholder) {
                append_literal(out_, piece.text);
                is_in_tag = options_.is_markup && ends_in_tag(piece.text, is_in_tag);
            } else if (const Phrase::Argument* argument = phrase.find(piece.text)) {
                const std::size_t start = out_.size();
                add_text(argument->value, depth + 1);
                if (options_.isolates && !is_in_tag) isolate_from(start, is_right_to_left, out_);
            } else {
                append_literal(out_, before.substr(0, before.size() - pattern.size()));
            }
        }
    }

    const ExpansionOptions& options_;
    std::string& out_;
    std::uint64_t work_left_;
};

} // namespace

void expand(std::string_view text, const ExpansionOptions& options, std::string& out) {
    if (!has_phrases(text)) {
        out = text;
        return;
    }
    const std::less<> is_before;
    const bool is_within_out =
        !is_before(text.data(), out.data()) && is_before(text.data(), out.data() + out.size());
    const std::string copy(is_within_out ? text : "");
    out.clear();
    Expansion(options, text.size(), out).add_text(is_within_out ? copy : text, 0);
}

} // namespace keel::translation
