#pragma once

#include "model/context.hpp"

#include <keel/assets/assets.hpp>
#include <keel/core/hash.hpp>
#include <keel/model/model.hpp>

#include <unordered_map>

namespace keel::model {

/// A resource. A model made in code has been through no loader, so each version is checked on first use.
class CheckedModels {
public:
    struct Entry {
        /// Null while it loads, and for a null or unloaded handle.
        const Model* model = nullptr;
        /// See ModelInstance. Zero with no model.
        std::uint64_t layout = 0;
        std::uint64_t version = 0;
    };

    Entry get(const Assets& assets, Handle<Model> handle) {
        const std::uint64_t version = assets.version(handle);
        if (version == 0 || assets.state(handle) == AssetState::Loading) return {};
        Entry& entry = entries_[handle];
        if (entry.version != version) {
            const Model* model = assets.get(handle);
            within("the model", assets.name_of(handle), [&] { model->check(); });
            entry = {model, hash_fields(1, schema_of<std::vector<ModelNode>>(), &model->nodes), version};
        }
        return entry;
    }

private:
    std::unordered_map<Handle<Model>, Entry> entries_;
};

} // namespace keel::model
