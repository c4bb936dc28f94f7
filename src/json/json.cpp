#include "json/reader.hpp"
#include "json/writer.hpp"

#include <keel/assets/json.hpp>

namespace keel::detail {

void parse_json(std::string text, std::string source, const Schema& schema, void* value) {
    const json::Document document(std::move(text), std::move(source));
    json::Reader reader;
    reader.read(document.root(), schema, value);
    reader.warn_of_unknown_fields(document.source());
}

std::string to_json(const Schema& schema, const void* value) {
    json::Writer writer;
    return writer.write_document(schema, value);
}

void save_json(const Schema& schema, const void* value, const std::filesystem::path& path) {
    json::Writer writer;
    write_file_atomically(path, writer.write_document(schema, value));
    writer.warn_of_unlisted_fields(path.string());
}

} // namespace keel::detail
