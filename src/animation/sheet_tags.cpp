#include "sheet_tags.hpp"

#include "json/document.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <map>
#include <numeric>
#include <set>

namespace keel::animation {
namespace {

int length_of(const SpriteClip& tag) {
    return tag.last - tag.first + 1;
}

/// Frames that were exported one after another from one sprite, layer and tag.
struct Run {
    std::string_view stem{};
    /// The sprite's title, and its layer if they are split.
    std::string_view source{};
    /// In the sheet.
    int first = 0;
    /// Ascending. At first as in the frames' names, and in the end their places on the timeline.
    std::vector<int> numbers{};
    /// The tag that it was exported for.
    const SpriteClip* tag = nullptr;

    int size() const { return static_cast<int>(numbers.size()); }
    bool is_in_place() const { return numbers.front() == first && numbers.back() == first + size() - 1; }
    bool fits(const SpriteClip& other) const { return other.first >= 0 && other.last <= numbers.back(); }
    void count_from(int start) { std::iota(numbers.begin(), numbers.end(), start); }

    void start_at(const SpriteClip& exported) {
        tag = &exported;
        // Old versions number from the start of the timeline, and new ones from that of the tag.
        if (numbers.back() < length_of(exported)) {
            for (int& number : numbers) number += exported.first;
        } else if (numbers.front() < exported.first || numbers.back() > exported.last) {
            count_from(exported.first);
        }
    }

    /// Those of its frames that are in the tag. With none, the clip ends before it begins.
    SpriteClip clip_of(SpriteClip clip) const {
        clip.first =
            first + static_cast<int>(std::ranges::lower_bound(numbers, clip.first) - numbers.begin());
        clip.last =
            first + static_cast<int>(std::ranges::upper_bound(numbers, clip.last) - numbers.begin()) - 1;
        return clip;
    }
};

std::string_view title_of(std::string_view source) {
    return source.ends_with(')') ? source.substr(0, source.find(" (")) : source;
}

std::string_view tag_name_in(std::string_view stem) {
    const std::size_t mark = stem.rfind(" #");
    return mark == std::string_view::npos ? "" : stem.substr(mark + 2);
}

class TagPlacer {
public:
    TagPlacer(std::span<const SpriteClip> tags, std::span<const std::string_view> frame_names,
              LoadContext& file)
        : tags_(tags), frame_count_(static_cast<int>(frame_names.size())), file_(file) {
        for (const SpriteClip& tag : tags) {
            if (!tag.name.empty()) tags_by_name_[tag.name].push_back(&tag);
        }
        for (const std::string_view name : frame_names) add_frame(name);
    }

    std::vector<SpriteClip> place() {
        if (tags_.empty()) {
            add_clips_from_names();
        } else if (runs_.size() > 1 && std::ranges::all_of(runs_, &Run::is_in_place)) {
            add_tags_as_listed();
        } else if (find_split_tags()) {
            add_split_tags();
        } else if (runs_.size() == 1) {
            place_lone_run();
            for (const SpriteClip& tag : tags_) add_clip(tag, runs_.front());
        } else {
            add_split_sources();
        }
        warn_of_lost_frames();
        return named_clips();
    }

private:
    struct PlacedClip {
        SpriteClip clip{};
        std::string_view source{};
    };

    const SpriteClip* find_tag(std::string_view name) const {
        const auto found = tags_by_name_.find(name);
        return found == tags_by_name_.end() ? nullptr : found->second.front();
    }

    void add_frame(std::string_view text) {
        FrameName name = FrameName::parse(text);
        has_default_names_ = has_default_names_ && name.is_default;
        bool goes_on = !runs_.empty() && runs_.back().stem == name.stem;
        if (goes_on && name.number) goes_on = *name.number > runs_.back().numbers.back();
        // A tag of one frame gets no number, so the 2 in "hero #hit 2.aseprite" may be a part of its name.
        const std::string_view whole = text.substr(0, text.rfind('.'));
        if (const SpriteClip* tag = find_tag(tag_name_in(whole));
            tag && name.number && length_of(*tag) == 1) {
            const SpriteClip* open = goes_on ? find_tag(tag_name_in(name.stem)) : nullptr;
            if (!open || *name.number >= length_of(*open)) {
                name = {whole};
                goes_on = false;
            }
        }
        if (!goes_on)
            runs_.push_back(
                {name.stem, name.stem, runs_.empty() ? 0 : runs_.back().first + runs_.back().size()});
        std::vector<int>& numbers = runs_.back().numbers;
        numbers.push_back(name.number.value_or(goes_on ? numbers.back() + 1 : 0));
    }

    void add_tags_as_listed() {
        Run whole{.numbers = std::vector<int>(static_cast<std::size_t>(frame_count_))};
        whole.count_from(0);
        for (const SpriteClip& tag : tags_) add_clip(tag, whole);
    }

