// Each parser of network bytes on its own, which is far faster than a conversation. The first byte picks one.
#include "../online/arena.hpp"
#include "harness.hpp"
#include "input_codec.hpp"
#include "net/words.hpp"
#include "packing.hpp"

using namespace keel;

namespace {

template <class Message>
void read_and_write(std::string_view bytes) {
    const std::string written = net::encode(net::decode<Message>(bytes));
    if (net::encode(net::decode<Message>(written)) != written) fuzz::report("a message changes on its way");
}

void read_input(std::string_view bytes) {
    // This is what makes it a type that the program injects.
    static const GameEvent example = GameEvent::of(arena::Order{});
    static const online::InputCodec codec(std::nullopt);
    for (const GameEvent& event : codec.decode(bytes, 3)) {
        if (&event.type() != &example.type()) continue;
        const auto& order = *static_cast<const arena::Order*>(event.value());
        if (order.player != 3 || !(std::abs(order.amount) <= 1e9F) || order.count < 1 ||
            order.urgency > arena::Urgency::High)
            fuzz::report("an unfit event was taken");
    }
}

void read_words(std::string_view bytes) {
    const std::string text = net::plain_text(bytes, net::MAX_NAME_BYTES);
    const bool has_control =
        std::ranges::any_of(text, [](char byte) { return (byte >= 0 && byte < ' ') || byte == 0x7f; });
    if (text.size() > net::MAX_NAME_BYTES || has_control || net::plain_text(text, text.size()) != text)
        fuzz::report("a text is not plain");
    net::normal_code(bytes);
}

} // namespace

void fuzz::use_file(std::string_view contents) {
    if (contents.empty()) return;
    const std::string_view bytes = contents.substr(1);
    switch (static_cast<unsigned char>(contents.front()) % 7) {
    case 0: return read_and_write<net::FromPeer>(bytes);
    case 1: return read_and_write<net::FromRelay>(bytes);
    case 2: return read_and_write<net::TickRecord>(bytes);
    case 3: return read_input(bytes);
    case 4: return static_cast<void>(online::unpack(bytes, 1 << 20));
    case 5: return read_words(bytes);
    default: return read_and_write<net::StampedInput>(bytes);
    }
}
