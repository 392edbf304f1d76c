#include "base/array.h"
#include "fabric/graph.h"
#include "formats/csv.h"
#include "formats/json.h"
#include "formats/word_text.h"

#include <jansson.h>
#include <limits.h>
#include <string.h>
#include <strings.h>

static roundel_status fail_field(const char *key, const char *what, roundel_error *error)
{
    return roundel_fail(error, ROUNDEL_BAD_INPUT, "\"%s\" must be %s", key, what);
}

static roundel_status get_text(const json_t *file, const char *key, const char **text,
                               roundel_error *error)
{
    *text = json_string_value(json_object_get(file, key));
    return *text ? ROUNDEL_OK : fail_field(key, "there, and a string", error);
}

/* A whole number from 0, also as a tool that knows only doubles writes it; or else -1. */
static json_int_t whole_number(const json_t *value)
{
    const double number = json_is_number(value) ? json_number_value(value) : -1;
    return number >= 0 && number <= UINT32_MAX && number == (uint32_t)number ? (uint32_t)number
                                                                             : (json_int_t)-1;
}

static roundel_status check_version(const json_t *file, roundel_error *error)
{
    const json_int_t version = whole_number(json_object_get(file, "version"));
    if (version < 1)
        return roundel_fail(error, ROUNDEL_BAD_INPUT,
                            "not a schedule: it has no \"version\" from 1");
    if (version > ROUNDEL_JSON_VERSION)
        return roundel_fail(error, ROUNDEL_BAD_INPUT,
                            "format version %lld needs a newer roundel; this one reads up to %d",
                            version, ROUNDEL_JSON_VERSION);
    return ROUNDEL_OK;
}

static roundel_status read_links(const json_t *links, roundel_graph *graph, roundel_error *error)
{
    for (size_t i = 0; i < json_array_size(links); i++) {
        const char *a, *b;
        if (json_unpack(json_array_get(links, i), "[ss!]", &a, &b) != 0)
            return fail_field("links", "a list of pairs of names", error);
        ROUNDEL_TRY(roundel_graph_add(graph, a, b, error));
    }
    return ROUNDEL_OK;
}

/* A stored schedule stands alone: it never makes us open another file. */
static roundel_status read_fabric(const json_t *file, roundel_fabric **fabric, roundel_error *error)
{
    const char *name, *down = NULL;
    ROUNDEL_TRY(get_text(file, "fabric", &name, error));
    if (json_object_get(file, "down"))
        ROUNDEL_TRY(get_text(file, "down", &down, error));
    if (!strcasestr(name, "graph"))
        return roundel_fabric_parse(name, down, fabric, error);
    roundel_graph graph = {0};
    roundel_status status = read_links(json_object_get(file, "links"), &graph, error);
    if (status == ROUNDEL_OK)
        status = roundel_graph_finish(&graph, down, fabric, error);
    roundel_graph_free(&graph);
    return status;
}

static roundel_status read_outline(const json_t *file, roundel_outline *outline,
                                   roundel_error *error)
{
    const char *collective, *minimize, *known;
    ROUNDEL_TRY(get_text(file, "collective", &collective, error));
    ROUNDEL_TRY(get_text(file, "minimize", &minimize, error));
    while ((known = roundel_collective_name(outline->collective)) &&
           strcasecmp(known, collective) != 0)
        outline->collective++;
    if (!known)
        return fail_field("collective", "allgather, reduce-scatter or allreduce", error);
    while ((known = roundel_minimize_name(outline->minimize)) && strcasecmp(known, minimize) != 0)
        outline->minimize++;
    return known ? ROUNDEL_OK : fail_field("minimize", "buffers or latency", error);
}

static roundel_status read_operator(const json_t *row, roundel_word *word, roundel_error *error)
{
    if (json_array_size(row) != word->ports + word->buffers)
        return fail_field("operators", "lists of equal length", error);
    uint8_t sources[ROUNDEL_MOST_REGISTERS];
    for (size_t i = 0; i < json_array_size(row); i++) {
        const json_t *source = json_array_get(row, i);
        const json_int_t value = whole_number(source);
        if (!json_is_null(source) && (value < 0 || value >= ROUNDEL_MOST_REGISTERS))
            return fail_field("operators", "lists of register numbers and null", error);
        sources[i] = json_is_null(source) ? ROUNDEL_IDLE : (uint8_t)value;
    }
    uint32_t index;
    return roundel_word_define(word, sources, &index, error);
}

static roundel_status read_word(const json_t *file, roundel_schedule *schedule,
                                roundel_error *error)
{
    const json_t *operators = json_object_get(file, "operators");
    const size_t width = json_array_size(json_array_get(operators, 0));
    const unsigned ports = schedule->fabric->most_ports;
    if (!roundel_fabric_is_whole(schedule->fabric, ROUNDEL_TORUS))
        return roundel_fail(error, ROUNDEL_BAD_INPUT, "only a torus with nothing down has a word");
    if (width < ports || width > ports + ROUNDEL_MOST_WORD_BUFFERS)
        return fail_field("operators", "lists with an entry for each port and buffer", error);
    roundel_word *word = roundel_schedule_start_word(schedule, (unsigned)width - ports);
    for (size_t i = 0; i < json_array_size(operators); i++)
        ROUNDEL_TRY(read_operator(json_array_get(operators, i), word, error));
    const char *text;
    ROUNDEL_TRY(get_text(file, "word", &text, error));
    ROUNDEL_TRY(roundel_word_parse(word, text, error));
    return roundel_schedule_seal(schedule, error);
}

