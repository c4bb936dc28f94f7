#include "sprite_pass.hpp"

#include "directions.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <limits>
#include <span>
#include <utility>

namespace keel::render2d {
namespace {

using simd::Float4;

/// The corner that shows the picture's top-left, and the way that the edges run from it, each as x, x, y, y.
struct Corner {
    Float4 start;
    Float4 heading;
};

/// Unflipped, flipped in x, in y, and in both.
constexpr std::array<Corner, 4> CORNERS{{{Float4{0, 0, 1, 1}, Float4{1, 1, -1, -1}},
                                         {Float4{1, 1, 1, 1}, Float4{-1, -1, -1, -1}},
                                         {Float4{0, 0, 0, 0}, Float4{1, 1, 1, 1}},
                                         {Float4{1, 1, 0, 0}, Float4{-1, -1, 1, 1}}}};

/// x, x, y, y.
Float4 doubled(const Vec2& v) {
    return simd::pick<0, 0, 1, 1>(simd::load_pair(&v));
}

/// One bit for each sprite of a block.
using SpriteMask = std::uint64_t;

std::size_t lowest_of(SpriteMask mask) {
    return static_cast<std::size_t>(std::countr_zero(mask));
}

/// A few sprites, which go through each step together. Then sines are found four at a time, and neither
/// having a parent nor being out of view costs a branch that cannot be predicted. Inlined into one function,
/// the steps would run out of registers.
class SpriteBlock {
public:
    static constexpr std::size_t CAPACITY = std::numeric_limits<SpriteMask>::digits;

    explicit SpriteBlock(const Poses& poses) : poses_(poses) {}

    /// Takes the visible ones among the next `rows`.
    template <class Iterator>
    [[gnu::noinline]] void fill(Iterator& next, std::size_t rows) {
        Iterator row = std::move(next);
        const auto blender = poses_.history().blender();
        std::size_t size = 0;
        SpriteMask children = 0;
        for (; rows > 0; --rows, ++row) {
            const auto [entity, transform, sprite, parent, effect] = *row;
            if (!sprite.visible) continue;
            members_[size] = {&sprite, parent, effect, entity};
            blender.blend(entity, transform, transforms_[size]);
            children |= SpriteMask{parent != nullptr} << size;
            ++size;
        }
        next = std::move(row);
        size_ = size;
        children_ = children;
    }

    [[gnu::noinline]] void find_world_poses(PoseCache<Affine2D>& ancestors) {
        const World& world = poses_.world();
        const auto blender = poses_.history().blender();
        // Most parents are roots, which cost less to work out with the block than to remember.
        std::size_t count = 0;
        for (SpriteMask left = children_; left != 0; left &= left - 1) {
            const std::size_t child = lowest_of(left);
            const Entity parent = members_[child].parent->entity;
            links_[count++] = {child, parent, world.get<Transform2D>(parent), world.get<Parent>(parent)};
        }
        for (std::size_t i = 0; i < count; ++i) {
            if (const Link& link = links_[i]; link.transform)
                blender.blend(link.parent, *link.transform, transforms_[size_ + i]);
            else
                transforms_[size_ + i] = {};
        }
        convert_transforms(size_ + count);
        for (std::size_t i = 0; i < count; ++i) {
            const Link& link = links_[i];
            WideAffine parent = affines_[size_ + i];
            if (link.grandparent)
                parent = WideAffine::of(poses_.in_world(link.grandparent->entity, ancestors)) * parent;
            affines_[link.child] = parent * affines_[link.child];
        }
    }

    void snap_to_pixels(PixelSnap& snap) {
        for (std::size_t i = 0; i < size_; ++i) {
            Float4& origin = affines_[i].origin;
            const Vec2 snapped = snap.place(members_[i].entity, {origin[0], origin[1]});
            // The last lane keeps the exact height, which is what a y-sorted layer goes by.
            origin = Float4{snapped.x, snapped.y, snapped.x, origin[3]};
        }
    }

