"""Imports an OBJ, and exports it as GLB or OBJ: blender -b -P export_again.py -- IN OUT"""

import sys

import bpy

source, target = sys.argv[-2:]
bpy.ops.wm.read_factory_settings(use_empty=True)
bpy.ops.wm.obj_import(filepath=source)
if target.endswith(".obj"):
    bpy.ops.wm.obj_export(filepath=target)
else:
    bpy.ops.export_scene.gltf(filepath=target)
