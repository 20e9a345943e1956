"""The steps of "From an empty Blender scene to a room" in docs/camera.md: blender -b -P first_room.py -- OUT.glb"""

import sys

import bpy

# 1
bpy.ops.object.select_all(action="SELECT")
bpy.ops.object.delete()
bpy.ops.mesh.primitive_cube_add()
bpy.context.object.location = (10, 0, -1)
bpy.context.object.scale = (20, 2, 1)

# 2. A new custom property is the float 1.
bpy.ops.object.empty_add(location=(0, 0, 0))
bpy.context.object["spawn"] = 1.0

# 3
bpy.ops.object.empty_add(type="CUBE")
hall = bpy.context.object
hall.name = "Hall"
hall.location = (0, 0, 4)
hall.scale = (10, 2, 5)

# 4
hall["camera_volume"] = 1.0
hall["closed"] = "left, right, top, bottom"
hall["transition"] = "smooth"

# 5
bpy.ops.object.duplicate()
closet = bpy.context.object
closet.name = "Closet"
closet.location.x += 20
closet["fov"] = 1.0
closet.id_properties_ui("fov").update(max=180.0)
closet["fov"] = 35.0

# 6
bpy.ops.export_scene.gltf(filepath=sys.argv[-1], export_extras=True)
