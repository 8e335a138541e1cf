#include "server/assets.h"

#include <string.h>

#include "server/embedded.h"

static const struct file_type {
    const char *extension;
    const char *content_type;
    bool is_asset; /* the others have routes of their own */
} file_types[] = {
    {".html", "text/html; charset=utf-8", false},
    {".yaml", "application/yaml", false},
    {".css", "text/css; charset=utf-8", true},
    {".js", "text/javascript; charset=utf-8", true},
    {".svg", "image/svg+xml", true},
};

static struct reply serve_file(const char *name, bool is_asset)
{
    const struct embedded_file *file = embedded_files;
    while (file->name && strcmp(file->name, name) != 0)
        file++;
    for (size_t i = 0; file->name && i < COUNT_OF(file_types); i++) {
        const struct file_type *type = &file_types[i];
        if (type->is_asset == is_asset && strcmp(strrchr(name, '.'), type->extension) == 0) {
            struct reply reply = reply_buffer(
                type->content_type, (struct reply_buffer){(void *)file->data, file->size, NULL});
            reply.cache_control = "no-cache";
            reply.etag = file->etag;
            return reply;
        }
    }
    return reply_refusal(PROBLEM_NOT_FOUND, "there is no such file");
}

struct reply serve_page(struct service *service, const char *name)
{
    (void)service, (void)name;
    return serve_file("index.html", false);
}

struct reply serve_asset(struct service *service, const char *name)
{
    (void)service;
    return serve_file(name, true);
}

struct reply serve_openapi(struct service *service, const char *name)
{
    (void)service, (void)name;
    return serve_file("openapi.yaml", false);
}
