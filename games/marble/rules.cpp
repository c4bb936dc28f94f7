// Gems, checkpoints, falls and the goal: all that decides the score, and how a round ends.
#include "game.hpp"

namespace marble {
namespace {

constexpr int POINTS_A_GEM = 100;
constexpr int POINTS_A_MARBLE_KEPT = 250;
constexpr int POINTS_A_SECOND_SAVED = 20;
constexpr int SECONDS_TO_BEAT = 180;

std::string gem_tally(const Run& run) {
    return std::to_string(run.gems) + " of " + std::to_string(run.all_gems) + " gems";
}

void collect_gems(EventReader<Touched> touches, Query<With<Gem>> gems, Run& run, Round& round,
                  Commands& commands, EventWriter<Happened> moments) {
    for (const Touched& touch : touches) {
        if (!gems.contains(touch.thing)) continue;
        commands.despawn(touch.thing);
        ++run.gems;
        round.score += POINTS_A_GEM;
        moments.emit({Moment::Gem, touch.transform.position});
    }
}

void pass_checkpoints(EventReader<Touched> touches, Query<Checkpoint> checkpoints, Run& run,
                      EventWriter<Happened> moments, float dt) {
    run.hint_seconds += dt;
    for (const Touched& touch : touches) {
        if (!checkpoints.contains(touch.thing)) continue;
        auto [checkpoint] = checkpoints.at(touch.thing);
        if (std::exchange(checkpoint.is_reached, true)) continue;
        run.start = touch.transform.position;
        run.hint = checkpoint.hint;
        run.hint_seconds = 0;
        moments.emit({Moment::Checkpoint, run.start});
    }
}

/// A body that loses all of its speed to this damping comes to rest just at `goal`.
void float_towards(Vec3 goal, const Transform3D& transform, RigidBody3D& body) {
    constexpr float DAMPING = 3;
    body = {.velocity = (goal - transform.position) * DAMPING,
            .angular_velocity = 5.0F * UP,
            .damping = DAMPING,
            .gravity_scale = 0};
}

void reach_goal(EventReader<Touched> touches, Query<With<Goal>> goals,
                Query<const Transform3D, RigidBody3D> bodies, const Run& run, Round& round,
                EventWriter<Happened> moments) {
    for (const Touched& touch : touches) {
        if (!goals.contains(touch.thing)) continue;
        const int seconds = round.ticks_played / keel::TICKS_PER_SECOND;
        round.outcome = common::Outcome::Won;
        round.score += run.marbles * POINTS_A_MARBLE_KEPT +
                       std::max(SECONDS_TO_BEAT - seconds, 0) * POINTS_A_SECOND_SAVED;
        round.summary = gem_tally(run) + " in " + common::clock_time(seconds);
        auto [transform, body] = bodies.at(touch.marble);
        float_towards(touch.transform.position, transform, body);
        moments.emit({Moment::Goal, touch.transform.position});
    }
}

void fall(Query<Entity, const Transform3D, RigidBody3D, With<Marble>> marbles, Run& run, Round& round,
          Physics3D& physics, Commands& commands, EventWriter<Happened> moments) {
    for (auto [marble, transform, body] : marbles) {
        if (transform.position.y > ABYSS) continue;
        moments.emit({Moment::Fall, transform.position});
        if (--run.marbles == 0) {
            round.outcome = common::Outcome::Lost;
            round.summary = gem_tally(run);
            commands.despawn(marble);
        } else {
            run.hint_seconds = 0;
            body.velocity = body.angular_velocity = {};
            physics.set_position(marble, run.start + 2.0F * UP);
            moments.emit({Moment::Return, run.start + 2.0F * UP});
        }
    }
}

} // namespace

void setup_rules(World& world) {
    world.system(Phase::PostUpdate, collect_gems);
    world.system(Phase::PostUpdate, pass_checkpoints);
    world.system(Phase::PostUpdate, reach_goal);
    world.system(Phase::PostUpdate, fall);
}

} // namespace marble
