/* Requests at the edges of what libmicrohttpd takes, and memory that the kernel holds for us. */
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

#include "support/client.h"
#include "support/clock.h"

static size_t occurrences(const char *text, const char *part)
{
    size_t count = 0;
    for (; (text = strstr(text, part)); text++)
        count++;
    return count;
}

static const char *repeated(const char *before, const char *piece, size_t times, const char *after)
{
    static char text[32 << 10];
    char *end = stpcpy(text, before);
    while (times--)
        end = stpcpy(end, piece);
    stpcpy(end, after);
    return text;
}

/* LeakSanitizer checks that each of them is freed. */
START_TEST(a_query_of_any_number_of_fields_is_answered_and_logged)
{
    start_server("");
    ck_assert_uint_eq(fetch(repeated("GET /info?", "a=1&", 1000, ""), "", "")->status, 200);
    assert_contains(fetch(repeated("GET /healthz?", "a=1&", 2000, ""), "", "")->body,
                    "query_too_long");
    assert_contains(fetch(repeated("GET /castle?d=1", "&board[]=101", 512, ""), "", "")->body,
                    "\"max_kills\":1024");
    await_metric("requests_total{route=\"/healthz\",status=\"414\"} 1");
    stop_server();
    assert_contains(server_log(), "\"status\":414,\"code\":\"query_too_long\"");
}

/* Headers that all but fill the connection's memory leave no room even for the refusal. */
START_TEST(large_headers_are_refused_before_the_work_and_logged)
{
    static const struct {
        const char *before, *piece, *after;
        size_t first, step, bytes_a_step;
    } kinds[] = {
        {"X: ", "a", "\r\n", 19500, 41, 41},
        {"", "a: 1\r\n", "", 270, 1, 6 + 64},
        {"Cookie: ", "a=1; ", "b=1\r\n", 250, 1, 2 * 5 + 64},
    };
    start_server("");
    size_t answered = 0, refused = 0, dropped = 0;
    for (size_t i = 0; i < 80; i++) {
        const char *headers = repeated(kinds[_i].before, kinds[_i].piece,
                                       kinds[_i].first + i * kinds[_i].step, kinds[_i].after);
        const struct response *response = fetch("POST /castle", headers, "1 3 1 111");
        ck_assert_msg(response->status == 431 || response->status == (refused ? 0 : 200),
                      "%zu bytes: %u", strlen(headers), response->status);
        answered += response->status == 200;
        dropped += response->status == 0;
        refused += strstr(response->body, "\"code\":\"headers_too_large\"") != NULL;
    }
    stop_server();
    ck_assert(answered > 10 && refused > 10);
    ck_assert_uint_le(dropped * kinds[_i].bytes_a_step, 320);
    ck_assert_uint_eq(occurrences(server_log(), "\"status\":200"), answered);
    ck_assert_uint_eq(occurrences(server_log(), "\"status\":431"), refused + dropped);
    ck_assert_uint_eq(occurrences(server_log(), "\"message\":\"request\""), 80);
}

/* The library builds its own 400 in the memory that held the request. */
START_TEST(the_log_keeps_its_own_copy_of_the_method_and_the_id)
{
    start_server("");
    for (size_t size = 19900; size < 20200; size += 10) {
        int client = dial();
        send_text(client, repeated("POST /cutbar HTTP/1.1\r\nHost: a\r\nX-Request-Id: mine\r\n"
                                   "Transfer-Encoding: chunked\r\nX: ",
                                   "a", size, "\r\n\r\nzz\r\n"));
        await_close(client);
    }
    stop_server();
    ck_assert_uint_eq(occurrences(server_log(), "\"request_id\":\"mine\",\"method\":\"POST\""), 30);
}

/* Version 1.0 unfolds a line, as RFC 9112 also allows. */
START_TEST(a_misspelt_header_cannot_hide_a_second_request)
{
    static const char *const headers[] = {"Content-Length : 34", "Content-Length\t: 34",
                                          "Content-Length:\r\n 34", "Content-Length: 3\r\n\t4"};
    start_server("");
    for (size_t i = 0; i < COUNT_OF(headers); i++) {
        int client = dial();
        send_text(client, repeated("POST /cutbar HTTP/1.1\r\nHost: a\r\n", headers[i], 1,
                                   "\r\n\r\nGET /metrics HTTP/1.1\r\nHost: a\r\n\r\n"));
        ck_assert_uint_eq(receive(client)->status, 400);
        shutdown(client, SHUT_WR);
        ck_assert_uint_ne(receive(client)->status, 200);
        close(client);
    }
    ck_assert_uint_eq(fetch("GET /info", "X-Empty:\r\nX:  a b \r\n", "")->status, 200);
    stop_server();
    ck_assert(!strstr(server_log(), "/metrics"));
}

