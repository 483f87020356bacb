// Slides a vertex up its own line of sight, so that it stays put on the screen but wins over the
// ground that it lies on. Far off it also rises, to clear a coarser level of that ground.
vec3 lifted(vec3 point, vec3 eye) {
	float away = distance(point, eye);
	return mix(point, eye, 0.004) + vec3(0.0, 0.0012 * max(away - 40.0, 0.0), 0.0);
}
