/* The files compiled into the program: the play page and the OpenAPI document. */
#pragma once

#include <stddef.h>

struct embedded_file {
    const char *name;
    const char *etag;
    const unsigned char *data;
    size_t size;
};

/* Ends with a row whose name is NULL. */
extern const struct embedded_file embedded_files[];
