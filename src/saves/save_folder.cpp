#include "save_folder.hpp"

#include "files/file_lock.hpp"

#include <keel/assets/files.hpp>
#include <keel/core/hash.hpp>
#include <keel/core/log.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <fstream>

namespace keel::saves {
namespace {

namespace fs = std::filesystem;

/// A copy of the game that holds the folder for longer is stuck, and is not waited for.
constexpr std::chrono::seconds LONGEST_WAIT{5};

/// A hint of the name for people, and a hash that tells any two apart on any file system.
std::string name_of_file(std::string_view slot, std::string_view mark) {
    constexpr std::size_t LONGEST_HINT = 24;
    std::string hint;
    for (const char letter : slot.substr(0, LONGEST_HINT)) {
        const bool is_plain =
            (letter >= '0' && letter <= '9') || ((letter | ' ') >= 'a' && (letter | ' ') <= 'z');
        hint += is_plain ? letter : '_';
    }
    return fmt::format("{}_{:016x}{}.save", hint, hash_text(slot), mark);
}

std::string name_of_file(std::string_view slot, Age age) {
    return name_of_file(slot, age == Age::Last ? "" : ".previous");
}

/// For a file with no head to say so. Only a short name of letters, digits and spaces can be told.
std::optional<std::string> slot_spelled_by(const std::string& file) {
    std::string slot = file.substr(0, file.rfind('_'));
    std::ranges::replace(slot, '_', ' ');
    return name_of_file(slot, Age::Last) == file ? std::optional(slot) : std::nullopt;
}

Image decoded_or_empty(std::string_view jpeg) {
    try {
        return jpeg.empty() ? Image{} : decode_image(std::as_bytes(std::span(jpeg)));
    } catch (const Error&) {
        return {};
    }
}

SaveSlot slot_of(const SaveFile& file) {
    // The most that a clock of nanoseconds can hold is in the year 2262.
    constexpr std::int64_t LATEST = 9'000'000'000'000;
    const Header& header = file.header;
    return {.name = header.slot,
            .time = std::chrono::system_clock::time_point(
                std::chrono::milliseconds(std::clamp<std::int64_t>(header.time, 0, LATEST))),
            .play_seconds = static_cast<double>(header.ticks) / TICKS_PER_SECOND,
            .summary = header.summary,
            .thumbnail = decoded_or_empty(file.thumbnail),
            .version = header.version,
            .is_autosave = header.autosave > 0};
}

} // namespace

std::vector<std::string> SaveFolder::names() const {
    std::vector<std::string> found;
    found.reserve(in_memory_.size());
    for (const auto& [name, bytes] : in_memory_) found.push_back(name);
    std::error_code absent;
    for (const fs::directory_entry& entry :
         path_ ? fs::directory_iterator(*path_, absent) : fs::directory_iterator())
        found.push_back(entry.path().filename().string());
    std::ranges::sort(found);
    return found;
}

bool SaveFolder::has_file(const std::string& name) const {
    std::error_code absent;
    return path_ ? fs::exists(*path_ / name, absent) : in_memory_.contains(name);
}

std::optional<std::string> SaveFolder::read_file(const std::string& name) const {
    if (!has_file(name)) return std::nullopt;
    return path_ ? read_whole_file(*path_ / name) : in_memory_.at(name);
}

std::string SaveFolder::read_head(const std::string& name) const {
    if (!path_) return has_file(name) ? in_memory_.at(name).substr(0, MAX_HEAD_BYTES) : "";
    std::error_code absent;
    if (!fs::is_regular_file(*path_ / name, absent)) return "";
    std::string head(MAX_HEAD_BYTES, '\0');
    std::ifstream file(*path_ / name, std::ios::binary);
    head.resize(static_cast<std::size_t>(file.read(head.data(), std::ssize(head)).gcount()));
    return head;
}

void SaveFolder::write_file(const std::string& name, std::string_view bytes) {
    if (path_)
        write_file_atomically(*path_ / name, bytes);
    else
        in_memory_[name] = bytes;
}

std::optional<SaveProblem> SaveFolder::problem_in(std::string_view bytes, bool is_whole) const {
    try {
        const SaveFile file(bytes);
        file.check_version(version_);
        if (is_whole) file.check_world();
        return std::nullopt;
    } catch (const SaveError& error) {
        return error.problem;
    }
}

std::optional<Header> SaveFolder::header_in(const std::string& name) const {
    try {
        return SaveFile(read_head(name)).header;
    } catch (const SaveError&) {
        return std::nullopt;
    }
}

std::optional<std::string> SaveFolder::read(std::string_view slot, Age age) const {
    return read_file(name_of_file(slot, age));
}

bool SaveFolder::has_usable(std::string_view slot, Age age) const {
    const std::string head = read_head(name_of_file(slot, age));
    return !head.empty() && !problem_in(head, head.size() < MAX_HEAD_BYTES);
}

/// What a killed game left half written.
void SaveFolder::remove_drafts() const {
    std::error_code ignored;
    for (const std::string& name : names())
        if (name.starts_with(".keel-") && name.ends_with(".tmp")) fs::remove(*path_ / name, ignored);
}

void SaveFolder::write(std::string_view slot, std::string_view bytes) {
    std::error_code reported_by_the_write;
    std::optional<detail::FileLock> lock;
    if (path_) fs::create_directories(*path_, reported_by_the_write);
    if (path_ && !lock.emplace(*path_, LONGEST_WAIT).is_refused()) remove_drafts();

    if (const std::optional<std::string> old = read(slot, Age::Last)) {
        const std::optional<SaveProblem> problem = problem_in(*old, true);
        const std::string_view why = problem == SaveProblem::Newer ? "newer" : "damaged";
        write_file(problem ? name_of_file(slot, fmt::format(".{}_{:016x}", why, hash_text(*old)))
                           : name_of_file(slot, Age::Previous),
                   *old);
    }
    write_file(name_of_file(slot, Age::Last), bytes);
}

void SaveFolder::remove(std::string_view slot) {
    for (const Age age : {Age::Previous, Age::Last}) {
        const std::string name = name_of_file(slot, age);
        in_memory_.erase(name);
        std::error_code error;
        if (path_ && !fs::remove(*path_ / name, error) && error)
            log_error(fmt::format("cannot remove {}: {}", (*path_ / name).string(), error.message()));
    }
}

std::vector<SaveSlot> SaveFolder::list() const {
    std::map<std::string, SaveSlot> by_name;
    for (const std::string& name : names()) {
        if (!name.ends_with(".save")) continue;
        const std::string head = read_head(name);
        try {
            const SaveFile file(head);
            const std::string last = name_of_file(file.header.slot, Age::Last);
            if (name == last) {
                by_name[file.header.slot] = slot_of(file);
                by_name[file.header.slot].problem = problem_in(head, head.size() < MAX_HEAD_BYTES);
            } else if (name == name_of_file(file.header.slot, Age::Previous) && has_file(last) &&
                       !header_in(last)) {
                // The one before can still say what the slot is called.
                by_name[file.header.slot] = slot_of(file);
                by_name[file.header.slot].problem = problem_in(read_head(last), false);
            }
        } catch (const SaveError& error) {
            if (const auto slot = slot_spelled_by(name))
                by_name.try_emplace(*slot, SaveSlot{.name = *slot, .problem = error.problem});
        }
    }
    std::vector<SaveSlot> slots;
    for (auto& [name, slot] : by_name)
        slots.emplace_back(std::move(slot)).has_previous = has_usable(name, Age::Previous);
    std::ranges::stable_sort(slots, std::greater(), &SaveSlot::time);
    return slots;
}

void SaveFolder::choose_autosave(int count, Header& header) const {
    std::uint64_t oldest = std::numeric_limits<std::uint64_t>::max();
    for (int number = count; number >= 1; --number) {
        const std::string slot = fmt::format("Autosave {}", number);
        const std::uint64_t age = header_in(name_of_file(slot, Age::Last)).value_or(Header{}).autosave;
        header.autosave = std::max(header.autosave, age + 1);
        if (age > oldest) continue;
        oldest = age;
        header.slot = slot;
    }
}

} // namespace keel::saves
