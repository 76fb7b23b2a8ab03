# Panda3D would look beside the link through which its own library was loaded.
plugin-path $THIS_PRC_DIR/..
