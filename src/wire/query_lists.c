#include "wire/query_lists.h"

#include <stdlib.h>
#include <strings.h>

#include "wire/fields.h"
#include "wire/lines.h"
#include "wire/strict_json.h"

#define ROW_ENDS "\r\n;"

enum list_kind {
    LIST_ALWAYS,
    LIST_OF_ROWS,    /* split at line ends or semicolons if it has any, as a row may hold commas */
    LIST_OR_COUNT,   /* a value without a comma is a count */
    LIST_OR_TEXT,    /* of moves, where commas may stand inside one */
    POSITION_OR_PEG, /* never split */
};

/* A name means the same on every command. Pegs come before the positions that may name them. */
static const struct list_field {
    const char *name;
    enum list_kind kind;
} list_fields[] = {
    {"board", LIST_OF_ROWS}, {"placement", LIST_ALWAYS}, {"schedule", LIST_ALWAYS},
    {"pegs", LIST_OR_COUNT}, {"from", POSITION_OR_PEG},  {"to", POSITION_OR_PEG},
    {"moves", LIST_OR_TEXT},
};

static bool names_a_peg(const cJSON *object, const char *text)
{
    const cJSON *pegs, *peg;
    cJSON_ArrayForEach (pegs, object)
        if (strcasecmp(pegs->string, "pegs") == 0)
            cJSON_ArrayForEach (peg, pegs)
                if (cJSON_IsString(peg) && strcasecmp(peg->valuestring, text) == 0)
                    return true;
    return false;
}

/* "A C,A B" is a list of moves, but "1,0,2" and "disk 1, A, C" are one move each. */
static bool is_list_of_moves(const char *text)
{
    if (strpbrk(text, "[#\r\n") || !strchr(text, ','))
        return false;
    const char *last = skip_gap(strrchr(text, ',') + 1, false);
    return strcspn(text, " \t>\xE2") < strcspn(text, ",") && strpbrk(last, " \t>\xE2");
}

/* Changes `text`. NULL when memory runs out. */
static cJSON *split(char *text, const char *separators)
{
    struct json json = {cJSON_CreateArray(), false};
    for (char *piece; (piece = strsep(&text, separators));) {
        if (*separators != ',' && !*skip_gap(piece, false))
            continue;
        char *end = piece + strlen(piece);
        while (end > piece && end[-1] == ' ')
            *--end = '\0';
        json_put(&json, NULL, cJSON_CreateString(piece + strspn(piece, " ")));
    }
    if (!json.failed)
        return json.root;
    cJSON_Delete(json.root);
    return NULL;
}

/* Gives `member` the value of `list`, and deletes that. */
static void become(cJSON *member, cJSON *list)
{
    member->type = list->type;
    member->child = list->child;
    list->child = NULL;
    list->valuestring = member->valuestring;
    member->valuestring = NULL;
    cJSON_Delete(list);
}

static bool expand_json(cJSON *member, const struct list_field *field, struct problem *error)
{
    struct problem fault;
    char *copy = strdup(member->valuestring);
    if (!copy)
        return problem_no_memory(error);
    cJSON *list = strict_json_parse(copy, strlen(copy), &fault);
    free(copy);
    if (list)
        become(member, list);
    else if (fault.code != PROBLEM_MALFORMED_BODY)
        return problem_no_memory(error);
    else if (field->kind != LIST_OR_TEXT)
        return problem_field(error, PLACE(field->name), "starts as JSON, but is not: %s",
                             fault.detail);
    return true;
}

static bool expand(const cJSON *object, cJSON *member, const struct list_field *field,
                   struct problem *error)
{
    char *text = member->valuestring;
    char first = text[strspn(text, " \t\r\n")];
    if (first == '[' || first == '{')
        return (field->kind == POSITION_OR_PEG && names_a_peg(object, text)) ||
               expand_json(member, field, error);
    if (!first || field->kind == POSITION_OR_PEG ||
        (field->kind == LIST_OR_COUNT && !strchr(text, ',')) ||
        (field->kind == LIST_OR_TEXT && !is_list_of_moves(text)))
        return true;
    cJSON *list =
        split(text, field->kind == LIST_OF_ROWS && strpbrk(text, ROW_ENDS) ? ROW_ENDS : ",");
    if (!list)
        return problem_no_memory(error);
    become(member, list);
    return true;
}

bool query_expand_lists(cJSON *object, cJSON *first, struct problem *error)
{
    for (const struct list_field *field = list_fields; field < list_fields + COUNT_OF(list_fields);
         field++) {
        cJSON *member = first;
        /* One that is given twice is refused later. */
        while (member && strcasecmp(member->string, field->name) != 0)
            member = member->next;
        if (member && member->valuestring && cJSON_IsString(member) &&
            !expand(object, member, field, error))
            return false;
    }
    return true;
}
