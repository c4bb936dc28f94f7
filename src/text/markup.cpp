#include "markup.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>

namespace keel::text {
namespace {

constexpr float SMALLEST_SCALE = 1.0F / 16;
constexpr float LARGEST_SCALE = 16;
/// With its brackets.
constexpr std::size_t MAX_TAG_BYTES = 128;

enum class TagKind { Color, Size, Font, Icon };
constexpr std::array<std::string_view, 4> TAG_NAMES{"color", "size", "font", "icon"};

constexpr std::array<std::pair<std::string_view, std::uint32_t>, 13> COLOR_NAMES{{
    {"black", 0x000000},
    {"white", 0xffffff},
    {"gray", 0x808080},
    {"grey", 0x808080},
    {"red", 0xff0000},
    {"green", 0x00ff00},
    {"blue", 0x0000ff},
    {"yellow", 0xffff00},
    {"cyan", 0x00ffff},
    {"magenta", 0xff00ff},
    {"orange", 0xffa500},
    {"purple", 0xa020f0},
    {"gold", 0xffd700},
}};

std::optional<std::uint32_t> parse_digits(std::string_view text, int base) {
    std::uint32_t number = 0;
    const char* const first = std::to_address(text.begin());
    const auto [end, error] = std::from_chars(first, first + text.size(), number, base);
    if (error != std::errc{} || end != first + text.size()) return {};
    return number;
}

std::optional<Color> parse_color(std::string_view text) {
    for (const auto& [name, rgb] : COLOR_NAMES)
        if (text == name) return Color::hex(rgb);
    const auto bits = text.starts_with('#') ? parse_digits(text.substr(1), 16) : std::nullopt;
    if (!bits) return {};
    switch (text.size() - 1) {
    case 3: return Color::hex(((*bits & 0xf00U) << 8 | (*bits & 0xf0U) << 4 | (*bits & 0xfU)) * 0x11);
    case 6: return Color::hex(*bits);
    case 8: return Color::hex(*bits >> 8, static_cast<float>(*bits & 0xffU) / 255);
    default: return {};
    }
}

/// Zero if it is no number. `strtof` would follow the locale.
float parse_factor(std::string_view text) {
    double number = 0;
    double divisor = 1;
    bool has_point = false;
    for (const char digit : text) {
        if (digit == '.' && !std::exchange(has_point, true)) continue;
        if (digit < '0' || digit > '9') return 0;
        number = number * 10 + (digit - '0');
        if (has_point) divisor *= 10;
    }
    return static_cast<float>(std::min(number / divisor, 1e6));
}

class MarkupParser {
public:
    MarkupParser(const MarkupNames& names, Layout& layout) : names_(names), layout_(layout) {}

    std::string parse(std::string_view rest) {
        begin_span();
        while (!rest.empty()) {
            std::size_t length = std::min(rest.find('['), rest.size());
            if (length > 0) {
                layout_.text += rest.substr(0, length);
            } else if (rest.starts_with("[[")) {
                layout_.text += '[';
                length = 2;
            } else {
                const std::string_view tag = tag_at(rest);
                if (const char* problem = apply(tag)) {
                    note(tag, problem);
                    layout_.text += tag;
                }
                length = tag.size();
            }
            rest.remove_prefix(length);
        }
        if (depth_ > 0) note(open_[depth_ - 1].tag, "is never closed");
        return std::move(problem_);
    }

private:
    struct OpenTag {
        std::string_view tag{};
        TagKind kind = TagKind::Color;
        /// The style that it replaced.
        TextSpan outer{};
    };

    /// Up to its ], or to where that is missing.
    static std::string_view tag_at(std::string_view text) {
        text = text.substr(0, MAX_TAG_BYTES);
        const std::size_t end = text.find_first_of("[]\n", 1);
        if (end != std::string_view::npos && text[end] == ']') return text.substr(0, end + 1);
        return text.substr(0, std::min(end, text.find(' ')));
    }

    void note(std::string_view tag, std::string_view problem) {
        if (problem_.empty()) problem_ = fmt::format("the tag {} {}", tag, problem);
    }

    void begin_span() {
        style_.begin = layout_.text.size();
        if (!layout_.spans.empty() && layout_.spans.back().begin == style_.begin) layout_.spans.pop_back();
        layout_.spans.push_back(style_);
    }

    // These three return what is wrong with the tag, or null.

    const char* apply(std::string_view tag) {
        if (!tag.ends_with(']')) return "has no ]; write [[ for a bracket";
        const bool closes = tag[1] == '/';
        const std::string_view inside = tag.substr(0, tag.size() - 1).substr(closes ? 2 : 1);
        const std::string_view name = closes ? inside : inside.substr(0, inside.find('='));
        const auto number = std::ranges::find(TAG_NAMES, name) - TAG_NAMES.begin();
        if (number == std::ssize(TAG_NAMES))
            return "is not color, size, font or icon; write [[ for a bracket";
        const auto kind = static_cast<TagKind>(number);
        if (closes) return close(kind);
        return open(tag, kind, inside.substr(std::min(name.size() + 1, inside.size())));
    }

    const char* open(std::string_view tag, TagKind kind, std::string_view value) {
        TextSpan inner = style_;
        if (kind == TagKind::Icon) {
            const auto found = names_.icons.find(value);
            if (found == names_.icons.end()) return "names no icon that Fonts::add_icon was given";
            begin_span();
            layout_.spans.back().icon = found->second;
            layout_.text += "\uFFFC";
            begin_span();
            return nullptr;
        }
        if (kind == TagKind::Color) {
            inner.color = parse_color(value);
            if (!inner.color) return "needs a colour's name, #rgb, #rrggbb or #rrggbbaa";
        } else if (kind == TagKind::Size) {
            inner.scale *= parse_factor(value);
            if (inner.scale < SMALLEST_SCALE || inner.scale > LARGEST_SCALE)
                return "needs a factor, such as 1.5, that leaves the text 1/16 to 16 times the label's size";
        } else {
            const auto found = names_.fonts.find(value);
            if (found == names_.fonts.end()) return "names no font that Fonts::add_font was given";
            inner.font = found->second;
        }
        static_assert(MAX_MARKUP_DEPTH == 32);
        if (depth_ == MAX_MARKUP_DEPTH) return "is inside 32 others, which is the limit";
        open_[depth_++] = {tag, kind, std::exchange(style_, inner)};
        begin_span();
        return nullptr;
    }

    /// Tags of different kinds may overlap, since each restores only its own part of the style.
    const char* close(TagKind kind) {
        std::size_t after = depth_;
        while (after > 0 && open_[after - 1].kind != kind) --after;
        if (after == 0) return "closes nothing";
        const TextSpan& outer = open_[after - 1].outer;
        if (kind == TagKind::Color) style_.color = outer.color;
        if (kind == TagKind::Size) style_.scale = outer.scale;
        if (kind == TagKind::Font) style_.font = outer.font;
        for (; after < depth_; ++after) open_[after - 1] = open_[after];
        --depth_;
        begin_span();
        return nullptr;
    }

    const MarkupNames& names_;
    Layout& layout_;
    TextSpan style_;
    std::array<OpenTag, MAX_MARKUP_DEPTH> open_;
    std::size_t depth_ = 0;
    std::string problem_;
};

} // namespace

std::string parse_markup(std::string_view markup, const MarkupNames& names, Layout& layout) {
    return MarkupParser(names, layout).parse(markup);
}

} // namespace keel::text

std::string keel::escape_markup(std::string_view text) {
    std::string escaped;
    for (const char byte : text) escaped.append(byte == '[' ? 2 : 1, byte);
    return escaped;
}
