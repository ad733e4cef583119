// The macro that marks a function as part of the library's ABI.
#ifndef TENSORFLOW_C_C_API_MACROS_H_
#define TENSORFLOW_C_C_API_MACROS_H_

// PT_CFFI is defined while cffi's declarations are read from these headers: its parser knows no attributes.
#if defined(PT_CFFI)
#define TF_CAPI_EXPORT
#elif defined(_WIN32) && defined(TF_COMPILE_LIBRARY)
#define TF_CAPI_EXPORT __declspec(dllexport)
#elif defined(_WIN32)
#define TF_CAPI_EXPORT __declspec(dllimport)
#else
#define TF_CAPI_EXPORT __attribute__((visibility("default")))
#endif

#endif  // TENSORFLOW_C_C_API_MACROS_H_
