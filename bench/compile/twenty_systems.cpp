// Compiled by the "compile" suite: twenty systems over ten types, for Keel or for EnTT.
#ifdef FOR_ENTT
#include <entt/entity/registry.hpp>
#else
#include <keel/ecs.hpp>
#endif

#include <utility>

namespace {

template <int N>
struct Value {
    float value = 0;
};

template <int N>
using Written = Value<N % 10>;
template <int N>
using Read = const Value<(N + 1 + N / 10) % 10>;

#ifdef FOR_ENTT
template <int N>
void step(entt::registry& registry, float dt) {
    registry.view<Written<N>, Read<N>>().each(
        [dt](Written<N>& to, Read<N>& from) { to.value += from.value * dt; });
}

template <int... N>
void run(std::integer_sequence<int, N...>) {
    entt::registry registry;
    registry.emplace<Value<0>>(registry.create());
    (step<N>(registry, 1), ...);
}
#else
template <int N>
void step(keel::Query<Written<N>, Read<N>> query, float dt) {
    query.each([dt](Written<N>& to, Read<N>& from) { to.value += from.value * dt; });
}

template <int... N>
void run(std::integer_sequence<int, N...>) {
    keel::World world;
    world.spawn(Value<0>{});
    (world.system(keel::Phase::Update, step<N>), ...);
    world.tick();
}
#endif

} // namespace

int main() {
    run(std::make_integer_sequence<int, 20>());
}
