// Effects in GLSL 3.30 that lean on what GLSL ES 3.00 lacks, or that a translator could get wrong.
// Each begins with four slashes and its name.

//// Arithmetic
vec4 effect(vec2 uv) {
    float x = 1;
    vec4 color = color_at(uv) * 2 / 3;
    color.rg += 1 - uv * 2;
    color.b = -1 + x + uv.x / 2 + 1 / 2 + 7 / 2 * 0.1;
    color *= 1;
    color.a = 1;
    return color;
}

//// IntegerVariables
vec4 effect(vec2 uv) {
    int column = int(uv.x * 8);
    uint row = uint(uv.y * 8);
    ivec2 cell = ivec2(column, row);
    vec2 corner = cell;
    vec2 other = uvec2(row, 3u);
    return vec4(column * 0.1, 0.12 * row, (corner / 8 + other * 0.05).x * (cell * uv).y / 8, 1);
}

//// Comparisons
vec4 effect(vec2 uv) {
    int n = int(uv.x * 4);
    bvec2 low = lessThan(uv * 4, ivec2(1, 3));
    return vec4(uv.y * 4 > n, floor(uv * 2) == ivec2(1, 0), any(low) ^^ all(low), uv.x != 2);
}

//// BuiltInFunctions
vec4 effect(vec2 uv) {
    float a = pow(uv.x, 2) + mix(0, uv.y, 1) / 4 + sin(1) * 0.1 - sqrt(4) / 20;
    float b = clamp(uv.x * 3 - 1, 0, 1) * smoothstep(0, 1, uv.y) + step(1, uv.x * 2) / 8;
    vec2 c = max(uv - 0.5, 0) + min(uv, 1) * mod(uv * 4, 2) / 4;
    return vec4(a, b, c.x + c.y + atan(1, 2) / 9 + dot(ivec2(1, 0), uv) / 9 - length(ivec2(3, 4)) / 50, exp2(0));
}

//// IntegerOverloadsStayIntegers
vec4 effect(vec2 uv) {
    int n = int(uv.x * 16) - 8;
    return vec4(abs(n) / 3 * 0.4, max(n, 1) / 2 * 0.25, clamp(n, -3, 3) / 2 * sign(n) * 0.9, 1);
}

//// TextureSizes
uniform sampler2D picture;
vec4 effect(vec2 uv) {
    vec2 texel = 1.0 / textureSize(picture, 0);
    return (texture(picture, uv + uv / textureSize(picture, 0)) + textureLod(picture, uv - texel, 0) +
            texelFetch(picture, ivec2(uv * picture_size()), 0) + textureOffset(picture, uv, ivec2(1, -1))) / 4;
}

//// DeprecatedTextureFunctions
uniform sampler2D picture;
vec4 effect(vec2 uv) { return texture2D(picture, uv.yx); }

//// ArgumentsAndReturns
float scale(float x, float by) { return x * by; }
float scale(float x, vec2 by) { return x * by.y; }
float pick(int n) { return 0.25; }
float pick(float x) { return 0.75; }
void split(float x, out int whole, inout float rest) { whole = int(x); rest += fract(x); }
vec4 effect(vec2 uv) {
    float whole, rest = 0;
    split(uv.x * 4, whole, rest);
    return vec4(scale(uv.x, 2) / 4 + scale(uv.y, ivec2(0, 1)) / 2, pick(1) * pick(1.0) + whole / 5, rest, 1);
}

//// ConvertedReturn
#define ONE 1
float level(float x) {
    if (x < 0.3) return float(0);
    return x > 0.6 ? ONE : x;
}
vec4 effect(vec2 uv) { return vec4(level(uv.x), level(uv.y), 0, 1); }

//// Ternaries
struct Pair { float a; vec2 b; };
vec4 effect(vec2 uv) {
    int calls = 0;
    float x = uv.x > 0.5 ? 1 : uv.y;
    float y = uv.y > 0.5 ? ++calls : 0;
    ivec2 z = uv.x > uv.y ? ivec2(1, 0) : ivec2(0, 1);
    Pair pair = uv.x < 0.25 ? Pair(1, uv) : Pair(0, uv.yx);
    float[2] list = uv.y < 0.25 ? float[](0, 1) : float[](uv.x, 0);
    return vec4(x * pair.b.x, y * list[0], calls * 0.5 + z.x * 0.25 + pair.a / 4, 1);
}

