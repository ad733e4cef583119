#include "cpu/training/variable_update.h"

#include "runtime/memory/variable.h"

bool update_variables(Tensor *const *resources, int count, VariableUpdate *update, void *arg, Status *status) {
  Variable *variables[MAX_UPDATED_VARIABLES] = {NULL};
  Tensor *values[MAX_UPDATED_VARIABLES] = {NULL};
  for (int i = 0; i < count; i++) {
    if (!(variables[i] = variable_of(resources[i], status))) return false;
  }
  if (!variables_lock_for_update(variables, count, status)) return false;
  for (int i = 0; i < count; i++) values[i] = variables[i]->value;
  bool ok = update(values, arg, status);
  variables_unlock(variables, count);
  return ok;
}