    /// Turns poses into the shapes of quads, and notes which are in view.
    [[gnu::noinline]] void cull(QuadLayers& part) {
        SpriteMask shown = 0;
        for (std::size_t i = 0, size = size_; i < size; ++i) {
            const Sprite& sprite = *members_[i].sprite;
            const WideAffine pose{affines_[i].axes, simd::pick<0, 1, 0, 1>(affines_[i].origin)};
            const Corner& corner = CORNERS[(sprite.flip_x ? 1U : 0U) + (sprite.flip_y ? 2U : 0U)];
            const Float4 extent = doubled(sprite.size);
            const WideAffine shape{pose.axes * (corner.heading * extent),
                                   pose.point((corner.start - doubled(sprite.anchor)) * extent)};
            shapes_[i] = shape;
            shown |= SpriteMask{part.is_in_view(shape)} << i;
        }
        part.count_culled(size_ - static_cast<std::size_t>(std::popcount(shown)));
        shown_ = shown;
    }

    void paint(QuadLayers& part, std::vector<TextureUse>& missing_textures) const {
        paint_some(shown_, part, missing_textures);
    }

    /// The same, for a world that has clips. The sprites between the clipped ones still go together.
    [[gnu::noinline]] void paint_clipped(QuadLayers& part, std::vector<TextureUse>& missing_textures,
                                         const Clips& clips, Clips::Cache& cache) const {
        SpriteMask unpainted = shown_;
        for (SpriteMask left = shown_ & maybe_clipped(clips); left != 0; left &= left - 1) {
            const std::size_t i = lowest_of(left);
            const std::optional<Rect> clip = clips.of(members_[i].entity, cache);
            if (!clip) continue;
            const SpriteMask own = SpriteMask{1} << i;
            const SpriteMask earlier = own - 1;
            paint_some(unpainted & earlier, part, missing_textures);
            unpainted &= ~(earlier | own);
            part.set_clip(clip);
            if (part.is_in_view(shapes_[i]))
                paint_some(own, part, missing_textures);
            else
                part.count_culled(1);
            part.set_clip({});
        }
        paint_some(unpainted, part, missing_textures);
    }

private:
    /// Rules out nearly all that have no clip, with no lookup.
    SpriteMask maybe_clipped(const Clips& clips) const {
        SpriteMask maybe = 0;
        for (std::size_t i = 0; i < size_; ++i)
            maybe |= SpriteMask{clips.may_have_own(members_[i].entity)} << i;
        for (const Link& link : std::span(links_).first(static_cast<std::size_t>(std::popcount(children_))))
            maybe |= SpriteMask{link.grandparent != nullptr || clips.may_have_own(link.parent)} << link.child;
        return maybe;
    }

    [[gnu::noinline]] void paint_some(SpriteMask some, QuadLayers& part,
                                      std::vector<TextureUse>& missing_textures) const {
        for (SpriteMask left = some; left != 0; left &= left - 1) {
            const std::size_t i = lowest_of(left);
            const Sprite& sprite = *members_[i].sprite;
            const SpriteEffect* effect = members_[i].effect;
            const TextureUse use{sprite.texture, effect != nullptr && static_cast<bool>(effect->shader)};
            if (const TextureRegion* image = part.find(use)) [[likely]]
                part.add(shapes_[i], *image, sprite.region, sprite.color,
                         {sprite.layer, affines_[i].origin[3], effect});
            else
                missing_textures.push_back(use);
        }
    }

    struct Member {
        const Sprite* sprite = nullptr;
        const Parent* parent = nullptr;
        const SpriteEffect* effect = nullptr;
        Entity entity;
    };
    /// A child, and its parent's components. They are looked up in a loop of their own, so that the cache
    /// misses overlap.
    struct Link {
        std::size_t child = 0;
        Entity parent;
        const Transform2D* transform = nullptr;
        const Parent* grandparent = nullptr;
    };

