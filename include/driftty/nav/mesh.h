/* The navigation mesh: the space that a disc can move in, cut into triangles. */
#ifndef DRIFTTY_NAV_MESH_H
#define DRIFTTY_NAV_MESH_H

#include "driftty/base/spatial_grid.h"

/* What a mesh is made from. Shapes may be concave, touch, cross or have no area. Points are snapped
 * to 1/256 m, and to within 32 km of the origin. Nothing here is kept. */
struct nav_space {
    const struct polygon *rings; /* walkable is what lies inside an odd number of these */
    int ring_count;
    const struct polygon *obstacles;
    int obstacle_count;
    const struct segment *walls; /* without thickness */
    int wall_count;
    double radius; /* of the agent: a gap narrower than twice this is no route */
    double margin; /* paths pass corners this much wider, where they can */
};

struct nav_vertex {
    vec2 at;
    double clearance; /* how far paths keep from it */
};

/* Side i runs from corner i to the next corner, clockwise on screen. */
struct nav_triangle {
    int corners[3];
    int across[3]; /* the same side as the neighbour has it, 3 * triangle + side; -1 at a wall */
    bool open[3];  /* no wall, and wide enough to pass */
    int region;    /* triangles of one region can reach each other */
};

/* Holds the walkable triangles only. Zeroed, it is empty. Read-only once built. */
struct nav_mesh {
    struct nav_vertex *vertices;
    struct nav_triangle *triangles;
    int triangle_count;
    struct spatial_grid index; /* of the triangles */
    double radius, margin;
};

/* A space with over about 200,000 corners and crossings, or thousands of long lines side by side,
 * is too complex: its mesh is empty, and no path is found on it. */
void nav_mesh_build(struct nav_mesh *mesh, const struct nav_space *space);
void nav_mesh_free(struct nav_mesh *mesh);

static inline struct segment nav_mesh_side(const struct nav_mesh *mesh, int triangle, int side)
{
    const int *corners = mesh->triangles[triangle].corners;
    return (struct segment){mesh->vertices[corners[side]].at,
                            mesh->vertices[corners[(side + 1) % 3]].at};
}

#endif
