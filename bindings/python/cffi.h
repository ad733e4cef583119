// What the cffi module declares: the whole C API, and the callbacks that Python defines for it.
#pragma once

#define PT_CFFI_MODULE

#include "pytensor.h"
#include "tensorflow/c/eager/dlpack.h"

// Those of a custom device: see pytensor/_runtime/_custom_device.py.
#ifdef PT_CFFI
extern "Python" {
TFE_TensorHandle *device_copy_to(TFE_Context *, TFE_TensorHandle *, TF_Status *, void *);
TFE_TensorHandle *device_copy_from(TFE_Context *, TFE_TensorHandle *, const char *, TF_Status *, void *);
void device_execute(const TFE_Op *, int *, TFE_TensorHandle **, TF_Status *, void *);
TFE_TensorHandle *device_pack(TFE_Context *, TFE_TensorHandle **, int, TF_Status *, void *);
int device_num_dims(void *, TF_Status *);
int64_t device_dim(void *, int, TF_Status *);
TF_Buffer *device_summarize(void *, TF_Status *);
}
#endif
