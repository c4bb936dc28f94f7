// Tiled's XML and JSON say the same things under nearly the same names. A Node is an element of the one or an
// object of the other, so what a map means is written once.
#pragma once

#include "json/document.hpp"

#include <keel/assets/load_context.hpp>
#include <keel/core/color.hpp>
#include <keel/core/math.hpp>

#include <pugixml.hpp>

#include <filesystem>

namespace keel::tiled {

class File;

/// Of a position or a length. Physics would refuse a collider that is much further out.
inline constexpr float MAX_COORDINATE = 1e9F;

/// An absent one is false, and has no fields or children. A value that is not as asked for throws an error
/// with the file and the line.
class Node {
public:
    Node() = default;
    Node(const File& file, pugi::xml_node element) : file_(&file), element_(element) {}
    Node(const File& file, json::Value value) : file_(&file), json_(value) {}

    explicit operator bool() const { return element_ || json_; }
    const File& file() const { return *file_; }
    // For the few places in which the two forms really differ. One of them is absent.
    pugi::xml_node xml() const { return element_; }
    json::Value json() const { return json_; }

    /// The element's name, or the object's "type".
    std::string_view kind() const;

    /// An attribute, or a member that is not an array or an object.
    std::optional<std::string_view> find(const char* name) const;
    std::string text(const char* name, std::string_view fallback = "") const {
        return std::string(find(name).value_or(fallback));
    }
    bool flag(const char* name, bool fallback = false) const;
    /// At most `furthest` from zero.
    float real(const char* name, float fallback = 0, float furthest = MAX_COORDINATE) const;
    Vec2 pair(const char* x, const char* y, Vec2 fallback = {}) const {
        return {real(x, fallback.x), real(y, fallback.y)};
    }
    /// Without a fallback, it must be there.
    std::int64_t whole(const char* name, std::int64_t least, std::int64_t most,
                       std::optional<std::int64_t> fallback = {}) const;
    int integer(const char* name, int least, int most, std::optional<int> fallback = {}) const {
        return static_cast<int>(whole(name, least, most, fallback));
    }
    /// From "#RRGGBB" or "#AARRGGBB", with or without the "#".
    std::optional<Color> color(const char* name) const;
    /// A path in the file, as a path from the map's folder to the file that it means.
    std::filesystem::path path(const char* name) const;

    /// The index among `choices` of a field whose default is the first of them.
    std::size_t choice(const char* name, std::initializer_list<std::string_view> choices) const;

    Node child(const char* name) const;
    /// In XML, the elements of that name, or all with null. In JSON, those of the array.
    std::vector<Node> children(const char* element_name, const char* array_name) const;
    /// What XML keeps in a child element of this name, JSON keeps in the object itself.
    Node within(const char* element_name) const { return element_ ? child(element_name) : *this; }

    [[noreturn]] void fail(std::string_view problem) const;

private:
    [[noreturn]] void fail_expecting(const char* name, std::string_view wanted) const;

    const File* file_ = nullptr;
    pugi::xml_node element_;
    json::Value json_;
};

/// A map, a tileset or a template.
class File {
public:
    /// `path` is from the map's folder. Throws unless the file holds a `kind`.
    File(LoadContext& context, std::filesystem::path path, std::string text, std::string_view kind);

    const std::filesystem::path& path() const { return path_; }
    LoadContext& context() const { return context_; }
    Node root() const { return json_ ? Node(*this, json_->root()) : Node(*this, xml_.document_element()); }

    [[noreturn]] void fail_at(std::ptrdiff_t offset, std::string_view problem) const;

private:
    LoadContext& context_;
    std::filesystem::path path_;
    std::string xml_text_;
    pugi::xml_document xml_;
    std::optional<json::Document> json_;
};

} // namespace keel::tiled
