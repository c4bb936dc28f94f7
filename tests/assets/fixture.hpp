#pragma once

#include "support/errors.hpp"
#include "support/files.hpp"

#include <keel/assets/assets.hpp>

#include <algorithm>
#include <sstream>
#include <thread>

struct Tuning {
    float speed = 1;
    keel::Handle<keel::Texture> icon{};
};
KEEL_REFLECT(Tuning, speed, icon)

struct Page {
    std::string text = "blank";
};

/// A format that uses all that a loader can. It is a series of `page LABEL FILE` and `cover FILE`.
struct Book {
    std::vector<keel::Handle<Page>> pages{};
    keel::Handle<keel::Texture> cover{};
};

inline Book load_book(keel::LoadContext& file) {
    Book book;
    std::istringstream words{std::string(file.text())};
    for (std::string verb, label, path; words >> verb;) {
        if (verb == "page" && words >> label >> path)
            book.pages.push_back(file.add(label, Page{file.read(path)}));
        else if (verb == "cover" && words >> path)
            book.cover = file.load<keel::Texture>(path, {.filter = keel::Filter::Linear});
        else
            throw std::runtime_error("no such verb: " + verb);
    }
    return book;
}

inline keel::Image image_of_width(int width) {
    return {width, 1, std::vector<keel::Pixel>(static_cast<std::size_t>(width), {10, 20, 30, 255})};
}

inline std::ptrdiff_t count_lines(std::string_view text) {
    return std::ranges::count(text, '\n');
}

class AssetFolder : public testing::Test {
protected:
    AssetFolder() { assets.add_loader<Book, Page>({".book"}, load_book); }

    void write(const std::filesystem::path& name, std::string_view text) const {
        support::write_file(folder / name, text);
    }
    void write_image(const std::filesystem::path& name, int width) const {
        keel::save_png(image_of_width(width), folder / name);
    }
    int width_of(keel::Handle<keel::Texture> texture) const { return assets.get(texture)->image.width; }

    /// Ticks until `is_done`, and gives up only after far longer than any machine needs.
    template <class Condition>
    [[nodiscard]] bool tick_until(Condition is_done) {
        for (int ticks = 0; ticks < 20'000 && !is_done(); ++ticks) {
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
            world.tick();
        }
        return is_done();
    }

    support::ScratchFolder folder;
    keel::World world;
    keel::Assets& assets = keel::setup_assets(world, {.folder = folder.path()});
};
