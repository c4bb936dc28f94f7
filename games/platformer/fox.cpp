// How the fox runs, jumps, gets hurt and looks.
#include "game.hpp"

namespace platformer {
namespace {

using Body = keel::CharacterController2D;

constexpr keel::Capsule2 SHAPE{.radius = 4.5F, .height = 16};
constexpr Vec2 TO_CENTRE{0, SHAPE.height / 2};
constexpr Vec2 SPRITE_SIZE{24, 24};
constexpr float RUN_SPEED = 110;
/// Clears three tiles upwards, or four across.
constexpr float JUMP_SPEED = 315;
constexpr float FASTEST_FALL = 340;
constexpr float GRACE_SECONDS = 0.1F;
constexpr float WATER_LEVEL = 12;

void count_down(Query<Fox> foxes, float dt) {
    for (auto [fox] : foxes) {
        for (float* seconds : {&fox.may_jump, &fox.wants_jump, &fox.stunned, &fox.unhurtable})
            *seconds = std::max(*seconds - dt, 0.0F);
    }
}

/// False on the title screen, at the gate and after the end.
bool is_in_control(const keel::State<Screen>& screen, const Round& round, Query<const Level> levels) {
    return common::is_playing(screen, round) && !levels.single<Level>().seconds_left;
}

void come_to_rest(Query<Body, const Transform2D, keel::With<Fox>> foxes) {
    for (auto [body, transform] : foxes) {
        body.velocity.x = 0;
        // Out of sight under the water, it need not fall for ever.
        if (transform.position.y < -SPRITE_SIZE.y) body = {.gravity_scale = 0};
    }
}

void run(Query<const Fox, Body> foxes, const keel::Actions& actions, float dt) {
    for (auto [fox, body] : foxes) {
        body.drop_through = actions.strength("drop") > 0.9F;
        if (fox.stunned > 0) continue;
        const float most = (body.on_ground ? 1100.0F : 800.0F) * dt;
        body.velocity.x += std::clamp(actions.axis("run") * RUN_SPEED - body.velocity.x, -most, most);
    }
}

void jump(Query<Fox, Body, const Transform2D> foxes, const keel::Actions& actions,
          EventReader<Bounce> bounces, EventWriter<Effect> effects) {
    for (auto [fox, body, transform] : foxes) {
        if (body.on_ground && body.velocity.y <= 0) fox.may_jump = GRACE_SECONDS;
        if (actions.is_pressed("jump")) fox.wants_jump = GRACE_SECONDS;
        if (!bounces.empty()) {
            body.velocity.y = bounces.back().speed;
            fox.may_jump = 0;
            fox.is_jumping = false;
        } else if (fox.may_jump > 0 && fox.wants_jump > 0 && fox.stunned == 0) {
            body.velocity.y = JUMP_SPEED;
            fox.may_jump = fox.wants_jump = 0;
            fox.is_jumping = true;
            effects.emit({Cue::Jump, transform.position});
        } else if (fox.is_jumping && !actions.is_down("jump")) {
            body.velocity.y = std::min(body.velocity.y, body.velocity.y / 2);
            fox.is_jumping = false;
        }
        body.velocity.y = std::max(body.velocity.y, -FASTEST_FALL);
        fox.fall_speed = -body.velocity.y;
    }
}

void feel(Query<const Fox, const Body, const Transform2D> foxes, const keel::Physics2D& physics,
          EventWriter<Touched> touches, EventWriter<Effect> effects) {
    for (const auto [fox, body, transform] : foxes) {
        if (body.on_ground && fox.fall_speed > 150) effects.emit({Cue::Land, transform.position});
        for (const Entity entity : physics.overlap(SHAPE, transform.position + TO_CENTRE))
            touches.emit({entity});
    }
}

void lose_heart(Fox& fox, Round& round) {
    fox.unhurtable = 1.5F;
    if (--fox.hearts > 0) return;
    round.outcome = common::Outcome::Lost;
    round.summary = "Play again from the last lantern";
}

void get_hurt(Query<Fox, Body, const Transform2D> foxes, EventReader<Hurt> hurts, Round& round,
              EventWriter<Effect> effects) {
    for (auto [fox, body, transform] : foxes) {
        if (hurts.empty() || fox.unhurtable > 0) continue;
        body.velocity = {std::copysign(80.0F, transform.position.x - hurts.back().from.x), 180};
        fox.stunned = 0.3F;
        fox.is_jumping = false;
        lose_heart(fox, round);
        effects.emit({Cue::Hurt, transform.position + TO_CENTRE});
    }
}

void fall_in(Query<Entity, Fox, Body, const Transform2D> foxes, Query<const Level> levels,
             keel::Physics2D& physics, Round& round, EventWriter<Effect> effects) {
    for (auto [entity, fox, body, transform] : foxes) {
        if (transform.position.y > WATER_LEVEL) continue;
        effects.emit({Cue::Splash, transform.position + 2.0F * TO_CENTRE});
        lose_heart(fox, round);
        if (fox.hearts <= 0) continue;
        body.velocity = {};
        fox.stunned = 0.4F;
        physics.set_position(entity, levels.single<Level>().start);
    }
}

const char* clip_of(const Fox& fox, const Body& body, const Level& level) {
    if (fox.stunned > 0 || fox.hearts <= 0) return "hurt";
    if (!body.on_ground) return body.velocity.y > 0 ? "jump" : "fall";
    if (level.seconds_left) return "cheer";
    return std::abs(body.velocity.x) > 10 ? "run" : "idle";
}

void pose(Query<const Fox, const Body, keel::Sprite, keel::SpriteAnimation> foxes, Query<const Level> levels,
          EventReader<Effect> effects) {
    for (auto [fox, body, sprite, animation] : foxes) {
        animation.play(clip_of(fox, body, levels.single<Level>()));
        if (fox.stunned == 0 && body.velocity.x != 0) sprite.flip_x = body.velocity.x < 0;
        sprite.color.a = std::fmod(fox.unhurtable, 0.15F) > 0.075F ? 0.35F : 1;

        // It stretches as it leaps and squashes as it lands, then springs back.
        sprite.size = keel::mix(sprite.size, SPRITE_SIZE, 0.2F);
        for (const Effect& effect : effects) {
            if (effect.cue == Cue::Jump || effect.cue == Cue::Spring) sprite.size = {19, 29};
            if (effect.cue == Cue::Land) sprite.size = {29, 19};
        }
    }
}

} // namespace

Entity spawn_fox(World& world, Entity level, Vec2 position) {
    return world.spawn(
        Fox{}, keel::Parent{level}, Transform2D{position}, Body{.step_height = 3},
        keel::Collider2D{.shape = SHAPE, .category_bits = ALIVE, .mask_bits = GROUND, .offset = TO_CENTRE},
        keel::Sprite{.size = SPRITE_SIZE, .anchor = {0.5F, 0.04F}},
        keel::SpriteAnimation{world.resource<keel::Assets>().load<keel::SpriteSheet>("fox.json"), "idle"});
}

void setup_fox(World& world) {
    const keel::SystemOptions in_control{.run_if = is_in_control};
    world.system(Phase::Update, count_down);
    world.system(Phase::Update, come_to_rest, {.run_if = !keel::Condition(is_in_control)});
    world.system(Phase::Update, run, in_control);
    world.system(Phase::Update, jump, in_control);
    world.system(Phase::Update, get_hurt, in_control);
    world.system(Phase::PostUpdate, feel, in_control);
    world.system(Phase::PostUpdate, fall_in, in_control);
    world.system(Phase::PostUpdate, pose);
}

} // namespace platformer
