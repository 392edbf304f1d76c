/* Written as a stream, since a list of transfers can be far larger than the schedule. */
#include "formats/csv.h"
#include "formats/json.h"
#include "formats/word_text.h"

#include <jansson.h>

static roundel_status fail_encoding(const char *text, roundel_error *error)
{
    return roundel_fail(error, ROUNDEL_BAD_INPUT,
                        "'%.60s' is not UTF-8, which JSON needs; save the graph as UTF-8", text);
}

static roundel_status pack_links(const roundel_fabric *graph, json_t *head, roundel_error *error)
{
    json_t *links = json_array();
    if (json_object_set_new(head, "links", links) != 0)
        return roundel_fail_memory(error);
    for (size_t i = 0; i < graph->row_count; i++) {
        const char *a = graph->names[graph->rows[i][0]].text,
                   *b = graph->names[graph->rows[i][1]].text;
        json_error_t cause;
        if (json_array_append_new(links, json_pack_ex(&cause, 0, "[ss]", a, b)) == 0)
            continue;
        if (json_error_code(&cause) != json_error_invalid_utf8)
            return roundel_fail_memory(error);
        return fail_encoding(cause.position == 2 ? a : b, error);
    }
    return ROUNDEL_OK;
}

static json_t *pack_head(const roundel_schedule *schedule, const roundel_report *report)
{
    return json_pack("{si ss ss* ss ss sI sI sI}", "version", ROUNDEL_JSON_VERSION, "fabric",
                     schedule->fabric->name, "down", schedule->fabric->down, "collective",
                     roundel_collective_name(schedule->outline.collective), "minimize",
                     roundel_minimize_name(schedule->outline.minimize), "rounds",
                     (json_int_t)report->rounds, "bound", (json_int_t)report->bound, "buffers",
                     (json_int_t)report->buffers);
}

static void write_head(json_t *head, FILE *out)
{
    const char *key;
    json_t *value;
    fputs("{\n", out);
    json_object_foreach(head, key, value)
    {
        fprintf(out, "  \"%s\": ", key);
        json_dumpf(value, out, JSON_ENCODE_ANY);
        fputs(",\n", out);
    }
}

static void write_word(const roundel_word *word, FILE *out)
{
    fputs("  \"word\": \"", out);
    roundel_word_print(word, out);
    fputs("\",\n  \"operators\": [", out);
    for (size_t row = 0; row < word->operator_count; row++) {
        fputs(row == 0 ? "\n    [" : ",\n    [", out);
        for (unsigned i = 0; i < word->ports + word->buffers; i++) {
            const uint8_t source = word->operators[row].source[i];
            fputs(i == 0 ? "" : ", ", out);
            if (source == ROUNDEL_IDLE)
                fputs("null", out);
            else
                fprintf(out, "%u", source);
        }
        fputc(']', out);
    }
    fputs("\n  ]\n", out);
}

static roundel_status write_all(const roundel_schedule *schedule, json_t *head, roundel_sink sink,
                                roundel_error *error)
{
    if (schedule->fabric->names)
        ROUNDEL_TRY(pack_links(schedule->fabric, head, error));
    FILE *out;
    ROUNDEL_TRY(sink.open(sink.context, "", &out, error));
    write_head(head, out);
    if (schedule->word.symbol_count > 0) {
        write_word(&schedule->word, out);
    } else {
        fprintf(out, "  \"symmetric\": %s,\n  \"transfers\": \"",
                schedule->copies > 1 ? "true" : "false");
        ROUNDEL_TRY(roundel_csv_write(schedule, ROUNDEL_CSV_IN_JSON, out, error));
        fputs("\"\n", out);
    }
    fputs("}\n", out);
    return ROUNDEL_OK;
}

static roundel_status write_json(const roundel_export_job *job, roundel_error *error)
{
    const roundel_schedule *schedule = job->schedule;
    const roundel_report *report = job->report;
    json_t *head = pack_head(schedule, report);
    if (!head && schedule->fabric->down)
        return fail_encoding(schedule->fabric->down, error);
    if (!head)
        return roundel_fail_memory(error);
    const roundel_status status = write_all(schedule, head, job->sink, error);
    json_decref(head);
    return status;
}

const roundel_format roundel_json_format = {
    "json", ".json", "the stored schedule, for verify and draw", .write = write_json};
