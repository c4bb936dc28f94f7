#include "effect_ledger.hpp"

#include <keel/core/hash.hpp>

namespace keel::detail {

void EffectLedger::begin_tick(TickKind kind, std::uint64_t step) {
    if (kind == TickKind::Predicted) predicted_[step] = {};
    const auto found = predicted_.find(step);
    running_ = found == predicted_.end() ? nullptr : &found->second;
    of_this_run_.clear();
}

bool EffectLedger::admits(std::uint64_t key) {
    if (!running_) return false;
    const std::scoped_lock lock(mutex_);
    std::size_t& so_far = running_->effects[key];
    if (++of_this_run_[key] <= so_far) return false;
    ++so_far;
    return true;
}

void EffectLedger::end_tick(EventBus& events) {
    if (running_) running_->unconfirmed.clear();
    for (const auto& channel : events.channels()) {
        EventLog& log = *channel->render;
        if (log.size() == log.tick_start) continue;
        if (!running_) {
            log.truncate(log.tick_start);
            continue;
        }
        if (channel->confirmed)
            running_->unconfirmed.emplace_back(log.make_empty())->append(log, log.tick_start, log.size());
        drop_heard(log, running_->heard[channel->type]);
    }
    events.pass_over_unconfirmed();
}

/// A corrected input shifts positions a little, and an explosion that has moved is still the same one. So an
/// event with no exact match is taken for one that differs only in floating-point fields.
void EffectLedger::drop_heard(EventLog& log, std::vector<Fingerprint>& heard) {
    const std::unique_ptr<EventLog> emitted = log.make_empty();
    emitted->append(log, log.tick_start, log.size());
    log.truncate(log.tick_start);

    Counts exact_left;
    Counts rough_left;
    for (const Fingerprint& old : heard) {
        ++exact_left[old.exact];
        ++rough_left[old.rough];
    }
    const auto take = [](std::size_t& left) { return left > 0 && left-- > 0; };
    std::vector<std::pair<std::size_t, Fingerprint>> inexact;
    for (std::size_t index = 0; index < emitted->size(); ++index) {
        Fingerprint print;
        if (const SchemaRef schema = log.type().schema)
            print = {hash_fields(0, schema(), emitted->at(index)),
                     hash_discrete_fields(0, schema(), emitted->at(index))};
        if (!take(exact_left[print.exact]) || !take(rough_left[print.rough]))
            inexact.emplace_back(index, print);
    }
    for (const auto& [index, print] : inexact) {
        if (take(rough_left[print.rough])) continue;
        heard.push_back(print);
        log.append(*emitted, index, index + 1);
    }
}

void EffectLedger::confirm(std::uint64_t step, EventBus& events) {
    events.confirm_emitted();
    for (auto tick = predicted_.begin(); tick != predicted_.end() && tick->first <= step;) {
        for (const auto& kept : tick->second.unconfirmed)
            events.find(kept->type())->confirmed->append(*kept, 0, kept->size());
        tick = predicted_.erase(tick);
    }
}

} // namespace keel::detail