    /// For split tags that were exported without the list of tags.
    void add_clips_from_names() {
        for (const Run& run : runs_) {
            const std::string_view name = tag_name_in(run.stem);
            if (name.empty() || !has_default_names_) continue;
            clips_.push_back({{std::string(name), run.first, run.first + run.size() - 1},
                              run.stem.substr(0, run.stem.size() - name.size() - 2)});
        }
    }

    /// Whether each run was exported for a tag: by Aseprite's own names, or else by any that hold the tag's.
    bool find_split_tags() {
        const auto has_tag = [&](const Run& run) { return find_tag(tag_name_in(run.stem)) != nullptr; };
        const auto is_run_of = [](const Run& run, const SpriteClip& tag) {
            return !tag.name.empty() && run.stem.find(tag.name) != std::string_view::npos &&
                   run.size() <= length_of(tag);
        };
        if (std::ranges::all_of(runs_, has_tag)) {
            // Tags may share a name, and then their runs come in their order.
            std::map<std::string_view, std::size_t> earlier;
            for (Run& run : runs_) {
                const std::string_view name = tag_name_in(run.stem);
                const auto& namesakes = tags_by_name_.at(name);
                run.start_at(*namesakes[std::min(earlier[run.stem]++, namesakes.size() - 1)]);
                run.source.remove_suffix(name.size() + 2);
            }
            return true;
        }
        if (runs_.size() < 2 || !std::ranges::equal(runs_, tags_, is_run_of)) return false;
        for (std::size_t i = 0; i < runs_.size(); ++i) {
            runs_[i].start_at(tags_[i]);
            runs_[i].source = "";
        }
        return true;
    }

    void add_split_tags() {
        std::set<const SpriteClip*> exported;
        for (const Run& run : runs_) exported.insert(run.tag);
        std::set<std::pair<const SpriteClip*, std::string_view>> added;
        for (const SpriteClip& tag : tags_) {
            const bool has_own_run = exported.contains(&tag);
            for (const Run& run : runs_) {
                const bool is_inside = tag.first >= run.tag->first && tag.last <= run.tag->last;
                const bool has_it = has_own_run ? run.tag == &tag : is_inside;
                if (has_it && added.emplace(&tag, run.source).second) add_clip(tag, run);
            }
        }
    }

    /// The frames are the whole timeline, a part of it, or one tag whose name they do not give.
    void place_lone_run() {
        Run& run = runs_.front();
        const int last_tagged = std::ranges::max(tags_, {}, &SpriteClip::last).last;
        if (last_tagged < frame_count_) {
            // Names may count from one, and some versions move the tags when they leave out empty frames.
            if (last_tagged == frame_count_ - 1 || !has_default_names_) run.count_from(0);
            return;
        }
        const bool has_own_numbers = run.numbers.back() != frame_count_ - 1;
        if (has_own_numbers && (has_default_names_ || run.numbers.back() != frame_count_)) return;
        run.count_from(0);
        if (const SpriteClip* tag = guess_lone_tag(run)) run.count_from(tag->first);
    }

    const SpriteClip* guess_lone_tag(const Run& run) const {
        std::vector<const SpriteClip*> fitting;
        for (const SpriteClip& tag : tags_) {
            if (length_of(tag) == run.size()) fitting.push_back(&tag);
        }
        const std::string clues = fmt::format("{}/{}", file_.path().stem().string(), run.stem);
        const auto named_length = [&](const SpriteClip* tag) {
            return clues.find(tag->name) == std::string::npos ? 0 : tag->name.size();
        };
        if (fitting.empty()) return nullptr;
        if (const SpriteClip* named = std::ranges::max(fitting, {}, named_length); named_length(named) > 0)
            return named;
        const bool is_start_of_timeline = std::ranges::count(tags_, run.size() - 1, &SpriteClip::last) > 0;
        if (fitting.size() > 1) {
            file_.warn(
                fmt::format("{} tags have as many frames as it holds, and it is taken to hold the first: "
                            "put the tag's name in the file's name",
                            fitting.size()));
        }
        return is_start_of_timeline ? nullptr : fitting.front();
    }

    /// For split layers and for several sprites, each of which has its tags listed in turn.
    void add_split_sources() {
        std::vector<std::span<const Run>> sprites;
        for (auto at = runs_.begin(); at != runs_.end();) {
            const auto end = std::find_if(at, runs_.end(), [&](const Run& run) {
                return title_of(run.source) != title_of(at->source);
            });
            sprites.emplace_back(at, end);
            at = end;
        }
        const auto has_layer = [](const Run& run) { return title_of(run.source) != run.source; };
        const std::vector<std::size_t> owners = sprites.size() == 1 && std::ranges::all_of(runs_, has_layer)
                                                    ? std::vector<std::size_t>(tags_.size())
                                                    : owners_of_tags(sprites);
        for (std::size_t i = 0; i < owners.size(); ++i) {
            for (const Run& run : sprites[owners[i]]) add_clip(tags_[i], run);
        }
        if (owners.empty()) add_tags_as_listed();
    }

