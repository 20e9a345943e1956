#pragma once

// Shaders in GLSL 3.30. Positions are in world axes, relative to the eye. Colours are sRGB on input and output, and
// lighting uses their squares as an approximation of linear light. Blending uses premultiplied alpha, so an alpha of 0
// is additive.

#include <string_view>

namespace gambol::app::shaders {

/// This goes before the surface and sky fragment shaders, after their #defines. Both of them support SUBMERGED.
inline constexpr std::string_view atmosphere = R"(
uniform vec3 sun_direction;
uniform vec4 sun, zenith, horizon, below;
uniform float time;
uniform vec3 eye;
out vec4 result;

vec3 sky_gradient(float height) {
    float lift = 1.0 - abs(height);
    lift *= lift;
    return mix(height > 0.0 ? zenith.rgb : below.rgb, horizon.rgb, lift * lift);
}

#ifdef SUBMERGED
uniform vec4 water_color;
uniform vec3 water_up;
uniform float water_depth, water_density;

// Three crossing swells, each -1..1, at a point of the surface.
vec3 swells(vec3 at) {
    at += 0.35 * sin(at.zxy * 1.9 + at.yzx * 1.3 + time * 0.9);
    return sin(at * mat3(4.1, 1.3, 0.7, -2.3, 2.9, 3.7, -1.7, 0.9, -4.3) + time * vec3(1.5, 1.1, 1.3));
}

// The fraction of each colour that crosses `path` metres of the water. Its own colour goes farthest.
vec3 transmitted(float path) { return exp(-path * water_density * (4.0 - 3.4 * water_color.rgb)); }

// Sunlight at a point, relative to that in air: focused into a net of lines by the swells, and dimmed by the depth.
vec3 caustics(vec3 point) {
    float depth = water_depth - dot(point, water_up);
    if (depth < 0.0) return vec3(1.0);
    vec3 waves = swells(1.4 * (eye + point + normalize(sun_direction + 2.0 * water_up) * depth));
    float line = 1.0 - smoothstep(0.0, 0.45, abs(waves.x + waves.y + waves.z));
    return transmitted(0.6 * depth) * (0.85 + 0.9 * line * line * min(2.0 * depth, 1.0));
}

// What reaches the eye of `color`, which is `range` metres away along `sight`.
vec3 through_water(vec3 color, vec3 sight, float range) {
    float rise = dot(sight, water_up);
    float path = rise * range > water_depth ? water_depth / rise : range;
    if (path < range) {
        // The world above shows in a cone overhead. Outside it the surface reflects the depths.
        vec3 waves = swells(eye + sight * path);
        float facing = rise + 0.035 * (waves.x + waves.y - waves.z);
        vec3 depths = water_color.rgb * (0.85 + 0.09 * (waves.x - waves.y + waves.z));
        color = mix(depths, color + 0.25 * (1.0 - smoothstep(0.66, 0.8, facing)), smoothstep(0.62, 0.7, facing));
    }
    return mix(water_color.rgb * (0.62 + 0.3 * rise), color, transmitted(path));
}
#endif
)";

inline constexpr std::string_view surface_vertex = R"(
layout(location = 0) in vec3 vertex_position;
layout(location = 1) in vec3 vertex_normal;
layout(location = 2) in vec4 vertex_color;
layout(location = 3) in float vertex_glow;
layout(location = 4) in vec4 vertex_uvs;
uniform mat4 to_clip, placement;
uniform vec3 scale;
uniform vec4 color;
uniform float glow, grid_density;
out vec3 position, normal, cell, cell_normal;
out vec4 albedo, uvs;
out float shine;

void main() {
    cell = vertex_position * scale * grid_density;
    cell_normal = normalize(vertex_normal / scale);
    position = (placement * vec4(vertex_position * scale, 1.0)).xyz;
    normal = mat3(placement) * cell_normal;
    albedo = color * vertex_color;
    uvs = vertex_uvs;
    shine = min(glow + vertex_glow, 1.0);
    gl_Position = to_clip * vec4(position, 1.0);
}
)";

/// Switches: FINE, GRID, TEXTURED, with TEXTURED perhaps MASK and EMISSION, and one of PLAIN, WATER, SHIELD and LIGHT.
inline constexpr std::string_view surface_fragment = R"(
in vec3 position, normal, cell, cell_normal;
in vec4 albedo, uvs;
in float shine;
uniform vec4 sky_light, ground_light;
uniform float fog_density, gloss, shadow_texel;
uniform mat4 to_shadow;
uniform vec4 to_far_shadow;
uniform sampler2DShadow near_shadow, far_shadow;

#ifdef TEXTURED
uniform sampler2D color_texture, emission_texture;
uniform vec3 emission;
uniform float alpha_cutoff, solidity;

