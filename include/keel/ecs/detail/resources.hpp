#pragma once

#include <keel/ecs/detail/descriptor_map.hpp>
#include <keel/ecs/type_info.hpp>

#include <vector>

namespace keel::detail {

/// Outlasts its value, so a system finds its slot once and sees every later insertion and removal.
struct ResourceSlot {
    const ResourceType* type = nullptr;
    BoxedValue value{nullptr, nullptr};
};

class Resources {
public:
    Resources() = default;
    Resources(const Resources&) = delete;
    Resources& operator=(const Resources&) = delete;
    ~Resources() { clear(); }

    void* find(const ResourceType& type) const {
        const ResourceSlot* slot = slots_.find(type);
        return slot ? slot->value.get() : nullptr;
    }

    ResourceSlot& slot(const ResourceType& type);
    void insert(const ResourceType& type, BoxedValue value);
    BoxedValue remove(const ResourceType& type);
    /// Newest first, since a resource may rely on those that were there before it.
    void clear();

    /// Oldest first. A replacement takes the place of what it replaced.
    const std::vector<ResourceSlot*>& present() const { return present_; }

private:
    DescriptorMap<ResourceType, ResourceSlot> slots_;
    std::vector<ResourceSlot*> present_;
};

[[noreturn]] void throw_missing_resource(const TypeInfo& type);

} // namespace keel::detail
