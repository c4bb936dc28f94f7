#pragma once

#include "face.hpp"

namespace keel::text {

/// Covers all that is inside the outline, or within `radius` pixels of it. The outline is in 64ths of a
/// pixel.
GlyphBitmap rasterize_dilated(FT_Outline& outline, float radius);

} // namespace keel::text
