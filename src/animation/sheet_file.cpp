#include "sheet_file.hpp"

#include "sheet_frames.hpp"
#include "sheet_tags.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>

namespace keel::animation {
namespace {

SpriteClip read_tag(json::Value tag) {
    constexpr std::array<std::string_view, 4> DIRECTIONS{"forward", "reverse", "pingpong",
                                                         "pingpong_reverse"};
    // Beyond any sheet, and safe to add and subtract.
    constexpr int FURTHEST = 1 << 28;
    SpriteClip clip{std::string(tag["name"].string()), tag["from"].as<int>(), tag["to"].as<int>()};
    clip.first = std::clamp(clip.first, -FURTHEST, FURTHEST);
    clip.last = std::clamp(clip.last, -FURTHEST, FURTHEST);

    const auto* direction = std::ranges::find(DIRECTIONS, tag.get<std::string>("direction", "forward"));
    if (direction == DIRECTIONS.end())
        tag["direction"].fail_expecting("forward, reverse, pingpong or pingpong_reverse");
    clip.direction = static_cast<ClipDirection>(direction - DIRECTIONS.begin());

    // Aseprite writes this number as a string.
    if (const json::Value repeat = tag.find("repeat")) {
        const auto passes = repeat.is(json::Kind::String) ? json::parse_number<std::uint16_t>(repeat.text())
                                                          : repeat.as<std::uint16_t>();
        if (!passes) repeat.fail_expecting("a count");
        clip.passes = *passes;
    }
    return clip;
}

/// Tools that sort a hash's keys put frame 10 before frame 2.
void sort_by_number(std::span<PackedFrame> frames) {
    std::set<std::optional<int>> numbers;
    for (const PackedFrame& frame : frames) {
        const FrameName name = FrameName::parse(frame.name);
        if (name.stem != FrameName::parse(frames.front().name).stem || !numbers.insert(name.number).second)
            return;
    }
    std::ranges::sort(frames, {},
                      [](const PackedFrame& frame) { return FrameName::parse(frame.name).number; });
}

void read_frames(json::Value list, std::size_t page, std::vector<PackedFrame>& frames) {
    const std::size_t before = frames.size();
    if (list.is(json::Kind::Array)) {
        for (const json::Value frame : list.elements()) {
            const json::Value name = frame.find("filename");
            frames.push_back(read_frame(frame, name.is(json::Kind::String) ? name.text() : "", page));
        }
    } else {
        for (const auto& [name, frame] : list.members())
            frames.push_back(read_frame(frame, name.text(), page));
        sort_by_number(std::span(frames).subspan(before));
    }
}

/// Aseprite names no image if it was asked only for the data, and files get renamed in pairs.
std::filesystem::path find_image(json::Value description, LoadContext& file, bool is_only_page) {
    const json::Value given = description.find("image");
    const std::string written(given && !given.is(json::Kind::Null) ? given.string() : "");
    if (const auto found = written.empty() ? std::nullopt : file.find(written)) return *found;
    for (const char* extension : {".png", ".jpg", ".jpeg", ".bmp", ".tga"}) {
        const auto namesake = is_only_page ? file.find_namesake(extension) : std::nullopt;
        if (!namesake) continue;
        if (!written.empty())
            file.warn(
                fmt::format(R"(there is no "{}", so it uses "{}")", written, namesake->generic_string()));
        return *namesake;
    }
    return written.empty() ? file.path().filename().replace_extension(".png")
                           : std::filesystem::path(written);
}

Handle<Texture> texture_of(std::span<const std::filesystem::path> images, std::span<PackedFrame> frames,
                           LoadContext& file) {
    const auto options = file.options<TextureOptions>();
    if (std::ranges::none_of(frames, &PackedFrame::needs_unpacking))
        return file.load<Texture>(images.front(), options);
    std::vector<Image> pages;
    for (const std::filesystem::path& image : images) {
        const std::string bytes = file.read(image);
        pages.push_back(decode_image(std::as_bytes(std::span(bytes))));
    }
    return file.add("untrimmed", Texture{unpack(pages, frames), options});
}

/// TexturePacker lists each animation's frames by name. A clip is a run, so scattered ones are copied.
void add_animations(json::Value animations, std::span<const std::string_view> frame_names,
                    SpriteSheet& sheet) {
    std::map<std::string_view, int> places;
    for (int place = 0; const std::string_view name : frame_names) places.emplace(name, place++);
    for (const auto& [name, list] : animations.members()) {
        std::vector<int> frames;
        for (const json::Value frame : list.elements()) {
            if (!places.contains(frame.string())) frame.fail("the sheet has no frame of this name");
            frames.push_back(places[frame.text()]);
        }
        if (frames.empty()) continue;
        int first = frames.front();
        if (std::ranges::adjacent_find(frames, [](int a, int b) { return b != a + 1; }) != frames.end()) {
            first = static_cast<int>(sheet.frames.size());
            for (const int frame : frames)
                sheet.frames.push_back(sheet.frames[static_cast<std::size_t>(frame)]);
        }
        sheet.clips.push_back({std::string(name.text()), first, first + static_cast<int>(frames.size()) - 1});
    }
}

/// Only the first of a name could be played.
void rename_repeats(std::span<SpriteClip> clips, LoadContext& file) {
    std::set<std::string> taken;
    for (const SpriteClip& clip : clips) taken.insert(clip.name);
    std::map<std::string, int> counts;
    for (SpriteClip& clip : clips) {
        const std::string name = clip.name;
        int& count = counts[name];
        if (++count == 1) continue;
        while (!taken.insert(clip.name = fmt::format("{} {}", name, count)).second) ++count;
        file.warn(fmt::format("it has more than one tag '{}', so one is called '{}'", name, clip.name));
    }
}

/// Only the text: the colour that goes with it is for the editor's timeline.
void warn_of_user_data(json::Value meta, LoadContext& file) {
    const auto list_in = [](json::Value owner, const char* key) {
        std::vector<json::Value> items;
        if (const json::Value list = owner.find(key); list.is(json::Kind::Array)) {
            for (const json::Value item : list.elements())
                if (item.is(json::Kind::Object)) items.push_back(item);
        }
        return items;
    };
    const auto has_data = [](json::Value item) {
        const json::Value data = item.find("data");
        return data.is(json::Kind::String) && !data.text().empty();
    };
    std::vector<std::string> owners;
    const auto add = [&](std::string_view kind, json::Value item) {
        const json::Value name = item.find("name");
        owners.push_back(fmt::format("{} '{}'", kind, name.is(json::Kind::String) ? name.text() : ""));
    };
    for (const json::Value tag : list_in(meta, "frameTags")) {
        if (has_data(tag)) add("tag", tag);
    }
    for (const json::Value layer : list_in(meta, "layers")) {
        if (has_data(layer)) add("layer", layer);
        if (std::ranges::any_of(list_in(layer, "cels"), has_data)) add("the cels of layer", layer);
    }
    if (!owners.empty()) file.warn(fmt::format("the user data of {} is left out", fmt::join(owners, ", ")));
}

void warn_of_unused_data(json::Value meta, std::span<const PackedFrame> frames, LoadContext& file) {
    std::vector<std::string> slices;
    if (const json::Value list = meta.find("slices"); list.is(json::Kind::Array)) {
        for (const json::Value slice : list.elements()) slices.push_back(slice.get<std::string>("name", ""));
    }
    if (!slices.empty()) file.warn(fmt::format("its slices are left out: '{}'", fmt::join(slices, "', '")));
    const auto has_pivot = [](const PackedFrame& frame) {
        return std::ranges::any_of(std::array{"pivot", "anchor"}, [&](const char* key) {
            const json::Value point = frame.source.find(key);
            return Vec2{point.get("x", 0.5F), point.get("y", 0.5F)} != Vec2(0.5F);
        });
    };
    if (std::ranges::any_of(frames, has_pivot))
        file.warn("its frames' pivots are left out: set the Sprite's anchor");
}

} // namespace

SpriteSheet read_sheet_file(LoadContext& file) {
    const json::Document document(std::string(file.text()), file.path().string());
    const json::Value root = document.root();
    const json::Value meta = root.find("meta");

    // Each image's description, and its frames.
    std::vector<std::pair<json::Value, json::Value>> pages;
    if (const json::Value textures = root.find("textures"); textures && !root.find("frames")) {
        for (const json::Value page : textures.elements()) pages.emplace_back(page, page["frames"]);
    } else {
        pages.emplace_back(meta, root["frames"]);
    }
    std::vector<PackedFrame> frames;
    std::vector<std::filesystem::path> images;
    for (const auto& [description, list] : pages) {
        const std::size_t before = frames.size();
        read_frames(list, images.size(), frames);
        if (const json::Value size = description.find("size")) {
            for (const PackedFrame& frame : std::span(frames).subspan(before))
                check_within(frame, pixel_pair(size, "w", "h"));
        }
        images.push_back(find_image(description, file, pages.size() == 1));
    }
    if (frames.empty()) root.fail("the sheet has no frames");

    SpriteSheet sheet{.texture = texture_of(images, frames, file)};
    std::vector<std::string_view> names;
    for (const PackedFrame& frame : frames) {
        sheet.frames.push_back({{frame.position, frame.whole_size}, frame.seconds});
        names.push_back(frame.name);
    }
    std::vector<SpriteClip> tags;
    if (const json::Value list = meta.find("frameTags"); list && !list.is(json::Kind::Null)) {
        for (const json::Value tag : list.elements()) tags.push_back(read_tag(tag));
    }
    sheet.clips = clips_of(tags, names, file);
    if (const json::Value animations = root.find("animations"); animations.is(json::Kind::Object))
        add_animations(animations, names, sheet);
    rename_repeats(sheet.clips, file);
    warn_of_unused_data(meta, frames, file);
    warn_of_user_data(meta, file);
    return sheet;
}

} // namespace keel::animation
