// For the fuzzers of a conversation, whose input is a list of steps.
#pragma once

#include "net/connection.hpp"

#include <deque>

namespace fuzz {

struct Step {
    /// What to do with the bytes.
    unsigned verb = 0;
    std::string bytes{};
};

/// Each is a verb, a length and that many bytes.
inline std::vector<Step> steps_of(std::string_view script) {
    constexpr std::size_t MOST_STEPS = 200;
    std::vector<Step> steps;
    while (script.size() >= 2 && steps.size() < MOST_STEPS) {
        steps.push_back({static_cast<unsigned char>(script[0]),
                         std::string(script.substr(2, static_cast<unsigned char>(script[1])))});
        script.remove_prefix(2 + steps.back().bytes.size());
    }
    return steps;
}

/// What the other side has said, and been told.
struct Wire {
    std::deque<std::string> incoming{};
    std::vector<std::string> outgoing{};
    bool is_closed = false;
};

class ScriptedConnection : public keel::net::Connection {
public:
    explicit ScriptedConnection(std::shared_ptr<Wire> wire) : wire_(std::move(wire)) {}

    void send(std::string_view message, keel::net::Delivery /*delivery*/) override {
        wire_->outgoing.emplace_back(message);
    }
    std::optional<std::string> receive() override { return keel::net::take_first(wire_->incoming); }
    bool is_closed() const override { return wire_->is_closed; }

private:
    std::shared_ptr<Wire> wire_;
};

} // namespace fuzz
