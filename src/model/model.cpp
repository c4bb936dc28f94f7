#include "channel.hpp"
#include "model/context.hpp"

#include <algorithm>

namespace keel {

float ModelClip::duration() const {
    float last = 0;
    for (const ModelChannel& channel : channels) {
        if (!channel.times.empty()) last = std::max(last, channel.times.back());
    }
    return last;
}

const ModelClip* Model::find_clip(std::string_view name) const {
    const auto found = std::ranges::find(clips, name, &ModelClip::name);
    return found == clips.end() ? nullptr : &*found;
}

void Model::check() const {
    for (std::size_t index = 0; index < nodes.size(); ++index) {
        const ModelNode& node = nodes[index];
        if (node.parent >= index) throw Error(fmt::format("node {} must come after its parent", index));
        if (node.skin >= skins.size())
            throw Error(
                fmt::format("node {} has skin {}, but there are only {}", index, *node.skin, skins.size()));
    }
    for (const Skin& skin : skins) {
        for (const Skin::Joint& joint : skin.joints) {
            if (joint.node >= nodes.size())
                throw Error(
                    fmt::format("a joint is node {}, but there are only {}", joint.node, nodes.size()));
        }
    }
    for (const ModelClip& clip : clips) {
        for (const ModelChannel& channel : clip.channels)
            model::within("a channel of the clip", clip.name, [&] { model::check_channel(channel, nodes); });
    }
}

} // namespace keel
