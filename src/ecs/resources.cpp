#include <keel/core/error.hpp>
#include <keel/ecs/detail/resources.hpp>

#include <fmt/core.h>

namespace keel::detail {

ResourceSlot& Resources::slot(const ResourceType& type) {
    if (ResourceSlot* known = slots_.find(type)) return *known;
    // So that giving the slot a value cannot fail.
    if (const std::size_t count = slots_.values().size(); count == present_.capacity())
        present_.reserve(count * 2 + 1);
    return slots_.insert(type, std::make_unique<ResourceSlot>(ResourceSlot{.type = &type}));
}

void Resources::insert(const ResourceType& type, BoxedValue value) {
    ResourceSlot& kept = slot(type);
    if (!kept.value) present_.push_back(&kept);
    kept.value.swap(value);
}

BoxedValue Resources::remove(const ResourceType& type) {
    ResourceSlot& kept = slot(type);
    std::erase(present_, &kept);
    return std::move(kept.value);
}

void Resources::clear() {
    while (!present_.empty()) remove(*present_.back()->type);
}

void throw_missing_resource(const TypeInfo& type) {
    if (!type.setup_call.empty())
        throw Error(fmt::format("there is no resource {}: call {} first", type.name, type.setup_call));
    throw Error(fmt::format("there is no resource {0}: add one with insert_resource, or take it by pointer "
                            "if it may be absent. If it is a component, take a keel::Query<{0}>",
                            type.name));
}

} // namespace keel::detail
