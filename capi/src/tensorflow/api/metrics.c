// Counters, gauges and samplers. The header's many types are all a Metric or a Cell.
#include <float.h>
#include <math.h>

#include "base/containers/array.h"
#include "base/handle.h"
#include "base/lock.h"
#include "tensorflow/c/eager/c_api_experimental.h"
#include "tensorflow/graph/name_map.h"
#include "tensorflow/protobuf/writer.h"

enum { MAX_BUCKETS = 1 << 16 };
enum {
  HISTOGRAM_MIN = 1,
  HISTOGRAM_MAX,
  HISTOGRAM_COUNT,
  HISTOGRAM_SUM,
  HISTOGRAM_SQUARES,
  HISTOGRAM_LIMIT,
  HISTOGRAM_BUCKET
};

// `count` limits, and one more bucket for all that lies above them.
typedef struct {
  double scale, growth;
  int count;
} Buckets;

typedef struct {
  Object object;
  const char *labels;  // the key in its metric's map
  void *handle;

  Lock lock;  // guards what follows
  int64_t number;
  char *text;
  Buckets buckets;
  double *counts;
  double min, max, count, sum, squares;
} Cell;

// A TFE_MonitoringBuckets is one too, with no cells.
typedef struct {
  Object object;
  Buckets buckets;
  Lock lock;
  ARRAY(Cell *) cells;  // which their tickets hold
  NameMap by_labels;
} Metric;

static void destroy_cell(Object *object) {
  Cell *cell = (Cell *)object;
  scratch_free((char *)cell->labels);
  scratch_free(cell->text);
  scratch_free(cell->counts);
}

static void destroy_metric(Object *object) {
  Metric *metric = (Metric *)object;
  FOR_EACH(cell, &metric->cells) handle_delete(HANDLE_METRIC_CELL, (*cell)->handle);
  ARRAY_FREE(&metric->cells);
  id_map_free(&metric->by_labels);
}

static void *new_metric(Buckets buckets, Status *status) {
  status_reset(status);
  Metric *metric = object_new_zeroed(sizeof *metric, destroy_metric, status);
  if (metric) metric->buckets = buckets;
  return handle_new(HANDLE_METRIC, metric, status);
}

static void *new_sampler(TFE_MonitoringBuckets *handle, Status *status) {
  Metric *buckets = handle_acquire(HANDLE_METRIC, handle, status);
  void *sampler = buckets ? new_metric(buckets->buckets, status) : NULL;
  release(buckets);
  return sampler;
}

static char *copy_text(const char *text) {
  char *copy = scratch_array(strlen(text) + 1, 1, NULL);
  return copy ? strcpy(copy, text) : NULL;
}

static void *add_cell(Metric *metric, const char *labels) {
  Cell *cell = object_new_zeroed(sizeof *cell, destroy_cell, NULL);
  if (!cell) return NULL;
  cell->buckets = metric->buckets;
  cell->min = DBL_MAX;
  cell->max = -DBL_MAX;
  cell->labels = copy_text(labels);
  cell->counts = scratch_array(cell->buckets.count + 1, sizeof *cell->counts, NULL);
  for (int i = 0; cell->counts && i <= cell->buckets.count; i++) cell->counts[i] = 0;
  Cell **place = cell->labels && cell->counts ? ARRAY_APPEND(&metric->cells, 1, NULL) : NULL;
  void *handle = place ? handle_new(HANDLE_METRIC_CELL, retain(cell), NULL) : NULL;
  bool ok = handle && name_map_add(&metric->by_labels, &cell->labels, NULL);
  if (ok) (*place = cell)->handle = handle;
  if (place && !ok) metric->cells.count--;
  if (!ok) handle_delete(HANDLE_METRIC_CELL, handle);
  release(cell);
  return ok ? handle : NULL;
}

static void *find_cell(const void *handle, const char *const *values, int count) {
  Status status;
  status_reset(&status);
  Text key = {.status = &status};
  for (int i = 0; i < count; i++) {
    text_format(&key, "%zu:", values[i] ? strlen(values[i]) : 0);
    if (values[i]) text_add(&key, values[i]);
  }
  text_append(&key, "", 1);
  Metric *metric = status_ok(&status) ? handle_acquire(HANDLE_METRIC, handle, NULL) : NULL;
  void *cell = NULL;
  if (metric) {
    lock_acquire(&metric->lock);
    char *found = name_map_find(&metric->by_labels, wire_of_text(key.data));
    cell = found ? ((Cell *)(found - offsetof(Cell, labels)))->handle : add_cell(metric, key.data);
    lock_release(&metric->lock);
  }
  release(metric);
  text_free(&key);
  return cell;
}

// The parameters for a number of labels, and their names.
#define LABELS_0
#define LABELS_1 , const char *first
#define LABELS_2 LABELS_1, const char *second
#define LABELS_3 LABELS_2, const char *third
#define LABELS_4 LABELS_3, const char *fourth
#define VALUES_0 NULL
#define VALUES_1 first
#define VALUES_2 VALUES_1, second
#define VALUES_3 VALUES_2, third
#define VALUES_4 VALUES_3, fourth

#define USE_METRIC(Kind, n)                                                                                     \
  void TFE_MonitoringDelete##Kind##n(TFE_Monitoring##Kind##n *metric) { handle_delete(HANDLE_METRIC, metric); } \
  TFE_Monitoring##Kind##Cell *TFE_MonitoringGetCell##Kind##n(TFE_Monitoring##Kind##n *metric LABELS_##n) {      \
    return find_cell(metric, (const char *[]){VALUES_##n}, n);                                                  \
  }

#define METRIC(Kind, n)                                                                     \
  USE_METRIC(Kind, n)                                                                       \
  TFE_Monitoring##Kind##n *TFE_MonitoringNew##Kind##n(const char *name, TF_Status *status,  \
                                                      const char *description LABELS_##n) { \
    return new_metric((Buckets){0}, status);                                                \
  }

