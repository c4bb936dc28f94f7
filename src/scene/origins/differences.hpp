// A value's differences from another are JSON that lacks the fields in which they agree. The ordinary reader
// applies them, since it leaves a missing field as it is. Structs are taken field by field, and all else
// whole.
#pragma once

#include "json/reader.hpp"
#include "json/writer.hpp"
#include "scene/image_bytes.hpp"
#include "scene/save_hooks.hpp"

namespace keel {

class Differ {
public:
    explicit Differ(std::span<const ValueEditor> editors = {}) : editors_(editors) {}

    /// Of two structs. Returns whether there were any.
    bool write(json::Writer& out, const Schema& schema, const void* base, const void* value);
    /// Lets `reader` apply what the editors found.
    void teach(json::Reader& reader) const;

private:
    bool write_field(json::Writer& out, const Schema& schema, const void* base, const void* value);
    const ValueEditor* editor_of(const Schema& schema) const;

    std::span<const ValueEditor> editors_;
    /// Values are compared by their bytes in a world image.
    world_image::ByteWriter of_base_;
    world_image::ByteWriter of_value_;
};

} // namespace keel
