// Runs the topic that the argument names, or all of them.
#include "scenario.h"

static const struct {
  const char *name;
  void (*run)(void);
} TOPICS[] = {
    {"statuses", statuses},
    {"buffers", buffers},
    {"string_cells", string_cells},
    {"deleting_null", deleting_null},
    {"lifetimes", lifetimes},
    {"new_tensor", new_tensor},
    {"allocate_tensor", allocate_tensor},
    {"sharing", sharing},
    {"string_tensors", string_tensors},
    {"attributes", attributes},
    {"list_inputs", list_inputs},
    {"after_execute", after_execute},
    {"num_retvals", num_retvals},
    {"errors", errors},
    {"devices", devices},
    {"variables", variables},
    {"threads", threads},
    {"graph_building", graph_building},
    {"graph_attributes", graph_attributes},
    {"graph_import", graph_import},
    {"graph_functions", graph_functions},
    {"graph_loops", graph_loops},
    {"graph_gradients", graph_gradients},
};

int main(int argc, char **argv) {
  setvbuf(stdout, NULL, _IOLBF, 0);  // Keeps the lines that came before a crash.
  status = TF_NewStatus();
  for (int i = 0; i < COUNT(TOPICS); i++) {
    if (argc > 1 && strcmp(argv[1], TOPICS[i].name) != 0) continue;
    printf("# %s\n", TOPICS[i].name);
    context = new_context();
    TOPICS[i].run();
    TFE_DeleteContext(context);
  }
  TF_DeleteStatus(status);
  return 0;
}
