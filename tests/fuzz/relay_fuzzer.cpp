// Four connections say anything to a relay. Whatever it answers must be a message that a peer can read.
#include "harness.hpp"
#include "net/protocol.hpp"
#include "net/relay.hpp"
#include "script.hpp"

#include <keel/core/error.hpp>

using namespace keel::net;

namespace {

class Callers {
public:
    void take(const fuzz::Step& step) {
        Caller& caller = callers_.at(step.verb % callers_.size());
        const unsigned verb = step.verb / 4 % 8;
        const std::size_t size = step.bytes.size();
        if (!caller.wire || verb == 0) dial(caller);
        const auto say = [&](const FromPeer& message) { caller.wire->incoming.push_back(encode(message)); };
        switch (verb) {
        case 0:
            say(Hello{.code = "CODE",
                      .name = step.bytes,
                      .is_spectator = size == 1,
                      .tickets = {"HOST", caller.ticket},
                      .has_world = size == 2,
                      .seats = 3,
                      .spectators = 1});
            break;
        case 1: say(Records{caller.ticks, caller.inputs++, {step.bytes}}); break;
        case 2: say(StateHash{caller.hashed += HASH_INTERVAL, size}); break;
        case 3: say(Chunk{Blob::Image, caller.image_tick, size % 2 == 0, step.bytes}); break;
        case 4: caller.wire->is_closed = true; break;
        case 5: dial(caller); [[fallthrough]];
        default: caller.wire->incoming.push_back(step.bytes);
        }
        for (unsigned updates = 1U << (step.verb / 32); updates > 0; --updates) relay_.update(0.1);
        for (Caller& listener : callers_) hear(listener);
    }

private:
    struct Caller {
        std::shared_ptr<fuzz::Wire> wire{};
        std::string ticket{};
        std::uint64_t first_tick = 0;
        std::uint64_t ticks = 0;
        std::uint64_t inputs = 0;
        std::uint64_t hashed = 0;
        std::uint64_t image_tick = 0;
    };

    void dial(Caller& caller) {
        caller = {std::make_shared<fuzz::Wire>(), caller.ticket};
        relay_.accept({std::make_unique<fuzz::ScriptedConnection>(caller.wire), {"192.0.2.1"}});
    }

    static void hear(Caller& caller) {
        if (!caller.wire) return;
        for (const std::string& bytes : std::exchange(caller.wire->outgoing, {})) {
            if (bytes.size() > MAX_MESSAGE_BYTES) fuzz::report("the relay sent too long a message");
            const auto message = decode<FromRelay>(bytes);
            if (const auto* welcome = std::get_if<Welcome>(&message)) {
                caller.ticket = welcome->ticket;
                caller.first_tick = welcome->first_tick;
                caller.hashed = welcome->first_tick / HASH_INTERVAL * HASH_INTERVAL;
            }
            const auto* sealed = std::get_if<Records>(&message);
            for (std::size_t index = 0; sealed && index < sealed->records.size(); ++index) {
                caller.ticks = std::max(caller.ticks, sealed->first + index + 1);
                if (decode<TickRecord>(sealed->records[index]).duty == Duty::RebuildAndSend)
                    caller.image_tick = caller.first_tick + sealed->first + index;
            }
        }
    }

    Relay relay_{{.hosting = Hosting{"C0DE", "HOST"}}};
    std::array<Caller, 4> callers_;
};

} // namespace

void fuzz::use_file(std::string_view contents) {
    Callers callers;
    try {
        for (const Step& step : steps_of(contents)) callers.take(step);
    } catch (const keel::Error& error) {
        // It would end the relay, and all of its rooms.
        report(error.what());
    }
}
