// Loads a SavedModel: imports its graph, restores its variables, and runs the op that initialises the rest.
#include "core/strings.h"
#include "runtime/scheduling/mode.h"
#include "tensorflow/building/import.h"
#include "tensorflow/checkpoints/bundle.h"
#include "tensorflow/protobuf/messages.h"
#include "tensorflow/protobuf/writer.h"
#include "tensorflow/session/session.h"

enum { SAVED_MODEL_META_GRAPH = 2 };
enum { META_INFO = 1, META_GRAPH_DEF, META_SAVER, META_COLLECTION, META_SIGNATURE, META_ASSET };
enum { INFO_TAG = 4, SAVER_FILENAME_TENSOR = 1, SAVER_RESTORE_OP = 3, SIGNATURE_OUTPUT = 2, TENSOR_INFO_NAME = 1 };
enum {
  COLLECTION_NODES = 1,
  COLLECTION_ANYS = 5,
  LIST_VALUE = 1,
  ANY_VALUE = 2,
  ASSET_TENSOR_INFO = 1,
  ASSET_FILENAME
};

typedef struct {
  Frame *frame;
  const char *folder;
  Wire meta_graph;
  Session *session;
  // What the loader's runs are fed: the path of each asset, and then that of the checkpoint.
  ARRAY(const char *) names;
  ARRAY(Tensor *) paths;
} Loader;

static bool has_tags(Wire meta_graph, const char *const *tags, int count) {
  Wire info = wire_bytes(meta_graph, META_INFO), tag;
  for (int i = 0; i < count; i++) {
    bool found = false;
    for (Wire rest = info; wire_next_bytes(&rest, INFO_TAG, &tag);) found |= wire_is(tag, tags[i]);
    if (!found) return false;
  }
  for (Wire rest = info; wire_next_bytes(&rest, INFO_TAG, &tag);) {
    int i = 0;
    while (i < count && !wire_is(tag, tags[i])) i++;
    if (i == count) return false;
  }
  return true;
}

static bool refuse_tags(Wire model, const char *const *tags, int count, Status *status) {
  Text text = {.status = status};
  text_add(&text, "no MetaGraph has just the tags {");
  for (int i = 0; i < count; i++) text_format(&text, " %.100s", tags[i] ? tags[i] : "");
  text_add(&text, " }; the model has");
  for (Wire meta_graph; wire_next_bytes(&model, SAVED_MODEL_META_GRAPH, &meta_graph);) {
    text_add(&text, " {");
    for (Wire info = wire_bytes(meta_graph, META_INFO), tag; wire_next_bytes(&info, INFO_TAG, &tag);)
      text_format(&text, " %.*s", WIRE_TEXT(tag));
    text_add(&text, " }");
  }
  if (status_ok(status)) fail(status, TF_NOT_FOUND, "%.*s", (int)min_i64(text.size, STATUS_MESSAGE_BYTES), text.data);
  text_free(&text);
  return false;
}

static bool find_meta_graph(Loader *loader, const char *const *tags, int count) {
  Status *status = loader->frame->status;
  const char *path = format_path(loader->frame, "%s/saved_model.pb", loader->folder);
  Wire model;
  if (!read_whole_file(loader->frame, path, &model)) return fail_within(status, "cannot read the SavedModel");
  if (!message_check(model, MESSAGE_FLAT, &(Status){0}) || !wire_count(model, SAVED_MODEL_META_GRAPH))
    return fail(status, TF_DATA_LOSS, "%s is not a SavedModel, or it is cut short or corrupt", path);
  for (Wire rest = model; wire_next_bytes(&rest, SAVED_MODEL_META_GRAPH, &loader->meta_graph);) {
    if (!message_check(loader->meta_graph, MESSAGE_FLAT, &(Status){0}))
      return fail(status, TF_DATA_LOSS, "%s has a corrupt MetaGraph", path);
    if (has_tags(loader->meta_graph, tags, count)) return true;
  }
  return refuse_tags(model, tags, count, status);
}

static const char *text_of(Frame *frame, Wire bytes) {
  return format_path(frame, "%.*s", (int)wire_left(bytes), wire_left(bytes) ? (const char *)bytes.at : "");
}

static void add_feed(Loader *loader, Wire tensor_name, const char *path) {
  Frame *frame = loader->frame;
  const char **name = status_ok(frame->status) ? ARRAY_APPEND(&loader->names, 1, frame->status) : NULL;
  Tensor **value = name ? ARRAY_APPEND(&loader->paths, 1, frame->status) : NULL;
  if (!value || !(*name = text_of(frame, tensor_name)) || !(*value = frame_zeros(frame, TF_STRING, 0, NULL))) return;
  if (!string_assign((TF_TString *)(*value)->data, path, strlen(path))) fail_no_memory(frame->status, strlen(path));
}

