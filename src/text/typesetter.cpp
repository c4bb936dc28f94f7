// A paragraph is shaped whole to learn where it must break, then line by line, since the order of mixed
// directions and the joining of letters both depend on where a line ends.
#include "typesetter.hpp"

#include <algorithm>
#include <limits>

namespace keel::text {
namespace {

/// In ems, so that text fits the width that it was measured to have.
constexpr float WRAP_SLACK = 0.001F;

} // namespace

/// The last place before `limit` at which the line may end. A word that is too long alone is cut between
/// clusters. With nowhere to cut, it is `first`.
std::size_t Typesetter::end_before(std::size_t first, std::size_t limit) const {
    for (std::size_t end = limit - 1; end > first; --end)
        if (breaker_.may_break_after(end - 1)) return end;
    for (std::size_t end = limit - 1; end > first; --end) {
        const bool begins_grapheme =
            text_.owners[offset_ + end].grapheme != text_.owners[offset_ + end - 1].grapheme;
        if (clusters_[end].width > 0 && characters_[end] != ' ') {
            if (begins_grapheme) return end;
            if (opens_direction(characters_[end - 1]) && end - 1 > first) return end - 1;
        }
    }
    return first;
}

/// As much as seems to fit. Spaces may hang past the edge.
std::size_t Typesetter::estimate_end(std::size_t first, float width) const {
    float used = 0;
    for (std::size_t at = first; at < characters_.size(); ++at) {
        const bool has_letter = used > 0;
        used += clusters_[at].width;
        if (used <= width || !has_letter || clusters_[at].width <= 0 || characters_[at] == ' ') continue;
        // What does not fit may be a ligature that a soft hyphen divides.
        for (std::size_t inside = at + 1; inside < characters_.size() && clusters_[inside].width == 0;
             ++inside)
            if (characters_[inside] == SOFT_HYPHEN && breaker_.may_break_after(inside)) return inside + 1;
        // One grapheme that is too wide alone may be several clusters.
        const std::size_t end = end_before(first, at + 1);
        return end > first ? end : at;
    }
    return characters_.size();
}

std::size_t Typesetter::without_end_spaces(std::size_t first, std::size_t end) const {
    while (end > first && characters_[end - 1] == ' ') --end;
    return end;
}

const ShapedLine& Typesetter::shape_line(std::size_t first, std::size_t end) {
    const bool is_hyphenated = characters_[end - 1] == SOFT_HYPHEN && breaker_.may_break_after(end - 1);
    return paragraph_.shape(first, without_end_spaces(first, end),
                            is_hyphenated ? LineEnd::Hyphen : LineEnd::Plain);
}

Typesetter::LineHeight Typesetter::height_of(std::span<const CharacterOwner> owners) const {
    const auto of_span = [](const TextSpan& span) {
        return LineHeight{span.face->ascent() * span.scale, span.face->descent() * span.scale};
    };
    if (owners.empty()) return of_span(layout_->spans.back());
    LineHeight height = of_span(layout_->spans[owners.front().span]);
    for (std::uint32_t span = owners.front().span + 1; span <= owners.back().span; ++span) {
        const LineHeight other = of_span(layout_->spans[span]);
        height = {std::max(height.ascent, other.ascent), std::max(height.descent, other.descent)};
    }
    return height;
}

/// Gives each grapheme the width of its clusters, or its share of a ligature's.
void Typesetter::place_clusters(const ShapedLine& line, std::span<const CharacterOwner> owners, float left) {
    grapheme_counts_.assign(line.clusters.size(), 1);
    for (std::size_t first = 0, end = 0; first < line.clusters.size(); first = end) {
        for (++end; end < line.clusters.size() && !line.clusters[end].begins;) ++end;
        const Cluster& cluster = line.clusters[first];
        const std::uint32_t count = owners[end - 1].grapheme - owners[first].grapheme + 1;
        grapheme_counts_[first] = count;
        const float share = cluster.width / static_cast<float>(count);
        for (std::uint32_t part = 0; part < count; ++part) {
            PlacedGrapheme& grapheme = layout_->graphemes[owners[first].grapheme + part];
            const std::uint32_t place = cluster.is_right_to_left ? count - 1 - part : part;
            const float x = left + cluster.left + share * static_cast<float>(place);
            Rect& rect = grapheme.rect;
            if (rect.size.x == 0) {
                rect.position.x = x;
                grapheme.is_right_to_left = cluster.is_right_to_left;
            } else if (share > 0) {
                rect.position.x = std::min(rect.position.x, x);
            }
            rect.size.x += share;
        }
    }
}

/// `line` shows the characters from `first` up to `end`, but for any spaces at its end.
void Typesetter::add_line(const ShapedLine& line, std::size_t first, std::size_t end) {
    Layout& layout = *layout_;
    const bool has_newline = end == characters_.size() && offset_ + end < text_.owners.size();
    const auto owners = std::span(text_.owners).subspan(offset_ + first, end - first + (has_newline ? 1 : 0));

    // An empty line is as high as its newline.
    const LineHeight height = height_of(line.clusters.empty() ? owners : owners.first(line.clusters.size()));
    if (layout.lines == 0)
        layout.baseline = height.ascent;
    else
        extra_height_ += height.ascent - face_->ascent();
    const Vec2 start{-line.width * share_before(rules_.align),
                     (static_cast<float>(layout.lines) * face_->line_height() + extra_height_) *
                         rules_.line_spacing};
    extra_height_ += height.descent - face_->descent();

    // What was not shaped stays where the line ends.
    const Rect line_end{{start.x + (paragraph_.is_right_to_left() ? 0 : line.width), start.y - height.ascent},
                        {0, height.ascent + height.descent}};
    for (const CharacterOwner& owner : owners) {
        PlacedGrapheme& grapheme = layout.graphemes[owner.grapheme];
        grapheme = {grapheme.begin, grapheme.span, line_end, layout.lines, paragraph_.is_right_to_left()};
    }
    place_clusters(line, owners, start.x);

    for (const ShapedGlyph& glyph : line.glyphs) {
        const CharacterOwner& owner = owners[glyph.cluster];
        layout.glyphs.push_back({glyph.face, glyph.index, start + glyph.pen, owner.grapheme,
                                 grapheme_counts_[glyph.cluster], owner.span});
        const TextSpan& span = layout.spans[owner.span];
        layout.reach =
            std::max(layout.reach, span.scale * (glyph.face ? glyph.face->reach() : span.icon_aspect + 1));
    }
    layout.size = {std::max(layout.size.x, line.width), layout.baseline + start.y + height.descent};
    ++layout.lines;
}

bool Typesetter::has_more_after(std::size_t end) const {
    return std::ranges::any_of(
        std::span(text_.characters).subspan(offset_ + end), [](std::uint32_t character) {
            return character != ' ' && !ends_paragraph(character) && !closes_direction(character);
        });
}

/// Fills the line grapheme by grapheme, and makes an ellipsis of all the rest of the text.
void Typesetter::add_truncated_line(std::size_t first, float width) {
    std::vector<CharacterOwner>& owners = text_.owners;
    std::size_t end = first;
    for (float used = 0; end < characters_.size() && used + clusters_[end].width <= width; ++end)
        used += clusters_[end].width;

    const ShapedLine* line = nullptr;
    std::uint32_t span = 0;
    for (;; --end) {
        // Something follows, so `end` is always a character of the text.
        while (end > first && (characters_[end - 1] == ' ' ||
                               owners[offset_ + end].grapheme == owners[offset_ + end - 1].grapheme))
            --end;
        span = owners[offset_ + (end > first ? end - 1 : end)].span;
        line = &paragraph_.shape(first, end, LineEnd::Ellipsis, span);
        if (line->width <= width || end == first) break;
        // Skips at once what plainly leaves the ellipsis no room.
        for (float excess = line->width - width; end > first + 1 && clusters_[end - 1].width < excess / 2;
             --end)
            excess -= clusters_[end - 1].width;
    }

    owners.resize(offset_ + end + 1);
    owners.back().span = span;
    layout_->graphemes.resize(owners.back().grapheme + 1);
    layout_->graphemes.back().span = span;
    layout_->text.resize(layout_->graphemes.back().begin);
    layout_->text += "\u2026";
    layout_->is_truncated = true;
    add_line(*line, first, end + 1);
}

void Typesetter::add_last_line(const ShapedLine& line, std::size_t first, std::size_t end, float width) {
    if (has_more_after(end)) return add_truncated_line(first, width);
    // Only white space is left out, which needs no ellipsis.
    text_.owners.resize(offset_ + end);
    const std::size_t kept = text_.owners.empty() ? 0 : text_.owners.back().grapheme + 1;
    if (kept < layout_->graphemes.size()) layout_->text.resize(layout_->graphemes[kept].begin);
    layout_->graphemes.resize(kept);
    add_line(line, first, end);
}

/// False if there is no room for another.
bool Typesetter::add_paragraph() {
    const std::size_t length = characters_.size();
    const float width =
        rules_.wrap_width == 0 ? std::numeric_limits<float>::infinity() : rules_.wrap_width + WRAP_SLACK;
    const ShapedLine* line = &paragraph_.shape(0, length);
    const bool wraps = line->width > width;
    if (wraps || is_last_line()) clusters_ = line->clusters;
    if (wraps) breaker_.assign(characters_);

    for (std::size_t first = 0, end = length;; first = end) {
        if (wraps) {
            end = estimate_end(first, width);
            line = &shape_line(first, end);
            // A line can be wider by itself than it was in the paragraph, above all if it gains a hyphen.
            while (line->width > width && end_before(first, end) > first) {
                end = end_before(first, end);
                line = &shape_line(first, end);
            }
        }
        if (is_last_line()) {
            add_last_line(*line, first, end, width);
            return false;
        }
        add_line(*line, first, end);
        if (end == length) return true;
    }
}

void Typesetter::lay_out(Layout& layout, FaceChain faces, const LayoutRules& rules,
                         bool prefers_right_to_left) {
    layout_ = &layout;
    rules_ = rules;
    face_ = faces.front();
    extra_height_ = 0;
    text_.assign(layout);
    const Characters all = text_.characters;
    layout.glyphs.reserve(all.size());
    for (offset_ = 0; offset_ <= all.size(); offset_ += characters_.size() + 1) {
        const Characters rest = all.subspan(offset_);
        characters_ = {rest.begin(), std::ranges::find_if(rest, ends_paragraph)};
        paragraph_.assign(characters_, std::span(text_.owners).subspan(offset_, characters_.size()),
                          {layout.spans, faces, prefers_right_to_left});
        if (!add_paragraph()) return;
    }
}

} // namespace keel::text
