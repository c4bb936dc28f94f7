#include "expansion.hpp"
#include "markers.hpp"
#include "placeholders.hpp"

#include <keel/core/error.hpp>
#include <keel/translation/phrases.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace keel {
namespace translation {
namespace {

using Arguments = std::initializer_list<TextArgument>;

struct PluralSource {
    std::string_view text{};
    std::int64_t count = 0;
};

/// How deep its phrases go. Nothing if a marker stands outside a phrase, or a phrase has no end.
std::optional<int> depth_of(std::string_view text) {
    int depth = 0;
    int deepest = 0;
    for (std::size_t at = find_marker(text); at != NOT_FOUND; at = find_marker(text, at + 1)) {
        const Marker marker = marker_at(text, at);
        if (marker == Marker::Begin) ++depth;
        if (depth == 0) return std::nullopt;
        deepest = std::max(deepest, depth);
        if (marker == Marker::End) --depth;
    }
    return depth == 0 ? std::optional(deepest) : std::nullopt;
}

/// Never throws, since the text may be a player's.
void append_value(std::string& out, std::string_view text) {
    const std::optional<int> depth = depth_of(text);
    if (!depth)
        append_literal(out, text);
    else if (*depth >= MAX_PHRASE_DEPTH)
        append_literal(out, source_text(text));
    else
        out += text;
}

template <class Number>
void append_value(std::string& out, Number number) {
    out += fmt::format("{}", number);
}

void append_argument(std::string& out, const TextArgument& argument) {
    append_marker(out, Marker::Name);
    append_literal(out, argument.name);
    append_marker(out, Marker::Value);
    std::visit([&](auto value) { append_value(out, value); }, argument.value);
}

void check_source(std::string_view source, Arguments arguments, bool has_count) {
    if (has_phrases(source)) {
        throw Error(
            fmt::format("the source text \"{}\" holds the result of another tr(): pass that as an argument",
                        source_text(source)));
    }
    if (arguments.size() > MAX_TEXT_ARGUMENTS)
        throw Error(fmt::format("the text \"{}\" has more than {} arguments", source, MAX_TEXT_ARGUMENTS));
    for (std::string_view rest = source; !rest.empty();) {
        const Piece piece = take_piece(rest);
        if (piece.kind != Piece::Kind::Placeholder || (has_count && piece.text == "n")) continue;
        if (std::ranges::find(arguments, piece.text, &TextArgument::name) != arguments.end()) continue;
        throw Error(fmt::format("the text \"{}\" names the argument {{{}}}, which was not given. For a brace "
                                "itself, write {{{{ or }}}}",
                                source, piece.text));
    }
}

std::string make_phrase(std::optional<std::string_view> context, std::string_view source,
                        std::optional<PluralSource> plural, Arguments arguments) {
    check_source(source, arguments, plural.has_value());
    if (plural) check_source(plural->text, arguments, true);

    constexpr std::size_t USUAL_ARGUMENT_SIZE = 32;
    std::string phrase;
    phrase.reserve(source.size() + 2 * MARKER_SIZE + arguments.size() * USUAL_ARGUMENT_SIZE);
    append_marker(phrase, Marker::Begin);
    if (context) {
        append_literal(phrase, *context);
        append_marker(phrase, Marker::Context);
    }
    phrase += source;
    if (plural) {
        append_marker(phrase, Marker::Plural);
        phrase += plural->text;
        append_argument(phrase, {"n", plural->count});
    }
    for (const TextArgument& argument : arguments) append_argument(phrase, argument);
    append_marker(phrase, Marker::End);
    return phrase;
}

} // namespace
} // namespace translation

std::string tr(std::string_view source, std::initializer_list<TextArgument> arguments) {
    // No catalog can translate the empty text, and a phrase is translatable already.
    if (source.empty() || (arguments.size() == 0 && has_phrases(source))) return std::string(source);
    return translation::make_phrase(std::nullopt, source, std::nullopt, arguments);
}

std::string tr_in(std::string_view context, std::string_view source,
                  std::initializer_list<TextArgument> arguments) {
    return translation::make_phrase(context, source, std::nullopt, arguments);
}

std::string tr_plural(std::string_view singular, std::string_view plural, std::int64_t count,
                      std::initializer_list<TextArgument> arguments) {
    return translation::make_phrase(std::nullopt, singular, translation::PluralSource{plural, count},
                                    arguments);
}

std::string tr_plural_in(std::string_view context, std::string_view singular, std::string_view plural,
                         std::int64_t count, std::initializer_list<TextArgument> arguments) {
    return translation::make_phrase(context, singular, translation::PluralSource{plural, count}, arguments);
}

bool has_phrases(std::string_view text) {
    return translation::find_marker(text) != translation::NOT_FOUND;
}

std::string source_text(std::string_view text) {
    std::string out;
    source_text(text, false, out);
    return out;
}

void source_text(std::string_view text, bool is_markup, std::string& out) {
    translation::expand(text, {.is_markup = is_markup}, out);
}

std::string literal_text(std::string_view text) {
    std::string out;
    translation::append_literal(out, text);
    return out;
}

} // namespace keel
