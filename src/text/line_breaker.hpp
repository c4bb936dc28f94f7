#pragma once

#include "characters.hpp"

namespace keel::text {

/// Finds where a line may end, by the default rules of Unicode's annex 14.
class LineBreaker {
public:
    void assign(Characters paragraph);

    /// `index` is that of a character in the paragraph.
    bool may_break_after(std::size_t index) const { return may_break_after_[index]; }

private:
    /// One stand-in for each character with all that is attached to it, and where in the paragraph it begins.
    std::vector<std::uint32_t> stand_ins_;
    std::vector<std::size_t> starts_;
    std::vector<char> verdicts_;
    std::vector<bool> may_break_after_;
};

} // namespace keel::text
