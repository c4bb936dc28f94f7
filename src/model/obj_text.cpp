#include "obj_text.hpp"

#include "files/file_names.hpp"

#include <keel/core/error.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>

namespace keel::model {
namespace {

bool is_blank(char letter) {
    return letter == ' ' || letter == '\t';
}

std::string_view trimmed(std::string_view text) {
    while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
    while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
    return text;
}

/// `text` has no blanks at its ends, before or after.
std::string_view take_word(std::string_view& text) {
    const std::string_view word(text.begin(), std::ranges::find_if(text, is_blank));
    text = trimmed(text.substr(word.size()));
    return word;
}

std::string_view take_line(std::string_view& text) {
    const std::string_view line(text.begin(),
                                std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; }));
    text.remove_prefix(line.size());
    if (text.starts_with('\r')) text.remove_prefix(1);
    if (text.starts_with('\n')) text.remove_prefix(1);
    return trimmed(line);
}

struct Statement {
    std::string_view keyword{};
    std::string_view arguments{};
    int line = 0;

    std::string_view numbers() const {
        const std::string_view text = trimmed(arguments.substr(0, arguments.find('#')));
        // tinyobjloader would read "0,5" as zero.
        if (text.find(',') != std::string_view::npos)
            throw Error(fmt::format("line {} has a comma, but numbers need decimal points and spaces", line));
        return text;
    }
};

/// `rewrite` is given each statement, and appends what should stand in its place.
template <class Rewrite>
std::string rewritten(std::string_view text, Rewrite rewrite) {
    if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
    if (text.find('\0') != std::string_view::npos) throw Error("it is not UTF-8 text");
    std::string result;
    std::string joined;
    for (int number = 1; !text.empty();) {
        std::string_view line = take_line(text);
        int count = 1;
        // A comment may end with a Windows folder.
        const auto goes_on = [&] { return line.ends_with('\\') && without_comment(line) == line; };
        for (joined.clear(); goes_on(); ++count) {
            joined.append(line.substr(0, line.size() - 1)) += ' ';
            line = take_line(text);
        }
        if (count > 1) line = trimmed(joined.append(line));
        if (const std::string_view keyword = take_word(line); !keyword.empty() && keyword.front() != '#')
            rewrite(Statement{keyword, line, number}, result);
        result.append(static_cast<std::size_t>(count), '\n');
        number += count;
    }
    return result;
}

/// Returns how many corners it has.
std::size_t write_face(const Statement& face, std::string& out) {
    std::string line = "f";
    std::size_t corners = 0;
    for (std::string_view rest = face.numbers(); !rest.empty(); ++corners) {
        const std::string_view corner = take_word(rest);
        // As in "1//", where the slashes stay although nothing follows them.
        (line += ' ') += corner.substr(0, std::max(corner.find_last_not_of('/') + 1, std::size_t{1}));
    }
    if (corners > MAX_FACE_CORNERS) {
        throw Error(fmt::format("the face on line {} has more than {} corners: triangulate it when exporting",
                                face.line, MAX_FACE_CORNERS));
    }
    if (corners >= 3) out += line;
    return corners;
}

/// A colour may be given as one number, which is a grey.
std::string tidy_numbers(std::string_view keyword, std::string_view numbers) {
    const bool is_color = keyword.starts_with('K') || keyword == "Tf";
    const bool is_grey = is_color && std::ranges::none_of(numbers, is_blank);
    return fmt::format("{} {}", keyword, fmt::join(std::vector(is_grey ? 3 : 1, numbers), " "));
}

/// tinyobjloader takes three numbers after -o, -s and -t, though the file may give fewer.
std::string tidy_texture(std::string_view arguments) {
    const auto starts_with_number = [](std::string_view text) {
        const std::string_view word = take_word(text);
        return !text.empty() && word.find_first_not_of("0123456789+-.eE") == std::string_view::npos;
    };
    arguments = trimmed(arguments.substr(0, arguments.find(" # ")));
    std::string tidy;
    while (arguments.starts_with('-') && std::ranges::any_of(arguments, is_blank)) {
        const std::string_view option = take_word(arguments);
        const bool is_vector = option == "-o" || option == "-s" || option == "-t";
        const int wanted = is_vector ? 3 : 1 + (option == "-mm");
        tidy += option;
        for (int count = 0; count < wanted; ++count) {
            const bool is_given = count == 0 || starts_with_number(arguments);
            const std::string_view usual = option == "-s" || option == "-mm" ? "1" : "0";
            (tidy += ' ') += is_given ? take_word(arguments) : usual;
        }
        tidy += ' ';
    }
    return tidy + unquoted(arguments);
}

} // namespace

