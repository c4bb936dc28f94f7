#pragma once

#include "channel.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <numeric>
#include <utility>

namespace keel::model {

/// Sums the weighted channels of one instance's clips. Where clips leave some weight over, the rest pose has
/// it.
class PoseMixer {
public:
    using Property = ModelChannel::Property;

    void begin(const Model& model) {
        model_ = &model;
        slot_of_.assign(model.nodes.size() * PROPERTIES, UNTOUCHED);
        slots_.clear();
        sums_.clear();
    }

    void add(const ModelClip& clip, float time, float weight) {
        for (const ModelChannel& channel : clip.channels) {
            Slot& slot = slot_for(channel.node, channel.property);
            sample(channel, time, scratch(slot.width));
            accumulate(slot, weight);
        }
    }

    /// Calls `write` with the node, the property and the numbers of all that the clips touched, and of
    /// what `animated` says that they touched last time, which goes back to rest. Then `animated` is renewed.
    template <class Write>
    void finish(std::vector<std::uint8_t>& animated, Write write) {
        const std::size_t touched = slots_.size();
        animated.resize(model_->nodes.size());
        for (std::size_t node = 0; node < animated.size(); ++node) {
            for (unsigned bits = std::exchange(animated[node], 0) & ALL_PROPERTIES; bits != 0;
                 bits &= bits - 1)
                slot_for(node, static_cast<Property>(std::countr_zero(bits)));
        }
        for (const Slot& slot : std::span(slots_).first(touched))
            animated[slot.node] |= static_cast<std::uint8_t>(1U << static_cast<unsigned>(slot.property));

        for (Slot& slot : slots_) {
            if (slot.weight < 1) {
                copy_rest_value(slot);
                accumulate(slot, 1 - slot.weight);
            }
            write(slot.node, slot.property, std::span<const float>(sums_).subspan(slot.first, slot.width));
        }
    }

private:
    static constexpr std::size_t PROPERTIES = 4;
    static constexpr unsigned ALL_PROPERTIES = (1U << PROPERTIES) - 1;
    static constexpr std::size_t UNTOUCHED = ~std::size_t{0};

    struct Slot {
        std::size_t node = 0;
        Property property{};
        /// Where its numbers are in `sums_`.
        std::size_t first = 0;
        std::size_t width = 0;
        float weight = 0;
    };

    std::span<float> scratch(std::size_t width) {
        value_.resize(width);
        return value_;
    }

    Slot& slot_for(std::size_t node, Property property) {
        std::size_t& index = slot_of_[node * PROPERTIES + static_cast<std::size_t>(property)];
        if (index == UNTOUCHED) {
            index = slots_.size();
            const std::size_t width = width_of(property, model_->nodes[node]);
            slots_.push_back({node, property, sums_.size(), width});
            sums_.resize(sums_.size() + width);
        }
        return slots_[index];
    }

    void copy_rest_value(const Slot& slot) {
        const ModelNode& node = model_->nodes[slot.node];
        const auto& [position, rotation, scale] = node.transform;
        switch (slot.property) {
        case Property::Position: value_ = {position.x, position.y, position.z}; break;
        case Property::Rotation: value_ = {rotation.x, rotation.y, rotation.z, rotation.w}; break;
        case Property::Scale: value_ = {scale.x, scale.y, scale.z}; break;
        case Property::MorphWeights: value_ = node.morph_weights; break;
        }
    }

    void accumulate(Slot& slot, float weight) {
        slot.weight += weight;
        float* sum = sums_.data() + slot.first;
        // A quaternion and its negative are one rotation, and only the nearer of the two blends well.
        if (slot.property == Property::Rotation && std::inner_product(sum, sum + 4, value_.begin(), 0.0F) < 0)
            weight = -weight;
        for (const float number : value_) *sum++ += number * weight;
    }

    const Model* model_ = nullptr;
    std::vector<std::size_t> slot_of_;
    std::vector<Slot> slots_;
    std::vector<float> sums_;
    std::vector<float> value_;
};

} // namespace keel::model
