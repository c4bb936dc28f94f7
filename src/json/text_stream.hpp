// RapidJSON takes its stream and its encoding as template arguments. These pass over whole runs of spaces and
// of plain letters, which are most of a file, where its own go a byte at a time through memory.
#pragma once

#include <rapidjson/reader.h>

#include <array>
#include <cstring>

namespace keel::json {

/// Comments count as whitespace, which keeps the parser's checks for them out of its every step.
struct TextStream : rapidjson::InsituStringStream {
    using GenericInsituStringStream::GenericInsituStringStream;

    /// Where a comment went wrong. The stream stays at its slash, so the parser fails there.
    const char* comment_error = nullptr;
};

struct CommentEnd {
    char* at = nullptr;
    bool is_error = false;
};

inline CommentEnd end_of_comment(char* slash) {
    if (slash[1] == '/') return {slash + std::strcspn(slash, "\n")};
    if (slash[1] != '*') return {slash + 1, true};
    char* const closing = std::strstr(slash + 2, "*/");
    return closing ? CommentEnd{closing + 2} : CommentEnd{slash + std::strlen(slash), true};
}

// NOLINTBEGIN(readability-identifier-naming): RapidJSON calls these by name.
inline void SkipWhitespace(TextStream& stream) {
    char* at = stream.src_;
    while (true) {
        while (*at == ' ') ++at;
        if (*at > '/') break;
        if (*at == '\n' || *at == '\r' || *at == '\t') {
            ++at;
            continue;
        }
        if (*at != '/') [[likely]]
            break;
        const CommentEnd end = end_of_comment(at);
        if (end.is_error) {
            stream.comment_error = end.at;
            break;
        }
        at = end.at;
    }
    stream.src_ = at;
}

struct Utf8 : rapidjson::UTF8<> {
    using UTF8::Validate;

    /// The parser reads from and writes to the same stream, and has dealt with quotes and escapes.
    static bool Validate(TextStream& in, TextStream& out) {
        static constexpr auto IS_PLAIN = [] {
            std::array<bool, 256> is_plain{};
            for (unsigned char letter = ' '; letter < 0x80; ++letter)
                is_plain[letter] = letter != '"' && letter != '\\';
            return is_plain;
        }();
        char* at = in.src_;
        // After an escape, the rest of a string has to move up.
        if (at == out.dst_)
            while (IS_PLAIN[static_cast<unsigned char>(*at)]) ++at;
        if (at == in.src_) return UTF8::Validate(in, out);
        in.src_ = out.dst_ = at;
        return true;
    }
};
// NOLINTEND(readability-identifier-naming)

} // namespace keel::json

/// As for its base: the parser works on a copy in registers, and finds a number's start in the original.
template <>
struct rapidjson::StreamTraits<keel::json::TextStream> : StreamTraits<InsituStringStream> {};
