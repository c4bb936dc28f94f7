#include "scene/staged_values.hpp"

#include "core/huge_pages.hpp"

#include <algorithm>
#include <cstring>

namespace keel {
namespace {

/// The heap, with huge pages for the blocks that are large enough.
class HugePageResource : public std::pmr::memory_resource {
    void* do_allocate(std::size_t bytes, std::size_t alignment) override {
        void* const block = std::pmr::new_delete_resource()->allocate(bytes, alignment);
        detail::prefer_huge_pages(block, bytes);
        return block;
    }
    void do_deallocate(void* block, std::size_t bytes, std::size_t alignment) override {
        std::pmr::new_delete_resource()->deallocate(block, bytes, alignment);
    }
    bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }
};

std::pmr::memory_resource* huge_page_resource() {
    static HugePageResource resource;
    return &resource;
}

} // namespace

StagedValues::StagedValues() : memory_(huge_page_resource()) {}

StagedValues::~StagedValues() {
    for (const auto& [type, value] : values_) {
        if (type->destroy) type->destroy(value, 1);
    }
}

void StagedValues::expect_entities(std::size_t count) {
    constexpr std::size_t typical_components = 4;
    detail::reserve_in_huge_pages(values_, count * typical_components);
    starts_.reserve(count + 1);
}

void* StagedValues::allocate(const ComponentType& type) {
    return memory_.allocate(std::max<std::size_t>(type.size, 1), type.alignment);
}

void* StagedValues::find(const ComponentType& type) const {
    const auto current = std::span(values_).subspan(starts_.back());
    const auto found = std::ranges::find(current, &type, &ComponentValue::type);
    return found == current.end() ? nullptr : found->value;
}

void* StagedValues::add_default(const ComponentType& type) {
    void* const value = allocate(type);
    type.construct(value);
    return values_.emplace_back(ComponentValue{&type, value}).value;
}

void* StagedValues::add_copy(const ComponentType& type, const void* value) {
    void* const copy = allocate(type);
    if (type.copy)
        type.copy(copy, value, 1);
    else if (type.size > 0)
        std::memcpy(copy, value, type.size);
    return values_.emplace_back(ComponentValue{&type, copy}).value;
}

void StagedValues::remove(const ComponentType& type) {
    const auto first = values_.begin() + static_cast<std::ptrdiff_t>(starts_.back());
    const auto found = std::ranges::find(first, values_.end(), &type, &ComponentValue::type);
    if (found == values_.end()) return;
    if (type.destroy) type.destroy(found->value, 1);
    values_.erase(found);
}

void StagedValues::add(ComponentValue component) {
    const ComponentType& type = *component.type;
    void* value = find(type);
    if (!value)
        value = values_.emplace_back(ComponentValue{&type, allocate(type)}).value;
    else if (type.destroy)
        type.destroy(value, 1);
    if (type.move)
        type.move(value, component.value, 1);
    else
        std::memcpy(value, component.value, type.size);
}

} // namespace keel