vec3 to_srgb(vec3 light) {
    return mix(1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055, 12.92 * light, lessThanEqual(light, vec3(0.0031308)));
}
#endif

float inside_fraction(vec3 place) {
    vec2 from_middle = abs(place.xy - 0.5);
    return clamp(10.0 - 20.2 * max(from_middle.x, from_middle.y), 0.0, 1.0);
}

float sunlight(vec3 n) {
    vec3 place = (to_shadow * vec4(position, 1.0)).xyz;
    // Lifting the point off its surface by about a texel keeps the surface from shading itself.
    vec3 lift = mat3(to_shadow) * (n * 1.4 + sun_direction * 0.6) * shadow_texel;
    vec3 near = place + lift;
#ifdef FINE
    float reach = 0.6 / float(textureSize(near_shadow, 0).x);
    float lit = 0.25 * (texture(near_shadow, near + vec3(reach, 0.4 * reach, 0.0)) +
                        texture(near_shadow, near + vec3(-reach, -0.4 * reach, 0.0)) +
                        texture(near_shadow, near + vec3(-0.4 * reach, reach, 0.0)) +
                        texture(near_shadow, near + vec3(0.4 * reach, -reach, 0.0)));
    vec3 far = place * to_far_shadow.w + to_far_shadow.xyz + lift;
    return mix(mix(1.0, texture(far_shadow, far), inside_fraction(far)), lit, inside_fraction(near));
#else
    return mix(1.0, texture(near_shadow, near), inside_fraction(near));
#endif
}

float grid_lines(vec2 at, vec2 pixel, float width) {
    vec2 line = clamp((width - abs(fract(at - 0.5) - 0.5)) / pixel + 0.5, 0.0, 1.0);
    line *= clamp(3.5 * width / pixel, 0.0, 1.0) * clamp(1.5 - 4.0 * pixel, 0.0, 1.0);
    return max(line.x, line.y);
}

float grid_shade() {
    vec3 facing = abs(cell_normal) * vec3(1.0, 1.05, 0.98);
    bool across_y = facing.y > max(facing.x, facing.z);
    bool across_x = facing.x > facing.z;
    vec3 pixels = fwidth(cell) + 1e-5;
    vec2 at = across_y ? cell.xz : across_x ? cell.zy : cell.xy;
    vec2 pixel = across_y ? pixels.xz : across_x ? pixels.zy : pixels.xy;
    vec2 checker = clamp((abs(fract(at * 0.5 + 0.25) - 0.5) - 0.25) * 4.0 / pixel, -1.0, 1.0) * clamp(1.0 - pixel, 0.0, 1.0);
    float shade = 1.0 + 0.022 * checker.x * checker.y - 0.15 * grid_lines(at, pixel, 0.011);
#ifdef FINE
    shade -= 0.045 * grid_lines(at * 4.0, pixel * 4.0, 0.018);
#endif
    return shade;
}

void main() {
    float range = length(position);
    vec3 sight = position / range;
    vec3 n = normalize(gl_FrontFacing ? normal : -normal);
    float fog = range * fog_density;
    fog = 1.0 - exp(-fog * (0.5 + fog));
    vec3 paint = albedo.rgb;
    float opacity = albedo.a;
    vec3 given_off = vec3(0.0);
#ifdef TEXTURED
    vec4 texel = max(albedo * texture(color_texture, uvs.xy), 0.0);
    paint = to_srgb(texel.rgb);
    opacity = max(texel.a, solidity);
#ifdef EMISSION
    given_off = to_srgb(emission * texture(emission_texture, uvs.zw).rgb);
#endif
#ifdef MASK
    if (texel.a < alpha_cutoff) discard;
#endif
#endif
#ifdef GRID
    paint *= grid_shade();
#endif
#if defined(LIGHT)
    result = vec4(paint * opacity * (1.0 - fog), 0.0);
#elif defined(SHIELD)
    float rim = 1.0 - abs(dot(n, sight));
    result = vec4(paint * opacity * (0.1 + 0.9 * rim * rim * rim) * (1.0 - fog), 0.0);
#else
    float lit = sunlight(n) * clamp(dot(n, sun_direction), 0.0, 1.0);
    float polish = gloss;
#ifdef WATER
    vec3 at = position + eye;
    vec2 bent = at.xz + 0.5 * sin(at.zx * 1.3 + time * 0.8);
    n = normalize(n + 0.06 * vec3(sin(bent.x * 3.1 + time * 1.7), 0.0, sin(bent.y * 3.7 - time * 1.3)));
    polish = 1.0;
#endif
    // A faint light from one side keeps walls apart where no sun falls.
    vec3 ambient = mix(ground_light.rgb, sky_light.rgb, 0.5 + 0.5 * n.y) * (1.0 + 0.1 * n.x + 0.045 * n.z);
    vec3 light = paint * paint * mix(ambient * ambient + sun.rgb * sun.rgb * (0.82 * lit), vec3(1.0), shine);
#ifdef SUBMERGED
    light *= mix(vec3(1.0), caustics(position), (0.65 + 0.35 * dot(n, water_up)) * (1.0 - shine));
#endif
#if defined(FINE) || defined(WATER)
    float glint = pow(max(dot(reflect(sight, n), sun_direction), 1e-4), 8.0 + 90.0 * polish * polish) * polish;
    light += sun.rgb * (glint * min(4.0 * lit, 1.0));
#endif
    paint = sqrt(light + given_off * given_off);
#ifdef WATER
    float mirror = 1.0 - abs(dot(n, sight));
    mirror = 0.85 * mirror * mirror * mirror;
    paint = mix(paint, sky_gradient(reflect(sight, n).y), mirror);
    opacity = mix(opacity, 1.0, max(mirror, glint));
#endif
    paint = mix(paint, sky_gradient(min(sight.y, 0.0)), fog);
#ifdef SUBMERGED
    paint = through_water(paint, sight, range);
#endif
    result = vec4(paint, 1.0) * opacity;
#endif
}
)";

