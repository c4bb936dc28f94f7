#include "desync_log.hpp"

#include "app/recorder.hpp"
#include "app/state_listing.hpp"
#include "net/words.hpp"
#include "packing.hpp"
#include "scene/image_values.hpp"

#include <keel/assets/files.hpp>
#include <keel/core/log.hpp>
#include <keel/platform/user_settings.hpp>

#include <fmt/core.h>

namespace keel::online {
namespace {

/// The news of a desync may come after the rebuild that mends it, and after another for a player who joins.
constexpr std::size_t KEPT_STRETCHES = 3;
/// Five seconds, unless the world is large.
constexpr std::size_t KEPT_WORLDS = 30;
constexpr std::size_t KEPT_WORLD_BYTES = 64 << 20;
constexpr std::size_t MAX_LISTING_BYTES = 64 << 20;
/// In one match, so that a stranger cannot fill the disk.
constexpr int MOST_REPORTS = 4;

struct LoggedTick {
    net::Tick tick{};
    std::optional<std::uint64_t> hash{};
};
KEEL_REFLECT(LoggedTick, tick, hash)

} // namespace

void DesyncLog::note_image(std::shared_ptr<const std::string> image) {
    stretches_.push_back({std::move(image)});
    if (stretches_.size() > KEPT_STRETCHES) stretches_.pop_front();
}

void DesyncLog::note_tick(const net::Tick& tick, std::optional<std::uint64_t> hash) {
    // A relay asks for a rebuild every hour, long before this.
    constexpr std::size_t LONGEST_STRETCH = 128 << 20;
    if (!stretches_.empty() && stretches_.back().ticks.size() < LONGEST_STRETCH)
        stretches_.back().ticks += net::encode(LoggedTick{tick, hash});
}

void DesyncLog::note_world_after(std::uint64_t tick, Checkpoint world) {
    const std::size_t most =
        std::clamp<std::size_t>(KEPT_WORLD_BYTES / (world.snapshot.bytes() + 1), 3, KEPT_WORLDS);
    worlds_[tick] = std::move(world);
    while (worlds_.size() > most) worlds_.erase(worlds_.begin());
}

std::string DesyncLog::listing_after(std::uint64_t tick) const {
    const auto found = worlds_.find(tick);
    return found == worlds_.end() ? "" : list_state(found->second);
}

void DesyncLog::write_replay(const std::filesystem::path& path) const {
    AppConfig config = config_;
    config.record = path;
    Recorder recorder(world_, config);
    for (const Stretch& stretch : stretches_) {
        std::shared_ptr<const std::string> image = stretch.image;
        for (world_image::ByteReader in(stretch.ticks); !in.is_at_end();) {
            LoggedTick logged;
            world_image::read_value(in, schema_of<LoggedTick>(), &logged);
            TickInput input = codec_.decode(logged.tick);
            input.image = std::exchange(image, nullptr);
            recorder.begin_tick(input);
            recorder.end_tick(logged.hash);
        }
    }
}

void DesyncLog::write(const Report& report, std::string_view findings) {
    if (report.path.empty()) return;
    const std::string text =
        fmt::format("At tick {}, the world of {} differed from the others'.{}\n\n{}.replay has this "
                    "machine's run. Hashes are "
                    "compared every {} ticks, so the cause may lie that much earlier.\n--sync-test 8 finds "
                    "most causes.\n",
                    report.tick, report.who, findings, report.path.filename().string(), net::HASH_INTERVAL);
    try {
        write_file_atomically(std::filesystem::path(report.path) += ".txt", text);
    } catch (const Error& error) {
        log_error(error.what());
    }
}

void DesyncLog::take(const net::Desync& desync, net::Client& client) {
    const int own = client.welcome() ? client.welcome()->player : net::SPECTATOR;
    report_ = {desync.tick, desync.player == net::SPECTATOR
                                ? fmt::format("the spectator {:?}", desync.name)
                                : fmt::format("player {}, {:?},", desync.player, desync.name)};
    log_warning(fmt::format("desync: at tick {}, the world of {} differs from the others', and is restored",
                            desync.tick, report_->who));
    try {
        if (desync.is_witness)
            client.send_blob(net::Blob::Listing, desync.tick, pack(listing_after(desync.tick)));
        if (files_written_ == MOST_REPORTS) return;
        ++files_written_;
        const std::string name =
            fmt::format("desync-tick-{}-{}", desync.tick,
                        own == net::SPECTATOR ? "spectator" : fmt::format("player-{}", own));
        report_->path = world_->resource<UserSettings>().path_of("desyncs/" + name).value_or(name);
        write_replay(std::filesystem::path(report_->path) += ".replay");
        write(*report_, "\n  The fields have not been compared.");
        log_info(fmt::format("desync: wrote {0}.txt and {0}.replay", report_->path.string()));
    } catch (const Error& error) {
        log_error(fmt::format("cannot report the desync: {}", error.what()));
    }
}

void DesyncLog::take_listing(net::Client& client) {
    const std::optional<net::ReceivedBlob> listing =
        std::exchange(client.blob(net::Blob::Listing), std::nullopt);
    if (!listing) return;
    std::string findings;
    try {
        const std::string theirs = unpack(listing->bytes, MAX_LISTING_BYTES);
        const std::string ours = listing_after(listing->tick);
        if (ours.empty() || theirs.empty()) throw Error("the world of that tick is no longer kept");
        findings = describe_differences({ours, "there"}, {theirs, "for the others"});
        if (findings.empty()) findings = "\n  No field differs, so a hash was reported wrongly.";
    } catch (const Error& error) {
        findings = fmt::format("\n  The fields cannot be compared: {}.", error.what());
    }
    const net::Differences differences{listing->tick, net::plain_lines(findings, net::MAX_REASON_BYTES)};
    client.send(differences);
    take(differences);
}

void DesyncLog::take(const net::Differences& differences) {
    if (!report_ || report_->tick != differences.tick) return;
    // Each line is indented, so that none of a stranger's can pass for one of the log's own.
    std::string findings;
    for (std::string_view rest = differences.text; !rest.empty();) {
        const std::string_view line = rest.substr(0, rest.find('\n'));
        rest.remove_prefix(std::min(line.size() + 1, rest.size()));
        if (const std::size_t start = line.find_first_not_of(' '); start != std::string_view::npos)
            findings.append("\n  ").append(line.substr(start));
    }
    log_warning(fmt::format("desync: at tick {}, these fields differ:{}", differences.tick, findings));
    write(*std::exchange(report_, std::nullopt), findings);
}

} // namespace keel::online
