#include "assets/load_task.hpp"

#include "assets/json_reader.hpp"

#include <keel/assets/files.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace keel {
namespace detail {
namespace {

BoxedValue load_reflected(LoadTask& task) {
    const json::Document document(std::move(task.contents), task.path.string());
    json::Reader reader;
    reader.read_reference = [&](const shape::Reference& reference, json::Value name) {
        if (reference.target == type_name<Entity>()) name.fail("only a scene can refer to an entity");
        task.requests.push_back({AssetName::parse(name.string()), reference.target});
        return task.requests.back().name.id();
    };
    BoxedValue value = task.loader.type->make();
    reader.read(document.root(), task.loader.type->schema(), value.get());
    reader.warn_of_unknown_fields(document.source());
    return value;
}

} // namespace

void LoadTask::run() {
    if (!error.empty()) return;
    try {
        contents = read_whole_file(path);
        LoadContext context(*this);
        value = loader.load ? loader.load(context) : load_reflected(*this);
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

std::string_view LoadContext::text() const {
    return task_.contents;
}

void LoadContext::read_options(const Schema& schema, void* options) const {
    task_.name.read_options(schema, options);
}

std::string LoadContext::read(const std::filesystem::path& neighbour) {
    task_.files.push_back(task_.path.parent_path() / detail::normal_path(neighbour.generic_string()));
    return read_whole_file(task_.files.back());
}

std::uint64_t LoadContext::request(const detail::AssetType& type, std::string_view neighbour) {
    auto name = detail::AssetName::parse(neighbour);
    name.path =
        detail::normal_path((std::filesystem::path(task_.name.path).parent_path() / name.path).string());
    task_.requests.push_back({name, type.name, &type});
    return name.id();
}

std::uint64_t LoadContext::add_part(const detail::AssetType& type, std::string_view label, BoxedValue value) {
    if (std::ranges::count(task_.loader.parts, &type) == 0) {
        throw Error(fmt::format("its loader adds a {0} as a part, so register it with add_loader<{1}, {0}>",
                                type.name, task_.loader.type->name));
    }
    const detail::AssetName name{task_.name.path, task_.name.options, fmt::format("#{}", label)};
    for (const auto& part : task_.parts) {
        if (part.type == &type && part.name.label == name.label)
            throw Error(fmt::format("its loader adds the part \"{}\" twice", label));
    }
    task_.parts.push_back({&type, name, std::move(value)});
    return name.id();
}

} // namespace keel
