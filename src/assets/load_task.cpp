#include "assets/load_task.hpp"

#include "files/folder_index.hpp"
#include "files/search_folders.hpp"
#include "json/reader.hpp"
#include "neighbour_search.hpp"

#include <keel/assets/files.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace keel {
namespace detail {
namespace {

/// The first reading of `written` that finds a file, if any does.
std::optional<AssetName> find_asset(NeighbourSearch& neighbours, std::string_view written) {
    for (AssetName& name : AssetName::readings(written)) {
        const Neighbour& neighbour = neighbours.find(name.path);
        if (!neighbour.is_found) continue;
        name.path = neighbours.asset_path_of(neighbour.name);
        return std::move(name);
    }
    return std::nullopt;
}

BoxedValue load_reflected(LoadTask& task, NeighbourSearch& neighbours) {
    const json::Document document(std::move(task.contents), task.path.string());
    json::Reader reader;
    reader.read_reference = [&](const shape::Reference& reference, json::Value name) {
        if (reference.target == type_name<Entity>()) name.fail("only a scene can refer to an entity");
        task.requests.push_back({name_in_data(task, neighbours, name.string()), reference.target});
        return task.requests.back().name.id();
    };
    BoxedValue value = task.loader.type->make();
    reader.read(document.root(), task.loader.type->schema(), value.get());
    reader.warn_of_unknown_fields(document.source());
    return value;
}

} // namespace

AssetName name_in_data(const LoadTask& task, NeighbourSearch& neighbours, std::string_view written) {
    const std::vector<AssetName> readings = AssetName::readings(written);
    const auto is_among_assets = [&](const AssetName& name) {
        std::vector<std::filesystem::path> missed;
        return std::ranges::any_of(task.folders, [&](const std::filesystem::path& folder) {
            return task.index->find(folder, name.path, missed).has_value();
        });
    };
    if (std::ranges::any_of(readings, is_among_assets)) return readings.front();
    return find_asset(neighbours, written).value_or(readings.front());
}

void LoadTask::locate() {
    const FileSearch search(folders, name.path);
    files = search.tried;
    if (search.is_found) {
        path = files.back();
        return;
    }
    try {
        for (const std::filesystem::path& folder : folders) {
            if (const auto respelled = index->find(folder, name.path, files)) {
                path = files.emplace_back(folder / *respelled);
                return;
            }
        }
        fail(search.describe_miss());
    } catch (const Error& ambiguity) {
        fail(ambiguity.what());
    }
}

void LoadTask::run() {
    if (!error.empty()) return;
    try {
        contents = read_whole_file(path);
        NeighbourSearch neighbours(*this);
        LoadContext context(*this, neighbours);
        value = loader.load ? loader.load(context) : load_reflected(*this, neighbours);
    } catch (const std::exception& cause) {
        fail(cause.what());
    } catch (...) {
        fail("its loader threw something that is not a std::exception");
    }
    std::string().swap(contents);
}

void LoadTask::fail(std::string_view cause) {
    error = fmt::format("cannot load \"{}\": {}", name.text(), cause);
}

} // namespace detail

const std::filesystem::path& LoadContext::path() const {
    return task_.path;
}

std::string LoadContext::name() const {
    return task_.name.text();
}

std::string_view LoadContext::text() const {
    return task_.contents;
}

void LoadContext::read_options(const Schema& schema, void* options) const {
    task_.name.read_options(schema, options);
}

void LoadContext::warn(std::string problem) {
    task_.warnings.push_back(std::move(problem));
}

std::optional<std::filesystem::path> LoadContext::find(const std::filesystem::path& neighbour,
                                                       const std::filesystem::path& named_in) {
    const detail::Neighbour& found = neighbours_.find(neighbour.generic_string(), named_in.parent_path());
    return found.is_found ? std::optional(found.name) : std::nullopt;
}

std::optional<std::filesystem::path> LoadContext::find_namesake(std::string_view extension) {
    return find(path().filename().replace_extension(extension));
}

std::string LoadContext::read(const std::filesystem::path& neighbour) {
    const std::filesystem::path& file = neighbours_.find(neighbour.generic_string()).file;
    return read_whole_file(task_.files.emplace_back(file));
}

std::uint64_t LoadContext::request(const detail::AssetType& type, std::string_view neighbour,
                                   const std::optional<std::string>& options) {
    std::optional<detail::AssetName> name = detail::find_asset(neighbours_, neighbour);
    if (!name) {
        name = detail::AssetName::parse(neighbour);
        name->path = neighbours_.asset_path_of(neighbours_.find(name->path).name);
    }
    if (options) name->options = *options;
    task_.requests.push_back({*name, type.name, &type});
    return name->id();
}

std::uint64_t LoadContext::add_part(const detail::AssetType& type, std::string_view label, BoxedValue value) {
    if (std::ranges::count(task_.loader.parts, &type) == 0) {
        throw Error(fmt::format("its loader adds a {0} as a part, so register it with add_loader<{1}, {0}>",
                                type.name, task_.loader.type->name));
    }
    const detail::AssetName name{task_.name.path, task_.name.options, fmt::format("#{}", label)};
    if (!task_.part_labels.emplace(label, &type).second)
        throw Error(fmt::format("its loader adds the part \"{}\" twice", label));
    task_.parts.push_back({&type, name, std::move(value)});
    return name.id();
}

} // namespace keel
