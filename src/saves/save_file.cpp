#include "saves/save_file.hpp"

#include "core/huge_pages.hpp"
#include "json/reader.hpp"
#include "json/writer.hpp"

#include <keel/assets/files.hpp>
#include <keel/core/hash.hpp>
#include <keel/saves/save_games.hpp>

#include <fmt/core.h>
#include <zstd.h>

namespace keel::saves {
namespace {

constexpr std::string_view SIGNATURE = "keel-save ";
constexpr std::size_t CHECKSUM_DIGITS = 16;

[[noreturn]] void refuse_damaged(std::string_view sign) {
    throw SaveError(SaveProblem::Damaged, fmt::format("it is damaged: {}", sign));
}

std::string_view take_head_line(std::string_view& rest) {
    const std::size_t end = rest.substr(0, MAX_HEAD_BYTES).find('\n');
    if (end == std::string_view::npos) refuse_damaged("it ends too soon");
    return std::exchange(rest, rest.substr(end + 1)).substr(0, end);
}

std::string checksum_of(std::string_view header, std::string_view thumbnail) {
    return fmt::format("{:016x}", hash_combine(hash_text(header), hash_text(thumbnail)));
}

void check_format(std::string_view line) {
    const std::optional<int> version =
        line.starts_with(SIGNATURE) ? json::parse_number<int>(line.substr(SIGNATURE.size())) : std::nullopt;
    if (!version || *version < 1)
        refuse_damaged(fmt::format("it does not begin with \"{}{}\"", SIGNATURE, SAVE_FORMAT_VERSION));
    if (*version > SAVE_FORMAT_VERSION) {
        throw SaveError(SaveProblem::Newer,
                        fmt::format("it has format {}, from a newer Keel; this one reads up to format {}",
                                    *version, SAVE_FORMAT_VERSION));
    }
}

} // namespace

SaveFile::SaveFile(std::string_view bytes) {
    check_format(take_head_line(bytes));
    const std::string_view line = take_head_line(bytes);
    const std::string_view text = line.substr(std::min(line.size(), CHECKSUM_DIGITS + 1));
    try {
        header = json::Document(std::string(text), "its header").root().as<Header>();
    } catch (const Error& error) {
        refuse_damaged(error.what());
    }
    thumbnail = bytes.substr(0, header.thumbnail_bytes);
    packed_world = bytes.substr(thumbnail.size());
    if (!line.starts_with(checksum_of(text, thumbnail) + ' '))
        refuse_damaged("its head does not match its checksum");
}

void SaveFile::check_version(int newest) const {
    if (header.version <= newest) return;
    throw SaveError(
        SaveProblem::Newer,
        fmt::format("it is from version {} of the game, and this is version {}", header.version, newest));
}

void SaveFile::check_world() const {
    if (packed_world.size() != header.world_bytes)
        refuse_damaged(fmt::format("its world has {} bytes, and should have {}", packed_world.size(),
                                   header.world_bytes));
    if (hash_text(packed_world) != header.world_hash) refuse_damaged("its world does not match its checksum");
}

std::string SaveFile::unpack_world() const {
    check_world();
    // Its marks for an error and for an unknown size are the two largest numbers.
    const unsigned long long size = ZSTD_getFrameContentSize(packed_world.data(), packed_world.size());
    if (size > MAX_FILE_SIZE)
        refuse_damaged(fmt::format("its world would be over {} MiB", MAX_FILE_SIZE >> 20));
    std::string text;
    detail::reserve_in_huge_pages(text, static_cast<std::size_t>(size));
    text.resize(static_cast<std::size_t>(size));
    if (ZSTD_decompress(text.data(), text.size(), packed_world.data(), packed_world.size()) != size)
        refuse_damaged("its world cannot be unpacked");
    return text;
}

std::string compose_file(Header& header, std::string_view thumbnail, std::string_view world) {
    if (world.size() > MAX_FILE_SIZE)
        throw Error(fmt::format("the world takes over {} MiB", MAX_FILE_SIZE >> 20));
    std::string packed(ZSTD_compressBound(world.size()), '\0');
    const std::size_t size =
        ZSTD_compress(packed.data(), packed.size(), world.data(), world.size(), ZSTD_CLEVEL_DEFAULT);
    if (ZSTD_isError(size) != 0)
        throw Error(fmt::format("the world cannot be packed: {}", ZSTD_getErrorName(size)));
    packed.resize(size);
    header.thumbnail_bytes = static_cast<std::uint32_t>(thumbnail.size());
    header.world_bytes = static_cast<std::uint32_t>(packed.size());
    header.world_hash = hash_text(packed);

    json::Writer out;
    out.write(schema_of<Header>(), &header);
    const std::string head = fmt::format("{}{}\n{} {}\n{}", SIGNATURE, SAVE_FORMAT_VERSION,
                                         checksum_of(out.text(), thumbnail), out.text(), thumbnail);
    if (head.size() > MAX_HEAD_BYTES)
        throw Error(fmt::format("its name, summary and thumbnail take over {} KiB", MAX_HEAD_BYTES >> 10));
    return head + packed;
}

} // namespace keel::saves
