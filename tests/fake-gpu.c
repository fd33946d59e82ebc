/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A driver (with -DDRIVER) and a cuDNN that convolve on the CPU, and fail as $FAULT says. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int fault(const char *name)
{
    const char *wanted = getenv("FAULT");

    return wanted && strcmp(wanted, name) == 0;
}

#define GIVES(name, parameters, effect)                                                            \
    int name parameters                                                                            \
    {                                                                                              \
        effect;                                                                                    \
        return 0;                                                                                  \
    }

#ifdef DRIVER

int cuInit(unsigned flags)
{
    return fault("hidden") ? 100 : fault("stub") ? 34 : 0;
}

GIVES(cuGetErrorName, (int status, const char **name),
      *name = status == 100 ? "CUDA_ERROR_NO_DEVICE" : NULL)
GIVES(cuDriverGetVersion, (int *version), *version = 12040)
GIVES(cuDeviceGetCount, (int *count), *count = 1)
GIVES(cuDeviceGet, (int *device, int index), *device = index)
GIVES(cuDeviceGetName, (char *name, int size, int device), snprintf(name, size, "Fake GPU"))
GIVES(cuDeviceGetAttribute, (int *value, int attribute, int device),
      *value = (fault("volta") ? "\7\0" : "\10\6")[attribute - 75])
GIVES(cuDevicePrimaryCtxRetain, (void **context, int device), *context = NULL)
GIVES(cuCtxSetCurrent, (void *context), )
GIVES(cuMemAlloc_v2, (void **memory, size_t size), *memory = malloc(size))
GIVES(cuMemcpyHtoD_v2, (void *to, const void *from, size_t size), memcpy(to, from, size))
GIVES(cuMemcpyDtoH_v2, (void *to, const void *from, size_t size), memcpy(to, from, size))

#else

typedef struct {
    int n, c, h, w;
} Shape;

__attribute__((constructor)) static void trace(void)
{
    if (fault("trace"))
        fclose(fopen("loaded", "w"));
}

size_t cudnnGetVersion(void)
{
    return 91100;
}

const char *cudnnGetErrorString(int status)
{
    return "CUDNN_STATUS_EXECUTION_FAILED";
}

GIVES(cudnnCreate, (void **handle), *handle = NULL)
GIVES(cudnnCreateTensorDescriptor, (Shape * *shape), *shape = malloc(sizeof **shape))
GIVES(cudnnCreateFilterDescriptor, (Shape * *shape), *shape = malloc(sizeof **shape))
GIVES(cudnnCreateConvolutionDescriptor, (void **convolution), *convolution = NULL)
GIVES(cudnnSetTensor4dDescriptor, (Shape * shape, int format, int type, int n, int c, int h, int w),
      *shape = ((Shape){n, c, h, w}))
GIVES(cudnnSetFilter4dDescriptor, (Shape * shape, int type, int format, int n, int c, int h, int w),
      *shape = ((Shape){n, c, h, w}))
GIVES(cudnnSetConvolutionNdDescriptor, (void *convolution), )
GIVES(cudnnGetConvolutionForwardWorkspaceSize,
      (void *handle, Shape *x, Shape *w, void *convolution, Shape *y, int algorithm, size_t *size),
      *size = 0)

int cudnnConvolutionForward(void *handle, const float *alpha, const Shape *x, const float *image,
                            const Shape *w, const float *filters, void *convolution, int algorithm,
                            void *workspace, size_t size, const float *beta, const Shape *y,
                            float *result)
{
    int window = w->c * w->h * w->w;

    if (fault("abort")) {
        puts("Could not load library.");
        abort();
    }
    if (fault("exit"))
        exit(0);
    for (int at = 0; !fault("idle") && at < y->c * y->h * y->w; at++) {
        result[at] = fault("wrong") && at == 50 ? 1 : 0;
        for (int i = 0; i < window; i++) {
            int row = at / y->w % y->h + i / w->w % w->h;
            int column = at % y->w + i % w->w;

            result[at] += image[(i / (w->h * w->w) * x->h + row) * x->w + column] *
                          filters[at / (y->h * y->w) * window + i];
        }
    }
    return fault("status") ? 5000 : 0;
}

#endif