START_TEST(a_client_that_has_finished_sending_gets_a_quick_reply)
{
    start_server("--http-threads 1");
    int other = dial();
    for (int i = 0; i < 20; i++) {
        int client = dial();
        send_request(client, i % 2 ? "POST /castle" : "POST /cutbar", "",
                     i % 2 ? "2 4 2 1111 0110" : repeated("8 3", " ", 9000, ""));
        shutdown(client, SHUT_WR);
        ck_assert_uint_eq(receive(client)->status, 200);
        close(client);
    }
    close(other);
    stop_server();
}

/* What the server's sockets hold for clients that have not taken it. */
static unsigned long unsent_bytes(void)
{
    FILE *table = fopen("/proc/net/tcp", "r");
    ck_assert(table);
    unsigned long sum = 0, queued;
    unsigned port;
    for (char line[256]; fgets(line, sizeof line, table);)
        if (sscanf(line, "%*s %*x:%x %*s %*s %lx", &port, &queued) == 2 &&
            port == server_options()->port)
            sum += queued;
    fclose(table);
    return sum;
}

START_TEST(unread_replies_hold_little_in_the_kernel_and_are_charged_for_it)
{
    start_server("--request-timeout-ms 600000 --http-threads 1");
    int clients[8];
    for (size_t i = 0; i < COUNT_OF(clients); i++) {
        clients[i] = dial();
        send_request(clients[i], "POST /hanoi", "", "20");
        ck_assert_uint_eq(receive_head(clients[i])->status, 200);
    }
    /* Each round trip lets the thread write once more to every stream that has room. */
    for (int i = 0; i < 40; i++)
        fetch("GET /healthz", "", "");
    ck_assert_uint_gt(unsent_bytes(), 0);
    ck_assert_uint_lt(unsent_bytes(), COUNT_OF(clients) * (200 << 10));
    const char *name = "\npuzzled_buffered_bytes ";
    const char *charged = strstr(fetch("GET /metrics", "", "")->body, name) + strlen(name);
    ck_assert_uint_gt(strtoul(charged, NULL, 10), COUNT_OF(clients) * ((256 + 64) << 10));
    for (size_t i = 0; i < COUNT_OF(clients); i++)
        close(clients[i]);
    await_metric("buffered_bytes 0");
    stop_server();
}

/* libmicrohttpd alone would not notice it. */
START_TEST(a_close_that_arrives_together_with_data_frees_the_body)
{
    start_server(PATIENT);
    int holder = announce_large_body();
    send_blanks(holder, 50000);
    wait_until(!strstr(fetch("GET /metrics", "", "")->body, "\npuzzled_buffered_bytes 0\n"));
    send(holder, " ", 1, MSG_MORE);
    close(holder);
    await_metric("buffered_bytes 0");
    stop_server();
}

/* libmicrohttpd's own loop stalls at exactly 128, and 900 are more than --queue. */
START_TEST(a_burst_that_is_ready_all_at_once_is_served)
{
    int clients[900];
    size_t count = _i ? COUNT_OF(clients) : 128;
    struct rlimit descriptors;
    getrlimit(RLIMIT_NOFILE, &descriptors);
    descriptors.rlim_cur = descriptors.rlim_max;
    setrlimit(RLIMIT_NOFILE, &descriptors);
    start_server(PATIENT "--http-threads 1");
    for (size_t i = 0; i < count; i++)
        clients[i] = dial();
    await_metric(_i ? "connections 901" : "connections 129");
    await_metric("workers_busy 0");
    catch_clock_reader();
    for (size_t i = 0; i < count; i++)
        send_request(clients[i], "POST /castle", "", SMALL_BOARD);
    release_clock_reader();
    for (size_t i = 0; i < count; i++) {
        ck_assert_uint_eq(receive(clients[i])->status, 200);
        close(clients[i]);
    }
    stop_server();
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_close_that_arrives_together_with_data_frees_the_body);
    tcase_add_loop_test(tests, a_burst_that_is_ready_all_at_once_is_served, 0, 2);
    tcase_add_test(tests, a_query_of_any_number_of_fields_is_answered_and_logged);
    tcase_add_loop_test(tests, large_headers_are_refused_before_the_work_and_logged, 0, 3);
    tcase_add_test(tests, the_log_keeps_its_own_copy_of_the_method_and_the_id);
    tcase_add_test(tests, a_misspelt_header_cannot_hide_a_second_request);
    tcase_add_test(tests, a_client_that_has_finished_sending_gets_a_quick_reply);
    tcase_add_test(tests, unread_replies_hold_little_in_the_kernel_and_are_charged_for_it);
}
