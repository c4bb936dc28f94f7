#include "parent_cycles.hpp"

#include <algorithm>
#include <cstddef>

namespace keel {

Entity find_own_ancestor(std::vector<ParentLink> links) {
    std::ranges::sort(links, {}, &ParentLink::child);
    const auto link_above = [&](std::size_t link) {
        const auto found = std::ranges::equal_range(links, links[link].parent, {}, &ParentLink::child);
        return found.empty() ? links.size() : static_cast<std::size_t>(found.begin() - links.begin());
    };
    // Which climb first passed each link, counting from 1. To meet one's own trail is to have gone round.
    std::vector<std::size_t> climb_of(links.size());
    for (std::size_t start = 0; start < links.size(); ++start) {
        std::size_t at = start;
        for (; at < links.size() && climb_of[at] == 0; at = link_above(at)) climb_of[at] = start + 1;
        if (at < links.size() && climb_of[at] == start + 1) return links[at].child;
    }
    return NULL_ENTITY;
}

} // namespace keel
