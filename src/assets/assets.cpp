#include "assets/registry.hpp"

#include <keel/assets/assets.hpp>

namespace keel {
namespace {

/// A resource that says that the system has been added. A scene can make the Assets without it.
struct AssetSystemAdded {};

detail::AssetRegistry& registry_of(World& world) {
    return world.resource<Assets>().registry();
}

void apply_asset_changes(World& world) {
    detail::AssetRegistry& registry = registry_of(world);
    registry.accept_arrivals();
    if (world.is_repeating()) return;
    registry.end_loans(world);
    for (AssetReloaded& event : registry.reload_changed_files(world)) world.emit(std::move(event));
}

} // namespace

Assets::Assets() : registry_(std::make_unique<detail::AssetRegistry>(*this)) {
    register_type<Texture>();
}

Assets::~Assets() = default;

std::uint64_t Assets::request(const detail::AssetType& type, std::string_view name, detail::LoadMode mode,
                              const std::optional<std::string>& options) {
    detail::check_outside_par_each("a load of an asset");
    detail::AssetName wanted = detail::AssetName::parse(name);
    if (options) {
        wanted = registry_->best_reading(type, wanted);
        wanted.options = *options;
    }
    return registry_->load({.name = std::move(wanted), .type = &type}, mode).id;
}

LoadProgress Assets::progress() const {
    return registry_->progress();
}

void Assets::finish_loading() {
    registry_->finish_loading();
}

std::uint64_t Assets::add_boxed(const detail::AssetType& type, std::string_view name, BoxedValue value) {
    detail::check_outside_par_each("a new asset");
    return registry_->add(type, detail::AssetName::parse(name), std::move(value)).id;
}

void Assets::unload(detail::AssetKey key) {
    detail::check_outside_par_each("an unloading of an asset");
    registry_->unload(key);
}

const void* Assets::get(detail::AssetKey key) const {
    return registry_->get(key);
}

std::uint64_t Assets::version(detail::AssetKey key) const {
    return registry_->version(key);
}

AssetState Assets::state(detail::AssetKey key) const {
    return registry_->state(key);
}

std::string Assets::error(detail::AssetKey key) const {
    const detail::AssetEntry* entry = registry_->find(key);
    return entry ? entry->error : std::string();
}

std::string_view Assets::name_of_id(std::uint64_t id) const {
    return registry_->name_of(id);
}

void Assets::add_loader(detail::AssetLoader loader) {
    registry_->add_loader(std::move(loader));
}

void Assets::set_placeholder(const detail::AssetType& type, BoxedValue value) {
    registry_->set_placeholder(type, std::move(value));
}

void Assets::register_type(const detail::AssetType& type) {
    registry_->register_type(type);
}

const std::vector<std::filesystem::path>& Assets::folders() const {
    return registry_->folders();
}

Assets& setup_assets(World& world, const AssetOptions& options) {
    auto& assets = world.ensure_resource<Assets>();
    if (!world.has_resource<AssetSystemAdded>()) {
        world.system(places::ASSETS, apply_asset_changes);
        world.on_restore([](World& restored) {
            if (auto* known = restored.get_resource<Assets>()) known->registry().note_restore();
        });
        world.on_render_begin([](World& owner) { registry_of(owner).accept_frame_loads(false); });
        world.keep_in_snapshots<detail::SimulatedAssets>(
            [](World& owner) { return registry_of(owner).list_simulated(); },
            [](World& owner, const detail::SimulatedAssets& saved) {
                registry_of(owner).restore_simulated(saved);
            });
        world.insert_resource(AssetSystemAdded{});
    }
    assets.registry().join(world);
    assets.registry().configure(options);
    return assets;
}

} // namespace keel
