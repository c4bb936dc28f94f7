#pragma once

#include <keel/assets/assets.hpp>
#include <keel/assets/texture.hpp>

namespace swarm {

/// A resource. Everything that has a direction points along +x.
struct Art {
    keel::Handle<keel::Texture> ship;
    keel::Handle<keel::Texture> drone;
    keel::Handle<keel::Texture> bolt;
    keel::Handle<keel::Texture> ring;
    keel::Handle<keel::Texture> nebula;
};

Art make_art(keel::Assets& assets);

} // namespace swarm
