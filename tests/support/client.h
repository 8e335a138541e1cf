/* The real server on a thread of the test's process, and a raw client for it on loopback. */
#pragma once

#include "runtime/options.h"
#include "support/suite.h"

#define SMALL_BOARD "2 4 2 1111 0110"
#define PATIENT "--search-timeout-ms 600000 --request-timeout-ms 600000 "

/* `flags` are separated by spaces. */
void start_server(const char *flags);

/* Acts as one SIGTERM. */
void signal_server(void);

/* Waits for the server to end; stop_server signals it first. */
void await_server(void);
void stop_server(void);

const struct options *server_options(void);

/* Everything logged, once the server has ended. */
const char *server_log(void);

/* -1 if the connection is refused. */
int dial(void);

/* These ignore a connection that the server has closed. */
void send_text(int client, const char *text);
void send_request(int client, const char *method_and_target, const char *headers, const char *body);

struct response {
    unsigned status; /* 0 if the connection ended first */
    char head[4096];
    char *body; /* shorter than its Content-Length if the connection ended */
    size_t size;
    bool is_whole;
};

/* A response lasts until the next is received. receive_head leaves the body unread. */
const struct response *receive_head(int client);
const struct response *receive(int client);

/* One request on a connection of its own. */
const struct response *fetch(const char *method_and_target, const char *headers, const char *body);

/* Reads until the server closes the connection. */
void await_close(int client);

void await_metric(const char *line);

/* Waits for the server's consent to 990,000 bytes, so that no later request takes the budget. */
int announce_large_body(void);
void send_blanks(int client, size_t count);