inline constexpr std::string_view shadow_vertex = R"(
layout(location = 0) in vec3 vertex_position;
layout(location = 2) in vec4 vertex_color;
layout(location = 4) in vec4 vertex_uvs;
uniform mat4 to_clip;
out vec2 uv;
out float opacity;
void main() {
    uv = vertex_uvs.xy;
    opacity = vertex_color.a;
    gl_Position = to_clip * vec4(vertex_position, 1.0);
}
)";

inline constexpr std::string_view shadow_fragment = "void main() {}";

/// The sun shines through the holes in an alpha mask.
inline constexpr std::string_view masked_shadow_fragment = R"(
in vec2 uv;
in float opacity;
uniform sampler2D color_texture;
uniform float alpha_cutoff;
void main() {
    if (opacity * texture(color_texture, uv).a < alpha_cutoff) discard;
}
)";

/// One triangle that covers the viewport at the far plane. `spot` runs from 0 to 1 across it.
inline constexpr std::string_view screen_vertex = R"(
out vec2 spot;
void main() {
    spot = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
    gl_Position = vec4(spot * 2.0 - 1.0, 1.0, 1.0);
}
)";

/// Switches: CLOUDS, STARS, PLANET.
inline constexpr std::string_view sky_fragment = R"(
in vec2 spot;
uniform mat4 to_sight;
uniform vec3 planet_direction;
uniform float clouds, stars, planet_radius;
uniform sampler2D noise;

vec3 scatter(vec3 cell) {
    cell = fract(cell * vec3(0.1173, 0.1319, 0.0947));
    cell += dot(cell, cell.zxy + 27.17);
    return fract((cell.yzx + cell.zxy) * cell);
}

void main() {
    vec3 sight = normalize((to_sight * vec4(spot, 0.0, 1.0)).xyz);
    vec3 color = sky_gradient(sight.y);
    float off_sun = 1.0 - dot(sight, sun_direction);
#ifdef STARS
    vec3 cell = floor(sight * 70.0);
    vec3 random = scatter(cell);
    float from_star = length(sight * 70.0 - cell - 0.25 - 0.5 * random);
    float brightness = 0.25 + 1.3 * random.x * random.x * random.x * random.y;
    color += mix(vec3(0.7, 0.8, 1.0), vec3(1.0, 0.9, 0.75), random.z) * (stars * brightness * (1.0 - smoothstep(0.03, 0.17, from_star)));
#endif
    color += sun.rgb * (1.0 - smoothstep(0.0003, 0.0005, off_sun) + 0.4 / (1.0 + off_sun * mix(160.0, 900.0, stars)));
#ifdef PLANET
    vec3 across = (sight - planet_direction * dot(sight, planet_direction)) / planet_radius;
    float rim = dot(sight, planet_direction) > 0.0 ? length(across) : 9.0;
    vec3 n = across - planet_direction * sqrt(max(1.0 - rim * rim, 0.0));
    vec3 east = normalize(cross(planet_direction, vec3(0.01, 1.0, 0.0)));
    vec2 map = vec2(dot(n, east), dot(n, cross(east, planet_direction))) * 0.42 / (1.0 - dot(n, planet_direction));
    vec3 ground = mix(vec3(0.1, 0.3, 0.68), vec3(0.4, 0.52, 0.27), smoothstep(0.52, 0.55, texture(noise, map).r));
    ground = mix(ground, vec3(1.0), smoothstep(0.5, 0.7, texture(noise, map * vec2(1.1, 2.3) + 0.4).r));
    float day = 0.1 + 0.9 * smoothstep(-0.15, 0.45, dot(n, sun_direction));
    color = mix(color, ground * day, 1.0 - smoothstep(0.985, 1.0, rim));
    color += vec3(0.25, 0.45, 0.9) * (0.7 * day * exp(-16.0 * abs(rim - 0.99)));
#endif
#ifdef CLOUDS
    float cloud = texture(noise, sight.xz / (abs(sight.y) + 0.22) * 0.16 + time * 0.001).r;
    float cover = smoothstep(0.72, 0.88, cloud + 0.36 * clouds) * smoothstep(0.0, 0.2, abs(sight.y));
    color = mix(color, mix(horizon.rgb, sun.rgb, 0.35) * 1.1, cover * (sight.y > 0.0 ? 0.85 : 0.5));
#endif
#ifdef SUBMERGED
    color = through_water(color, sight, 1e4);
#endif
    result = vec4(color, 1.0);
}
)";

