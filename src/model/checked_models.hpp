#pragma once

#include "model/context.hpp"
#include "scene/origins.hpp"

#include <keel/assets/assets.hpp>
#include <keel/core/hash.hpp>
#include <keel/model/model.hpp>

#include <map>
#include <optional>
#include <set>
#include <unordered_map>

namespace keel::model {

/// A resource. A model made in code has been through no loader, so each version is checked on first use.
class CheckedModels {
public:
    struct Entry {
        const Model* model = nullptr;
        /// See ModelInstance.
        std::uint64_t layout = 0;
        std::uint64_t version = 0;
        /// It has been reloaded or replaced, so it may no longer be what the game was written for.
        bool was_edited = false;
        /// The clips that this version is known to lack.
        std::set<std::string> reported_clips{};
        /// The first node of each name.
        std::map<std::string, std::size_t, std::less<>> node_numbers{};
        /// Made on first use.
        std::shared_ptr<const Blueprint> blueprint{};
    };

    /// Null while it loads, and for a null or unloaded handle.
    Entry* find(const Assets& assets, Handle<Model> handle) {
        const std::uint64_t version = assets.version(handle);
        if (version == 0 || assets.state(handle) == AssetState::Loading) return nullptr;
        Entry& entry = entries_[handle];
        if (entry.version != version) {
            const Model* model = assets.get(handle);
            within("the model", assets.name_of(handle), [&] { model->check(); });
            Entry checked{model, hash_fields(1, schema_of<std::vector<ModelNode>>(), &model->nodes), version,
                          entry.was_edited || entry.version != 0};
            for (std::size_t i = 0; i < model->nodes.size(); ++i)
                checked.node_numbers.try_emplace(model->nodes[i].name, i);
            entry = std::move(checked);
        }
        return &entry;
    }

    /// In the version that was last checked.
    std::optional<std::size_t> node_number(Handle<Model> handle, std::string_view name) const {
        const auto entry = entries_.find(handle);
        if (entry == entries_.end()) return std::nullopt;
        const auto found = entry->second.node_numbers.find(name);
        if (found == entry->second.node_numbers.end()) return std::nullopt;
        return found->second;
    }

    /// For a reload, which may come before the first use.
    void note_edit(Handle<Model> handle) { entries_[handle].was_edited = true; }

private:
    std::unordered_map<Handle<Model>, Entry> entries_;
};

} // namespace keel::model
