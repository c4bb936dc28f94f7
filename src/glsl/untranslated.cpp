// A native game has desktop OpenGL unless KEEL_GLES asks for ES, so it goes without the translator's
// libraries.
#include "glsl/to_es.hpp"

namespace keel::glsl {

std::string to_es(std::string_view source, const EsOptions& /*options*/) {
    return std::string(source);
}

} // namespace keel::glsl
