#include "lead/peers.h"

#include "base/array.h"
#include "base/table.h"

#include <sodium.h>
#include <string.h>

static size_t find(const roundel_peers *peers, const char *name)
{
    size_t i = 0;
    while (i < peers->count && strcmp(peers->endpoints[i].name, name) != 0)
        i++;
    return i;
}

static roundel_status add(roundel_peers *peers, const char *text, const char *port,
                          roundel_error *error)
{
    roundel_endpoint endpoint;
    ROUNDEL_TRY(roundel_endpoint_parse(text, port, &endpoint, error));
    if (roundel_address_is_wildcard(&endpoint.address))
        return roundel_fail(error, ROUNDEL_BAD_INPUT, "%s is not the address of one host",
                            endpoint.name);
    if (find(peers, endpoint.name) < peers->count)
        return roundel_fail(error, ROUNDEL_BAD_INPUT, "the peer %s is listed twice", endpoint.name);
    if (peers->count == ROUNDEL_MOST_MEMBERS)
        return roundel_fail(error, ROUNDEL_TOO_LARGE, "a group has at most %d members",
                            ROUNDEL_MOST_MEMBERS);
    ROUNDEL_TRY(ROUNDEL_RESERVE(peers->endpoints, peers->capacity, peers->count + 1, error));
    peers->endpoints[peers->count++] = endpoint;
    return ROUNDEL_OK;
}

static roundel_status add_list(roundel_peers *peers, const char *list, roundel_error *error)
{
    char *copy = strdup(list), *rest = copy;
    if (!copy)
        return roundel_fail_memory(error);
    roundel_status status = ROUNDEL_OK;
    for (const char *item; status == ROUNDEL_OK && (item = strsep(&rest, ", \t\r\n"));)
        if (*item)
            status = add(peers, item, NULL, error);
    free(copy);
    return status;
}

static int by_name(const void *a, const void *b)
{
    return strcmp(((const roundel_endpoint *)a)->name, ((const roundel_endpoint *)b)->name);
}

static roundel_status finish(roundel_peers *peers, const char *source, roundel_error *error)
{
    if (peers->count == 0)
        return roundel_fail(error, ROUNDEL_BAD_INPUT, "%s lists no peer", source);
    qsort(peers->endpoints, peers->count, sizeof *peers->endpoints, by_name);
    return ROUNDEL_OK;
}

roundel_status roundel_peers_parse(roundel_peers *peers, const char *list, roundel_error *error)
{
    ROUNDEL_TRY(add_list(peers, list, error));
    return finish(peers, "--peers", error);
}

static roundel_status take_row(void *peers, const roundel_row *row, roundel_error *error)
{
    const char *host = row->cells[0], *port = row->cells[1];
    return add(peers, host, port && *port ? port : NULL, error);
}

roundel_status roundel_peers_read(roundel_peers *peers, const char *path, roundel_error *error)
{
    const roundel_table table = {.columns = {"host", "port"},
                                 .required = 1,
                                 .header_optional = true,
                                 .take = take_row,
                                 .context = peers};
    ROUNDEL_TRY(roundel_table_read(&table, path, error));
    return finish(peers, path, error);
}

void roundel_peers_free(roundel_peers *peers)
{
    free(peers->endpoints);
    *peers = (roundel_peers){0};
}

roundel_settings roundel_peers_settings(const roundel_peers *peers, roundel_time lease)
{
    uint8_t sum[crypto_generichash_BYTES_MIN];
    crypto_generichash_state hash;
    crypto_generichash_init(&hash, NULL, 0, sizeof sum);
    for (size_t i = 0; i < peers->count; i++) {
        const char *name = peers->endpoints[i].name;
        crypto_generichash_update(&hash, (const uint8_t *)name, strlen(name) + 1);
    }
    crypto_generichash_final(&hash, sum, sizeof sum);

    roundel_settings settings = {.members = (uint16_t)peers->count, .lease = lease};
    for (size_t i = 0; i < sizeof settings.digest; i++)
        settings.digest = settings.digest << 8 | sum[i];
    return settings;
}

static roundel_status find_local(const roundel_peers *peers, size_t *self, roundel_error *error)
{
    *self = peers->count;
    for (size_t i = 0; i < peers->count; i++) {
        if (!roundel_address_is_local(&peers->endpoints[i].address))
            continue;
        if (*self < peers->count)
            return roundel_fail(error, ROUNDEL_BAD_INPUT,
                                "both %s and %s are on this host; pick one with --self",
                                peers->endpoints[*self].name, peers->endpoints[i].name);
        *self = i;
    }
    if (*self == peers->count)
        return roundel_fail(error, ROUNDEL_BAD_INPUT,
                            "no peer has an address of this host; list it, or see --listen");
    return ROUNDEL_OK;
}

static roundel_status find_named(const roundel_peers *peers, const char *name, size_t *self,
                                 roundel_error *error)
{
    roundel_endpoint endpoint;
    ROUNDEL_TRY(roundel_endpoint_parse(name, NULL, &endpoint, error));
    *self = find(peers, endpoint.name);
    if (*self == peers->count)
        return roundel_fail(error, ROUNDEL_BAD_INPUT, "--self %s is not among the peers",
                            endpoint.name);
    return ROUNDEL_OK;
}

roundel_status roundel_peers_find_self(const roundel_peers *peers, const char *name, uint16_t *self,
                                       roundel_error *error)
{
    size_t index;
    ROUNDEL_TRY(name ? find_named(peers, name, &index, error) : find_local(peers, &index, error));
    *self = (uint16_t)index;
    return ROUNDEL_OK;
}
