#include "tiled_node.hpp"

#include "tiled_color.hpp"

#include <keel/core/error.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace keel::tiled {

File::File(LoadContext& context, std::filesystem::path path, std::string text, std::string_view kind)
    : context_(context), path_(std::move(path)) {
    // By content, since tilesets and templates go by many extensions.
    if (text.find('{') < text.find('<')) {
        json_.emplace(std::move(text), path_.generic_string());
        json_->root().expect(json::Kind::Object);
    } else {
        xml_text_ = std::move(text);
        const pugi::xml_parse_result result = xml_.load_buffer(
            xml_text_.data(), xml_text_.size(), pugi::parse_default | pugi::parse_ws_pcdata_single);
        if (!result)
            fail_at(result.offset, fmt::format("this is neither XML nor JSON: {}", result.description()));
    }
    // Old JSON files do not say what they are.
    if (const std::string_view found = root().kind(); !found.empty() && found != kind)
        root().fail(fmt::format("expected a Tiled {}, but this is a \"{}\"", kind, found));
}

void File::fail_at(std::ptrdiff_t offset, std::string_view problem) const {
    const auto before = std::string_view(xml_text_).substr(0, static_cast<std::size_t>(offset));
    throw Error(
        fmt::format("{}:{}: {}", path_.generic_string(), std::ranges::count(before, '\n') + 1, problem));
}

std::string_view Node::kind() const {
    return element_ ? element_.name() : find("type").value_or("");
}

std::optional<std::string_view> Node::find(const char* name) const {
    if (const pugi::xml_attribute attribute = element_.attribute(name)) return attribute.value();
    const json::Value member = json_.find(name);
    if (!member || member.is(json::Kind::Null)) return std::nullopt;
    if (member.is(json::Kind::Array) || member.is(json::Kind::Object))
        member.fail_expecting("a single value");
    return member.text();
}

bool Node::flag(const char* name, bool fallback) const {
    const auto found = find(name);
    if (!found) return fallback;
    if (found == "1" || found == "true") return true;
    if (found == "0" || found == "false") return false;
    fail_expecting(name, "true or false");
}

float Node::real(const char* name, float fallback, float furthest) const {
    const auto found = find(name);
    if (!found) return fallback;
    // By way of a double, since Tiled writes such leftovers as 1e-50.
    const auto number = json::parse_number<double>(*found);
    if (!number || !(std::abs(*number) <= furthest))
        fail_expecting(name, number ? fmt::format("a number within {:g} of zero", furthest) : "a number");
    return static_cast<float>(*number);
}

std::int64_t Node::whole(const char* name, std::int64_t least, std::int64_t most,
                         std::optional<std::int64_t> fallback) const {
    const auto found = find(name);
    if (!found && fallback) return *fallback;
    const auto number = json::parse_number<double>(found.value_or(""));
    if (!number || *number != std::floor(*number) || *number < static_cast<double>(least) ||
        *number > static_cast<double>(most))
        fail_expecting(name, fmt::format("a whole number from {} to {}", least, most));
    return static_cast<std::int64_t>(*number);
}

std::optional<Color> Node::color(const char* name) const {
    const std::string_view digits = find(name).value_or("");
    const std::optional<Color> color = parse_color(digits);
    if (!color && !digits.empty()) fail_expecting(name, "a colour, as #RRGGBB or #AARRGGBB");
    return color;
}

std::filesystem::path Node::path(const char* name) const {
    std::string written = text(name);
    if (written.empty()) return {};
    if (const auto found = file_->context().find(written, file_->path())) return *found;
    std::ranges::replace(written, '\\', '/');
    return (file_->path().parent_path() / written).lexically_normal();
}

std::size_t Node::choice(const char* name, std::initializer_list<std::string_view> choices) const {
    const auto* const found = std::ranges::find(choices, find(name).value_or(*choices.begin()));
    if (found == choices.end()) {
        fail(fmt::format(R"(the {} "{}" is not supported, only "{}")", name, text(name),
                         fmt::join(choices, R"(", ")")));
    }
    return static_cast<std::size_t>(found - choices.begin());
}

Node Node::child(const char* name) const {
    if (const json::Value member = json_.find(name)) return {*file_, member.expect(json::Kind::Object)};
    return element_ ? Node(*file_, element_.child(name)) : Node();
}

std::vector<Node> Node::children(const char* element_name, const char* array_name) const {
    std::vector<Node> nodes;
    for (const pugi::xml_node element : element_.children()) {
        if (element.type() != pugi::node_element) continue;
        if (!element_name || std::string_view(element_name) == element.name())
            nodes.emplace_back(*file_, element);
    }
    if (const json::Value array = json_.find(array_name)) {
        for (const json::Value value : array.elements())
            nodes.emplace_back(*file_, value.expect(json::Kind::Object));
    }
    return nodes;
}

void Node::fail(std::string_view problem) const {
    if (json_) json_.fail(problem);
    const std::string name = text("name");
    file_->fail_at(element_.offset_debug(),
                   fmt::format("{}{}: {}", kind(), name.empty() ? "" : " \"" + name + "\"", problem));
}

void Node::fail_expecting(const char* name, std::string_view wanted) const {
    const auto found = find(name);
    fail(found ? fmt::format(R"("{}" must be {}, but is "{:.60}")", name, wanted, *found)
               : fmt::format("\"{}\" is missing", name));
}

} // namespace keel::tiled
