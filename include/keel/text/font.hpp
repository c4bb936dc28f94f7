#pragma once

#include <keel/assets/handle.hpp>

#include <memory>
#include <string>

namespace keel {

class Assets;

namespace text {
class Face;
class LayoutCache;
} // namespace text

/// An asset: a TrueType or OpenType font, which serves every size. The default one is the built-in font.
class Font {
public:
    Font() = default;
    /// From a font file's contents. Throws if they are not a font with outlines or colour bitmaps.
    explicit Font(std::string bytes);
    Font(Font&&) = default;
    Font& operator=(Font&&) = default;

    static void keel_on_register(Assets& assets);

private:
    friend class text::LayoutCache;

    std::shared_ptr<text::Face> face_;
};

} // namespace keel
