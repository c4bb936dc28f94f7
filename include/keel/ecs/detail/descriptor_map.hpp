#pragma once

#include <cstdint>
#include <memory>
#include <vector>

namespace keel::detail {

/// An open-addressed table from one address to another. `find` is inline because `World::get` starts with it.
class AddressIndex {
public:
    void* find(const void* key) const {
        for (std::size_t at = home_of(key);; at = (at + 1) & mask_) {
            const Entry& entry = entries_[at];
            if (entry.key == key || !entry.key) return entry.value;
        }
    }

    void insert(const void* key, void* value);

private:
    struct Entry {
        const void* key = nullptr;
        void* value = nullptr;
    };

    std::size_t home_of(const void* key) const {
        return (reinterpret_cast<std::uintptr_t>(key) * 0x9e3779b97f4a7c15 >> 32) & mask_;
    }

    std::vector<Entry> entries_ = std::vector<Entry>(16);
    std::size_t mask_ = 15;
    std::size_t size_ = 0;
};

/// Owns a value for each of some constant descriptors. Values never move, and are listed in the order of
/// their arrival, so addresses decide nothing that can be seen.
template <class Key, class Value>
class DescriptorMap {
public:
    Value* find(const Key& key) const { return static_cast<Value*>(index_.find(&key)); }

    Value& insert(const Key& key, std::unique_ptr<Value> value) {
        Value& kept = *values_.emplace_back(std::move(value));
        index_.insert(&key, &kept);
        return kept;
    }

    const std::vector<std::unique_ptr<Value>>& values() const { return values_; }

private:
    AddressIndex index_;
    std::vector<std::unique_ptr<Value>> values_;
};

} // namespace keel::detail
