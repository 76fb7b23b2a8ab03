// What solid.vert hands on to baked.frag or lit.frag.

// rgb: the vertex's colour, with its light already in it unless that is worked out per pixel.
// a: how much haze is in front of it.
varying vec4 lit;
#ifdef TEXTURED
// xy: the place in `surface`.
// zw: for the ground, the place in `ground_map`; for a wall, two measures of its dusting.
varying vec4 uv;
#endif
#ifdef FIGURE
varying float tread;  // counts the stripes along a track
#endif
#ifdef BELT
varying vec3 belt;  // x: pixels along it.  y: pixels aside from its arrows' tips.  z: 1 on rubber
#endif
#ifdef DARK
varying vec2 on_the_field;  // in the rules' pixels
#endif
#ifdef SKINS
varying vec3 skin_uv;  // z: the tile of the atlas
#endif
#ifdef ENTITY
varying vec4 entity_tint;
varying vec2 entity_uv;
#endif
#if defined(PER_PIXEL) || defined(ENTITY)
varying vec4 place;   // xyz: in the world.  w: how far in front of the eye
varying vec3 facing;  // the normal, in the world
#endif
#ifdef PER_PIXEL
varying vec3 finish;  // x: gloss.  y: metal.  z: glow
varying vec3 shadow_uv;
#endif
