// Mistakes that must be caught at compile time; CMakeLists.txt compiles this once for each.
#include <keel/ecs/world.hpp>

struct Score {
    int points = 0;
};

#ifdef MISUSE_UnreflectedField
struct Player {
    Score score;
};
KEEL_REFLECT(Player, score)
#endif

void misuse(keel::World& world) {
#if defined(MISUSE_DuplicateComponent)
    world.spawn(Score{}, Score{});
#elif defined(MISUSE_DtByReference)
    world.system(keel::Phase::Update, [](const float&) {});
#elif defined(MISUSE_ResourceByValue)
    world.system(keel::Phase::Update, [](Score) {});
#elif defined(MISUSE_CommandsByValue)
    world.system(keel::Phase::Update, [](keel::Commands) {});
#elif defined(MISUSE_GenericLambda)
    world.system(keel::Phase::Update, [](auto&) {});
#elif defined(MISUSE_WrongLoopBody)
    world.query<const Score>().each([](Score&) {});
#elif defined(MISUSE_BodyTakesACopy)
    world.query<Score>().each([](Score score) { ++score.points; });
#elif defined(MISUSE_GenericBodyTakesACopy)
    world.query<keel::Entity, Score>().par_each([](keel::Entity, auto score) { ++score.points; });
#elif defined(MISUSE_SingleOfAnotherType)
    world.query<Score>().single<float>();
#elif defined(MISUSE_NegatedFunction)
    bool (*is_over)() = nullptr;
    world.system(keel::Phase::Update, [] {}, {.run_if = !is_over});
#elif defined(MISUSE_ChangedOutsideASystem)
    world.query<keel::Changed<Score>>();
#elif defined(MISUSE_ChangedOpaqueType)
    struct Action {
        std::function<void()> run;
    };
    world.system(keel::Phase::Update, [](keel::Query<keel::Changed<Action>>) {});
#elif defined(MISUSE_OnlyOptional)
    world.query<keel::Optional<Score>>();
#elif defined(MISUSE_UnreflectedField)
    world.spawn(Player{});
#endif
}
