#pragma once

#include "line_breaker.hpp"
#include "paragraph.hpp"

namespace keel::text {

/// Makes layouts. It keeps its working memory from one to the next.
class Typesetter {
public:
    /// `layout` comes with its text and its spans.
    void lay_out(Layout& layout, FaceChain faces, const LayoutRules& rules, bool prefers_right_to_left);

private:
    /// Above and below a line's baseline.
    struct LineHeight {
        float ascent = 0;
        float descent = 0;
    };

    // Positions count from the start of the paragraph.
    std::size_t estimate_end(std::size_t first, float width) const;
    std::size_t end_before(std::size_t first, std::size_t limit) const;
    std::size_t without_end_spaces(std::size_t first, std::size_t end) const;
    const ShapedLine& shape_line(std::size_t first, std::size_t end);
    bool add_paragraph();
    bool is_last_line() const { return layout_->lines + 1 == rules_.max_lines; }
    bool has_more_after(std::size_t end) const;
    void add_truncated_line(std::size_t first, float width);
    void add_last_line(const ShapedLine& line, std::size_t first, std::size_t end, float width);
    LineHeight height_of(std::span<const CharacterOwner> owners) const;
    void add_line(const ShapedLine& line, std::size_t first, std::size_t end);
    void place_clusters(const ShapedLine& line, std::span<const CharacterOwner> owners, float left);

    Layout* layout_ = nullptr;
    LayoutRules rules_;
    /// The label's own.
    const Face* face_ = nullptr;
    DecodedText text_;
    /// The paragraph at hand, and where in `text_` it begins.
    Characters characters_;
    std::size_t offset_ = 0;
    Paragraph paragraph_;
    LineBreaker breaker_;
    /// Of the paragraph, when it is shaped as one line.
    std::vector<Cluster> clusters_;
    /// For each cluster of a line, by its first character.
    std::vector<std::uint32_t> grapheme_counts_;
    /// How much lower the last line ends than it would without spans.
    float extra_height_ = 0;
};

} // namespace keel::text
