// Runs tinygltf over the engine's files instead of the disk.
#include "assets/json_document.hpp"
#include "model/gltf.hpp"

#include <fmt/format.h>

#include <array>
#include <charconv>
#include <cstring>
#include <deque>

namespace keel::model::gltf {
namespace {

constexpr std::array<std::string_view, 4> EXTENSIONS{"KHR_materials_emissive_strength", "KHR_materials_unlit",
                                                     "KHR_mesh_quantization", "KHR_texture_transform"};

std::string_view json_chunk_of(std::string_view glb) {
    constexpr std::size_t HEADER = 20;
    std::array<std::uint32_t, HEADER / 4> words{};
    std::memcpy(words.data(), glb.data(), std::min(glb.size(), HEADER));
    const auto [magic, version, file_size, chunk_size, chunk_type] = words;
    if (glb.size() < HEADER || glb.size() < file_size) throw Error("the file is cut short");
    if (version != 2) throw Error(fmt::format("it is glTF {}, and only 2.0 can be read", version));
    return glb.substr(HEADER, chunk_size);
}

/// Looks at the JSON before tinygltf does, which recurses without limit, gives no line numbers, and fails on
/// a compressed file for some other reason than its extension. Returns the buffers' files, in order.
std::deque<std::filesystem::path> survey(std::string_view text) {
    const json::Document document(std::string(text), "JSON");
    const json::Value root = document.root();
    if (const std::string_view version = root["asset"]["version"].string(); !version.starts_with("2."))
        throw Error(fmt::format("it is glTF {}, and only 2.0 can be read", version));
    for (const std::string& name : root.get("extensionsRequired", std::vector<std::string>())) {
        if (std::ranges::count(EXTENSIONS, name) == 0) {
            throw Error(fmt::format("it requires the extension {}, and Keel has only {}", name,
                                    fmt::join(EXTENSIONS, ", ")));
        }
    }
    std::deque<std::filesystem::path> files;
    if (const json::Value buffers = root.find("buffers")) {
        for (const json::Value buffer : buffers.elements()) {
            const json::Value uri = buffer.find("uri");
            if (uri && !uri.string().starts_with("data:")) files.push_back(path_of_uri(uri.string()));
        }
    }
    return files;
}

/// tinygltf asks for the buffers in order and then for the images, which are assets of their own. The names
/// that it passes are no use, since it reads a plus sign as a space.
struct BufferFiles {
    LoadContext& context;
    std::deque<std::filesystem::path> left;

    static bool read(std::vector<unsigned char>* bytes, std::string*, const std::string&, void* self) {
        auto& files = *static_cast<BufferFiles*>(self);
        if (files.left.empty()) return false;
        const std::string text = files.context.read(files.left.front());
        files.left.pop_front();
        bytes->assign(text.begin(), text.end());
        return true;
    }
};

/// Keeps the bytes of a data URI. Those of a buffer view are unchecked here, and can be found later.
bool keep_image_bytes(tinygltf::Image* image, int, std::string*, std::string*, int, int,
                      const unsigned char* bytes, int size, void*) {
    if (image->bufferView == -1) image->image.assign(bytes, bytes + size);
    return true;
}

} // namespace

std::filesystem::path path_of_uri(std::string_view uri) {
    std::string path;
    for (std::size_t i = 0; i < uri.size(); ++i) {
        const char* digits = uri.data() + i + 1;
        std::uint8_t byte = 0;
        const bool is_escape = uri[i] == '%' && i + 2 < uri.size() &&
                               std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
        path += is_escape ? static_cast<char>(byte) : uri[i];
        if (is_escape) i += 2;
    }
    return path;
}

tinygltf::Model parse(LoadContext& context) {
    const std::string_view text = context.text();
    const bool is_binary = text.starts_with("glTF");
    BufferFiles buffers{context, survey(is_binary ? json_chunk_of(text) : text)};

    tinygltf::TinyGLTF parser;
    parser.SetImageLoader(keep_image_bytes, nullptr);
    parser.SetFsCallbacks({.FileExists = [](const std::string&, void*) { return true; },
                           .ExpandFilePath = [](const std::string& path, void*) { return path; },
                           .ReadWholeFile = BufferFiles::read,
                           .WriteWholeFile = nullptr,
                           .user_data = &buffers});
    tinygltf::Model source;
    std::string errors;
    std::string warnings;
    const char* start = text.data();
    const auto size = static_cast<unsigned>(text.size());
    const bool is_parsed =
        is_binary ? parser.LoadBinaryFromMemory(&source, &errors, &warnings,
                                                reinterpret_cast<const unsigned char*>(start), size)
                  : parser.LoadASCIIFromString(&source, &errors, &warnings, start, size, "");
    if (is_parsed) return source;
    std::ranges::replace(errors, '\n', ' ');
    throw Error(errors.empty() ? "it is not valid glTF" : errors);
}

} // namespace keel::model::gltf
