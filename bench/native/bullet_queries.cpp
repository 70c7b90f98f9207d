// The queries on two 3D shapes with Bullet's narrow phase. Boxes and hulls have no margin.
#include "bullet.h"
#include "queries.h"

#include <BulletCollision/CollisionDispatch/btBoxBoxDetector.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkEpa2.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkEpaPenetrationDepthSolver.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkPairDetector.h>
#include <BulletCollision/NarrowPhaseCollision/btSubSimplexConvexCast.h>
#include <memory>

struct Couple {
  std::unique_ptr<btConvexShape> a, b;
  btTransform pose_a, pose_b;
  btVector3 step;
};

using Couples = std::vector<Couple>;

// With `has_faces`, a hull can be clipped for a whole manifold.
static std::unique_ptr<btConvexShape> to_shape(const Form &form, const Box &box, bool has_faces) {
  btVector3 size = to_vector(box.size);
  if (form.corner_count == 2) return std::make_unique<btCapsuleShapeX>(radius_of(form, box), size.x());
  if (form.corner_count == 0) {
    auto shape = std::make_unique<btBoxShape>(size / 2);
    shape->setMargin(0);
    return shape;
  }
  auto hull = std::make_unique<btConvexHullShape>();
  for (size_t i = 0; i < form.corner_count; i++) hull->addPoint(to_vector(form.corners[i]) * size, false);
  hull->setMargin(0);
  hull->recalcLocalAabb();
  if (has_faces) hull->initializePolyhedralFeatures();
  return hull;
}

static Couples read_couples(bool has_faces) {
  Scene scene = read_scene();
  Form forms[] = {read_form(), read_form()};
  Couples couples;
  for (size_t i = 0; i < scene.ray_count; i++) {
    const Box &a = scene.boxes[i], &b = scene.boxes[scene.ray_count + i];
    couples.push_back({to_shape(forms[0], a, has_faces), to_shape(forms[1], b, has_faces), to_transform(a),
                       to_transform(b), to_vector(scene.rays[i].direction)});
  }
  return couples;
}

// Keeps only the least separation of the points that it is given, which spares Bullet its manifold cache.
struct LeastSeparation : btManifoldResult {
  using btManifoldResult::btManifoldResult;
  btScalar separation = BT_LARGE_FLOAT;
  void addContactPoint(const btVector3 &, const btVector3 &, btScalar gap) override {
    btSetMin(separation, gap);
  }
};

static float to_answer(btScalar separation, bool is_distance) {
  if (is_distance) return btMax(separation, btScalar(0));
  return separation <= 0 ? -separation : MISS;
}

static btScalar detect(btDiscreteCollisionDetectorInterface &&detector, const Couple &couple,
                       btScalar reach) {
  btDiscreteCollisionDetectorInterface::ClosestPointInput input;
  input.m_transformA = couple.pose_a;
  input.m_transformB = couple.pose_b;
  input.m_maximumDistanceSquared = reach * reach;
  LeastSeparation result;
  detector.getClosestPoints(input, result, nullptr);
  return result.separation;
}

static btScalar radii_of(const Couple &couple) {
  return couple.a->getMarginNonVirtual() + couple.b->getMarginNonVirtual();
}

static void serve_boxes(Couples &couples) {
  serve(couples, [](const Couple &couple) {
    auto *a = static_cast<btBoxShape *>(couple.a.get()), *b = static_cast<btBoxShape *>(couple.b.get());
    return to_answer(detect(btBoxBoxDetector(a, b), couple, 0), false);
  });
}

// GJK, which stops at the first separating axis, then EPA where the cores overlap.
static void serve_depths(Couples &couples) {
  btVoronoiSimplexSolver simplex;
  btGjkEpaPenetrationDepthSolver epa;
  serve(couples, [&](const Couple &couple) {
    btGjkPairDetector detector(couple.a.get(), couple.b.get(), &simplex, &epa);
    return to_answer(detect(std::move(detector), couple, radii_of(couple)), false);
  });
}

// GJK alone, on the cores.
static void serve_distances(Couples &couples, bool is_distance) {
  serve(couples, [is_distance](const Couple &couple) {
    btGjkEpaSolver2::sResults results;
    btVector3 guess = couple.pose_a.getOrigin() - couple.pose_b.getOrigin();
    bool is_apart = btGjkEpaSolver2::Distance(couple.a.get(), couple.pose_a, couple.b.get(), couple.pose_b,
                                              guess, results);
    return to_answer(is_apart ? results.distance - radii_of(couple) : 0, is_distance);
  });
}

// What a collision world runs on a pair: a closed form for two capsules, and GJK, EPA and clipping for hulls.
static void serve_algorithm(Couples &couples, bool is_distance) {
  btDefaultCollisionConfiguration configuration;
  btCollisionDispatcher dispatcher(&configuration);
  gContactBreakingThreshold = 0;    // it would widen the search, and the depths of clipped points
  dispatcher.setDispatcherFlags(0); // so that this threshold is taken as it is
  btDispatcherInfo settings;
  btCollisionObject object;
  btCollisionAlgorithm *algorithm = nullptr;
  serve(couples, [&](const Couple &couple) {
    btCollisionObjectWrapper a(nullptr, couple.a.get(), &object, couple.pose_a, -1, -1);
    btCollisionObjectWrapper b(nullptr, couple.b.get(), &object, couple.pose_b, -1, -1);
    if (!algorithm) algorithm = dispatcher.findAlgorithm(&a, &b, nullptr, BT_CONTACT_POINT_ALGORITHMS);
    LeastSeparation result(&a, &b);
    result.m_closestPointDistanceThreshold = is_distance ? BT_LARGE_FLOAT : 0;
    algorithm->processCollision(&a, &b, settings, &result);
    return to_answer(result.separation, is_distance);
  });
}

// The quickest of Bullet's three convex casts.
static void serve_casts(Couples &couples) {
  btVoronoiSimplexSolver simplex;
  serve(couples, [&](const Couple &couple) {
    btTransform end(couple.pose_a.getBasis(), couple.pose_a.getOrigin() + couple.step);
    btConvexCast::CastResult result;
    btSubsimplexConvexCast cast(couple.a.get(), couple.b.get(), &simplex);
    bool is_hit = cast.calcTimeOfImpact(couple.pose_a, end, couple.pose_b, couple.pose_b, result);
    return is_hit && result.m_fraction <= 1 ? result.m_fraction : MISS;
  });
}

int main(int, char **arguments) {
  std::string routine = option(arguments, "routine");
  bool is_distance = option(arguments, "query") == "distance";
  Couples couples = read_couples(routine == "btConvexConvexAlgorithm");
  if (routine == "btBoxBoxDetector") {
    serve_boxes(couples);
  } else if (routine == "btGjkPairDetector") {
    serve_depths(couples);
  } else if (routine == "btGjkEpaSolver2") {
    serve_distances(couples, is_distance);
  } else if (routine == "btConvexConvexAlgorithm") {
    serve_algorithm(couples, is_distance);
  } else if (routine == "btSubsimplexConvexCast") {
    serve_casts(couples);
  } else {
    fail("no such routine\n");
  }
}
