#pragma once

#include <keel/model/model.hpp>

#include <span>

namespace keel::model {

/// How many numbers the property has on that node.
std::size_t width_of(ModelChannel::Property property, const ModelNode& node);

/// Throws unless `sample` can use it.
void check_channel(const ModelChannel& channel, std::span<const ModelNode> nodes);

/// Writes the property's numbers at `time`. Outside its keys, a channel holds the nearest one.
void sample(const ModelChannel& channel, float time, std::span<float> value);

} // namespace keel::model