    /// Affine2D::of, for at least the first `count`.
    void convert_transforms(std::size_t count) {
        using simd::pick;
        // Each step is one long chain, and a processor overlaps more turns of a short loop than of a long
        // one.
        const std::size_t fours = (count + 3) / 4;
        for (std::size_t i = 0; i < fours; ++i) {
            const Transform2D* four = &transforms_[4 * i];
            quarter_turns_[i] = to_quarter_turns(
                Float4{four[0].rotation, four[1].rotation, four[2].rotation, four[3].rotation});
        }
        for (std::size_t i = 0; i < fours; ++i) directions_[i] = directions(quarter_turns_[i]);
        for (std::size_t i = 0; i < fours; ++i) {
            const auto convert = [&](std::size_t lane, Float4 turned_axes) {
                const Transform2D& transform = transforms_[4 * i + lane];
                affines_[4 * i + lane] = {turned_axes * doubled(transform.scale),
                                          simd::load_pair(&transform.position)};
            };
            const auto [cosines, sines] = directions_[i];
            const Float4 x_low = pick<0, 4, 1, 5>(cosines, sines);
            const Float4 y_low = pick<0, 4, 1, 5>(-sines, cosines);
            const Float4 x_high = pick<2, 6, 3, 7>(cosines, sines);
            const Float4 y_high = pick<2, 6, 3, 7>(-sines, cosines);
            convert(0, pick<0, 1, 4, 5>(x_low, y_low));
            convert(1, pick<2, 3, 6, 7>(x_low, y_low));
            convert(2, pick<0, 1, 4, 5>(x_high, y_high));
            convert(3, pick<2, 3, 6, 7>(x_high, y_high));
        }
    }

    const Poses& poses_;
    std::size_t size_ = 0;
    SpriteMask children_ = 0;
    SpriteMask shown_ = 0;
    std::array<Member, CAPACITY> members_{};
    std::array<Link, CAPACITY> links_{};
    // These four hold the members', and then those of the children's parents.
    std::array<Transform2D, 2 * CAPACITY> transforms_{};
    std::array<Float4, 2 * CAPACITY / 4> quarter_turns_{};
    std::array<Directions, 2 * CAPACITY / 4> directions_{};
    std::array<WideAffine, 2 * CAPACITY> affines_{};
    std::array<WideAffine, CAPACITY> shapes_{};
};

} // namespace

SpritePass::SpritePass(World& world, const Poses& poses, const Clips& clips)
    : poses_(poses),
      clips_(clips),
      sprites_(world.query<Entity, const Transform2D, const Sprite, Optional<const Parent>,
                           Optional<const SpriteEffect>>()) {}

void SpritePass::paint(DrawList& list) {
    // PixelSnap keeps one table for all sprites, which only one thread may write.
    PixelSnap* const snap = list.pass().snap;
    const detail::Slices slices(poses_.world(), sprites_.count(), snap ? 1 : detail::Slices::MOST);
    while (true) {
        const std::span<QuadLayers> parts = list.add_parts(slices.size());
        slices.run([&](detail::Slice slice) { paint_slice(slice, snap, parts[slice.index]); });

        // Only this thread can upload a texture, so the rare pass that shows a new one is made twice.
        bool is_complete = true;
        for (const Worker& worker : std::span(workers_).first(slices.size())) {
            for (const TextureUse use : worker.missing_textures) list.texture(use);
            is_complete = is_complete && worker.missing_textures.empty();
        }
        if (is_complete) return;
        list.remove_parts(slices.size());
    }
}

void SpritePass::paint_slice(detail::Slice slice, PixelSnap* snap, QuadLayers& part) {
    auto& [ancestors, clips, missing_textures] = workers_[slice.index];
    clips.forget();
    ancestors.forget();
    missing_textures.clear();
    SpriteBlock block(poses_);
    auto row = sprites_.begin();
    row.skip(slice.first);
    for (std::size_t first = slice.first; first < slice.end; first += SpriteBlock::CAPACITY) {
        block.fill(row, std::min(SpriteBlock::CAPACITY, slice.end - first));
        block.find_world_poses(ancestors);
        if (snap) block.snap_to_pixels(*snap);
        block.cull(part);
        if (clips_.is_empty())
            block.paint(part, missing_textures);
        else
            block.paint_clipped(part, missing_textures, clips_, clips);
    }
}

} // namespace keel::render2d
