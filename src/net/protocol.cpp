#include "net/protocol.hpp"

#include "scene/image_values.hpp"

#include <keel/core/error.hpp>

namespace keel::net {

Delivery delivery_of(std::string_view message) {
    // Records, and pings or pongs.
    static_assert(
        std::is_same_v<std::variant_alternative_t<1, FromPeer>, std::variant_alternative_t<1, FromRelay>>);
    return message.starts_with('\1') || message.starts_with('\2') ? Delivery::Lossy : Delivery::Reliable;
}

std::string encode(const Schema& schema, const void* value) {
    world_image::ByteWriter out;
    world_image::write_value(out, schema, value);
    return std::move(out.bytes);
}

void decode(std::string_view bytes, const Schema& schema, void* value) {
    world_image::ByteReader in(bytes);
    world_image::read_value(in, schema, value);
    if (!in.is_at_end()) throw Error("it goes on after its end");
}

} // namespace keel::net
