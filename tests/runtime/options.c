#include <sys/stat.h>
#include <unistd.h>

#include "runtime/system.h"
#include "server/service.h"
#include "support/suite.h"

static struct options options;
static struct startup_error error;

static bool read_options(const char *first, const char *second)
{
    char *argv[] = {"puzzled", (char *)first, (char *)second};
    return options_read(&options, 1 + !!first + !!second, argv, &error);
}

START_TEST(a_flag_beats_its_variable_which_beats_the_default)
{
    ck_assert(read_options(NULL, NULL));
    ck_assert(options.port == 8080 && options.max_moves == 1 << 20 && options.workers >= 1);
    setenv("PUZZLED_MAX_MOVES", "7", 1);
    setenv("PUZZLED_QUEUE", "nonsense", 1);
    setenv("PUZZLED_PORT", "tcp://192.0.2.1:80", 1);
    ck_assert(read_options("--queue=9", "--log-level=WARN"));
    ck_assert(options.max_moves == 7 && options.queue == 9 && options.port == 8080);
    ck_assert_int_eq(options.log_level, LOG_WARN);
    ck_assert(!read_options(NULL, NULL));
    assert_contains(error.text, "PUZZLED_QUEUE");
    ck_assert(read_options("-h", NULL) && options.help);
}

static const char *const mistakes[][3] = {
    {"--port", "65536", "--port must be a whole number from 0 to 65535"},
    {"--workers", "0", "--workers must be"},
    {"--queue", "-1", "--queue must be"},
    {"--queue", "1.000", "not \"1.000\""},
    {"--max-moves", "99999999999999999999999", "--max-moves must be"},
    {"--log-level", "loud", "info, warn or error"},
    {"--port", NULL, "--port needs a value"},
    {"--version=2", NULL, "takes no value"},
    {"--por", "1", "unknown option \"--por\""},
};

START_TEST(a_mistake_is_named)
{
    ck_assert(!read_options(mistakes[_i][0], mistakes[_i][1]));
    assert_contains(error.text, mistakes[_i][2]);
}

START_TEST(help_gives_flags_variables_and_defaults)
{
    char text[4096] = "";
    FILE *out = fmemopen(text, sizeof text, "w");
    options_print_help(out);
    fclose(out);
    assert_contains(text, "--max-body-bytes");
    assert_contains(text, "PUZZLED_MAX_BODY_BYTES, default 1048576");
}

START_TEST(origins_match_whole)
{
    const char *list = "https://a.example, http://b.example:8080";
    ck_assert(cors_check_list(list, &error) && cors_check_list("*", &error) &&
              cors_check_list("", &error));
    ck_assert(!cors_check_list("https://a.example/", &error) &&
              !cors_check_list("a.example", &error));
    ck_assert(!cors_check_list("https://*.example", &error));
    ck_assert_str_eq(cors_allowed_origin(list, "http://b.example:8080"), "http://b.example:8080");
    ck_assert_str_eq(cors_allowed_origin("*", NULL), "*");
    ck_assert(!cors_allowed_origin(list, "https://a.example.org") &&
              !cors_allowed_origin(list, ""));
    ck_assert(!cors_allowed_origin(list, "http://b.example") && !cors_allowed_origin(list, NULL));
}

static void write_file(const char *path, const char *text)
{
    FILE *file = fopen(path, "w");
    ck_assert(file && fputs(text, file) >= 0 && fclose(file) == 0);
}

START_TEST(the_tightest_cpu_quota_counts)
{
    char mount[] = "cgroup.XXXXXX";
    ck_assert(mkdtemp(mount) && chdir(mount) == 0 && mkdir("a", 0700) == 0);
    write_file("a/cpu.max", "max 100000\n");
    ck_assert_uint_eq(cpus_quota(".", "/a/gone"), 0);
    write_file("cpu.cfs_quota_us", "400000\n");
    write_file("cpu.cfs_period_us", "100000\n");
    ck_assert_uint_eq(cpus_quota(".", "/a"), 4);
    write_file("a/cpu.max", "150000 100000\n");
    ck_assert_uint_eq(cpus_quota(".", "/a/gone"), 2);

    const char *made[] = {"a/cpu.max", "a", "cpu.cfs_quota_us", "cpu.cfs_period_us"};
    for (size_t i = 0; i < COUNT_OF(made); i++)
        remove(made[i]);
    ck_assert(chdir("..") == 0 && remove(mount) == 0);
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_flag_beats_its_variable_which_beats_the_default);
    add_table_test(tests, a_mistake_is_named, mistakes);
    tcase_add_test(tests, help_gives_flags_variables_and_defaults);
    tcase_add_test(tests, origins_match_whole);
    tcase_add_test(tests, the_tightest_cpu_quota_counts);
}
