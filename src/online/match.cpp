#include "match.hpp"

#include "packing.hpp"
#include "scene/image_bytes.hpp"
#include "scene/image_reader.hpp"

#include <keel/core/log.hpp>

#include <fmt/core.h>

#include <cmath>

namespace keel::online {
namespace {

using net::Duty;

/// A peer that is further behind catches up over several frames.
constexpr std::uint64_t MOST_TICKS_A_FRAME = 120;
constexpr std::size_t MOST_UNSENT_EVENTS = 1024;

bool is_hashed(std::uint64_t tick) {
    return tick % net::HASH_INTERVAL == 0;
}

std::uint64_t due_tick(const net::Client& client) {
    constexpr double FAR_BEYOND_ANY_MATCH = 1e15;
    const double position = std::clamp(client.clock().position().value_or(0), 0.0, FAR_BEYOND_ANY_MATCH);
    return std::max(static_cast<std::uint64_t>(position), client.last_sealed());
}

void fill(std::string& bytes, std::deque<std::string>& items) {
    for (; !items.empty() && bytes.size() + items.front().size() <= net::MAX_INPUT_BYTES; items.pop_front())
        bytes += items.front();
}

} // namespace

Match::Match(World& world, const AppConfig& config, const InputCodec& codec, const Fingerprint& fingerprint)
    : world_(world),
      codec_(codec),
      fingerprint_(fingerprint),
      stats_(world.resource<NetworkStats>()),
      controls_(world.resource<detail::MatchControls>()),
      rollback_(world),
      desyncs_(world, config, codec) {}

Match::~Match() {
    controls_.set_local_player(std::nullopt);
}

void Match::begin(const net::Welcome& welcome) {
    has_world_ = welcome.is_founder;
    if (has_world_) confirmed_ = welcome.first_tick - 1;
    controls_.set_local_player(welcome.player);
    unsent_controls_.clear();
    sampled_for_ = 0;
}

void Match::queue(const GameEvent& event, int player) {
    if (event.type().is_internal || player == net::SPECTATOR) return;
    std::string bytes = codec_.encode(event, player);
    try {
        if (bytes.size() > net::MAX_INPUT_BYTES)
            throw Error(
                fmt::format("it takes {} bytes, and the limit is {}", bytes.size(), net::MAX_INPUT_BYTES));
        if (unsent_events_.size() == MOST_UNSENT_EVENTS)
            throw Error(fmt::format("a player can send only {} bytes a second", net::INPUT_BYTES_PER_SECOND));
        codec_.decode(bytes, player);
        unsent_events_.push_back(std::move(bytes));
    } catch (const Error& error) {
        // What a player typed may be the cause, so it must not end the game.
        if (complained_of_.insert(event.schema().name).second)
            log_error(fmt::format("an injected {} is not sent: {}", event.schema().name, error.what()));
    }
}

void Match::send_input(net::Client& client) {
    const int player = client.welcome()->player;
    const std::uint64_t due = due_tick(client);
    // Before it plays, the devices are for the menus.
    const bool is_playing = has_played_ && player != net::SPECTATOR;
    if (is_playing && (due == sampled_for_ || !client.can_submit())) return;

    std::vector<GameEvent> events;
    const InputState devices = world_->resource<Input>().take_for_match(events);
    for (const GameEvent& event : events) queue(event, player);
    if (!is_playing) return;
    sampled_for_ = due;
    for (const ControlChange& change : controls_.report(world_->resource<Pace>().paused ? nullptr : &devices))
        unsent_controls_.push_back(InputCodec::encode(change));
    std::string bytes;
    fill(bytes, unsent_controls_);
    fill(bytes, unsent_events_);
    // While the relay stands still our clock goes on, and input for a far tick would hold up all after it.
    const std::uint64_t reachable = std::min(due, client.last_sealed() + MAX_PREDICTED_TICKS);
    if (!bytes.empty())
        client.submit(reachable + static_cast<std::uint64_t>(client.clock().input_delay()), std::move(bytes));
}

void Match::take_image(net::Client& client, std::uint64_t last_tick) {
    std::optional<net::ReceivedBlob>& arrived = client.blob(net::Blob::Image);
    if (!arrived || arrived->tick > client.last_sealed()) return;
    const net::ReceivedBlob blob = *std::exchange(arrived, std::nullopt);
    std::deque<net::Tick>& sealed = client.ticks();
    const auto first = std::ranges::find(sealed, blob.tick, &net::Tick::number);
    if (first == sealed.end() || first->duty != Duty::LoadImage) return;
    if (blob.tick > last_tick) throw MatchError(fmt::format("the match is already past tick {}", last_tick));
    try {
        image_ = std::make_shared<const std::string>(unpack(blob.bytes, world_image::MAX_BYTES));
        fingerprint_.check_files_of(world_image::read_snapshot(world_, *image_));
    } catch (const Error& error) {
        throw MatchError(fmt::format("the match's world does not fit this game: {}", error.what()));
    }
    sealed.erase(sealed.begin(), first);
    confirmed_ = blob.tick - 1;
    has_world_ = true;
}

std::uint64_t Match::last_to_confirm(net::Client& client, std::uint64_t last_tick) const {
    std::uint64_t last = confirmed_;
    for (const net::Tick& tick : client.ticks()) {
        const bool lacks_image = tick.duty == Duty::LoadImage && (last != confirmed_ || !image_);
        if (lacks_image || last >= last_tick || last - confirmed_ == MOST_TICKS_A_FRAME) break;
        ++last;
        // The Simulation holds the image of only one rebuild.
        if (tick.duty == Duty::Rebuild || tick.duty == Duty::RebuildAndSend) break;
    }
    return last;
}

net::Tick Match::input_of(std::uint64_t number, net::Client& client, std::uint64_t confirmable) const {
    if (number > client.last_sealed()) return client.guess(number);
    net::Tick tick = client.ticks()[static_cast<std::size_t>(number - confirmed_ - 1)];
    if (number > confirmable) tick.duty = Duty::None;
    return tick;
}

TickInput Match::decode(const net::Tick& tick) const {
    TickInput input = codec_.decode(tick);
    input.rebuilds = tick.duty == Duty::Rebuild || tick.duty == Duty::RebuildAndSend;
    if (tick.duty == Duty::LoadImage) input.image = image_;
    return input;
}

void Match::correct_guesses(net::Client& client, std::uint64_t confirmable) {
    std::size_t repeated = 0;
    for (std::size_t index = 0; index < guesses_.size(); ++index) {
        net::Tick better = input_of(confirmed_ + 1 + index, client, confirmable);
        if (better == guesses_[index]) continue;
        rollback_.correct(rollback_.confirmed() + 1 + index, decode(better), is_hashed(better.number));
        guesses_[index] = std::move(better);
        repeated = std::max(repeated, guesses_.size() - index);
    }
    stats_.rollbacks += repeated > 0 ? 1 : 0;
    stats_.repeated_ticks += repeated;
    rollback_.catch_up();
}

void Match::finish_rebuild(const net::Tick& tick, net::Client& client) {
    Simulation::Rebuild rebuild = world_->resource<Simulation>().take_rebuild();
    if (tick.duty == Duty::RebuildAndSend) {
        try {
            if (!rebuild.error.empty()) throw Error(rebuild.error);
            client.send_blob(net::Blob::Image, tick.number, pack(rebuild.image));
        } catch (const Error& error) {
            log_warning(fmt::format("a peer cannot be sent the world as it is now: {}", error.what()));
            client.send(
                net::NoImage{tick.number, std::string(error.what()).substr(0, net::MAX_REASON_BYTES)});
        }
    }
    if (rebuild.error.empty())
        desyncs_.note_image(std::make_shared<const std::string>(std::move(rebuild.image)));
}

void Match::confirm_next(net::Client& client) {
    const net::Tick& tick = guesses_.front();
    if (tick.duty == Duty::LoadImage)
        desyncs_.note_image(std::exchange(image_, nullptr));
    else if (tick.duty != Duty::None)
        finish_rebuild(tick, client);
    const std::uint64_t step = rollback_.confirmed() + 1;
    const std::optional<std::uint64_t> hash = rollback_.hash_after(step);
    desyncs_.note_tick(tick, hash);
    if (hash && is_hashed(tick.number)) {
        client.send(net::StateHash{tick.number, *hash});
        desyncs_.note_world_after(tick.number, rollback_.checkpoint_after(step));
    }
    rollback_.confirm(step);
    ++confirmed_;
    guesses_.pop_front();
    client.ticks().pop_front();
    has_played_ = true;
}

detail::MatchDriver::Frame Match::play(net::Client& client, std::optional<std::uint64_t> last_tick) {
    const std::uint64_t last = last_tick.value_or(std::numeric_limits<std::uint64_t>::max());
    // A tick that threw has cut the predictions short, and did not finish.
    guesses_.resize(static_cast<std::size_t>(world_->resource<Simulation>().step() - rollback_.confirmed()));
    if (!client.ticks().empty() && client.ticks().front().duty == Duty::LoadImage && !image_)
        has_world_ = false;
    if (!has_world_) take_image(client, last);
    if (has_played_) ++stats_.frames;
    if (!has_world_ || (!has_played_ && client.ticks().empty())) {
        if (has_played_) ++stats_.stalled_frames;
        return {};
    }
    if (present() > last) {
        guesses_.resize(static_cast<std::size_t>(last - std::min(last, confirmed_)));
        rollback_.take_back_after(rollback_.confirmed() + guesses_.size());
    }

    const std::uint64_t confirmable = last_to_confirm(client, last);
    correct_guesses(client, confirmable);
    const std::uint64_t due = std::min(client.farewell() ? client.last_sealed() : due_tick(client), last);
    const std::uint64_t target =
        std::min({due, confirmable + MAX_PREDICTED_TICKS, present() + MOST_TICKS_A_FRAME});
    detail::MatchDriver::Frame frame;
    for (;; ++frame.ticks) {
        while (!guesses_.empty() && confirmed_ < confirmable) confirm_next(client);
        if (present() >= target) break;
        net::Tick next = input_of(present() + 1, client, confirmable);
        rollback_.predict(decode(next), is_hashed(next.number));
        guesses_.push_back(std::move(next));
    }

    stats_.confirmed_tick = confirmed_;
    stats_.predicted_ticks = static_cast<int>(guesses_.size());
    // Ahead of the clock too, when that has been set back.
    if (present() != due) ++stats_.stalled_frames;
    const double into_next = client.clock().position().value_or(-1) - static_cast<double>(present());
    if (into_next >= 0 && into_next < 1 && present() < last) frame.alpha = into_next;
    return frame;
}

} // namespace keel::online
