"""The GLSL of `skerry.scene.shading`, for ground that has one picture and no materials."""

from skerry.climates.climate import Atmosphere

_SOURCE = """
struct Surface { vec3 colour; float alpha; vec3 normal; };

float speck(vec2 cell) {
  return fract(sin(dot(mod(cell, 256.0), vec2(12.9898, 78.233))) * 437.585);
}

// From -0.5 to 0.5. It fades where its cells are smaller than a pixel.
float mottle(vec2 p) {
  vec2 cell = floor(p), f = smoothstep(0.0, 1.0, p - cell), next = vec2(1.0, 0.0);
  float near = mix(speck(cell), speck(cell + next), f.x);
  float far = mix(speck(cell + next.yx), speck(cell + 1.0), f.x);
  return (mix(near, far, f.y) - 0.5) * fade(0.3, 1.0, length(fwidth(p)));
}

Surface ground_surface(vec3 p, vec3 n, vec3 eye, vec3 colour) {
  return Surface(colour * (1.0 + 0.14 * mottle(p.xz) + 0.18 * mottle(16.0 * p.xz)), 1.0, n);
}

vec3 sky_colour(vec3 direction, vec3 sun, float time) {
  return mix(HORIZON, ZENITH, min(1.5 * pow(max(direction.y, 0.0), 0.7), 1.0));
}

vec4 mirroring(vec4 water, vec3 p, vec3 eye, vec3 sun) {
  vec3 back = reflect(normalize(p - eye), vec3(0.0, 1.0, 0.0));
  float share = 0.7 * pow(1.0 - abs(back.y), 6.0);
  float glint = 0.25 * pow(max(dot(back, sun), 0.0), 90.0);
  return mix(water, vec4(sky_colour(back, sun, 0.0), 1.0), share) + glint;
}

vec4 sea_colour(vec3 p, vec3 eye, vec3 sun, float time) {
  return mirroring(vec4(0.17, 0.48, 0.64, 0.42), p, eye, sun);
}

vec4 fresh_colour(vec3 p, vec3 eye, vec3 sun, vec2 uv, vec2 uv2, float time) {
  return mirroring(vec4(0.22, 0.48, 0.6, 0.68), p, eye, sun);
}
"""


def source(air: Atmosphere) -> str:
    colours = {"HORIZON": air.horizon, "ZENITH": air.zenith}
    declared = (
        f"const vec3 {name} = vec3{tuple(bytes.fromhex(colour))} / 255.0;\n"
        for name, colour in colours.items()
    )
    return "".join(declared) + _SOURCE
