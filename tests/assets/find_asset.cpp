// A game in miniature, which the tests copy into a project and start from various folders. It exits with the
// width of the image that it found, or 0.
#include <keel/assets/assets.hpp>

int main() {
    keel::World world;
    keel::Assets& assets = keel::setup_assets(world);
    const auto hero = assets.load<keel::Texture>("hero.png");
    return assets.state(hero) == keel::AssetState::Ready ? assets.get(hero)->image.width : 0;
}
