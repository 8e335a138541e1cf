/* Writes a list of moves. Each distinct move is serialized once and then copied, and counting how
 * often each occurs gives the exact size before the first byte is sent. */
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "puzzles/hanoi/internal.h"

/* Long three-peg lists are copied a whole tower of the smallest disks at a time. */
enum {
    TOWER_HEIGHT = 8,
    TOWER_MOVES = (1 << TOWER_HEIGHT) - 1,
    TOWERS_PAY_FROM = 16 * TOWER_MOVES
};

/* Part of the stream's text. It is an offset because the text moves as it grows. */
struct fragment {
    uint32_t start, size;
};

struct stream {
    struct hanoi_cursor cursor;
    uint128 moves_left;
    unsigned pegs;
    bool skips_comma; /* every JSON move starts with one, and the first must not */
    bool has_towers;
    struct fragment pending, tail;
    char *text;
    size_t text_size, text_capacity;
    struct fragment towers[3][3]; /* [from][to] */
    struct fragment moves[];      /* [disk - 1][from][to] */
};

struct builder {
    const struct listing *list;
    struct stream *stream;
    uint128 size;
    bool failed;
};

static struct fragment *fragment_of(struct stream *stream, struct hanoi_move move)
{
    return &stream->moves[((move.disk - 1) * stream->pegs + move.from) * stream->pegs + move.to];
}

/* Adds a piece to the text, for the caller to fill. After a failure it is empty. */
static struct fragment reserve(struct builder *builder, size_t size)
{
    struct stream *stream = builder->stream;
    if (!stream->text || stream->text_size + size > stream->text_capacity) {
        size_t capacity = (stream->text_size + size) * 5 / 4 + 512;
        char *text = realloc(stream->text, capacity);
        if (!text) {
            builder->failed = true;
            return (struct fragment){0};
        }
        stream->text = text;
        stream->text_capacity = capacity;
    }
    stream->text_size += size;
    return (struct fragment){(uint32_t)(stream->text_size - size), (uint32_t)size};
}

static struct fragment keep(struct builder *builder, const char *bytes, size_t size)
{
    struct fragment fragment = reserve(builder, size);
    if (fragment.size)
        memcpy(builder->stream->text + fragment.start, bytes, size);
    return fragment;
}

static struct fragment serialize_as_json(struct builder *builder, struct hanoi_move move)
{
    struct json json = json_object();
    hanoi_add_move(&json, json.root, builder->list->hanoi, move);
    size_t size = 0;
    char *line = json_print(&json, &size);
    if (!line) {
        builder->failed = true;
        return (struct fragment){0};
    }
    if (builder->list->format == FORMAT_JSON) {
        memmove(line + 1, line, size - 1);
        line[0] = ',';
    }
    struct fragment fragment = keep(builder, line, size);
    free(line);
    return fragment;
}

static struct fragment serialize(struct builder *builder, struct hanoi_move move)
{
    const struct listing *list = builder->list;
    struct fragment *fragment = fragment_of(builder->stream, move);
    if (fragment->size || builder->failed)
        return *fragment;
    if (list->format == FORMAT_JSON || list->format == FORMAT_NDJSON)
        return *fragment = serialize_as_json(builder, move);
    char from[ESCAPED_SIZE(NAME_SIZE)], to[sizeof from], line[2 * sizeof from + 32];
    int size = list->format == FORMAT_JUDGE
                   ? snprintf(line, sizeof line, "%d %d\n", move.from + 1, move.to + 1)
                   : snprintf(line, sizeof line, "disk %d: %s --> %s\n", move.disk,
                              json_escape_controls(list->hanoi->names[move.from], from),
                              json_escape_controls(list->hanoi->names[move.to], to));
    return *fragment = keep(builder, line, (size_t)size);
}

static void measure_move(void *context, struct hanoi_move move, uint128 times)
{
    struct builder *builder = context;
    builder->size += serialize(builder, move).size * times;
}

static struct fragment serialize_tower(struct builder *builder, unsigned from, unsigned to)
{
    struct stream *stream = builder->stream;
    struct hanoi_cursor cursor;
    hanoi_cursor_start(&cursor,
                       &(struct hanoi){TOWER_HEIGHT, 3, hanoi_tower(from), hanoi_tower(to)});
    struct fragment moves[TOWER_MOVES];
    size_t size = 0;
    for (size_t i = 0; i < TOWER_MOVES; i++) {
        moves[i] = serialize(builder, hanoi_cursor_next(&cursor));
        size += moves[i].size;
    }
    struct fragment tower = reserve(builder, size);
    for (size_t i = 0, at = tower.start; !builder->failed && i < TOWER_MOVES; at += moves[i++].size)
        memcpy(stream->text + at, stream->text + moves[i].start, moves[i].size);
    return tower;
}

static struct fragment next_fragment(struct stream *stream)
{
    if (!stream->moves_left)
        return stream->tail;
    struct hanoi_move move;
    struct fragment fragment;
    if (stream->has_towers && stream->moves_left >= TOWER_MOVES &&
        hanoi_cursor_next_tower(&stream->cursor, TOWER_HEIGHT, &move)) {
        fragment = stream->towers[move.from][move.to];
        stream->moves_left -= TOWER_MOVES;
    } else {
        fragment = *fragment_of(stream, hanoi_cursor_next(&stream->cursor));
        stream->moves_left--;
    }
    fragment.start += stream->skips_comma;
    fragment.size -= stream->skips_comma;
    stream->skips_comma = false;
    return fragment;
}

