// Some of the engine's components share or hide their contents, and Changed must see through that.
#include <keel/keel.hpp>

#include <gtest/gtest.h>

namespace watched {
namespace {

template <class T, class Edit>
void expect_only_the_edit_is_noticed(Edit edit) {
    keel::World world;
    std::size_t changed = 0;
    world.system(keel::Phase::PreRender, [&](keel::Query<keel::Changed<T>> rows) { changed = rows.count(); });
    const keel::Entity entity = world.spawn(T{});
    world.flush();
    world.tick();
    world.set(entity, T{});
    world.tick();
    EXPECT_EQ(changed, 0U) << keel::type_name<T>();
    edit(*world.get<T>(entity));
    world.tick();
    EXPECT_EQ(changed, 1U) << keel::type_name<T>();
}

TEST(Changed, WorksOnTheEnginesComponents) {
    using namespace keel;
    expect_only_the_edit_is_noticed<Transform3D>([](Transform3D& transform) { transform.rotation.x = 1; });
    expect_only_the_edit_is_noticed<Sprite>([](Sprite& sprite) { sprite.color.a = 0.5F; });
    expect_only_the_edit_is_noticed<TextLabel>([](TextLabel& label) { label.text = "Ow"; });
    expect_only_the_edit_is_noticed<TileLayer>([](TileLayer& layer) { layer.tiles.set({3, 4}, {1}); });
    expect_only_the_edit_is_noticed<Collider2D>(
        [](Collider2D& collider) { collider.shape = Polygon{{{0, 0}, {1, 0}, {0, 1}}}; });
}

} // namespace
} // namespace watched
