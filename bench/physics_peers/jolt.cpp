#include "peers.hpp"

// Jolt's other headers need this one first.
#include <Jolt/Jolt.h>
// The rest of Jolt.
#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Character/CharacterVirtual.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/BroadPhase/ObjectVsBroadPhaseLayerFilterTable.h>
#include <Jolt/Physics/Collision/ObjectLayerPairFilterTable.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

#include <optional>

namespace physics_bench {
namespace {

constexpr JPH::ObjectLayer FIXED = 0;
constexpr JPH::ObjectLayer MOVING = 1;

JPH::Vec3 to_jolt(Vec3 v) {
    return {v.x, v.y, v.z};
}
Vec3 from_jolt(JPH::Vec3 v) {
    return {v.GetX(), v.GetY(), v.GetZ()};
}

void start_jolt() {
    if (JPH::Factory::sInstance) return;
    JPH::RegisterDefaultAllocator();
    static JPH::Factory factory;
    JPH::Factory::sInstance = &factory;
    JPH::RegisterTypes();
}

struct JoltWorld {
    JoltWorld() {
        trees.MapObjectToBroadPhaseLayer(FIXED, JPH::BroadPhaseLayer(0));
        trees.MapObjectToBroadPhaseLayer(MOVING, JPH::BroadPhaseLayer(1));
        pairs.EnableCollision(MOVING, FIXED);
        pairs.EnableCollision(MOVING, MOVING);
        system.Init(4096, 0, 65'536, 32'768, trees, tree_filter.emplace(trees, 2, pairs, 2), pairs);
        system.SetGravity({0, -GRAVITY, 0});
    }

    JPH::BodyID add(const JPH::Shape* shape, Vec3 position, bool is_static) {
        JPH::BodyCreationSettings body(shape, to_jolt(position), JPH::Quat::sIdentity(),
                                       is_static ? JPH::EMotionType::Static : JPH::EMotionType::Dynamic,
                                       is_static ? FIXED : MOVING);
        body.mFriction = PAIR_FRICTION;
        body.mRestitution = PAIR_ELASTICITY;
        body.mLinearDamping = body.mAngularDamping = 0;
        body.mAllowSleeping = false;
        body.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
        body.mMassPropertiesOverride.mMass = 1;
        return system.GetBodyInterfaceNoLock().CreateAndAddBody(body, JPH::EActivation::Activate);
    }

    JPH::BodyID add(const Block& block) {
        if (block.is_ball) return add(new JPH::SphereShape(BLOCK_SIZE / 2), block.position, false);
        return add(new JPH::BoxShape(to_jolt(block.size / 2.0F)), block.position, block.is_wall);
    }

    JPH::BroadPhaseLayerInterfaceTable trees{2, 2};
    JPH::ObjectLayerPairFilterTable pairs{2};
    /// Made once the two above are filled in, since it copies from them.
    std::optional<JPH::ObjectVsBroadPhaseLayerFilterTable> tree_filter;
    JPH::TempAllocatorImpl scratch{64 << 20};
    JPH::JobSystemSingleThreaded jobs{JPH::cMaxPhysicsJobs};
    JPH::PhysicsSystem system;
};

class JoltPile final : public Simulated {
public:
    explicit JoltPile(const std::vector<Block>& blocks) {
        for (const Block& block : blocks) bodies_.push_back(world_.add(block));
        world_.system.OptimizeBroadPhase();
    }

    void tick() override { world_.system.Update(TICK, 1, &world_.scratch, &world_.jobs); }

    std::vector<Pose> poses() const override {
        const JPH::BodyInterface& bodies = world_.system.GetBodyInterfaceNoLock();
        std::vector<Pose> all;
        all.reserve(bodies_.size());
        for (const JPH::BodyID body : bodies_) {
            const JPH::Quat rotation = bodies.GetRotation(body);
            all.push_back(
                {from_jolt(bodies.GetPosition(body)), Quat(rotation.GetW(), from_jolt(rotation.GetXYZ()))});
        }
        return all;
    }

private:
    JoltWorld world_;
    std::vector<JPH::BodyID> bodies_;
};

class JoltCrowd final : public Simulated {
public:
    explicit JoltCrowd(const CrowdScene& scene) {
        JPH::TriangleList triangles;
        const auto corner = [&](std::size_t index) { return to_jolt(scene.vertices[scene.indices[index]]); };
        for (std::size_t i = 0; i < scene.indices.size(); i += 3)
            triangles.emplace_back(corner(i), corner(i + 1), corner(i + 2));
        world_.add(JPH::MeshShapeSettings(triangles).Create().Get(), {}, true);
        for (const Block& step : scene.steps) world_.add(step);
        for (const Block& pillar : scene.pillars) world_.add(pillar);
        for (const Vec3 start : scene.starts) add_character(start);
        world_.system.OptimizeBroadPhase();
    }

    void tick() override {
        const Vec3 goal = CrowdScene::goal_at(ticks_++);
        const JPH::Vec3 gravity = world_.system.GetGravity();
        JPH::CharacterVirtual::ExtendedUpdateSettings settings;
        settings.mWalkStairsStepUp = {0, CrowdScene::STEP_HEIGHT, 0};
        for (const JPH::Ref<JPH::CharacterVirtual>& character : characters_) {
            Vec3 velocity = CrowdScene::velocity_towards(goal, from_jolt(character->GetPosition()));
            if (character->GetGroundState() != JPH::CharacterBase::EGroundState::OnGround)
                velocity.y = character->GetLinearVelocity().GetY();
            character->SetLinearVelocity(to_jolt(velocity) + gravity * TICK);
            character->ExtendedUpdate(TICK, gravity, settings, {}, {}, {}, {}, world_.scratch);
        }
        // Rebuilds the tree that the characters have stretched.
        world_.system.Update(TICK, 1, &world_.scratch, &world_.jobs);
    }

    std::vector<Pose> poses() const override {
        std::vector<Pose> all;
        all.reserve(characters_.size());
        for (const auto& character : characters_) all.push_back({from_jolt(character->GetPosition())});
        return all;
    }

private:
    void add_character(Vec3 start) {
        constexpr float HALF_CORE = CrowdScene::HEIGHT / 2 - CrowdScene::RADIUS;
        JPH::CharacterVirtualSettings settings;
        settings.mShape = new JPH::CapsuleShape(HALF_CORE, CrowdScene::RADIUS);
        settings.mMaxSlopeAngle = CrowdScene::MAX_SLOPE;
        settings.mSupportingVolume = {JPH::Vec3::sAxisY(), HALF_CORE};
        // Characters meet each other's bodies. With CharacterVsCharacterCollisionSimple instead, each tests
        // every other, and the crowd falls far behind its goal.
        settings.mInnerBodyShape = settings.mShape;
        settings.mInnerBodyLayer = MOVING;
        characters_.emplace_back(
            new JPH::CharacterVirtual(&settings, to_jolt(start), JPH::Quat::sIdentity(), &world_.system));
    }

    JoltWorld world_;
    std::vector<JPH::Ref<JPH::CharacterVirtual>> characters_;
    int ticks_ = 0;
};

} // namespace

std::unique_ptr<Simulated> pile_in_jolt(const std::vector<Block>& blocks) {
    start_jolt();
    return std::make_unique<JoltPile>(blocks);
}

std::unique_ptr<Simulated> crowd_in_jolt(const CrowdScene& scene) {
    start_jolt();
    return std::make_unique<JoltCrowd>(scene);
}

} // namespace physics_bench