static void read_stream(void *state, char *out, size_t size)
{
    struct stream *stream = state;
    while (size) {
        if (!stream->pending.size)
            stream->pending = next_fragment(stream);
        uint32_t part = (uint32_t)MIN(size, stream->pending.size);
        out = mempcpy(out, stream->text + stream->pending.start, part);
        stream->pending.start += part;
        stream->pending.size -= part;
        size -= part;
    }
}

static void release_stream(void *state)
{
    struct stream *stream = state;
    free(stream->text);
    free(stream);
}

static struct reply stream_moves(const struct listing *list)
{
    static const char *const content_types[] = {
        [FORMAT_JSON] = TYPE_JSON,
        [FORMAT_TEXT] = TYPE_TEXT,
        [FORMAT_JUDGE] = TYPE_TEXT,
        [FORMAT_NDJSON] = TYPE_NDJSON,
    };
    const struct hanoi *puzzle = &list->hanoi->puzzle;
    size_t own_size = sizeof(struct stream) +
                      sizeof(struct fragment) * puzzle->disks * puzzle->pegs * puzzle->pegs;
    struct stream *stream = calloc(1, own_size);
    if (!stream)
        return reply_no_memory();
    stream->cursor = *list->cursor;
    stream->moves_left = list->count;
    stream->pegs = puzzle->pegs;
    stream->skips_comma = list->format == FORMAT_JSON && list->count;
    stream->has_towers = puzzle->pegs == 3 && list->count >= TOWERS_PAY_FROM;

    struct builder builder = {list, stream, 0, false};
    stream->pending = keep(&builder, list->head, list->head_size);
    if (list->format == FORMAT_JSON)
        stream->tail = keep(&builder, MOVE_LIST_TAIL, strlen(MOVE_LIST_TAIL));
    hanoi_cursor_tally(list->cursor, list->count, measure_move, &builder);
    for (unsigned from = 0; stream->has_towers && from < 3; from++)
        for (unsigned to = 0; to < 3; to++)
            if (from != to)
                stream->towers[from][to] = serialize_tower(&builder, from, to);
    if (builder.failed) {
        release_stream(stream);
        return reply_no_memory();
    }
    uint128 size = stream->pending.size + builder.size - stream->skips_comma + stream->tail.size;
    return (struct reply){REPLY_STREAM, 200, content_types[list->format],
                          .stream = {stream, size, own_size + stream->text_capacity, read_stream,
                                     release_stream, .is_slow = !stream->has_towers}};
}

/* The commonest reply, a few disks on pegs A, B and C as JSON, is too short to be worth a stream,
 * which takes 2.5 times the instructions. Its moves are serialized once for the whole process. */

enum { DISKS_MAX = 8, PEGS = 3, MOVE_ROOM = 40 };

/* Each is followed by a comma. */
static struct serialized_move {
    char text[MOVE_ROOM];
    size_t size;
} serialized[DISKS_MAX + 1][PEGS][PEGS];

static struct named_hanoi lettered = {.puzzle.pegs = PEGS};
static bool is_serialized; /* if memory ran out, streams serve instead */

static bool serialize_lettered(struct hanoi_move move)
{
    struct serialized_move *out = &serialized[move.disk][move.from][move.to];
    struct json json = json_object();
    hanoi_add_move(&json, json.root, &lettered, move);
    char *line = json_print(&json, &out->size);
    bool fits = line && out->size <= MOVE_ROOM;
    if (fits)
        *(char *)mempcpy(out->text, line, out->size - 1) = ',';
    free(line);
    return fits;
}

static void serialize_all(void)
{
    hanoi_name_pegs(&lettered);
    is_serialized = true;
    for (unsigned disk = 1; disk <= DISKS_MAX; disk++)
        for (unsigned pair = 0; pair < PEGS * PEGS; pair++)
            is_serialized &= serialize_lettered(
                (struct hanoi_move){(uint8_t)disk, (uint8_t)(pair / PEGS), (uint8_t)(pair % PEGS)});
}

static bool is_short_list(const struct listing *list)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    const struct named_hanoi *hanoi = list->hanoi;
    if (list->format != FORMAT_JSON || hanoi->puzzle.pegs != PEGS ||
        hanoi->puzzle.disks > DISKS_MAX || pthread_once(&once, serialize_all) != 0)
        return false;
    for (unsigned peg = 0; peg < PEGS; peg++)
        if (strcmp(hanoi->names[peg], lettered.names[peg]) != 0)
            return false;
    return is_serialized;
}

static struct reply short_list(const struct listing *list)
{
    size_t count = (size_t)list->count;
    char *text = malloc(list->head_size + count * MOVE_ROOM + sizeof MOVE_LIST_TAIL);
    if (!text)
        return reply_no_memory();
    char *end = mempcpy(text, list->head, list->head_size);
    for (size_t i = 0; i < count; i++) {
        struct hanoi_move move = hanoi_cursor_next(list->cursor);
        const struct serialized_move *fragment = &serialized[move.disk][move.from][move.to];
        memcpy(end, fragment->text, MOVE_ROOM);
        end += fragment->size;
    }
    end = stpcpy(count ? end - 1 : end, MOVE_LIST_TAIL);
    return reply_buffer(TYPE_JSON, (struct reply_buffer){text, (size_t)(end - text), free});
}

struct reply hanoi_list_moves(const struct listing *list)
{
    return is_short_list(list) ? short_list(list) : stream_moves(list);
}
