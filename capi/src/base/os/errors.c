#include "base/os/errors.h"

#include <errno.h>

TF_Code code_of_errno(int error) {
  switch (error) {
    case 0: return TF_OK;

    case E2BIG:
    case EDESTADDRREQ:
    case EDOM:
    case EFAULT:
    case EILSEQ:
    case EINVAL:
    case ENAMETOOLONG:
    case ENOPROTOOPT:
    case ENOSTR:
    case ENOTSOCK:
    case ENOTTY:
    case EPROTOTYPE:
    case ESPIPE: return TF_INVALID_ARGUMENT;

    case ETIME:
    case ETIMEDOUT: return TF_DEADLINE_EXCEEDED;

    case ENODEV:
    case ENOENT:
    case ENXIO:
    case ESRCH: return TF_NOT_FOUND;

    case EADDRNOTAVAIL:
    case EALREADY:
    case EEXIST: return TF_ALREADY_EXISTS;

    case EACCES:
    case EPERM:
    case EROFS: return TF_PERMISSION_DENIED;

    case EADDRINUSE:
    case EBADF:
    case EBUSY:
    case ECHILD:
    case EISCONN:
    case EISDIR:
    case ENOTCONN:
    case ENOTDIR:
    case ENOTEMPTY:
    case EPIPE:
    case ETXTBSY: return TF_FAILED_PRECONDITION;

    case EMFILE:
    case EMLINK:
    case ENFILE:
    case ENOBUFS:
    case ENODATA:
    case ENOMEM:
    case ENOSPC:
    case ENOSR: return TF_RESOURCE_EXHAUSTED;

    case EFBIG:
    case EOVERFLOW:
    case ERANGE: return TF_OUT_OF_RANGE;

    case EAFNOSUPPORT:
    case ENOSYS:
    case ENOTSUP:
    case EPROTONOSUPPORT:
    case EXDEV: return TF_UNIMPLEMENTED;

    case EAGAIN:
    case ECONNABORTED:
    case ECONNREFUSED:
    case ECONNRESET:
    case EHOSTUNREACH:
    case EINTR:
    case ENETDOWN:
    case ENETRESET:
    case ENETUNREACH:
    case ENOLCK:
    case ENOLINK: return TF_UNAVAILABLE;

    case EDEADLK: return TF_ABORTED;

    case ECANCELED: return TF_CANCELLED;

#ifndef _WIN32
    case ENOTBLK:
    case ESHUTDOWN: return TF_FAILED_PRECONDITION;
    case EDQUOT:
    case EUSERS: return TF_RESOURCE_EXHAUSTED;
    case EPFNOSUPPORT:
    case ESOCKTNOSUPPORT: return TF_UNIMPLEMENTED;
    case EHOSTDOWN: return TF_UNAVAILABLE;
    case ESTALE: return TF_ABORTED;
#endif
#ifdef __linux__
    case ENONET: return TF_UNAVAILABLE;
#endif

    default: return TF_UNKNOWN;
  }
}
