// A tick may be simulated more than once, and what it does outside the world must happen only once.
#pragma once

#include <keel/core/hash.hpp>

#include <cstdint>
#include <utility>

namespace keel::detail {

/// Knows what the earlier runs of a tick did.
class EffectGate {
public:
    /// Whether an effect with this key is to happen. Any thread may ask.
    virtual bool admits(std::uint64_t key) = 0;

protected:
    ~EffectGate() = default;
};

/// Puts this thread's effects behind a gate, for calls that take no world.
class GatedEffects {
public:
    explicit GatedEffects(EffectGate* gate) : outer_(std::exchange(innermost(), gate)) {}
    GatedEffects(const GatedEffects&) = delete;
    GatedEffects& operator=(const GatedEffects&) = delete;
    ~GatedEffects() { innermost() = outer_; }

    /// Null unless this thread works for a tick that is predicted or repeated.
    static EffectGate* gate() { return innermost(); }

private:
    static EffectGate*& innermost() {
        static constinit thread_local EffectGate* gate = nullptr;
        return gate;
    }

    EffectGate* outer_;
};

/// False if an earlier run of this tick has had the effect. `which` tells effects of one kind apart.
inline bool is_new_effect(std::string_view kind, std::uint64_t which = 0) {
    EffectGate* gate = GatedEffects::gate();
    return !gate || gate->admits(hash_combine(hash_text(kind), which));
}

} // namespace keel::detail