//// ArraysAndStructs
struct Light { vec2 at; float power; float tint[3]; };
const float WEIGHTS[5] = float[](1, 4, 6, 4, 1);
const Light LIGHTS[2] = Light[2](Light(ivec2(0, 0), 1, float[3](1, 0, 0)), Light(vec2(1), 2, float[3](0, 1, 0.5)));
float[3] reversed(float list[3]) { return float[](list[2], list[1], list[0]); }
vec4 effect(vec2 uv) {
    vec3 sum = vec3(0);
    for (int i = 0; i < WEIGHTS.length(); i++) sum += color_at(uv + vec2(i - 2, 0) / 8).rgb * WEIGHTS[i] / 32;
    for (int i = 0; i < 2; ++i) {
        Light light = LIGHTS[i];
        float tint[] = reversed(light.tint);
        if (light != LIGHTS[0] || tint == float[](0, 0, 1))
            sum += vec3(tint[0], tint[1], tint[2]) * light.power * distance(uv, light.at) / 6;
    }
    return vec4(sum, 1);
}

//// ArraysSizedByUse
float steps[];
vec4 effect(vec2 uv) {
    steps[0] = uv.x;
    steps[2] = uv.y;
    return vec4(steps[0], steps[2], 0, 1);
}

//// Macros
#define TAPS 3
#define SQUARE(x) ((x) * (x))
#define JOIN(a, b) a##b
#define BLEND(a, b) \
    mix(a, b,       \
        1.0 / TAPS)
#if defined(GL_ES) || __VERSION__ != 330 || NEVER_DEFINED
#error this is desktop GLSL
#endif
vec4 effect(vec2 uv) {
    float JOIN(to, tal) = 0;
    for (int i = 0; i < TAPS; i++) total += SQUARE(i + uv.x) / SQUARE(TAPS) / 2;
    return vec4(total, BLEND(uv.y, 1), __LINE__ / 20.0, 1);
}

//// UniformInitialisers
struct Band { float from; vec3 color; };
uniform float strength = 1;
uniform float unset;
uniform vec3 tint = vec3(1, 0.5, 0), shade = vec3(0.1);
uniform float stops[3] = float[](0.2, 0.5, 1);
uniform Band band = Band(0.5, vec3(0, 0, 1));
uniform bool is_on = true;
uniform mat2 turn = mat2(0, 1, 1, 0);
uniform int unused = 3;
vec4 effect(vec2 uv) {
    vec3 color = tint * strength * stops[int(uv.x * 3)] + shade + unset + parameters.x / 9;
    if (is_on && (turn * uv).x > band.from) color += band.color;
    return vec4(color, 1);
}

//// GlobalInitialisers
float pulse = 0.5 + sin(time) / 2;
vec2 texel = 1 / picture_size();
float twice(float x) { return 2 * x; }
float doubled = twice(parameters.y), later = doubled * pulse;
const float ROOT = sqrt(2) / 2;
int calls = 0;
float count() { return float(++calls); }
vec4 effect(vec2 uv) {
    count();
    return vec4(uv.x * later, uv.y * ROOT + texel.x, count() / 4, 1);
}

//// ReservedWords
struct resource { float patch; float coherent; };
struct webgl_pair { float _webgl_first, two__bars; };
uniform float readonly;
float subroutine(float sample) { return sample / 2; }
vec4 effect(vec2 uv) {
    resource restrict = resource(uv.x, uv.y);
    float writeonly = restrict.patch, atomic_uint = restrict.coherent, buffer = 0.1, precise = 0.2;
    float webgl_x = 0.1, _webgl_y = 0.1, two__bars = 0.1, _12 = 0.1, shared = 0;
    return vec4(subroutine(writeonly) + readonly + buffer, atomic_uint * precise + shared,
                webgl_pair(webgl_x, 0)._webgl_first + _webgl_y + two__bars + _12, 1);
}

//// NamesOfBuiltInFunctions
float packHalf2x16(vec2 v) { return v.x * v.y; }
float fma(float a, float b, float c) { return a * b + c; }
float inverse(float x) { return 1 - x; }
float noise(vec2 p) { return fract(p.x * 2.5); }
vec4 effect(vec2 uv) {
    float length = length(uv), texture = noise(uv);
    return vec4(packHalf2x16(uv), fma(uv.x, 0.5, texture / 2), inverse(length / 2), 1);
}

