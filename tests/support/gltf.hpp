// Writes small glTF files, so that a test shows the very numbers that it loads.
#pragma once

#include "support/files.hpp"

#include <fmt/format.h>

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace support {

class GltfWriter {
public:
    /// Adds a buffer view, and gives its number.
    template <class T>
    std::size_t view(const std::vector<T>& values, std::string_view more = "") {
        views_.push_back(fmt::format(R"({{"buffer": 0, "byteOffset": {}, "byteLength": {}{}}})",
                                     buffer_.size(), values.size() * sizeof(T), more));
        buffer_.append(reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T));
        buffer_.resize((buffer_.size() + 3) / 4 * 4);
        return views_.size() - 1;
    }

    /// Adds an accessor with these JSON members. Accessors are numbered from 0 in the order of the calls.
    void accessor(std::string_view members) { accessors_.push_back(fmt::format("{{{}}}", members)); }

    /// Adds a view and its accessor. `T` is float or an unsigned integer.
    template <class T>
    void accessor(std::size_t width, const std::vector<T>& values, std::string_view more = "") {
        const int component = std::is_same_v<T, float> ? 5126 : 5121 + sizeof(T) / 2 * 2;
        const std::string type = width == 1 ? "SCALAR" : width == 16 ? "MAT4" : fmt::format("VEC{}", width);
        accessor(fmt::format(R"("bufferView": {}, "componentType": {}, "type": "{}", "count": {}{})",
                             view(values), component, type, values.size() / width, more));
    }

    /// `members` is the rest of the top-level object. A .gltf file gets a "data +1.bin" beside it.
    void save(const std::filesystem::path& path, std::string_view members) const {
        const bool is_binary = path.extension() == ".glb";
        std::string json = fmt::format(
            R"({{"asset": {{"version": "2.0"}}, "buffers": [{{"byteLength": {}{}}}],
                "bufferViews": [{}], "accessors": [{}], {}}})",
            buffer_.size(), is_binary ? "" : R"(, "uri": "data%20+1.bin")", fmt::join(views_, ", "),
            fmt::join(accessors_, ", "), members);
        if (!is_binary) {
            write_file(path.parent_path() / "data +1.bin", buffer_);
            write_file(path, json);
            return;
        }
        json.resize((json.size() + 3) / 4 * 4, ' ');
        write_file(path, "glTF" + word(2) + word(28 + json.size() + buffer_.size()) + word(json.size()) +
                             "JSON" + json + word(buffer_.size()) + std::string("BIN\0", 4) + buffer_);
    }

private:
    static std::string word(std::size_t number) {
        const auto narrow = static_cast<std::uint32_t>(number);
        return {reinterpret_cast<const char*>(&narrow), 4};
    }

    std::string buffer_;
    std::vector<std::string> views_;
    std::vector<std::string> accessors_;
};

} // namespace support
