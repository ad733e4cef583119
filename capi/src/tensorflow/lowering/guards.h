// In a graph with Switch nodes, a tensor is *dead* unless some predicates have certain values, and a node with a dead
// input does not run. A *guard* says when a tensor is alive: when its parent guard holds and one predicate is as given.
#pragma once

#include "base/containers/id_map.h"
#include "tensorflow/lowering/draft.h"

enum { ALWAYS = 0, DEAD = -1 };

typedef struct {
  int parent, depth;
  int predicate;
  bool expected;
  int condition;  // a value that says whether the guard holds
} Guard;

typedef struct {
  Draft *draft;
  ARRAY(Guard) all;  // guard n is at n - 1
  IdMap known;       // those whose conditions can be used where the draft is now
} Guards;

// NO_VALUE for ALWAYS.
int guard_condition(const Guards *guards, int guard);
int guard_where(Guards *guards, int parent, int predicate, bool expected);
int guard_both(Guards *guards, int a, int b);
int guard_either(Guards *guards, int a, int b);
