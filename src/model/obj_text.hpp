// tinyobjloader reads numbers well, but knows nothing of continued lines, comments after a statement or names
// with spaces, and counts a face's corners in a byte. So it is given tidied text, and the rest is read here.
#pragma once

#include <cstddef>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace keel::model {

/// The time to cut a face into triangles grows faster than its corners do.
inline constexpr std::size_t MAX_FACE_CORNERS = 4096;

struct ObjText {
    struct Face {
        std::size_t corners = 0;
        /// In `material_names`.
        std::size_t material = 0;
    };

    /// For tinyobjloader. Each statement keeps its line number.
    std::string geometry{};
    /// In the order in which tinyobjloader gives them.
    std::vector<Face> faces{};
    /// Each once. The first is empty, for faces that have no material.
    std::vector<std::string> material_names{""};
    /// What follows each `mtllib`.
    std::vector<std::string> libraries{};
    /// Such as "lines".
    std::set<std::string_view> left_out{};
};

ObjText tidy_obj(std::string_view text);
std::string tidy_mtl(std::string_view text);

/// A name may hold a "#", as "Material #26" does, so this is only a second guess at it.
std::string_view without_comment(std::string_view name);
/// The files that one `mtllib` lists, if it is not all one name.
std::vector<std::string> split_libraries(std::string_view list);
std::string unquoted(std::string_view name);

} // namespace keel::model
