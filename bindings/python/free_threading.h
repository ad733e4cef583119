// All that differs in a Python without the GIL. With one, each of these costs what the plain code would.
//
// Another thread may change a caller's list or dict, or a member that Python can set, at any moment. So they are read
// only through these functions, which give references of their own. A list that the Python layer builds for one call
// needs no such care.
#pragma once

#include <Python.h>
#include <stdatomic.h>
#include <stdbool.h>

#ifdef Py_GIL_DISABLED
// Between these, no other thread changes the object, unless this one waits for something.
#define BEGIN_EXCLUSIVE(object) Py_BEGIN_CRITICAL_SECTION((PyObject *)(object))
#define END_EXCLUSIVE() Py_END_CRITICAL_SECTION()
typedef _Atomic long long Count;
enum { ALLOCATION_MAY_COLLECT = false };
#else
#define BEGIN_EXCLUSIVE(object) {
#define END_EXCLUSIVE() }
typedef long long Count;
enum { ALLOCATION_MAY_COLLECT = true };  // before Python 3.12
#endif

// Of a list. NULL, without an exception, past its end.
static inline PyObject *list_item(PyObject *list, Py_ssize_t index) {
  if (index >= Py_SIZE(list)) return NULL;
#ifdef Py_GIL_DISABLED
  PyObject *item = PyList_GetItemRef(list, index);
  if (!item) PyErr_Clear();
  return item;
#else
  return Py_XNewRef(PyList_GetItem(list, index));
#endif
}

// The same for a list or a tuple.
static inline PyObject *sequence_item(PyObject *sequence, Py_ssize_t index) {
  if (PyList_CheckExact(sequence) || (!PyTuple_CheckExact(sequence) && PyList_Check(sequence)))
    return list_item(sequence, index);
  bool has_it = (PyTuple_CheckExact(sequence) || PyTuple_Check(sequence)) && index < Py_SIZE(sequence);
  return has_it ? Py_XNewRef(PyTuple_GetItem(sequence, index)) : NULL;
}

// NULL if the key is absent, or with an exception.
static inline PyObject *dict_item(PyObject *dict, PyObject *key) {
#ifdef Py_GIL_DISABLED
  PyObject *item;
  PyDict_GetItemRef(dict, key, &item);
  return item;
#else
  return Py_XNewRef(PyDict_GetItemWithError(dict, key));
#endif
}

// As PyDict_Next, but the caller releases the key and the value.
static inline bool dict_next(PyObject *dict, Py_ssize_t *position, PyObject **key, PyObject **value) {
  bool found;
  BEGIN_EXCLUSIVE(dict);
  if ((found = PyDict_Next(dict, position, key, value))) Py_INCREF(*key), Py_INCREF(*value);
  END_EXCLUSIVE();
  return found;
}

// A member of `owner` that Python can set. NULL if it is unset or None.
static inline PyObject *member_of(void *owner, PyObject **member) {
  PyObject *value = __atomic_load_n(member, __ATOMIC_RELAXED);
  if (!value || value == Py_None) return NULL;
  BEGIN_EXCLUSIVE(owner);
  value = *member == Py_None ? NULL : Py_XNewRef(*member);
  END_EXCLUSIVE();
  return value;
}

// Takes over `value`, which may be NULL.
static inline void set_member(void *owner, PyObject **member, PyObject *value) {
  PyObject *former;
  BEGIN_EXCLUSIVE(owner);
  former = *member;
  __atomic_store_n(member, value, __ATOMIC_RELEASE);
  END_EXCLUSIVE();
  Py_XDECREF(former);
}

// Drops a reference once every thread has let the collector run, which none does between reading a handle and giving it
// to the library. So the reference goes into a cycle.
static inline void release_after_readers(PyObject *object) {
#ifdef Py_GIL_DISABLED
  PyObject *cycle = Py_BuildValue("[O]", object);
  if (!cycle || PyList_Append(cycle, cycle) < 0) PyErr_Clear();
  Py_XDECREF(cycle);
#endif
  Py_DECREF(object);
}

// Threads that count their references to one object slow each other down. This object is never freed, so none need.
static inline PyObject *keep_for_good(PyObject *object) {
  Py_INCREF(object);
#ifdef Py_GIL_DISABLED
  Py_SET_REFCNT(object, (Py_ssize_t)UINT32_MAX + 1);
#endif
  return object;
}

// The same for one that the garbage collector may free. Python code then passes it around without counting.
static inline void share_among_threads(PyObject *object) {
#ifdef Py_GIL_DISABLED
  PyUnstable_Object_EnableDeferredRefcount(object);
#endif
}

static inline void declare_no_need_of_gil(PyObject *module) {
#ifdef Py_GIL_DISABLED
  PyUnstable_Module_SetGIL(module, Py_MOD_GIL_NOT_USED);
#endif
}
