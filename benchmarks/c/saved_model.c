// Loads a SavedModel and runs it: saved_model FOLDER INPUT_NODE OUTPUT_NODE DIM...
// It prints the seconds to the first result, the seconds of one run, the peak memory in bytes, and the first element.
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "tensorflow/c/c_api.h"

static TF_Status *status;

static void check(void) {
  if (TF_GetCode(status) == TF_OK) return;
  fprintf(stderr, "%s\n", TF_Message(status));
  exit(1);
}

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec + time.tv_nsec * 1e-9;
}

// getrusage would count the memory of the parent too.
static long peak_bytes(void) {
  FILE *file = fopen("/proc/self/status", "r");
  long kibibytes = 0;
  for (char line[256]; file && fgets(line, sizeof line, file);) sscanf(line, "VmHWM: %ld", &kibibytes);
  if (file) fclose(file);
  return kibibytes << 10;
}

static float run(TF_Session *session, TF_Output input, TF_Tensor *value, TF_Output output) {
  TF_Tensor *result;
  TF_SessionRun(session, NULL, &input, &value, 1, &output, &result, 1, NULL, 0, NULL, status);
  check();
  float first = *(float *)TF_TensorData(result);
  TF_DeleteTensor(result);
  return first;
}

int main(int argc, char **argv) {
  int64_t dims[8] = {0}, size = 1;
  int rank = argc - 4;
  if (rank < 0 || rank > 8) return 2;
  for (int i = 0; i < rank; i++) size *= dims[i] = atoi(argv[4 + i]);
  TF_Tensor *value = TF_AllocateTensor(TF_FLOAT, dims, rank, size * sizeof(float));
  for (int64_t i = 0; i < size; i++) ((float *)TF_TensorData(value))[i] = i * 37 % 101 / 101.0f;
  status = TF_NewStatus();

  double start = now();
  TF_Graph *graph = TF_NewGraph();
  TF_SessionOptions *options = TF_NewSessionOptions();
  TF_Session *session =
      TF_LoadSessionFromSavedModel(options, NULL, argv[1], (const char *[]){"serve"}, 1, graph, NULL, status);
  check();
  TF_Output input = {TF_GraphOperationByName(graph, argv[2]), 0}, output = {TF_GraphOperationByName(graph, argv[3]), 0};
  float first = run(session, input, value, output);
  double loading = now() - start, best = 1e9;

  for (int round = 0, runs = 1; round < 10;) {
    start = now();
    for (int i = 0; i < runs; i++) run(session, input, value, output);
    double elapsed = now() - start;
    if (elapsed < 0.03) {
      runs *= 2;
      continue;
    }
    if (elapsed / runs < best) best = elapsed / runs;
    round++;
  }
  printf("%g %g %ld %.9g\n", loading, best, peak_bytes(), first);
  TF_DeleteTensor(value);
  TF_DeleteSession(session, status);
  TF_DeleteSessionOptions(options);
  TF_DeleteGraph(graph);
  TF_DeleteStatus(status);
}
