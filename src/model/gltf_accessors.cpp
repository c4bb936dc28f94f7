#include "gltf.hpp"

#include <cstring>
#include <limits>

namespace keel::model::gltf {
namespace {

/// An accessor with no buffer view takes no room in the file, so the file's size does not bound it.
constexpr std::size_t MAX_ELEMENTS = std::size_t{1} << 26;

/// Elements in a buffer view.
struct Run {
    int view = -1;
    std::size_t offset = 0;
    std::size_t count = 0;
    std::size_t width = 1;
    int component_type = 0;
    bool is_normalized = false;
};

template <class Number, class Stored>
std::vector<Number> read_stored(const tinygltf::Model& source, const Run& run) {
    const std::span<const std::byte> bytes = bytes_of_view(source, run.view);
    const std::size_t size = run.width * sizeof(Stored);
    const std::size_t given_stride = item(source.bufferViews, run.view, "buffer view").byteStride;
    const std::size_t stride = given_stride == 0 ? size : given_stride;
    if (stride < size) throw Error(fmt::format("elements of {} bytes cannot be {} apart", size, stride));
    if (run.count > 0 && (run.offset > bytes.size() || bytes.size() - run.offset < size ||
                          (bytes.size() - run.offset - size) / stride < run.count - 1)) {
        throw Error(
            fmt::format("{} elements from byte {} run past the end of buffer view {}, which has {} bytes",
                        run.count, run.offset, run.view, bytes.size()));
    }

    std::vector<Number> numbers(run.count * run.width);
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        Stored stored;
        std::memcpy(&stored, &bytes[run.offset + i / run.width * stride + i % run.width * sizeof(Stored)],
                    sizeof(Stored));
        numbers[i] = static_cast<Number>(stored);
        if constexpr (std::is_integral_v<Stored> && !std::is_integral_v<Number>) {
            if (run.is_normalized)
                numbers[i] =
                    std::max(numbers[i] / static_cast<float>(std::numeric_limits<Stored>::max()), -1.0F);
        }
    }
    return numbers;
}

template <class Number>
std::vector<Number> read_run(const tinygltf::Model& source, const Run& run) {
    switch (run.component_type) {
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE: return read_stored<Number, std::uint8_t>(source, run);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT: return read_stored<Number, std::uint16_t>(source, run);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT: return read_stored<Number, std::uint32_t>(source, run);
    default: break;
    }
    if constexpr (!std::is_integral_v<Number>) {
        switch (run.component_type) {
        case TINYGLTF_COMPONENT_TYPE_BYTE: return read_stored<Number, std::int8_t>(source, run);
        case TINYGLTF_COMPONENT_TYPE_SHORT: return read_stored<Number, std::int16_t>(source, run);
        case TINYGLTF_COMPONENT_TYPE_FLOAT: return read_stored<Number, float>(source, run);
        default: break;
        }
    }
    throw Error(fmt::format("the component type {} cannot be used here", run.component_type));
}

template <class Number>
void apply_sparse(const tinygltf::Model& source, const tinygltf::Accessor& accessor, Run run,
                  std::vector<Number>& numbers) {
    const auto& [count, is_sparse, indices, values] = accessor.sparse;
    if (count < 0 || indices.byteOffset < 0 || values.byteOffset < 0)
        throw Error("its sparse count and offsets cannot be negative");
    run.view = values.bufferView;
    run.offset = static_cast<std::size_t>(values.byteOffset);
    run.count = static_cast<std::size_t>(count);
    const std::vector<Number> replacements = read_run<Number>(source, run);
    const Run targets{indices.bufferView, static_cast<std::size_t>(indices.byteOffset), run.count, 1,
                      indices.componentType};
    for (std::size_t i = 0; const std::uint32_t target : read_run<std::uint32_t>(source, targets)) {
        if (target >= accessor.count)
            throw Error(fmt::format("it replaces element {}, but has only {}", target, accessor.count));
        std::copy_n(&replacements[i++ * run.width], run.width, &numbers[target * run.width]);
    }
}

template <class Number>
std::vector<Number> read_accessor(const tinygltf::Model& source, int index, std::size_t width) {
    const tinygltf::Accessor& accessor = item(source.accessors, index, "accessor");
    return within("accessor", index, [&] {
        const int found = tinygltf::GetNumComponentsInType(static_cast<std::uint32_t>(accessor.type));
        if (found != static_cast<int>(width))
            throw Error(fmt::format("its elements have {} numbers, where {} are needed", found, width));
        if (accessor.count > MAX_ELEMENTS / width)
            throw Error(
                fmt::format("it has {} elements, and the limit is {}", accessor.count, MAX_ELEMENTS / width));
        const Run run{accessor.bufferView,    accessor.byteOffset, accessor.count, width,
                      accessor.componentType, accessor.normalized};
        std::vector<Number> numbers =
            run.view == -1 ? std::vector<Number>(run.count * width) : read_run<Number>(source, run);
        if (accessor.sparse.isSparse) apply_sparse(source, accessor, run, numbers);
        return numbers;
    });
}

} // namespace

std::span<const std::byte> bytes_of_view(const tinygltf::Model& source, int view) {
    const tinygltf::BufferView& range = item(source.bufferViews, view, "buffer view");
    const auto buffer = std::as_bytes(std::span(item(source.buffers, range.buffer, "buffer").data));
    if (range.byteOffset > buffer.size() || range.byteLength > buffer.size() - range.byteOffset) {
        throw Error(fmt::format("buffer view {} runs past the end of buffer {}, which has {} bytes", view,
                                range.buffer, buffer.size()));
    }
    return buffer.subspan(range.byteOffset, range.byteLength);
}

std::vector<float> read_floats(const tinygltf::Model& source, int accessor, std::size_t width) {
    return read_accessor<float>(source, accessor, width);
}

std::vector<std::uint32_t> read_integers(const tinygltf::Model& source, int accessor, std::size_t width) {
    return read_accessor<std::uint32_t>(source, accessor, width);
}

} // namespace keel::model::gltf
