/* Overload, slow and vanishing clients, and shutdown, over loopback sockets. */
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include "support/client.h"
#include "support/clock.h"

static int begin(const char *method_and_target, const char *body)
{
    int client = dial();
    send_request(client, method_and_target, "", body);
    return client;
}

static void expect_busy(const struct response *response)
{
    ck_assert_uint_eq(response->status, 503);
    assert_contains(response->head, "Retry-After: ");
    assert_contains(response->body, "\"code\":\"busy\"");
}

static void expect_small_requests_to_pass(void)
{
    assert_contains(fetch("POST /castle", "", SMALL_BOARD)->body, "\"max_kills\":5");
    ck_assert_uint_eq(fetch("POST /hanoi", "", "5")->status, 200);
    ck_assert_uint_eq(fetch("GET /healthz", "", "")->status, 200);
}

START_TEST(a_full_queue_refuses_and_leaving_cancels_queued_and_running_searches)
{
    start_server(PATIENT "--workers 1 --queue 2");
    int running = begin("POST /castle", endless_request(""));
    await_metric("jobs{class=\"large\"} 1");
    int queued = begin("POST /batch/castle", endless_request(""));
    await_metric("jobs{class=\"large\"} 2");
    expect_busy(fetch("POST /castle", "", endless_request("")));
    expect_small_requests_to_pass();

    close(queued);
    await_metric("cancellations_total 1");
    shutdown(running, SHUT_WR);
    ck_assert_uint_eq(receive(running)->status, 0);
    await_metric("cancellations_total 2");
    await_metric("workers_busy 0");
    close(running);
    stop_server();
    assert_contains(server_log(), "\"status\":499");
}

START_TEST(a_search_ends_at_the_lower_of_the_two_time_limits)
{
    start_server(_i ? "--search-timeout-ms 1" : PATIENT);
    const char *body = endless_request(_i ? ",\"time_limit_ms\":600000" : ",\"time_limit_ms\":50");
    assert_contains(fetch("POST /castle", "", body)->body, "time_limit_exceeded");
    await_metric("search_timeouts_total 1");
    stop_server();
}

START_TEST(any_number_of_workers_gives_the_same_body)
{
    static const char *const flags[] = {"--workers 1", "--workers 2", "--workers 7"};
    char first[256] = "";
    for (size_t i = 0; i < COUNT_OF(flags); i++) {
        char all[128];
        snprintf(all, sizeof all, PATIENT "%s", flags[i]);
        start_server(all);
        const char *request = board_request(36, 150, "\"range\":6,\"archers\":5");
        const char *body = fetch("POST /castle", "", request)->body;
        if (i == 0)
            snprintf(first, sizeof first, "%s", body);
        assert_contains(body, "max_kills");
        ck_assert_str_eq(body, first);
        stop_server();
    }
}

START_TEST(the_buffer_budget_refuses_large_bodies_and_replies_only)
{
    start_server(PATIENT "--max-buffered-bytes 1000000");
    int holder = announce_large_body();
    send_blanks(holder, 1);
    ck_assert(fetch("POST /hanoi", "", "15")->status == 200);
    await_metric("buffered_bytes 0");
    /* Only with one byte missing is the charge the same however TCP divides the body. */
    send_blanks(holder, 989998);
    await_metric("buffered_bytes 990000");
    expect_busy(fetch("POST /castle", "", board_request(200, 900, "\"range\":1")));
    expect_busy(fetch("POST /hanoi", "", "15"));
    expect_busy(fetch("POST /cutbar?explain=true", "", "50000 9"));
    expect_small_requests_to_pass();

    close(holder);
    await_metric("buffered_bytes 0");
    ck_assert(fetch("POST /hanoi", "", "15")->is_whole);
    await_metric("buffered_bytes 0");
    stop_server();
}

START_TEST(streams_fit_a_small_budget)
{
    start_server("--max-buffered-bytes 200000");
    const struct response *response = fetch("POST /hanoi", "", "16");
    ck_assert(response->status == 200 && response->is_whole);
    stop_server();
}

START_TEST(connections_beyond_the_limit_are_told_so_but_probes_pass)
{
    freeze_clock();
    start_server(PATIENT "--max-connections 2");
    int first = dial(), second = dial(), silent = dial();
    expect_busy(fetch("POST /cutbar", "", "8 3"));
    ck_assert_uint_eq(fetch("GET /healthz", "", "")->status, 200);
    advance_clock(1000);
    await_close(silent);
    close(first);
    wait_until(fetch("POST /cutbar", "", "8 3")->status == 200);
    close(second);
    thaw_clock();
    stop_server();
}

static bool trickle_until_all_time_out(int trickling)
{
    advance_clock(100);
    send(trickling, " ", 1, MSG_NOSIGNAL);
    return strstr(fetch("GET /metrics", "", "")->body, "\npuzzled_connection_timeouts_total 3\n");
}

START_TEST(silent_trickling_and_stalled_clients_are_closed)
{
    freeze_clock();
    start_server("--request-timeout-ms 1000 --max-moves 100000000 --http-threads 1");
    int silent = dial(), trickling = dial(), stalled = begin("POST /hanoi", "26");
    send_text(trickling, "POST /hanoi HTTP/1.1\r\nHost: test\r\nContent-Length: 900000\r\n\r\n");
    ck_assert_uint_eq(receive_head(stalled)->status, 200);
    wait_until(trickle_until_all_time_out(trickling));
    await_metric("buffered_bytes 0");
    await_close(silent);
    await_close(trickling);
    await_close(stalled);
    thaw_clock();
    stop_server();
    assert_contains(server_log(), "\"status\":408");
}

