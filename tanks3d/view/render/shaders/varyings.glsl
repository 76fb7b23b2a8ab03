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
#ifdef ENTITY
varying vec4 entity_tint;
varying vec2 entity_uv;
#endif
#if defined(PER_PIXEL) || defined(ENTITY)
varying vec4 place;  // w: depth
varying vec3 facing;
#endif
#ifdef PER_PIXEL
varying vec3 finish;  // gloss, metal, glow
varying vec3 shadow_uv;
#endif
