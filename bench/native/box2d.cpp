// The queries on two 2D shapes with Box2D's collision routines. Polygons have no skin.
#include "queries.h"

#include <box2d/b2_distance.h>
#include <box2d/box2d.h>

static b2Vec2 to_vector(const double *values) { return {float(values[0]), float(values[1])}; }

static b2Transform to_transform(const Box &box) { return {to_vector(box.center), b2Rot(float(box.angle))}; }

// A core and a radius. With fewer than three corners it serves only as the store of a b2DistanceProxy.
static b2PolygonShape to_polygon(const Form &form, const Box &box) {
  b2PolygonShape polygon;
  b2Vec2 corners[b2_maxPolygonVertices];
  if (form.corner_count > b2_maxPolygonVertices) fail("too many corners for Box2D\n");
  polygon.m_count = int32(form.corner_count);
  for (int32 i = 0; i < polygon.m_count; i++) {
    const double *corner = form.corners[i];
    corners[i].Set(float(corner[0] * box.size[0]), float(corner[1] * box.size[1]));
    polygon.m_vertices[i] = corners[i];
  }
  if (polygon.m_count >= 3) polygon.Set(corners, polygon.m_count);
  polygon.m_radius = float(radius_of(form, box));
  return polygon;
}

template <class Second> struct Couple {
  b2PolygonShape a;
  Second b;
  b2Transform pose_a, pose_b;
};

static std::vector<Couple<b2PolygonShape>> to_polygons(const Scene &scene, const Form *forms) {
  std::vector<Couple<b2PolygonShape>> couples;
  for (size_t i = 0; i < scene.ray_count; i++) {
    const Box &a = scene.boxes[i], &b = scene.boxes[scene.ray_count + i];
    couples.push_back({to_polygon(forms[0], a), to_polygon(forms[1], b), to_transform(a), to_transform(b)});
  }
  return couples;
}

static std::vector<Couple<b2CircleShape>> with_circles(const std::vector<Couple<b2PolygonShape>> &polygons) {
  std::vector<Couple<b2CircleShape>> couples;
  for (const auto &couple : polygons) {
    couples.push_back({couple.a, {}, couple.pose_a, couple.pose_b});
    couples.back().b.m_radius = couple.b.m_radius;
  }
  return couples;
}

// The inputs of b2Distance or b2ShapeCast, which point into the polygons.
template <class Input>
static std::vector<Input> to_inputs(const std::vector<Couple<b2PolygonShape>> &couples) {
  std::vector<Input> inputs(couples.size());
  for (size_t i = 0; i < couples.size(); i++) {
    inputs[i].proxyA.Set(&couples[i].a, 0);
    inputs[i].proxyB.Set(&couples[i].b, 0);
    inputs[i].transformA = couples[i].pose_a;
    inputs[i].transformB = couples[i].pose_b;
  }
  return inputs;
}

// For `collides`, this is b2TestOverlap without its setting up.
static void serve_distances(std::vector<b2DistanceInput> inputs, bool is_test) {
  for (b2DistanceInput &input : inputs) input.useRadii = true;
  serve(inputs, [is_test](const b2DistanceInput &input) {
    b2SimplexCache cache;
    cache.count = 0;
    b2DistanceOutput output;
    b2Distance(&output, &cache, &input);
    return is_test && output.distance >= 10 * b2_epsilon ? MISS : output.distance;
  });
}

// Box2D moves the second shape, so it goes the other way.
static void serve_casts(std::vector<b2ShapeCastInput> inputs, const Ray *rays) {
  for (b2ShapeCastInput &input : inputs) input.translationB = -to_vector(rays++->direction);
  serve(inputs, [](const b2ShapeCastInput &input) {
    b2ShapeCastOutput output;
    return b2ShapeCast(&output, &input) ? output.lambda : MISS;
  });
}

// A manifold is local to the shapes, and has no depths until it is placed in the world.
template <auto collide, class Couples> static void serve_manifolds(Couples couples, bool is_test) {
  serve(couples, [is_test](const auto &couple) {
    b2Manifold manifold;
    collide(&manifold, &couple.a, couple.pose_a, &couple.b, couple.pose_b);
    if (manifold.pointCount == 0) return MISS;
    if (is_test) return 0.0f;
    b2WorldManifold placed;
    placed.Initialize(&manifold, couple.pose_a, couple.a.m_radius, couple.pose_b, couple.b.m_radius);
    return -b2Min(placed.separations[0], placed.separations[manifold.pointCount - 1]);
  });
}

int main(int, char **arguments) {
  std::string routine = option(arguments, "routine");
  bool is_test = option(arguments, "query") == "collides";
  Scene scene = read_scene();
  Form forms[] = {read_form(), read_form()};
  auto couples = to_polygons(scene, forms);
  if (routine == "b2Distance") {
    serve_distances(to_inputs<b2DistanceInput>(couples), is_test);
  } else if (routine == "b2ShapeCast") {
    serve_casts(to_inputs<b2ShapeCastInput>(couples), scene.rays);
  } else if (routine == "b2CollidePolygons") {
    serve_manifolds<b2CollidePolygons>(couples, is_test);
  } else if (routine == "b2CollidePolygonAndCircle") {
    serve_manifolds<b2CollidePolygonAndCircle>(with_circles(couples), is_test);
  } else {
    fail("no such routine\n");
  }
}