static void add_asset(Loader *loader, Wire asset) {
  Frame *frame = loader->frame;
  const char *file = text_of(frame, wire_bytes(asset, ASSET_FILENAME));
  const char *path = format_path(frame, "%s/assets/%s", loader->folder, file);
  if (path && strstr(path + strlen(loader->folder), "/../"))
    fail(frame->status, TF_PERMISSION_DENIED, "the asset '%.200s' lies outside the model's folder", file);
  add_feed(loader, wire_bytes(wire_bytes(asset, ASSET_TENSOR_INFO), TENSOR_INFO_NAME), path);
}

static Wire collection(Wire meta_graph, const char *name, uint32_t kind) {
  Wire found = {0};
  wire_map_find(meta_graph, META_COLLECTION, wire_of_text(name), &found);
  return wire_bytes(found, kind);
}

// Older models list them in a collection.
static void add_assets(Loader *loader) {
  Wire asset;
  for (Wire rest = loader->meta_graph; wire_next_bytes(&rest, META_ASSET, &asset);) add_asset(loader, asset);
  if (loader->names.count > 0) return;
  for (Wire rest = collection(loader->meta_graph, "saved_model_assets", COLLECTION_ANYS);
       wire_next_bytes(&rest, LIST_VALUE, &asset);)
    add_asset(loader, wire_bytes(asset, ANY_VALUE));
}

static bool run_op(Loader *loader, Wire name, int feed_count, const char *purpose) {
  Frame frame;
  frame_open_within(&frame, loader->frame);
  const char *target = text_of(&frame, name);
  GraphRun run;
  bool ok = target &&
            run_from_names(&frame, loader->session, loader->names.items, feed_count, NULL, 0, &target, 1, &run) &&
            session_run(&frame, loader->session, &run, loader->paths.items, NULL);
  frame_close(&frame);
  return ok || fail_within(frame.status, purpose);
}

static bool restore_variables(Loader *loader) {
  Frame *frame = loader->frame;
  Wire saver = wire_bytes(loader->meta_graph, META_SAVER);
  const char *prefix = format_path(frame, "%s/variables/variables", loader->folder);
  if (!wire_left(saver) || !bundle_exists(frame, prefix)) return status_ok(frame->status);
  add_feed(loader, wire_bytes(saver, SAVER_FILENAME_TENSOR), prefix);
  return status_ok(frame->status) &&
         run_op(loader, wire_bytes(saver, SAVER_RESTORE_OP), loader->names.count, "cannot restore the variables");
}

// Empty if there is none.
static Wire find_init_op(Wire meta_graph) {
  Wire key = wire_of_text("__saved_model_init_op"), signature, output;
  if (wire_map_find(meta_graph, META_SIGNATURE, key, &signature) &&
      wire_map_find(signature, SIGNATURE_OUTPUT, key, &output))
    return wire_bytes(output, TENSOR_INFO_NAME);
  Wire name = wire_bytes(collection(meta_graph, "saved_model_main_op", COLLECTION_NODES), LIST_VALUE);
  return wire_left(name) ? name : wire_bytes(collection(meta_graph, "legacy_init_op", COLLECTION_NODES), LIST_VALUE);
}

static bool initialise(Loader *loader) {
  add_assets(loader);
  int asset_count = loader->names.count;
  Wire init_op = find_init_op(loader->meta_graph);
  return restore_variables(loader) &&
         (!wire_left(init_op) || run_op(loader, init_op, asset_count, "cannot initialise the model"));
}

static bool import_graph(Loader *loader) {
  Graph *graph = loader->session->graph;
  Status *status = loader->frame->status;
  lock_acquire(&graph->lock);
  bool ok = (graph->nodes.count == 0 || invalid(status, "Graph must be empty")) &&
            graph_import(graph, wire_bytes(loader->meta_graph, META_GRAPH_DEF), NULL, NULL, status);
  lock_release(&graph->lock);
  return ok;
}

TF_Session *TF_LoadSessionFromSavedModel(const TF_SessionOptions *options, const TF_Buffer *run_options,
                                         const char *export_dir, const char *const *tags, int num_tags, TF_Graph *graph,
                                         TF_Buffer *meta_graph_def, TF_Status *status) {
  API_BEGIN(status);
  Graph *held = handle_acquire(HANDLE_GRAPH, graph, status);
  Session *session = session_new(held, options, status);
  release(held);
  if (!session) return NULL;
  Frame frame;
  frame_open(&frame, session->context, NULL, NULL, status);
  // The frame's first, for which there is room.
  Loader loader = {&frame, export_dir && !*export_dir ? "." : export_dir, .session = frame_own(&frame, session)};
  confine_files(loader.folder);
  bool ok = (export_dir || invalid(status, "export_dir is NULL")) &&
            check_array(tags, num_tags, INT16_MAX, "tags", status) && find_meta_graph(&loader, tags, num_tags) &&
            import_graph(&loader) && initialise(&loader) &&
            (!meta_graph_def || fill_buffer(meta_graph_def, loader.meta_graph, status));
  confine_files(NULL);
  session_forget_runs(session);
  TF_Session *handle = ok ? handle_new(HANDLE_SESSION, retain(session), status) : NULL;
  ARRAY_FREE(&loader.names);
  ARRAY_FREE(&loader.paths);
  frame_close(&frame);
  return handle;
}
