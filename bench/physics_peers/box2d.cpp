#include "peers.hpp"

#include <box2d/box2d.h>

#include <cmath>

namespace physics_bench {
namespace {

class Box2DPile final : public Simulated {
public:
    explicit Box2DPile(const std::vector<Block>& blocks) {
        b2WorldDef settings = b2DefaultWorldDef();
        settings.gravity = {0, -GRAVITY};
        world_ = b2CreateWorld(&settings);
        for (const Block& block : blocks) add(block);
    }
    ~Box2DPile() override { b2DestroyWorld(world_); }

    void tick() override { b2World_Step(world_, TICK, 4); }

    std::vector<Pose> poses() const override {
        std::vector<Pose> all;
        all.reserve(bodies_.size());
        for (const b2BodyId body : bodies_) {
            const auto [position, rotation] = b2Body_GetTransform(body);
            all.push_back({{position.x, position.y, 0},
                           glm::angleAxis(std::atan2(rotation.s, rotation.c), Vec3(0, 0, 1))});
        }
        return all;
    }

private:
    void add(const Block& block) {
        b2BodyDef body = b2DefaultBodyDef();
        body.type = block.is_wall ? b2_staticBody : b2_dynamicBody;
        body.position = {block.position.x, block.position.y};
        body.enableSleep = false;
        bodies_.push_back(b2CreateBody(world_, &body));

        b2ShapeDef shape = b2DefaultShapeDef();
        shape.material.friction = PAIR_FRICTION;
        shape.material.restitution = PAIR_ELASTICITY;
        shape.density = 1 / (BLOCK_SIZE * BLOCK_SIZE * (block.is_ball ? keel::PI / 4 : 1));
        if (block.is_ball) {
            const b2Circle circle{{}, BLOCK_SIZE / 2};
            b2CreateCircleShape(bodies_.back(), &shape, &circle);
        } else {
            const b2Polygon box = b2MakeBox(block.size.x / 2, block.size.y / 2);
            b2CreatePolygonShape(bodies_.back(), &shape, &box);
        }
    }

    b2WorldId world_{};
    std::vector<b2BodyId> bodies_;
};

} // namespace

std::unique_ptr<Simulated> pile_in_box2d(const std::vector<Block>& blocks) {
    return std::make_unique<Box2DPile>(blocks);
}

} // namespace physics_bench
