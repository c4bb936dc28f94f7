#include <keel/core/error.hpp>
#include <keel/ecs/detail/resources.hpp>

#include <fmt/core.h>

namespace keel::detail {

ResourceSlot& Resources::slot(const ResourceType& type) {
    if (ResourceSlot* known = slots_.find(type)) return *known;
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
    throw Error(fmt::format("there is no resource {}: insert one or call the setup function that does, "
                            "or take it by pointer if it may be absent",
                            type.name));
}

} // namespace keel::detail
