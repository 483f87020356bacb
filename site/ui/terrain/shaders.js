// Light, shadow and haze. Surfaces, water and sky come from a kit's own GLSL: see skerry/scene/shading.

const HEAD = `
precision highp float;
precision highp int;
uniform vec3 eye, sun;
uniform float time, farthest;
float fade(float full, float none, float value) { return 1.0 - smoothstep(full, none, value); }
/** An ocean's islands fade into the sea before its tiles end. */
float inSight(vec3 p) { return fade(0.8 * farthest, farthest, distance(p.xz, eye.xz)); }
`;

/** Each vertex shader ends by calling `place`. Positions are metres from the floating origin, with the sea at 0. */
const VERTEX_HEAD = `${HEAD}
uniform mat4 modelMatrix, viewMatrix, projectionMatrix;
uniform vec3 cameraPosition; // the sun's, while shadows are drawn
uniform float stretch;
in vec3 position, normal;
out vec3 at, facing;

vec3 inWorld(vec3 local) { return (modelMatrix * vec4(local, 1.0)).xyz; }

void place(vec3 drawn, vec3 unstretchedNormal) {
  facing = unstretchedNormal * vec3(stretch, 1.0, stretch);
  gl_Position = projectionMatrix * vec4(mat3(viewMatrix) * (drawn - cameraPosition), 1.0);
}
`;

const FRAGMENT_HEAD = `${HEAD}
uniform highp sampler2DArray ground_albedo, ground_normals;
in vec3 at, facing;
out vec4 pixel;
`;

const LIGHT = `
uniform highp sampler2DShadow shadowMap0, shadowMap1, shadowMap2;
uniform mat4 shadowMatrix[3];
uniform vec3 shadowTexels; // metres across one texel of each map, or 0 where there is no map
uniform float shadowSide, hazePerMetre, hasSea;
uniform vec3 sunLight, skyLight, horizon, deepColour;

vec3 encoded(vec3 light) { return mix(12.92 * light, 1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, light)); }
vec3 decoded(vec3 colour) { return mix(colour / 12.92, pow((colour + 0.055) / 1.055, vec3(2.4)), step(0.04045, colour)); }

/** Adds this map's share to x, and takes it from y, which is what is left for wider maps to judge. */
void addSunlight(inout vec2 found, highp sampler2DShadow map, mat4 matrix, float texel, vec3 p, vec3 n) {
  if (found.y <= 0.0 || texel <= 0.0) return;
  vec3 spot = (matrix * vec4(p + (1.6 * n + 1.2 * sun) * texel, 1.0)).xyz;
  float share = found.y * fade(0.42, 0.495, max(abs(spot.x - 0.5), abs(spot.y - 0.5))) * step(spot.z, 1.0);
  if (share <= 0.0) return;
  vec3 one = vec3(0.9, 0.35, 0.0) / shadowSide, other = vec3(-one.y, one.x, 0.0);
  float sum = textureLod(map, spot + one, 0.0) + textureLod(map, spot - one, 0.0);
  sum += textureLod(map, spot + other, 0.0) + textureLod(map, spot - other, 0.0);
  found += share * vec2(0.25 * sum, -1.0);
}

float sunlight(vec3 p, vec3 n) {
  vec2 found = vec2(0.0, 1.0);
  addSunlight(found, shadowMap0, shadowMatrix[0], shadowTexels.x, p, n);
  addSunlight(found, shadowMap1, shadowMatrix[1], shadowTexels.y, p, n);
  addSunlight(found, shadowMap2, shadowMatrix[2], shadowTexels.z, p, n);
  return found.x + found.y;
}

/** From linear albedo to sRGB. The ground throws warm light back up, and highlights roll off where they would clip. */
vec3 lit(vec3 albedo, vec3 n, float direct) {
  vec3 bounced = 0.55 * skyLight + 0.16 * sun.y * sunLight;
  vec3 light = albedo * (sunLight * direct + mix(bounced, skyLight, 0.5 + 0.5 * n.y));
  vec3 over = max(light - 0.7, 0.0);
  return encoded(light - over + 0.3 * over / (over + 0.3));
}

vec3 hazed(vec3 colour, vec3 p) {
  float clear = exp(-hazePerMetre * distance(p, eye));
  return encoded(mix(horizon, decoded(clamp(colour, 0.0, 1.0)), clear));
}
`;

