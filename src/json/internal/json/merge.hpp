#pragma once

#include <keel/core/schema.hpp>

namespace keel::json {

/// A three-way merge of values that can be written as JSON: makes to `theirs` the changes that lead from
/// `base` to `ours`. It goes by field, key and index, and where both changed the same thing, ours wins
/// and the result is false.
bool merge(const Schema& schema, const void* base, const void* ours, void* theirs);

} // namespace keel::json
