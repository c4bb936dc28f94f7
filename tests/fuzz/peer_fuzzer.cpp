// A relay, and the players behind it, say anything to a game. It may leave the match, but must not fail. The
// image fuzzer covers what a world image holds.
#include "../online/arena.hpp"
#include "harness.hpp"
#include "net/protocol.hpp"
#include "script.hpp"

using namespace keel::net;

namespace {

/// A frame of zstd's with one raw block.
std::string packed(const std::string& bytes) {
    const std::size_t block = bytes.size() << 3 | 1;
    return std::string("\x28\xb5\x2f\xfd\x20") + static_cast<char>(bytes.size()) + static_cast<char>(block) +
           static_cast<char>(block >> 8) + '\0' + bytes;
}

void check_orders(const arena::Tally& tally) {
    for (const arena::Order& order : tally.orders)
        if (!(std::abs(order.amount) <= 1e9F) || order.count < 1 || order.player < 0 ||
            order.player >= keel::MAX_PLAYERS)
            fuzz::report("an unfit event reached a tick");
    for (const arena::Seen& seen : tally.seen)
        if (!(std::abs(seen.run) <= 1) ||
            !std::isfinite(seen.look.x + seen.look.y + seen.cursor.x + seen.cursor.y))
            fuzz::report("an unfit control reached a tick");
}

} // namespace

void fuzz::use_file(std::string_view contents) {
    keel::App app({.headless = true, .threads = 1, .settings_folder = folder() / "settings", .draw = false});
    keel::Online& online = arena::setup(app, 1);
    const auto wire = std::make_shared<Wire>();
    app.insert_resource(
        Dialer{[&](const std::string&) { return std::make_unique<ScriptedConnection>(wire); }});
    online.join({.address = "relay"});
    const auto say = [&](const FromRelay& message) { wire->incoming.push_back(encode(message)); };
    std::uint64_t ticks = 0;
    const auto seal = [&](const std::string& record) { say(Records{0, ticks++, {record}}); };
    const std::vector<Step> steps = steps_of(contents);
    if (steps.size() % 8 != 0) {
        say(Welcome{.is_founder = true});
        seal(encode(TickRecord{.duty = Duty::Rebuild, .roster = {{1, "a"}, {2, "b"}}}));
    }
    try {
        for (const auto& [verb, bytes] : steps) {
            switch (verb % 8) {
            case 0: seal(bytes); break;
            case 1: seal(encode(TickRecord{.inputs = {{1, bytes}}})); break;
            case 2: say(Desync{ticks / HASH_INTERVAL * HASH_INTERVAL, 0, bytes, verb > 127}); break;
            case 3:
                say(Chunk{Blob::Listing, ticks / HASH_INTERVAL * HASH_INTERVAL, true, packed(bytes)});
                break;
            case 4:
                seal(encode(TickRecord{.duty = Duty::LoadImage}));
                say(Chunk{Blob::Image, ticks, true, verb > 127 ? bytes : packed(bytes)});
                break;
            case 5: arena::place_order(app, {.note = bytes}); break;
            default: wire->incoming.push_back(bytes);
            }
            app.frame(0.02 * (verb / 8 % 4));
            check_orders(app.world().resource<arena::Tally>());
        }
    } catch (const keel::Error& error) {
        report(error.what());
    }
}