#define SAMPLER(n)                                                                                               \
  USE_METRIC(Sampler, n)                                                                                         \
  TFE_MonitoringSampler##n *TFE_MonitoringNewSampler##n(const char *name, TFE_MonitoringBuckets *buckets,        \
                                                        TF_Status *status, const char *description LABELS_##n) { \
    return new_sampler(buckets, status);                                                                         \
  }

METRIC(Counter, 0)
METRIC(Counter, 1)
METRIC(Counter, 2)
METRIC(IntGauge, 0)
METRIC(IntGauge, 1)
METRIC(IntGauge, 2)
METRIC(BoolGauge, 0)
METRIC(BoolGauge, 1)
METRIC(BoolGauge, 2)
METRIC(StringGauge, 0)
METRIC(StringGauge, 1)
METRIC(StringGauge, 2)
METRIC(StringGauge, 3)
METRIC(StringGauge, 4)
SAMPLER(0)
SAMPLER(1)
SAMPLER(2)

TFE_MonitoringBuckets *TFE_MonitoringNewExponentialBuckets(double scale, double growth_factor, int bucket_count) {
  bool is_valid = scale > 0 && growth_factor > 1 && bucket_count > 0 && bucket_count <= MAX_BUCKETS;
  return is_valid ? new_metric((Buckets){scale, growth_factor, bucket_count}, NULL) : NULL;
}

void TFE_MonitoringDeleteBuckets(TFE_MonitoringBuckets *buckets) { handle_delete(HANDLE_METRIC, buckets); }

// --- Cells ---

static Cell *open_cell(const void *handle) {
  Cell *cell = handle_acquire(HANDLE_METRIC_CELL, handle, NULL);
  if (cell) lock_acquire(&cell->lock);
  return cell;
}

static void close_cell(Cell *cell) {
  if (cell) lock_release(&cell->lock);
  release(cell);
}

// Sets the cell's number to `kept` times itself plus `added`, and gives it.
static int64_t update(const void *handle, bool kept, int64_t added) {
  Cell *cell = open_cell(handle);
  int64_t number = cell ? cell->number = (int64_t)((uint64_t)cell->number * kept + (uint64_t)added) : 0;
  close_cell(cell);
  return number;
}

void TFE_MonitoringCounterCellIncrementBy(TFE_MonitoringCounterCell *cell, int64_t value) { update(cell, true, value); }

int64_t TFE_MonitoringCounterCellValue(TFE_MonitoringCounterCell *cell) { return update(cell, true, 0); }

void TFE_MonitoringIntGaugeCellSet(TFE_MonitoringIntGaugeCell *cell, int64_t value) { update(cell, false, value); }

int64_t TFE_MonitoringIntGaugeCellValue(TFE_MonitoringIntGaugeCell *cell) { return update(cell, true, 0); }

void TFE_MonitoringBoolGaugeCellSet(TFE_MonitoringBoolGaugeCell *cell, bool value) { update(cell, false, value); }

bool TFE_MonitoringBoolGaugeCellValue(TFE_MonitoringBoolGaugeCell *cell) { return update(cell, true, 0); }

void TFE_MonitoringStringGaugeCellSet(TFE_MonitoringStringGaugeCell *handle, const char *value) {
  Cell *cell = open_cell(handle);
  char *copy = cell && value ? copy_text(value) : NULL;
  if (copy) {
    scratch_free(cell->text);
    cell->text = copy;
  }
  close_cell(cell);
}

void TFE_MonitoringStringGaugeCellValue(TFE_MonitoringStringGaugeCell *handle, TF_Buffer *buffer) {
  Cell *cell = open_cell(handle);
  if (cell) fill_buffer(buffer, wire_of_text(cell->text), NULL);
  close_cell(cell);
}

static double limit_of(Buckets buckets, int index) {
  return index < buckets.count ? buckets.scale * pow(buckets.growth, index) : DBL_MAX;
}

void TFE_MonitoringSamplerCellAdd(TFE_MonitoringSamplerCell *handle, double value) {
  Cell *cell = open_cell(handle);
  if (!cell) return;
  int bucket = 0;
  while (bucket < cell->buckets.count && value >= limit_of(cell->buckets, bucket)) bucket++;
  cell->counts[bucket]++;
  cell->min = fmin(cell->min, value);
  cell->max = fmax(cell->max, value);
  cell->count++;
  cell->sum += value;
  cell->squares += value * value;
  close_cell(cell);
}

void TFE_MonitoringSamplerCellValue(TFE_MonitoringSamplerCell *handle, TF_Buffer *buffer) {
  Cell *cell = open_cell(handle);
  if (!cell) return;
  Status status;
  status_reset(&status);
  Text text = {.status = &status};
  const double summary[] = {cell->min, cell->max, cell->count, cell->sum, cell->squares};
  for (int i = 0; i < COUNT_OF(summary); i++) put_double(&text, HISTOGRAM_MIN + i, summary[i]);
  for (int i = 0; i <= cell->buckets.count; i++) {
    put_double(&text, HISTOGRAM_LIMIT, limit_of(cell->buckets, i));
    put_double(&text, HISTOGRAM_BUCKET, cell->counts[i]);
  }
  close_cell(cell);
  text_to_buffer(&text, buffer);
}
