#include "assets/json_reader.hpp"
#include "assets/json_writer.hpp"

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
    writer.tall_depth = json::MAX_DEPTH;
    writer.write(schema, value);
    writer.raw("\n");
    return writer.cut();
}

} // namespace keel::detail
