#include "guest.hpp"

#include "scene/image_bytes.hpp"

#include <keel/core/error.hpp>

#include <fmt/core.h>

namespace keel::net {
namespace {

/// Before the rest, which another version may lay out differently.
void check_version(std::string_view message) {
    world_image::ByteReader in(message);
    if (in.number() != FromPeer(Hello{}).index()) return;
    // Integers are zigzagged.
    const std::uint64_t version = in.number() / 2;
    if (version == PROTOCOL_VERSION) return;
    throw Error(fmt::format("the game speaks version {} of Keel's protocol, and the relay version {}",
                            version, PROTOCOL_VERSION));
}

} // namespace

std::optional<FromPeer> Guest::receive(double now) {
    const std::optional<std::string> bytes = connection_->receive();
    if (!bytes) return std::nullopt;
    heard_at_ = now;
    if (bytes->size() > MAX_MESSAGE_BYTES) throw Error("a message is too long");
    check_version(*bytes);
    auto message = decode<FromPeer>(*bytes);
    if (std::holds_alternative<Chunk>(message) && chunks_allowed_ > 0)
        --chunks_allowed_;
    else if (!messages_.spend(1, now))
        throw Error("it sends too many messages");
    else if (!bytes_.spend(static_cast<double>(bytes->size()), now))
        throw Error("it sends too many bytes");
    return message;
}

void Guest::send(const FromRelay& message) {
    const std::string bytes = encode(message);
    connection_->send(bytes, delivery_of(bytes));
}

} // namespace keel::net
