// What solid.vert hands on.
varying vec4 lit;  // a: haze
#ifdef TEXTURED
varying vec4 uv;
#endif
#ifdef FIGURE
varying float tread;
#endif
#ifdef SKINS
varying vec3 skin_uv;
#endif
#ifdef PER_PIXEL
varying vec4 place;  // w: depth
varying vec3 facing;
varying vec3 finish;  // gloss, metal, glow
varying vec3 shadow_uv;
#endif
