#include "channel.hpp"

#include <keel/core/error.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace keel::model {
namespace {

using Interpolation = ModelChannel::Interpolation;

std::size_t groups_per_key(const ModelChannel& channel) {
    return channel.interpolation == Interpolation::CubicSpline ? 3 : 1;
}

Vec4 rotation_at(const float* numbers) {
    return {numbers[0], numbers[1], numbers[2], numbers[3]};
}

/// The shares of two rotations at even speed along the shorter arc.
Vec2 slerp_shares(Vec4 from, Vec4 to, float t) {
    const float cosine = dot(from, to);
    Vec2 shares{1 - t, t};
    if (std::abs(cosine) < 0.9999F) {
        const float angle = std::acos(std::abs(cosine));
        shares = glm::sin(shares * angle) / std::sin(angle);
    }
    return {shares.x, std::copysign(shares.y, cosine)};
}

} // namespace

std::size_t width_of(ModelChannel::Property property, const ModelNode& node) {
    if (property == ModelChannel::Property::MorphWeights) return node.morph_weights.size();
    return property == ModelChannel::Property::Rotation ? 4 : 3;
}

void check_channel(const ModelChannel& channel, std::span<const ModelNode> nodes) {
    if (channel.node >= nodes.size())
        throw Error(fmt::format("it moves node {}, but there are only {}", channel.node, nodes.size()));
    const auto is_finite = [](float number) { return std::isfinite(number); };
    if (!std::ranges::all_of(channel.times, is_finite) || !std::ranges::all_of(channel.values, is_finite))
        throw Error("one of its times or values is not finite");
    if (channel.times.empty() || !std::ranges::is_sorted(channel.times))
        throw Error("its times are missing or out of order");
    const std::size_t wanted =
        channel.times.size() * groups_per_key(channel) * width_of(channel.property, nodes[channel.node]);
    if (channel.values.size() != wanted) {
        throw Error(fmt::format("its {} keys need {} numbers, but it has {}", channel.times.size(), wanted,
                                channel.values.size()));
    }
}

void sample(const ModelChannel& channel, float time, std::span<float> value) {
    const std::vector<float>& times = channel.times;
    const std::size_t width = value.size();
    const std::size_t groups = groups_per_key(channel);
    const auto next = static_cast<std::size_t>(std::ranges::upper_bound(times, time) - times.begin());
    const std::size_t key = next == 0 ? 0 : next - 1;
    const float* from = channel.values.data() + (key * groups + groups / 2) * width;
    if (next == 0 || next == times.size() || channel.interpolation == Interpolation::Step) {
        std::copy_n(from, width, value.begin());
        return;
    }

    const float* to = from + groups * width;
    const float span = times[next] - times[key];
    const float t = (time - times[key]) / span;
    if (channel.interpolation == Interpolation::Linear) {
        const Vec2 shares = channel.property == ModelChannel::Property::Rotation
                                ? slerp_shares(rotation_at(from), rotation_at(to), t)
                                : Vec2{1 - t, t};
        for (std::size_t i = 0; i < width; ++i) value[i] = from[i] * shares.x + to[i] * shares.y;
        return;
    }

    const float* slope_out = from + width;
    const float* slope_in = to - width;
    const float eased = t * t * (3 - 2 * t);
    for (std::size_t i = 0; i < width; ++i) {
        value[i] = from[i] * (1 - eased) + to[i] * eased +
                   span * t * (1 - t) * (slope_out[i] * (1 - t) - slope_in[i] * t);
    }
}

} // namespace keel::model
