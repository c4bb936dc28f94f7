#pragma once

#include "json/document.hpp"
#include "json/names.hpp"

#include <keel/core/error.hpp>

#include <set>

namespace keel::json {

/// Reads JSON into reflected values. A field that the JSON lacks is left as it is.
class Reader {
public:
    /// Gives the id of an entity or an asset, from anything but null.
    using ReferenceReader = std::function<std::uint64_t(const shape::Reference&, Value)>;

    /// Without this, only null references can be read.
    ReferenceReader read_reference{};
    /// Gets what is under EDITS_KEY.
    std::function<void(Value edits, const Schema& schema, void* map)> apply_edits{};
    const Renames* renames = nullptr;
    /// Whether a number too large for a float becomes infinity instead of an error.
    bool allows_overflow = false;
    /// If this is set, a value that does not fit its type is reported here and passed over, and the rest is
    /// still read.
    std::function<void(const Error&)> on_misfit{};

    /// What was in the JSON and not in the type, as "Type.field", and how often any was met.
    std::set<std::string> unknown_fields{};
    std::size_t unknown_count = 0;

    /// False for a misfit.
    bool read(Value json, const Schema& schema, void* value);
    /// Logs one warning, if there were any.
    void warn_of_unknown_fields(std::string_view source) const;
};

} // namespace keel::json