//// NamesOfOtherVersionsFunctions
#define ldexp(x, e) ((x) * exp2(e))
float noise2(vec2 p) { return fract(p.x + p.y * 0.7); }
float noise3(vec3 p) { return p.z; }
float average(vec3 c) { return (c.r + c.g + c.b) / 3; }
float average(int a, int b) { return (a + b) / 2.0; }
int bitCount(int n) { return n & 1; }
vec4 effect(vec2 uv) {
    return vec4(noise2(uv) * noise3(uv.xyx), average(color_at(uv).rgb) * average(0, 1),
                ldexp(uv.y, -1) + bitCount(int(uv.x * 4)) / 2.0, 1);
}

//// RedefinedBuiltInFunctions
float round(float x) { return floor(x); }
mat2 transpose(mat2 m) { return m; }
vec4 effect(vec2 uv) { return vec4(round(uv.x * 3) / 3, transpose(mat2(uv, 0, 0))[0], 1); }

//// Matrices
vec4 effect(vec2 uv) {
    mat2 turn = mat2(cos(1), sin(1), -sin(1), cos(1)) * 2;
    mat3x2 wide = mat3x2(1, 0, 0, 1, 0.5, 0.5) / 2;
    mat3 big = mat3(turn) + 1;
    big[2][int(uv.x * 2)] = 0;
    uv = inverse(turn) * uv + ivec2(1, 0) * transpose(turn) / 8;
    return vec4(wide * vec3(uv, 1), determinant(big) / 30 + outerProduct(uv, uv)[0].y, 1);
}

//// Loops
vec4 effect(vec2 uv) {
    float a = 0, b = 0;
    for (float x = 0; x < 4; x++) {
        if (x == 1) continue;
        if (x > uv.x * 4) break;
        a += 0.25;
    }
    int n = 0;
    while (n < uv.y * 5) n++;
    do b += 0.1; while (b < uv.x - 0.013);
    for (int i = 0, j = 4; i < j; i++, j--) b *= 0.9;
    return vec4(a, n / 5.0, b, 1);
}

//// Switch
vec4 effect(vec2 uv) {
    vec4 color = vec4(0, 0, 0, 1);
    switch (int(uv.x * 6)) {
    case 0: color.r = 1;
    case 1: color.g = uv.y; break;
    default: color.b = 1; break;
    case 3:
    case 4: return color_at(uv);
    }
    return color;
}

//// Bits
uint scramble(uint x) {
    x ^= x >> 16;
    x *= 0x7feb352du;
    return x ^ (x << 3u) ^ ~x >> 15;
}
vec4 effect(vec2 uv) {
    uvec2 cell = uvec2(uv * 8);
    uint hash = scramble(cell.x + 010u * cell.y + floatBitsToUint(1));
    int negative = -int(cell.x) >> 1;
    return vec4((hash & 255u) / 255.0, hash % 7u / 7.0, (negative & 3) / 3.0 * (hash / 4294967295.0), 1);
}

//// DiscardAndDerivatives
vec4 effect(vec2 uv) {
    float edge = length(uv - 0.5) - 0.3;
    float slope = fwidth(uv.x) * 8 + abs(dFdy(uv.y)) * 4;
    if (edge > 0.11) discard;
    return vec4(slope, gl_FragCoord.xy / 32, 1);
}

//// LiteralsAndPrecisions
precision mediump float;
// Ünïcode, "quotes" and $igns in a comment.
vec4 effect(vec2 uv) {
    lowp float large = 70000 + uv.x * 64;
    mediump int many = 100000;
    float huge = 1e38F * 1e5;
    return vec4((large - 70000) / 64.f, many / 2e5 * uv.y, isinf(huge) ? .5 : 1., 0x1);
}

//// SideEffectsAndScopes
float next(inout float x) { return x += 0.125; }
float later(const in float x);
vec4 effect(vec2 uv) {
    float x = uv.x / 2;
    float sum = (next(x), next(x));
    if (uv.y > 0.5 && next(x) > 0) { float x = 1; sum *= x / 2; }
    vec4 color = vec4(1);
    color.zx = vec2(sum, x);
    color[1] = later(uv[int(uv.x > 0.5)]--);
    return mix(color, color.bgra, bvec4(uv.x < 0, false, true, false));
}
float later(const in float x) { return 1 - x; }
