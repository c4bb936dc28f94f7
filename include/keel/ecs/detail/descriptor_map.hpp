#pragma once

#include <cstdint>
#include <memory>
#include <vector>

namespace keel::detail {

/// A table from one address to another, by cuckoo hashing: a key is in one of two places. With no probing
/// loop, a lookup costs the same wherever the loader put the key, and a compiler can hoist it out of a loop.
class AddressIndex {
public:
    AddressIndex();

    void* find(const void* key) const {
        // Arithmetic and not a branch, which a compiler would leave inside the loop.
        const std::size_t first = home_of(key, 0);
        const std::size_t is_second = entries_[first].key != key ? 1 : 0;
        const Entry& entry = entries_[first ^ ((first ^ home_of(key, 1)) * is_second)];
        return entry.key == key ? entry.value : nullptr;
    }

    /// If it throws, other keys may be lost.
    void insert(const void* key, void* value);

private:
    struct Entry {
        const void* key = nullptr;
        void* value = nullptr;
    };

    std::size_t home_of(const void* key, int choice) const {
        const std::uint64_t multiplier = choice == 0 ? 0x9e3779b97f4a7c15 : 0xbf58476d1ce4e5b9;
        return static_cast<std::size_t>(reinterpret_cast<std::uintptr_t>(key) * multiplier >> shift_);
    }

    std::vector<Entry> entries_;
    /// 64 less the bits of an index.
    int shift_ = 60;
};

/// Owns a value for each of some constant descriptors. Values never move, and are listed in the order of
/// their arrival, so addresses decide nothing that can be seen.
template <class Key, class Value>
class DescriptorMap {
public:
    Value* find(const Key& key) const { return static_cast<Value*>(index_.find(&key)); }

    /// If it throws, nothing has changed.
    Value& insert(const Key& key, std::unique_ptr<Value> value) {
        AddressIndex index = index_;
        index.insert(&key, value.get());
        Value& kept = *values_.emplace_back(std::move(value));
        index_ = std::move(index);
        return kept;
    }

    const std::vector<std::unique_ptr<Value>>& values() const { return values_; }

private:
    AddressIndex index_;
    std::vector<std::unique_ptr<Value>> values_;
};

} // namespace keel::detail