// The sea has no mesh. Whatever lies under it works out where the sight line went in, so no depth test can fail.
const SEA = `
uniform vec4 map; // west, north, side and the width of the rim in which the sea's floor falls away

vec3 seaLevelOn(vec3 sight) { return eye + sight * (eye.y / max(-sight.y, 1e-6)); }

vec3 deepFloor() { return lit(decoded(deepColour), vec3(0.0, 1.0, 0.0), sun.y); }

vec3 underSea(vec3 colour, vec3 surface) {
  vec4 water = sea_colour(surface, eye, sun, time);
  return hazed(mix(colour, water.rgb, water.a), surface);
}

vec3 seen(vec3 colour) {
#ifdef IS_DRY
  return hazed(mix(deepFloor(), colour, inSight(at)), at);
#endif
  float dry = step(0.0, at.y * hasSea), shown = inSight(at);
  if (dry * shown == 1.0) return hazed(colour, at);
  vec2 inside = 0.5 * map.z - abs(at.xz - map.xy - 0.5 * map.z);
  float rim = map.w > 0.0 ? smoothstep(0.0, map.w, min(inside.x, inside.y)) : 1.0;
  vec3 sea = underSea(mix(deepFloor(), colour, (1.0 - dry) * shown * rim), seaLevelOn(normalize(at - eye)));
  return mix(sea, hazed(colour, at), dry * shown);
}
`;

const GROUND = {
  vertex: `
uniform vec2 toTexels;
out vec2 texel;
void main() {
  texel = position.xz * toTexels + 0.5;
  place(at = inWorld(position), normal);
}`,
  fragment: `
uniform sampler2D colours, firstWeights, secondWeights, bumps;
in vec2 texel;
#if defined(IS_SIMPLE) && !defined(IS_PLAIN)
/** One material, with no bumps and a still line of surf. */
Surface simpleSurface(vec3 n, vec3 colour, vec4 first, vec4 second) {
  vec4 most = max(first, second), layers = vec4(0.0, 1.0, 2.0, 3.0) + 4.0 * step(first, second);
  vec4 choice = step(max(max(most.x, most.y), max(most.z, most.w)), most) * layers;
  vec4 near = texture(ground_albedo, vec3(at.xz / 4.0, max(max(choice.x, choice.y), max(choice.z, choice.w))));
  colour = mix(colour, near.rgb, 0.7 * smoothstep(0.4, 0.7, dot(most, step(0.4, most))) * fade(20.0, 150.0, distance(at, eye)));
#ifndef IS_DRY
  colour = mix(colour, sea_bed(max(-at.y, 0.0)), smoothstep(0.0, 1.0, -at.y));
  colour = mix(colour, vec3(0.95), 0.8 * fade(0.0, 0.06, abs(at.y + 0.12 * near.a - 0.03)));
#endif
  return Surface(colour, 1.0, mix(n, vec3(0.0, 1.0, 0.0), smoothstep(0.0, 3.0, -at.y)));
}
#endif
void main() {
  vec3 n = normalize(facing), colour = texture(colours, texel).rgb;
#ifdef IS_PLAIN
  vec3 bump = 2.0 * texture(bumps, texel).xyz - 1.0, east = normalize(vec3(n.y, -n.x, 0.0));
  Surface ground = ground_surface(at, normalize(mat3(east, cross(n, east), n) * bump), eye, colour);
#else
  vec4 first = texture(firstWeights, texel), second = texture(secondWeights, texel);
#ifdef IS_SIMPLE
  Surface ground = simpleSurface(n, colour, first, second);
#else
  Surface ground = ground_surface(at, n, eye, colour, first, second, time);
#endif
#endif
  float direct = max(dot(ground.normal, sun), 0.0) * mix(sunlight(at, n), 1.0, hasSea * smoothstep(0.0, 8.0, -at.y));
  pixel = vec4(seen(lit(decoded(ground.colour), ground.normal, direct)), 1.0);
}`,
};

const SHEET_VERTEX = `
in vec2 uv, uv2;
out vec4 marks;
void main() {
  marks = vec4(uv, uv2);
  place(lifted(at = inWorld(position), eye), normal);
}`;

const WAYS = {
  vertex: SHEET_VERTEX,
  fragment: `
in vec4 marks;
void main() {
  vec3 n = normalize(facing);
  Surface way = way_surface(at, n, eye, marks.xy, marks.zw);
  float direct = max(dot(way.normal, sun), 0.0) * sunlight(at, n);
  pixel = vec4(hazed(lit(decoded(way.colour), way.normal, direct), at), way.alpha * step(0.0, at.y) * inSight(at));
}`,
};

const WATER = {
  vertex: SHEET_VERTEX,
  fragment: `
in vec4 marks;
void main() {
  vec4 water = fresh_colour(at, eye, sun, marks.xy, marks.zw, time);
  pixel = vec4(hazed(water.rgb * (0.78 + 0.22 * sunlight(at, vec3(0.0, 1.0, 0.0))), at), water.a * inSight(at));
}`,
};

const BUILDINGS = {
  vertex: `
in vec2 uv;
in vec3 colour;
out vec2 texel;
out vec3 tint;
void main() {
  texel = uv;
  tint = colour;
  place(at = inWorld(position), normal);
}`,
  fragment: `
uniform sampler2D picture;
in vec2 texel;
in vec3 tint;
void main() {
  vec3 n = normalize(facing), albedo = tint * texture(picture, texel).rgb;
  pixel = vec4(seen(lit(albedo, n, max(dot(n, sun), 0.0) * sunlight(at, n))), 1.0);
}`,
};

