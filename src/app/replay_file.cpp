#include "app/replay_file.hpp"

#include "core/base64.hpp"
#include "core/disk_full.hpp"
#include "files/search_folders.hpp"
#include "json/reader.hpp"
#include "json/writer.hpp"
#include "lines.hpp"

#include <keel/assets/json.hpp>
#include <keel/core/hash.hpp>
#include <keel/core/log.hpp>

#include <fmt/core.h>

#include <cerrno>
#include <system_error>

namespace keel {
namespace {

constexpr std::string_view SIGNATURE = "keel-replay ";
/// Version 2 added touches, and 3 more players. Version 4 has another state hash, 5 added matches, and 6
/// saved games.
constexpr int REPLAY_VERSION = 6;
constexpr std::string_view END = "end";
constexpr std::string_view BYTE_ORDER_MARK = "\xEF\xBB\xBF";

/// Each line's checksum covers all the lines before it, so a lost line shows too.
std::string next_checksum(std::uint64_t& checksum, std::string_view record) {
    checksum = hash_combine(checksum, hash_text(record));
    return fmt::format("{:08x}", static_cast<std::uint32_t>(checksum));
}

std::string text_of_hash(std::optional<std::uint64_t> hash) {
    return hash ? fmt::format("{:016x}", *hash) : "-";
}

std::optional<std::uint64_t> hash_in(std::string_view word) {
    std::uint64_t hash = 0;
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), hash, 16);
    return error == std::errc{} ? std::optional(hash) : std::nullopt;
}

/// An array of `{"kind": value}`, in the order in which the tick gets them.
std::string json_of_tick(const TickInput& input, const std::string& outside_change) {
    json::Writer out;
    // Ids are the same in every run of a game.
    out.write_reference = [&](const shape::Reference&, std::uint64_t id) { out.number(id); };
    json::Text::Group items = out.open_array();
    const auto add = [&](std::string_view kind, const Schema& schema, const void* value) {
        out.item(items);
        json::Text::Group item = out.open_object();
        out.key(item, kind);
        out.write(schema, value);
        out.close(item);
    };
    if (!outside_change.empty()) add("$changed_by", schema_of<std::string>(), &outside_change);
    if (input.is_online) add("$online", schema_of<bool>(), &input.is_online);
    if (input.rebuilds) add("$rebuilds", schema_of<bool>(), &input.rebuilds);
    const auto add_bytes = [&](std::string_view kind, std::string_view bytes) {
        const std::string text = detail::to_base64(bytes);
        add(kind, schema_of<std::string>(), &text);
    };
    for (const auto& file : input.saves) add_bytes("$save", *file);
    if (input.image) add_bytes("$image", *input.image);
    for (std::size_t player = 0; player < input.players.size(); ++player) {
        const auto& [device_events, game_events] = input.players[player];
        if (player > 0 && !(device_events.empty() && game_events.empty()))
            add("$player", schema_of<std::size_t>(), &player);
        for (const auto& [event, is_from_pause] : device_events)
            add(is_from_pause ? "$paused" : "$device", schema_of<DeviceEvent>(), &event);
        for (const GameEvent& event : game_events) add(event.schema().name, event.schema(), event.value());
    }
    if (input.loads > 0) add("$loads", schema_of<std::size_t>(), &input.loads);
    out.close(items);
    return items.is_empty ? "" : ' ' + out.cut();
}

GameEvent read_game_event(json::Member item) {
    std::optional<GameEvent> event = GameEvent::named(item.key.text());
    if (!event) throw Error(fmt::format("it injects no event called '{}'", item.key.text()));
    json::Reader reader;
    reader.read_reference = [](const shape::Reference&, json::Value id) { return id.as<std::uint64_t>(); };
    reader.read(item.value, event->schema(), event->value());
    return std::move(*event);
}

std::shared_ptr<const std::string> read_bytes(json::Value text) {
    std::optional<std::string> bytes = detail::from_base64(text.string());
    if (!bytes) text.fail_expecting("base64");
    return std::make_shared<const std::string>(std::move(*bytes));
}

} // namespace

std::uint64_t hash_of_this_program() {
    return hash_text(read_whole_file(detail::program_path()));
}

ReplayWriter::ReplayWriter(std::filesystem::path path, const ReplayHeader& header) : path_(std::move(path)) {
    std::error_code reported_by_the_write;
    std::filesystem::create_directories(path_.parent_path(), reported_by_the_write);
    claim_path();
    file_.open(path_, std::ios::binary);
    if (!file_) {
        if (!detail::is_disk_full(errno)) throw Error(describe_failure());
        log_error(describe_failure());
    }
    file_ << SIGNATURE << REPLAY_VERSION << '\n';
    json::Writer out;
    out.write(schema_of<ReplayHeader>(), &header);
    write_line(out.cut());
}