START_TEST(a_search_outlasts_the_request_timeout_and_the_start_of_a_shutdown)
{
    freeze_clock();
    start_server("--request-timeout-ms 1000 --search-timeout-ms 5000");
    int idle = dial(), search = begin("POST /castle", endless_request(""));
    await_metric("jobs{class=\"large\"} 1");
    signal_server();
    advance_clock(2000);
    await_close(idle);
    advance_clock(3000);
    assert_contains(receive(search)->body, "time_limit_exceeded");
    close(search);
    thaw_clock();
    await_server();
}

START_TEST(a_batch_at_its_time_limit_answers_what_it_can)
{
    char *body;
    ck_assert_int_gt(asprintf(&body, "[%s,{\"board\":[\"111\"],\"d\":1}]", endless_request("")), 0);
    freeze_clock();
    start_server("--search-timeout-ms 5000");
    int client = begin("POST /batch/castle", body);
    int64_t start = clock_read(CLOCK_PROCESS_CPUTIME_ID);
    await_metric("jobs{class=\"large\"} 1");
    /* Only its search uses so much. */
    wait_until(clock_read(CLOCK_PROCESS_CPUTIME_ID) > start + SECOND);
    advance_clock(5000);
    const struct response *response = receive(client);
    ck_assert_uint_eq(response->status, 200);
    assert_contains(response->body, "[{\"type\":\"about:blank\"");
    assert_contains(response->body, "\"max_kills\":3,\"placement\":[0,1,2]}]\n");
    close(client);
    free(body);
    thaw_clock();
    stop_server();
}

START_TEST(a_batch_keeps_its_answers_when_the_buffer_budget_is_used_up)
{
    start_server(PATIENT "--max-buffered-bytes 1000000");
    int holder = announce_large_body();
    send_blanks(holder, 989999);
    await_metric("buffered_bytes 990000");
    const struct response *response = fetch("POST /batch/cutbar?explain=true", "", "50000 9\n8 3");
    ck_assert(response->status == 200 && response->is_whole && !strstr(response->body, "busy"));
    await_metric("buffered_bytes 990000");
    close(holder);
    stop_server();
}

START_TEST(during_the_delay_only_readiness_fails)
{
    start_server("--shutdown-delay-ms 600000");
    ck_assert_uint_eq(fetch("GET /readyz", "", "")->status, 200);
    signal_server();
    wait_until(strstr(fetch("GET /readyz", "", "")->body, "shutting_down"));
    expect_small_requests_to_pass();
    stop_server();
}

static bool is_listening(void)
{
    int client = dial();
    return client >= 0 && close(client) == 0;
}

START_TEST(accepted_requests_finish_after_listening_stops)
{
    start_server(PATIENT "--shutdown-timeout-ms 600000");
    int idle = dial(), stream = begin("POST /hanoi", "20"), uploading = dial();
    send_text(uploading, "POST /cutbar HTTP/1.1\r\nHost: test\r\nExpect: 100-continue\r\n"
                         "Content-Length: 3\r\n\r\n");
    ck_assert_uint_eq(receive_head(uploading)->status, 100);
    await_metric("requests_total{route=\"/hanoi\",status=\"200\"} 1");
    signal_server();
    wait_until(!is_listening());
    await_close(idle);
    send_text(uploading, "8 3");
    assert_contains(receive(uploading)->head, "Connection: close");
    ck_assert(receive(stream)->is_whole);
    await_server();
}

START_TEST(searches_left_at_the_shutdown_timeout_are_told)
{
    freeze_clock();
    start_server(PATIENT "--shutdown-timeout-ms 20");
    int search = begin(_i ? "POST /batch/castle" : "POST /castle", endless_request(""));
    int stalled = begin("POST /hanoi", "20");
    await_metric("jobs{class=\"large\"} 1");
    signal_server();
    wait_until((advance_clock(20), poll(&(struct pollfd){search, POLLIN, 0}, 1, 200)));
    assert_contains(receive(search)->body, "shutting_down");
    thaw_clock();
    await_server();
    ck_assert(!receive(stalled)->is_whole);
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_full_queue_refuses_and_leaving_cancels_queued_and_running_searches);
    tcase_add_loop_test(tests, a_search_ends_at_the_lower_of_the_two_time_limits, 0, 2);
    tcase_add_test(tests, any_number_of_workers_gives_the_same_body);
    tcase_add_test(tests, the_buffer_budget_refuses_large_bodies_and_replies_only);
    tcase_add_test(tests, streams_fit_a_small_budget);
    tcase_add_test(tests, connections_beyond_the_limit_are_told_so_but_probes_pass);
    tcase_add_test(tests, silent_trickling_and_stalled_clients_are_closed);
    tcase_add_test(tests, a_search_outlasts_the_request_timeout_and_the_start_of_a_shutdown);
    tcase_add_test(tests, a_batch_at_its_time_limit_answers_what_it_can);
    tcase_add_test(tests, a_batch_keeps_its_answers_when_the_buffer_budget_is_used_up);
    tcase_add_test(tests, during_the_delay_only_readiness_fails);
    tcase_add_test(tests, accepted_requests_finish_after_listening_stops);
    tcase_add_loop_test(tests, searches_left_at_the_shutdown_timeout_are_told, 0, 2);
}
