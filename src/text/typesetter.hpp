#pragma once

#include "line_breaker.hpp"
#include "paragraph.hpp"

namespace keel::text {

/// Makes layouts. It keeps its working memory from one to the next.
class Typesetter {
public:
    Layout lay_out(std::string_view text, const FaceChain& faces, const LayoutRules& rules,
                   std::pmr::memory_resource& memory);

private:
    void decode(std::string_view text);
    std::size_t estimate_end(Characters paragraph, std::size_t first, float width) const;
    std::size_t end_before(Characters paragraph, std::size_t first, std::size_t limit) const;
    const ShapedLine& shape_line(Characters paragraph, std::size_t first, std::size_t end);
    void add_paragraph(Layout& layout, Characters characters, const LayoutRules& rules);

    Owned<hb_buffer_t*, hb_buffer_destroy> decoder_{hb_buffer_create()};
    std::vector<std::uint32_t> characters_;
    Paragraph paragraph_;
    LineBreaker breaker_;
    /// Of the paragraph's characters, when it is shaped as one line.
    std::vector<float> advances_;
};

} // namespace keel::text
