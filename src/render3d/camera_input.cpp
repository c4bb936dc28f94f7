// A Camera3D is local, so a tick must not read it. The active one is reported through the inbox instead,
// which puts it in recordings, and `camera_view` gives a tick what was last reported.
#include "active_view.hpp"

#include <keel/core/hash.hpp>
#include <keel/input/input.hpp>
#include <keel/platform/window.hpp>
#include <keel/transform/hierarchy.hpp>

namespace keel {

struct CameraReport {
    /// The camera's entity, if that is the simulation's. A tick has its pose already.
    Entity entity{};
    /// Otherwise this has it, unless there is no camera at all.
    std::optional<Mat4> pose{};
    Camera3D camera{};
    /// The virtual resolution.
    IVec2 canvas{};

    static constexpr bool KEEL_IS_INTERNAL = true;
};
KEEL_REFLECT(keel::CameraReport, entity, pose, camera, canvas)

/// A resource. It is empty until the first tick, and throughout a replay that has no reports.
struct ReportedCamera {
    std::optional<CameraReport> last{};

    static constexpr bool KEEL_IS_INPUT = true;
};
KEEL_REFLECT(keel::ReportedCamera, last)
KEEL_PRESENTATION(ReportedCamera)

namespace {

constexpr Place TAKE_CAMERA_REPORTS{"camera reports", Phase::PreUpdate, places::TICK_INPUT.rank + 1};

CameraReport report_camera(const World& world) {
    CameraReport report{.canvas = world.resource<Window>().virtual_resolution().size};
    for (const auto [entity, camera] : world.query<Entity, const Camera3D>()) {
        if (!camera.active) continue;
        report.camera = camera;
        // No ray uses it, and a shake would report it anew in every tick.
        report.camera.offset = {};
        if (entity.is_local())
            report.pose = world_matrix(world, entity);
        else
            report.entity = entity;
        break;
    }
    return report;
}

std::uint64_t hash_of(const CameraReport& report) {
    return hash_fields(0, schema_of<CameraReport>(), &report);
}

} // namespace

View3D camera_view(const World& world) {
    if (const auto* input = world.get_resource<Input>();
        input && input->is_online() && world.is_simulating()) {
        throw Error(
            "online, a tick cannot call camera_view, since each player has a camera of their own: aim in a "
            "render system, and inject an event");
    }
    const auto* reported = world.is_simulating() ? world.get_resource<ReportedCamera>() : nullptr;
    const CameraReport report = reported && reported->last ? *reported->last : report_camera(world);
    const Vec2 size = report.canvas != IVec2() ? report.canvas : world.resource<InputState>().window_size();
    if (report.pose) return render3d::view_of(report.camera, *report.pose, size, NULL_ENTITY);
    if (!world.is_alive(report.entity)) return render3d::default_view(size);
    return render3d::view_of(report.camera, world_matrix(world, report.entity), size, report.entity);
}

void render3d::add_camera_reports(World& world) {
    world.ensure_resource<ReportedCamera>();
    setup_input(world).on_take([](World& owner) {
        const CameraReport report = report_camera(owner);
        const std::optional<CameraReport>& last = owner.resource<ReportedCamera>().last;
        if (!last || hash_of(*last) != hash_of(report)) owner.resource<Input>().inject(report);
    });
    world.system(TAKE_CAMERA_REPORTS, [](EventReader<CameraReport> reports, ReportedCamera& reported) {
        if (!reports.empty()) reported.last = reports.back();
    });
    world.keep_in_snapshots<ReportedCamera>(
        [](World& owner) { return std::make_shared<const ReportedCamera>(owner.resource<ReportedCamera>()); },
        [](World& owner, const ReportedCamera& saved) { owner.resource<ReportedCamera>() = saved; });
}

} // namespace keel