/// A square of side 1, as a strip of four vertices. The picture was taken from behind it, so left and right change.
inline constexpr std::string_view mirror_vertex = R"(
uniform mat4 to_clip;
out vec2 spot;
void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    spot = vec2(1.0 - corner.x, corner.y);
    gl_Position = to_clip * vec4(corner - 0.5, 0.0, 1.0);
}
)";

/// `fraction` is the part of the texture that holds the picture. The glass is a little green.
inline constexpr std::string_view mirror_fragment = R"(
in vec2 spot;
uniform sampler2D picture;
uniform vec2 fraction;
out vec4 result;
void main() {
    vec2 last = fraction - 0.5 / vec2(textureSize(picture, 0));
    result = vec4(texture(picture, min(spot * fraction, last)).rgb * vec3(0.93, 0.97, 0.96), 1.0);
}
)";

/// For streaks and lines. `shape` is across, along and the length, in radii: all 0 for a line.
inline constexpr std::string_view streak_vertex = R"(
layout(location = 0) in vec3 vertex_position;
layout(location = 1) in vec3 vertex_shape;
layout(location = 2) in vec4 vertex_color;
uniform mat4 to_clip;
uniform float opacity;
out vec3 shape;
out vec4 color;
void main() {
    shape = vertex_shape;
    color = vertex_color * opacity;
    gl_Position = to_clip * vec4(vertex_position, 1.0);
}
)";

inline constexpr std::string_view streak_fragment = R"(
in vec3 shape;
in vec4 color;
out vec4 result;
void main() {
    vec2 from_axis = vec2(shape.x, shape.y - clamp(shape.y, 0.0, shape.z));
    float density = max(1.0 - dot(from_axis, from_axis), 0.0);
    result = color * density * density;
}
)";

inline constexpr std::string_view tint_fragment = R"(
in vec2 spot;
uniform vec4 tint;
uniform float vignette;
uniform vec2 middle;
out vec4 result;
void main() {
    float open = 0.75 - vignette;
    float dark = smoothstep(0.0, 0.25, length(spot - middle) - open);
    result = mix(vec4(tint.rgb, 1.0) * tint.a, vec4(0.0, 0.0, 0.0, 1.0), dark);
}
)";

/// Anti-aliasing after the fact: where brightness changes sharply, it blurs along the edge and not across it.
inline constexpr std::string_view smooth_fragment = R"(
in vec2 spot;
uniform sampler2D picture;
out vec4 result;
void main() {
    vec2 texel = 1.0 / vec2(textureSize(picture, 0));
    vec3 weights = vec3(0.3, 0.55, 0.15);
    float rising = dot(texture(picture, spot + 0.5 * texel).rgb - texture(picture, spot - 0.5 * texel).rgb, weights);
    vec2 other = vec2(-0.5, 0.5) * texel;
    float falling = dot(texture(picture, spot + other).rgb - texture(picture, spot - other).rgb, weights);
    vec2 along = vec2(rising + falling, falling - rising);
    along = clamp(along / (min(abs(along.x), abs(along.y)) + 0.05), -2.5, 2.5) * texel * 0.4;
    result = vec4(0.5 * (texture(picture, spot + along).rgb + texture(picture, spot - along).rgb), 1.0);
}
)";

inline constexpr std::string_view flat_vertex = R"(
layout(location = 0) in vec2 vertex_position;
layout(location = 1) in vec2 vertex_spot;
layout(location = 2) in vec4 vertex_color;
uniform mat4 to_clip;
out vec2 spot;
out vec4 color;
void main() {
    spot = vertex_spot;
    color = vertex_color;
    gl_Position = to_clip * vec4(vertex_position, 0.0, 1.0);
}
)";

inline constexpr std::string_view flat_fragment = R"(
in vec2 spot;
in vec4 color;
uniform sampler2D glyphs;
out vec4 result;
void main() { result = vec4(color.rgb, 1.0) * (color.a * texture(glyphs, spot).r); }
)";

}  // namespace gambol::app::shaders