ObjText tidy_obj(std::string_view text) {
    ObjText obj;
    std::map<std::string, std::size_t> material_numbers{{"", 0}};
    std::size_t material = 0;
    obj.geometry = rewritten(text, [&](const Statement& statement, std::string& out) {
        const std::string_view keyword = statement.keyword;
        if (keyword == "v" || keyword == "vt" || keyword == "vn" || keyword == "s") {
            (out.append(keyword) += ' ') += statement.numbers();
        } else if (keyword == "f") {
            if (const std::size_t corners = write_face(statement, out); corners >= 3)
                obj.faces.push_back({corners, material});
            else
                obj.left_out.insert("faces with fewer than three corners");
        } else if (keyword == "o" || keyword == "g") {
            (out.append(keyword) += ' ') += statement.arguments;
        } else if (keyword == "usemtl") {
            const auto [known, is_new] =
                material_numbers.try_emplace(std::string(statement.arguments), obj.material_names.size());
            if (is_new) obj.material_names.push_back(known->first);
            material = known->second;
        } else if (keyword == "mtllib") {
            obj.libraries.emplace_back(statement.arguments);
        } else if (keyword == "l" || keyword == "p") {
            obj.left_out.insert(keyword == "l" ? "lines" : "points");
        } else if (keyword == "curv" || keyword == "curv2" || keyword == "surf") {
            obj.left_out.insert("curves and curved surfaces");
        }
    });
    return obj;
}

std::string tidy_mtl(std::string_view text) {
    // Exporters spell these in any case, and tinyobjloader in this one.
    constexpr std::array<std::string_view, 7> NUMBERS{"Kd", "Ke", "Ns", "d", "Tr", "Pr", "Pm"};
    // Read only to warn of them, so a comma in one is no reason to refuse the file.
    constexpr std::array<std::string_view, 5> UNUSED{"Ks", "Tf", "Ps", "Pc", "aniso"};
    constexpr std::array<std::string_view, 15> MAPS{"map_Kd", "map_Ke", "norm",   "map_d",    "map_Ka",
                                                    "map_Ks", "map_Ns", "map_Pr", "map_Pm",   "map_Ps",
                                                    "bump",   "disp",   "refl",   "map_bump", "map_disp"};
    return rewritten(text, [&](const Statement& statement, std::string& out) {
        const std::string keyword = detail::to_lower_case(statement.keyword);
        if (keyword == "newmtl") {
            out += fmt::format("newmtl {}", statement.arguments);
        } else if (const auto* name = std::ranges::find(NUMBERS, keyword, detail::to_lower_case);
                   name != NUMBERS.end()) {
            out += tidy_numbers(*name, statement.numbers());
        } else if (const auto* unused = std::ranges::find(UNUSED, keyword, detail::to_lower_case);
                   unused != UNUSED.end()) {
            out += tidy_numbers(*unused, without_comment(statement.arguments));
        } else if (const auto* map = std::ranges::find(MAPS, keyword, detail::to_lower_case);
                   map != MAPS.end()) {
            out += fmt::format("{} {}", *map, tidy_texture(statement.arguments));
        }
    });
}

std::string_view without_comment(std::string_view name) {
    if (name.starts_with('#')) return {};
    return trimmed(name.substr(0, std::min(name.find(" #"), name.find("\t#"))));
}

std::vector<std::string> split_libraries(std::string_view list) {
    std::vector<std::string> names;
    bool is_name_open = false;
    for (list = trimmed(list.substr(0, list.find(" # "))); !list.empty();) {
        if (is_name_open) {
            // Some exporters put a backslash before a space.
            if (names.back().ends_with('\\')) names.back().pop_back();
            names.back() += ' ';
        } else {
            names.emplace_back();
        }
        names.back() = unquoted(names.back().append(take_word(list)));
        is_name_open = !detail::to_lower_case(names.back()).ends_with(".mtl");
    }
    return names;
}

std::string unquoted(std::string_view name) {
    const bool is_quoted = name.size() > 1 && name.starts_with('"') && name.ends_with('"');
    return std::string(is_quoted ? name.substr(1, name.size() - 2) : name);
}

} // namespace keel::model
