# Run by Godot: loads the imported scene, drops a ray at X and Z, and prints what it finds.
extends SceneTree

var isle = load("res://isle.glb").instance()
var frames = 0

func _initialize():
    root.add_child(isle)

func _iteration(_delta):
    frames += 1
    if frames != 3:
        return
    var ground = isle.find_node("isle")
    var material = ground.mesh.surface_get_material(0)
    var from = Vector3(float(OS.get_environment("X")), 900, float(OS.get_environment("Z")))
    var hit = root.world.direct_space_state.intersect_ray(from, from + 1800 * Vector3.DOWN)
    var names = []
    for child in ground.get_children():
        names.append(child.name)
    print("FOUND ", to_json({
        "colours": material.albedo_texture.get_width(),
        "normals": material.normal_texture.get_width(),
        "summit": hit.position.y,
        "children": names,
    }))
    quit()
