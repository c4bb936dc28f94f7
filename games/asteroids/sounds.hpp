#pragma once

#include <keel/assets/assets.hpp>
#include <keel/audio/sound.hpp>

namespace asteroids {

/// A resource. composer.cpp makes the files.
struct Sounds {
    explicit Sounds(keel::Assets& assets)
        : laser(assets.load<keel::Sound>("laser.ogg")),
          clink(assets.load<keel::Sound>("clink.ogg")),
          blast(assets.load<keel::Sound>("blast.ogg")),
          reward(assets.load<keel::Sound>("reward.ogg")),
          engine(assets.load<keel::Sound>("engine.ogg")),
          siren(assets.load<keel::Sound>("siren.ogg")),
          alert(assets.load<keel::Sound>("alert.ogg")) {}

    keel::Handle<keel::Sound> laser, clink, blast, reward, engine, siren, alert;
};

} // namespace asteroids
