// What the rule of an op along one axis leaves for its kernel.
#pragma once

typedef struct {
  int axis;
} AxisPlan;