void ReplayWriter::claim_path() {
    const std::filesystem::path asked = path_;
    std::error_code unknown;
    for (int number = 2;; ++number) {
        // Only a file that exists can be locked, and it must not be emptied before then.
        if (!std::filesystem::exists(path_, unknown)) file_.open(path_, std::ios::app);
        file_.close();
        if (!std::filesystem::is_regular_file(path_, unknown)) break;
        if (!lock_.emplace(path_, std::chrono::milliseconds(0)).is_refused()) break;
        path_ = std::filesystem::path(asked).replace_extension(
            fmt::format(".{}{}", number, asked.extension().string()));
    }
    if (path_ == asked) return;
    log_warning(fmt::format("another game is recording to \"{}\", so this one records to \"{}\"",
                            asked.string(), path_.string()));
}

void ReplayWriter::write_tick(std::optional<std::uint64_t> hash_before, const TickInput& input,
                              const std::string& outside_change) {
    write_line(text_of_hash(hash_before) + json_of_tick(input, outside_change));
}

void ReplayWriter::write_end(std::optional<std::uint64_t> last_hash) {
    write_line(fmt::format("{} {}", text_of_hash(last_hash), END));
}

void ReplayWriter::write_line(std::string_view record) {
    if (!file_.is_open()) return;
    file_ << next_checksum(checksum_, record) << ' ' << record << '\n' << std::flush;
    if (file_) return;
    log_error(describe_failure() + ". The game goes on without it");
    file_.close();
}

std::string ReplayWriter::describe_failure() const {
    return fmt::format("cannot write the recording \"{}\": {}", path_.string(),
                       std::generic_category().message(errno));
}

ReplayReader::ReplayReader(const std::filesystem::path& path)
    : name_(fmt::format("the replay \"{}\"", path.string())), text_(read_whole_file(path)) {
    std::string_view rest = text_;
    if (rest.starts_with(BYTE_ORDER_MARK)) rest.remove_prefix(BYTE_ORDER_MARK.size());
    read_version(take_line(rest));

    std::uint64_t checksum = 0;
    bool has_header = false;
    for (std::size_t line = 2; !rest.empty(); ++line) {
        std::string_view record = take_line(rest);
        if (record.empty()) continue;
        const std::string_view stated = take_until(record, ' ');
        if (stated != next_checksum(checksum, record)) {
            const bool was_being_written = rest.empty() && !text_.ends_with('\n');
            if (was_being_written) break;
            throw Error(fmt::format("{} is damaged: line {} does not match its checksum", name_, line));
        }
        if (std::exchange(has_header, true))
            add_record(record);
        else
            header_ = parse_json<ReplayHeader>(std::string(record), name_);
    }
    if (!has_header) throw Error(fmt::format("{} is damaged: it ends before its header does", name_));
}

void ReplayReader::read_version(std::string_view line) {
    const std::optional<int> version =
        line.starts_with(SIGNATURE) ? json::parse_number<int>(line.substr(SIGNATURE.size())) : std::nullopt;
    if (!version || *version < 1)
        throw Error(fmt::format("{} is not a recording: it does not begin with \"{}{}\"", name_, SIGNATURE,
                                REPLAY_VERSION));
    if (*version > REPLAY_VERSION) {
        throw Error(fmt::format("{} has version {}, from a newer Keel; this one reads up to version {}",
                                name_, *version, REPLAY_VERSION));
    }
    version_ = *version;
}

void ReplayReader::add_record(std::string_view record) {
    const std::optional<std::uint64_t> hash = hash_in(take_until(record, ' '));
    if (!ticks_.empty()) ticks_.back().hash_after = hash;
    has_end_ = record == END;
    if (!has_end_) ticks_.push_back({record});
}

std::string ReplayReader::read_tick(std::uint64_t tick, TickInput& input) const {
    input = {.players = std::vector<PlayerInput>(1)};
    std::string outside_change;
    std::size_t player = 0;
    const std::string_view text = ticks_.at(static_cast<std::size_t>(tick - 1)).json;
    if (text.empty()) return outside_change;
    const json::Document document(std::string(text), "its input");
    for (const json::Value element : document.root().elements()) {
        for (const json::Member item : element.members()) {
            const std::string_view kind = item.key.text();
            if (kind == "$changed_by") {
                outside_change = item.value.as<std::string>();
            } else if (kind == "$loads") {
                input.loads = item.value.as<std::size_t>();
            } else if (kind == "$online") {
                input.is_online = item.value.as<bool>();
            } else if (kind == "$rebuilds") {
                input.rebuilds = item.value.as<bool>();
            } else if (kind == "$image") {
                input.image = read_bytes(item.value);
            } else if (kind == "$save") {
                input.saves.push_back(read_bytes(item.value));
            } else if (kind == "$player") {
                player = item.value.as<std::size_t>();
                if (player >= MAX_PLAYERS)
                    item.value.fail_expecting(fmt::format("a player below {}", MAX_PLAYERS));
                input.players.resize(std::max(input.players.size(), player + 1));
            } else if (kind == "$device" || kind == "$paused") {
                input.players[player].device_events.push_back(
                    {item.value.as<DeviceEvent>(), kind == "$paused"});
            } else {
                input.players[player].game_events.push_back(read_game_event(item));
            }
        }
    }
    return outside_change;
}

} // namespace keel
