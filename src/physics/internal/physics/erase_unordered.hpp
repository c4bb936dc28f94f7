#pragma once

#include <cstddef>
#include <vector>

namespace keel::physics {

/// Takes a record off a list without a search. Each record keeps its place in the field `index`.
template <class Record>
void erase_unordered(std::vector<Record*>& list, const Record& record, std::size_t Record::* index) {
    const std::size_t hole = record.*index;
    list[hole] = list.back();
    list[hole]->*index = hole;
    list.pop_back();
}

} // namespace keel::physics
