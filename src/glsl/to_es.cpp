// GLSL ES converts no integer to a float unasked, so translating to it takes a whole compiler's knowledge of
// types. glslang compiles the shader to SPIR-V, where every conversion is spelled out, and SPIRV-Cross writes
// that as ES.
#include "glsl/to_es.hpp"

#include "to_spirv.hpp"

#include <keel/core/error.hpp>

#include <fmt/core.h>
#include <spirv_cross/spirv_glsl.hpp>
#include <spirv_cross/spirv_parser.hpp>

#include <sstream>

namespace keel::glsl {
namespace {

using spirv_cross::ParsedIR;
using spirv_cross::SPIRFunction;
using spirv_cross::SPIRType;
using spirv_cross::SPIRVariable;

/// Nothing sets a uniform that a game's shader declares, so it keeps its first value anyway.
void make_initialised_uniforms_private(ParsedIR& ir) {
    // A copy, since types are added on the way.
    for (const std::uint32_t id :
         std::vector<std::uint32_t>(ir.ids_for_type[spirv_cross::TypeVariable].begin(),
                                    ir.ids_for_type[spirv_cross::TypeVariable].end())) {
        auto& variable = ir.ids[id].get<SPIRVariable>();
        if (variable.storage != spv::StorageClassUniformConstant || !variable.initializer) continue;
        // Other uniforms may share its type, which also says where it is stored.
        SPIRType type = ir.ids[variable.basetype].get<SPIRType>();
        type.storage = variable.storage = spv::StorageClassPrivate;
        variable.basetype = ir.increase_bound_by(1);
        ir.add_typed_id(spirv_cross::TypeType, variable.basetype);
        spirv_cross::variant_set<SPIRType>(ir.ids[variable.basetype], type);
    }
}

/// ES and WebGL reserve more names than SPIRV-Cross knows of, and let no built-in function be overloaded.
/// What has no name gets a number.
void drop_inner_names(ParsedIR& ir) {
    ir.for_each_typed_id<SPIRVariable>([&](std::uint32_t id, const SPIRVariable& variable) {
        if (variable.storage == spv::StorageClassFunction || variable.storage == spv::StorageClassPrivate)
            ir.set_name(id, "");
    });
    ir.for_each_typed_id<SPIRFunction>([&](std::uint32_t id, const SPIRFunction& function) {
        ir.set_name(id, "");
        for (const SPIRFunction::Parameter& parameter : function.arguments) ir.set_name(parameter.id, "");
    });
}

std::string write_as_es(std::vector<std::uint32_t> words, bool keeps_lines) {
    spirv_cross::Parser parser(std::move(words));
    parser.parse();
    ParsedIR& ir = parser.get_parsed_ir();
    make_initialised_uniforms_private(ir);
    drop_inner_names(ir);

    spirv_cross::CompilerGLSL writer(std::move(ir));
    spirv_cross::CompilerGLSL::Options options;
    options.version = 300;
    options.es = true;
    options.fragment.default_float_precision = spirv_cross::CompilerGLSL::Options::Highp;
    options.emit_line_directives = keeps_lines;
    writer.set_common_options(options);
    return writer.compile();
}

/// SPIRV-Cross marks a run of lines with `#line 12 "file"`, which takes an extension. Here each gets `#line
/// 12`.
std::string with_plain_directives(const std::string& written) {
    std::istringstream lines(written);
    std::string result;
    std::string mark;
    for (std::string line; std::getline(lines, line);) {
        if (line.starts_with("#line"))
            mark = line.substr(0, line.find('"')) + '\n';
        else if (!line.starts_with("#version") && !line.starts_with("#extension GL_GOOGLE"))
            result += fmt::format("{}{}\n", mark, line);
    }
    return result;
}

} // namespace

std::string to_es(std::string_view source, const EsOptions& options) {
    try {
        return with_plain_directives(write_as_es(to_spirv(source, options.keeps_lines), options.keeps_lines));
    } catch (const spirv_cross::CompilerError& error) {
        throw Error(fmt::format("the fragment shader needs more than WebGL 2 has: {}", error.what()));
    }
}

} // namespace keel::glsl
