#pragma once

#include <keel/gfx/graphics.hpp>

namespace keel::saves {

/// What has been drawn of this frame so far, at twice a thumbnail's size.
Image take_picture(const Graphics& graphics);
/// Halves such a picture, and makes a JPEG of it.
std::string encode_thumbnail(const Image& picture);

} // namespace keel::saves
