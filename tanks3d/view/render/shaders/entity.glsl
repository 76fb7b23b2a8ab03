// An ordinary ursina Entity at one pixel.
uniform sampler2D p3d_Texture0;  // white if it has no texture

// Its colour times its texture. A pixel that is clear is left out, of its shadow too.
vec4 entity_colour() {
    vec4 colour = entity_tint * texture2D(p3d_Texture0, entity_uv);
    if (colour.a < 0.02) discard;
    return colour;
}

vec3 entity_normal() {
#ifdef FACETED
    // Its model has no normals, so each face is lit as the flat thing that it is.
    vec3 across = cross(dFdx(place.xyz), dFdy(place.xyz));
    vec3 normal = normalize(across + 0.000001 * sun_direction);  // a line has no face
    vec3 from_eye = place.xyz - p3d_ViewMatrixInverse[3].xyz;
    return faceforward(normal, from_eye, normal);
#else
    return normalize(facing);
#endif
}