    /// Empty if the tags count through the whole sheet instead, as they do in a file that no Aseprite wrote.
    std::vector<std::size_t> owners_of_tags(std::span<const std::span<const Run>> sprites) const {
        std::vector<std::size_t> owners;
        std::size_t sprite = 0;
        bool starts_again = false;
        std::set<std::string_view> names;
        for (std::size_t i = 0; i < tags_.size(); ++i) {
            const SpriteClip& tag = tags_[i];
            // A sprite's tags are sorted by their first frames, and then longest first.
            const bool is_in_order =
                i == 0 || std::pair(tag.first, -tag.last) > std::pair(tags_[i - 1].first, -tags_[i - 1].last);
            const bool is_repeat = !names.insert(tag.name).second && tag.first <= tags_[i - 1].last;
            if (!is_in_order || is_repeat) {
                ++sprite;
                starts_again = true;
                names = {tag.name};
            }
            const auto fits = [&](const Run& run) { return run.fits(tag); };
            while (sprite < sprites.size() && std::ranges::none_of(sprites[sprite], fits)) ++sprite;
            if (sprite >= sprites.size()) return {};
            owners.push_back(sprite);
        }
        return starts_again || has_default_names_ ? owners : std::vector<std::size_t>();
    }

    void add_clip(const SpriteClip& tag, const Run& run) {
        const SpriteClip clip = run.clip_of(tag);
        if (length_of(clip) < 1) return;
        clips_.push_back({clip, run.source});
        most_frames_[&tag] = std::max(most_frames_[&tag], length_of(clip));
    }

    void warn_of_lost_frames() {
        std::vector<std::string_view> absent;
        for (const SpriteClip& tag : tags_) {
            const int frames = most_frames_[&tag];
            if (frames == 0)
                absent.push_back(tag.name);
            else if (frames < length_of(tag))
                file_.warn(fmt::format("the tag '{}' has only {} of its {} frames", tag.name, frames,
                                       length_of(tag)));
        }
        if (!absent.empty())
            file_.warn(fmt::format("it has no frames of these tags, so they are left out: '{}'",
                                   fmt::join(absent, "', '")));
    }

    /// A bare name is the first source's that has the tag. With several sources, each has "source/tag" too.
    std::vector<SpriteClip> named_clips() const {
        const auto all_share = [&](auto part_of) {
            return std::ranges::all_of(clips_, [&](const PlacedClip& placed) {
                return part_of(placed.source) == part_of(clips_.front().source);
            });
        };
        std::vector<SpriteClip> clips;
        std::map<std::string_view, std::string_view> first_sources;
        for (const auto& [clip, source] : clips_) {
            if (first_sources.emplace(clip.name, source).first->second == source) clips.push_back(clip);
        }
        if (all_share(std::identity())) return clips;
        const bool is_one_sprite = all_share(title_of);
        for (const auto& [clip, source] : clips_) {
            const std::size_t title = title_of(source).size();
            const bool is_layer = is_one_sprite && title < source.size();
            const std::string_view prefix =
                is_layer ? source.substr(title + 2, source.size() - title - 3) : source;
            clips.emplace_back(clip).name = fmt::format("{}/{}", prefix, clip.name);
        }
        return clips;
    }

    std::span<const SpriteClip> tags_;
    int frame_count_;
    LoadContext& file_;
    std::map<std::string_view, std::vector<const SpriteClip*>> tags_by_name_;
    std::vector<Run> runs_;
    bool has_default_names_ = true;
    std::vector<PlacedClip> clips_;
    /// In any one clip of each tag.
    std::map<const SpriteClip*, int> most_frames_;
};

} // namespace

FrameName FrameName::parse(std::string_view name) {
    constexpr std::string_view DIGITS = "0123456789";
    const bool is_default = name.ends_with(".aseprite") || name.ends_with(".ase");
    // A sprite that was never saved has a dot, but no extension.
    if (const std::size_t dot = name.rfind('.');
        dot != std::string_view::npos && name.find_first_of("0123456789 ", dot) == std::string_view::npos)
        name = name.substr(0, dot);
    std::string_view stem = name.substr(0, name.find_last_not_of(DIGITS) + 1);
    const auto number = json::parse_number<std::uint16_t>(name.substr(stem.size()));
    if (!number) return {name, {}, is_default};
    if (stem.ends_with(' ')) stem.remove_suffix(1);
    return {stem, *number, is_default};
}

std::vector<SpriteClip> clips_of(std::span<const SpriteClip> tags,
                                 std::span<const std::string_view> frame_names, LoadContext& file) {
    return TagPlacer(tags, frame_names, file).place();
}

} // namespace keel::animation