// Smaller copies of a picture average its gaps in, so leaves would thin out with distance.
const LEAF_COVER = `
uniform sampler2D picture;
in vec2 texel;
float coverOf(float alpha) {
  vec2 span = fwidth(texel) * vec2(textureSize(picture, 0));
  return alpha * (1.0 + 0.16 * log2(max(max(span.x, span.y), 1.0)));
}
`;

const PLANTS = {
  vertex: `
uniform float sway, reach, aloof;
in vec2 uv;
in vec3 colour, rowTint;
in vec4 rowPlace; // x, y, z and size
in float rowTurn;
out vec2 texel;
out vec3 tint, shadeAt;
void main() {
  texel = uv;
  tint = colour * rowTint;
  float c = cos(rowTurn), s = sin(rowTurn);
  mat3 turn = mat3(c, 0.0, -s, 0.0, 1.0, 0.0, s, 0.0, c);
  float size = rowPlace.w * fade(0.75 * reach, reach, distance(rowPlace.xyz, eye));
  size *= inSight(inWorld(rowPlace.xyz));
  float gust = sin(1.3 * time + 0.11 * rowPlace.x + 0.07 * rowPlace.z) + 0.4 * sin(3.1 * time + 5.0 * rowTurn);
  vec3 local = turn * position + sway * gust * position.y * position.y * vec3(0.8, 0.0, 0.6);
  place(at = inWorld(rowPlace.xyz + size * local), turn * normal);
  shadeAt = at + aloof * size * sun; // crossed cards would shade each other
}`,
  fragment: `${LEAF_COVER}
uniform float glow; // the share of sunlight that comes through from behind
in vec3 tint, shadeAt;
void main() {
  vec4 leaf = texture(picture, texel);
  float cover = coverOf(leaf.a);
  cover = (cover - 0.5) / max(fwidth(cover), 1e-3) + 0.5;
  if (cover <= 0.0) discard;
  vec3 n = normalize(facing);
  float direct = max((dot(n, sun) + glow) / (1.0 + glow), 0.0) * mix(sunlight(shadeAt, n), 1.0, 0.3 * glow);
  pixel = vec4(hazed(lit(tint * leaf.rgb, n, direct), at), min(cover, 1.0));
}`,
  shadow: `${LEAF_COVER}
void main() { if (coverOf(texture(picture, texel).a) < 0.5) discard; }`,
};

const SKY = {
  vertex: `
void main() {
  vec2 spread = vec2(projectionMatrix[0][0], projectionMatrix[1][1]);
  facing = vec3(position.xy / spread, -1.0) * mat3(viewMatrix);
  at = eye;
  gl_Position = vec4(position.xy, 1.0, 1.0);
}`,
  fragment: `
void main() {
  vec3 sight = normalize(facing);
  if (sight.y < -1e-5 && hasSea > 0.0) pixel = vec4(underSea(deepFloor(), seaLevelOn(sight)), 1.0);
  else pixel = vec4(sky_colour(sight, sun, time), 1.0);
}`,
};

// The cut faces of the block that is seen from above: earth, and the sea over it.
const SIDES = {
  vertex: `
in float top;
out float groundLevel;
void main() {
  groundLevel = top * stretch;
  place(at = inWorld(position), normal);
}`,
  fragment: `
in float groundLevel;
void main() {
  vec3 n = normalize(facing), sight = normalize(at - eye);
  vec3 water = mix(vec3(0.03, 0.16, 0.27), decoded(deepColour), at.y / min(groundLevel, -1e-6));
  vec3 albedo = at.y > groundLevel ? water : vec3(0.15, 0.11, 0.07);
  pixel = vec4(gl_FrontFacing ? lit(albedo, n, max(dot(n, sun), 0.0)) : underSea(deepFloor(), seaLevelOn(sight)), 1.0);
}`,
};

const KINDS = { ground: GROUND, ways: WAYS, water: WATER, buildings: BUILDINGS, plants: PLANTS, sky: SKY, sides: SIDES };

/** The sources for one kind of thing: `vertex`, `fragment`, and the fragment shader of its `shadow`. */
export function shadersOf(kind, { source, vertexSource, isPlain }) {
  const { vertex, fragment, shadow = "void main() {}" } = KINDS[kind];
  return {
    vertex: VERTEX_HEAD + vertexSource + vertex,
    fragment: `${isPlain ? "#define IS_PLAIN" : ""}${FRAGMENT_HEAD}${source}${LIGHT}${SEA}${fragment}`,
    shadow: FRAGMENT_HEAD + shadow,
  };
}
