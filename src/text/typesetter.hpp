#pragma once

#include "text/paragraph.hpp"

namespace keel::text {

/// Makes layouts. It keeps its working memory from one to the next.
class Typesetter {
public:
    Layout lay_out(std::string_view text, const FaceChain& faces, const LayoutRules& rules,
                   std::pmr::memory_resource& memory);

private:
    void decode(std::string_view text);
    void wrap(Characters paragraph, const std::vector<float>& advances, float width);
    void add_paragraph(Layout& layout, Characters characters, const LayoutRules& rules);

    Owned<hb_buffer_t*, hb_buffer_destroy> decoder_{hb_buffer_create()};
    std::vector<std::uint32_t> characters_;
    Paragraph paragraph_;
    /// For each character of the paragraph, whether a line may end after it.
    std::vector<char> breaks_;
    std::vector<Characters> lines_;
};

} // namespace keel::text
