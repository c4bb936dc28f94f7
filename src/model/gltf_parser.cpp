// Runs tinygltf over a file's JSON. Buffers and images are found here instead: it would refuse a buffer that
// is padded, and read a plus sign in a file's name as a space.
#include "files/file_names.hpp"
#include "gltf.hpp"

#include <array>
#include <optional>

namespace keel::model::gltf {
namespace {

struct Chunks {
    std::string_view json;
    std::string_view binary{};
};

template <std::size_t N>
std::array<std::uint32_t, N> leading_words(std::string_view bytes) {
    std::array<std::uint32_t, N> words{};
    if (bytes.size() < sizeof(words)) throw Error("the file is cut short");
    bytes.copy(reinterpret_cast<char*>(words.data()), sizeof(words));
    return words;
}

Chunks chunks_of(std::string_view file) {
    if (!file.starts_with("glTF")) return {file};
    constexpr std::size_t FILE_HEADER = 12;
    constexpr std::size_t CHUNK_HEADER = 8;
    const auto [magic, version, file_size] = leading_words<3>(file);
    if (file.size() < file_size) throw Error("the file is cut short");
    if (version != 2) throw Error(fmt::format("it is glTF {}, and only 2.0 can be read", version));

    std::string_view rest = file.substr(FILE_HEADER);
    const auto take_chunk = [&rest] {
        const auto [size, type] = leading_words<2>(rest);
        const std::string_view chunk = rest.substr(CHUNK_HEADER, size);
        rest.remove_prefix(CHUNK_HEADER + chunk.size());
        return chunk;
    };
    const std::string_view json = take_chunk();
    // Some exporters pad it with zeros in place of spaces.
    return {json.substr(0, json.find_last_not_of('\0') + 1), rest.size() < CHUNK_HEADER ? "" : take_chunk()};
}

/// tinygltf has no way to skip a section, but passes over a key that it does not know.
std::string hide_sections(std::string_view text, json::Value root) {
    constexpr std::array<std::string_view, 4> HIDDEN{"buffers", "cameras", "extensions", "images"};
    const char* first_key = root.members().take().key.text().data();
    const std::size_t first_offset = text.find('"') + 1;
    std::string edited(text);
    for (const json::Member member : root.members()) {
        const std::string_view key = member.key.text();
        if (std::ranges::count(HIDDEN, key) > 0)
            edited.at(first_offset + static_cast<std::size_t>(key.data() - first_key)) = '_';
    }
    return edited;
}

std::vector<unsigned char> bytes_of_data_uri(std::string_view uri) {
    // tinygltf knows only a few media types, and none of them matters.
    const std::string plain =
        fmt::format("data:application/octet-stream;base64,{}", uri.substr(uri.find(',') + 1));
    std::vector<unsigned char> bytes;
    std::string media_type;
    if (!tinygltf::DecodeDataURI(&bytes, media_type, plain, 0, false))
        throw Error("its data URI is not base64");
    return bytes;
}

/// Files get renamed in pairs. The length, give or take padding, tells the buffer from another export's.
std::optional<std::string> read_renamed(json::Value buffer, LoadContext& context) {
    const auto namesake = context.find_namesake(".bin");
    if (!namesake) return std::nullopt;
    std::string bytes = context.read(*namesake);
    const auto length = buffer.get<std::size_t>("byteLength", 0);
    if (bytes.size() < length || bytes.size() - length >= 4) return std::nullopt;
    return bytes;
}

std::vector<unsigned char> read_buffer(json::Value buffer, bool is_sole, std::string_view binary_chunk,
                                       LoadContext& context) {
    const json::Value named = buffer.find("uri");
    const std::string_view uri = named ? named.string() : "";
    if (uri.starts_with("data:")) return bytes_of_data_uri(uri);
    if (uri.empty() && !binary_chunk.empty()) return {binary_chunk.begin(), binary_chunk.end()};
    const std::filesystem::path path =
        uri.empty() ? context.path().filename().replace_extension(".bin") : path_of_uri(uri);
    std::optional<std::string> bytes;
    if (is_sole && !context.find(path)) bytes = read_renamed(buffer, context);
    if (!bytes) bytes = context.read(path);
    return {bytes->begin(), bytes->end()};
}

tinygltf::Image read_image(json::Value given) {
    tinygltf::Image image;
    if (const json::Value view = given.find("bufferView"))
        image.bufferView = view.as<int>();
    else if (const std::string_view uri = given["uri"].string(); uri.starts_with("data:"))
        image.image = bytes_of_data_uri(uri);
    else
        image.uri = uri;
    return image;
}

/// "file:///C:/art/a.png" is "C:/art/a.png", and "file:///home/a.png" is "/home/a.png".
std::string_view without_file_scheme(std::string_view uri) {
    constexpr std::string_view SCHEME = "file:";
    if (!uri.starts_with(SCHEME)) return uri;
    uri.remove_prefix(SCHEME.size());
    if (uri.starts_with("///")) uri.remove_prefix(2);
    const bool has_drive = uri.size() > 2 && uri[0] == '/' && uri[2] == ':';
    return has_drive ? uri.substr(1) : uri;
}

} // namespace

std::filesystem::path path_of_uri(std::string_view uri) {
    return detail::percent_decoded(without_file_scheme(uri));
}

tinygltf::Model parse(const ModelFile& file) {
    const Chunks chunks = chunks_of(file.context().text());
    // Keel's reader goes first, since tinygltf recurses without limit and gives no line numbers.
    const json::Document document(std::string(chunks.json), "JSON");
    const json::Value root = document.root();
    survey(root, file);

    const std::string text = hide_sections(chunks.json, root);
    tinygltf::Model source;
    std::string errors;
    std::string warnings;
    if (!tinygltf::TinyGLTF().LoadASCIIFromString(&source, &errors, &warnings, text.data(),
                                                  static_cast<unsigned>(text.size()), "")) {
        std::ranges::replace(errors, '\n', ' ');
        throw Error(errors.empty() ? "it is not valid glTF" : errors);
    }
    for (const json::Value buffer : elements_of(root, "buffers")) {
        const std::size_t index = source.buffers.size();
        const bool is_sole = index == 0 && root["buffers"].elements().count() == 1;
        source.buffers.emplace_back().data = within("buffer", index, [&] {
            return read_buffer(buffer, is_sole, index == 0 ? chunks.binary : "", file.context());
        });
    }
    for (const json::Value image : elements_of(root, "images"))
        source.images.push_back(within("image", source.images.size(), [&] { return read_image(image); }));
    return source;
}

} // namespace keel::model::gltf
