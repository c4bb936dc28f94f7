#include "json/merge.hpp"
#include "json/reader.hpp"
#include "json/writer.hpp"
#include "scene/scene_types.hpp"

#include <keel/core/log.hpp>
#include <keel/platform/user_file.hpp>

#include <fmt/format.h>

namespace keel::detail {
namespace {

constexpr std::size_t MOST_MISFITS_TOLD = 10;

/// A file, read into a value as far as it fits.
struct ForgivingRead {
    json::Document document;
    std::vector<std::string> misfits{};
    std::set<std::string> unknown_fields{};

    ForgivingRead(const std::filesystem::path& path, const Schema& schema, const json::Renames& renames,
                  void* value)
        : document(read_whole_file(path), path.string()) {
        json::Reader reader;
        reader.renames = &renames;
        reader.on_misfit = [this](const Error& error) {
            if (misfits.size() < MOST_MISFITS_TOLD)
                misfits.emplace_back(error.what());
            else
                document.leave_paths_out_of_errors();
        };
        reader.read(document.root(), schema, value);
        unknown_fields = std::move(reader.unknown_fields);
    }
};

std::shared_ptr<const json::Renames> renames_in(const World& world) {
    const auto* types = world.get_resource<SceneTypes>();
    return std::make_shared<const json::Renames>(types ? types->renames : json::Renames{});
}

} // namespace

SavedFile::SavedFile(const World& world, const std::filesystem::path& name, const Schema& schema)
    : file_(world, name), name_(name.string()), schema_(&schema), renames_(renames_in(world)) {}

void SavedFile::load(void* value) {
    file_.read([&](const std::filesystem::path& path) {
        const ForgivingRead found(path, *schema_, *renames_, value);
        for (const std::string& misfit : found.misfits)
            log_warning(fmt::format("passed over a value: {}", misfit));
        if (found.unknown_fields.empty()) return;
        log_warning(
            fmt::format("{}: this program does not know {}. They are kept in the file. If one was renamed, "
                        "call rename_field before making the Saved",
                        path.string(), fmt::join(found.unknown_fields, ", ")));
    });
}

bool SavedFile::save(const void* stored, const void* value, void* scratch) {
    json::Writer writer;
    writer.renames = renames_.get();
    // First, so that a value which can never be saved is the caller's error, with or without a file.
    const std::string whole = writer.write_document(*schema_, value);
    if (!std::exchange(has_saved_, true)) writer.warn_of_unlisted_fields(name_);

    std::optional<ForgivingRead> found;
    const auto read = [&](const std::filesystem::path& path) {
        if (!found.emplace(path, *schema_, *renames_, scratch).misfits.empty()) file_.note_unread_part();
    };
    return file_.update(read, [&] {
        if (!found) return std::string(whole);
        if (!json::merge(*schema_, stored, value, scratch)) file_.keep_as_other();
        const json::Value original = found->unknown_fields.empty() ? json::Value{} : found->document.root();
        return writer.write_document(*schema_, scratch, original);
    });
}

} // namespace keel::detail