static roundel_status read_list(const json_t *file, char *lifted, roundel_schedule *schedule,
                                roundel_error *error)
{
    const char *stored;
    ROUNDEL_TRY(get_text(file, "transfers", &stored, error));
    if (json_is_true(json_object_get(file, "symmetric")))
        roundel_schedule_make_symmetric(schedule);
    char *text = lifted && !*stored ? lifted : strdup(stored);
    if (!text)
        return roundel_fail_memory(error);
    const roundel_status status =
        roundel_csv_read(schedule, ROUNDEL_CSV_IN_JSON, text, "\"transfers\"", error);
    if (text != lifted)
        free(text);
    return status;
}

static roundel_status read_body(const json_t *file, char *lifted, roundel_outline claimed,
                                roundel_loaded *loaded, roundel_error *error)
{
    roundel_schedule *schedule = loaded->schedule;
    if (schedule->fabric->nodes == 1) /* no transfer can show what kind it is */
        schedule->outline = claimed;
    if (!json_object_get(file, "word"))
        return read_list(file, lifted, schedule, error);
    ROUNDEL_TRY(read_word(file, schedule, error));
    if (claimed.collective == ROUNDEL_ALLGATHER)
        return ROUNDEL_OK;
    /* Reversal lists every transfer, which a wrong word could make far too many. */
    ROUNDEL_TRY(roundel_verify(schedule, &loaded->report, error));
    return roundel_schedule_reverse(schedule, claimed.collective, error);
}

static roundel_status check_claim(const json_t *file, const char *key, uint32_t counted,
                                  roundel_error *error)
{
    const json_int_t claim = whole_number(json_object_get(file, key));
    if (claim < 0)
        return fail_field(key, "there, and a whole number", error);
    if (claim != counted)
        return roundel_fail(error, ROUNDEL_INVALID_SCHEDULE, "\"%s\" claims %lld, but it is %u",
                            key, claim, counted);
    return ROUNDEL_OK;
}

static roundel_status read_file(const json_t *file, char *lifted, roundel_loaded *loaded,
                                roundel_error *error)
{
    roundel_outline claimed = {.parts = 1};
    ROUNDEL_TRY(check_version(file, error));
    ROUNDEL_TRY(read_outline(file, &claimed, error));
    ROUNDEL_TRY(read_fabric(file, &loaded->fabric, error));
    ROUNDEL_TRY(roundel_schedule_create(loaded->fabric, &loaded->schedule, error));
    ROUNDEL_TRY(read_body(file, lifted, claimed, loaded, error));

    const roundel_outline *found = &loaded->schedule->outline;
    ROUNDEL_TRY(roundel_verify(loaded->schedule, &loaded->report, error));
    if (found->collective != claimed.collective || found->minimize != claimed.minimize)
        return roundel_fail(
            error, ROUNDEL_INVALID_SCHEDULE, "it claims %s and %s, but is %s and %s",
            roundel_collective_name(claimed.collective), roundel_minimize_name(claimed.minimize),
            roundel_collective_name(found->collective), roundel_minimize_name(found->minimize));
    ROUNDEL_TRY(check_claim(file, "rounds", loaded->report.rounds, error));
    ROUNDEL_TRY(check_claim(file, "bound", loaded->report.bound, error));
    return check_claim(file, "buffers", loaded->report.buffers, error);
}

/* jansson takes longer over a long string than all else in a replay. So a list that is still as we
 * wrote it is unescaped where it stands, and returned; `*rest` is then the file without it. */
static char *lift_list(char *text, char **rest)
{
    static const char key[] = "\n  \"transfers\": \"";
    char *list = strstr(text, key);
    if (!list)
        return NULL;
    list += strlen(key);
    char *end = list + strcspn(list, "\"\n");
    if (*end != '"' || list - text > INT_MAX)
        return NULL;
    for (const char *c = list; (c = memchr(c, '\\', (size_t)(end - c))) != NULL; c++)
        if (c[1] != 'n')
            return NULL;
    if (asprintf(rest, "%.*s%s", (int)(list - text), text, end) < 0)
        return NULL;
    *end = '\0';
    for (char *c = list; (c = strchr(c, '\\')) != NULL; c[1] = '\n')
        c[0] = '\r';
    return list;
}

roundel_status roundel_json_read(char *text, roundel_loaded *loaded, roundel_error *error)
{
    char *rest, *lifted = lift_list(text, &rest);
    json_error_t cause;
    json_t *file = json_loads(lifted ? rest : text, JSON_REJECT_DUPLICATES, &cause);
    if (lifted)
        free(rest);
    if (!file && json_error_code(&cause) == json_error_out_of_memory)
        return roundel_fail_memory(error);
    if (!file)
        return roundel_fail(error, ROUNDEL_BAD_INPUT, "line %d: broken or cut-off JSON: %s",
                            cause.line, cause.text);
    const roundel_status status = read_file(file, lifted, loaded, error);
    json_decref(file);
    return status;
}
