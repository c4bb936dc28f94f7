// The schemas and event logs of the engine's own types are compiled once, in the library, and not again in
// each file of a game that names them. That is a fifth of such a file's time. keel.hpp includes this last.
#pragma once

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types.

// Only the library's own source defines this, as nothing.
#ifndef KEEL_DETAIL_EXTERN
#define KEEL_DETAIL_EXTERN extern
#endif
#define KEEL_DETAIL_SCHEMA(Type) KEEL_DETAIL_EXTERN template const Schema& schema_of<Type>();
#define KEEL_DETAIL_EVENT(Type)                                                                              \
    KEEL_DETAIL_SCHEMA(Type) KEEL_DETAIL_EXTERN template class detail::TypedEventLog<Type>;

namespace keel {

// A type whose schema calls into its module does not belong here, since every game would then link that
// module.

KEEL_DETAIL_EACH(KEEL_DETAIL_SCHEMA, bool, int, std::uint32_t, std::uint64_t, float, double, std::string,
                 Vec2, Vec3, IVec2, Quat, Color, Rect, Entity, Random, Transform2D, Transform3D, Parent, Name)
KEEL_DETAIL_EACH(KEEL_DETAIL_SCHEMA, Sprite, Camera2D, TextLabel, ParticleEmitter2D, SpriteAnimation, Timer,
                 Tween)
KEEL_DETAIL_EACH(KEEL_DETAIL_EVENT, Quit, Teleported, ButtonPressed, ParticleBurst2D, TimerFinished)
#ifndef KEEL_NO_AUDIO
KEEL_DETAIL_SCHEMA(AudioSource)
#endif
#ifndef KEEL_NO_PHYSICS
KEEL_DETAIL_EACH(KEEL_DETAIL_SCHEMA, RigidBody2D, Collider2D, CharacterController2D)
KEEL_DETAIL_EVENT(CollisionEvent2D)
#endif
#ifndef KEEL_NO_3D
KEEL_DETAIL_EACH(KEEL_DETAIL_SCHEMA, MeshRenderer, ModelInstance, AnimationPlayer, Camera3D, OrbitControls,
                 DirectionalLight, PointLight, ParticleEmitter3D)
KEEL_DETAIL_EVENT(ParticleBurst3D)
#endif
#if !defined(KEEL_NO_3D) && !defined(KEEL_NO_PHYSICS)
KEEL_DETAIL_EACH(KEEL_DETAIL_SCHEMA, RigidBody3D, Collider3D, CharacterController3D)
KEEL_DETAIL_EVENT(CollisionEvent3D)
#endif

} // namespace keel

// NOLINTEND(bugprone-macro-parentheses)
