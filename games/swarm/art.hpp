#pragma once

#include <keel/keel.hpp>

namespace swarm {

/// A resource. Everything that has a direction points along +x.
struct Art {
    keel::Handle<keel::Texture> ship;
    keel::Handle<keel::Texture> drone;
    keel::Handle<keel::Texture> glow;
    keel::Handle<keel::Texture> ring;
    keel::Handle<keel::Texture> floor;
};

Art make_art(keel::Assets& assets);

} // namespace swarm
