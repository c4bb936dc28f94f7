#pragma once

#include "support/errors.hpp"
#include "support/files.hpp"

#include <keel/assets/assets.hpp>
#include <keel/scene/scene.hpp>
#include <keel/transform/hierarchy.hpp>

struct Health {
    int points = 100;
    float regeneration = 0.5F;

    bool operator==(const Health&) const = default;
};
KEEL_REFLECT(Health, points, regeneration)

struct Follows {
    keel::Entity leader{};
};
KEEL_REFLECT(Follows, leader)

struct Picture {
    keel::Handle<keel::Texture> texture{};
};
KEEL_REFLECT(Picture, texture)

class SceneFiles : public testing::Test {
protected:
    std::filesystem::path file_of(std::string_view text) const {
        support::write_file(folder / "level.json", text);
        return folder / "level.json";
    }
    std::string text_of(const keel::World& from, const keel::SceneSaveOptions& options = {}) const {
        keel::save_scene(from, saved, options);
        return support::read_file(saved);
    }

    support::ScratchFolder folder;
    std::filesystem::path saved = folder / "saved.json";
    keel::World world;
};
