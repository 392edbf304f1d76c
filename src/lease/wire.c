#include "lease/wire.h"

#include <assert.h>
#include <sodium.h>
#include <stdbool.h>
#include <string.h>

static_assert(ROUNDEL_KEY_SIZE == crypto_auth_KEYBYTES && ROUNDEL_TAG_SIZE == crypto_auth_BYTES,
              "the sizes are those of crypto_auth");

static const uint8_t magic[] = {'R', 'N', 'D'};

enum {
    VERSION = 1,
    FIELDS_OFFSET = sizeof magic + 1
};

/* The fields after the version, in order, each big-endian and as wide as its type. */
#define FIELDS(FIELD)                          \
    FIELD(uint8_t, message->type)              \
    FIELD(uint8_t, message->detail)            \
    FIELD(uint16_t, message->from)             \
    FIELD(uint16_t, message->to)               \
    FIELD(uint16_t, message->subject)          \
    FIELD(uint16_t, message->rank)             \
    FIELD(uint16_t, settings->members)         \
    FIELD(uint64_t, settings->digest)          \
    FIELD(int64_t, settings->lease)            \
    FIELD(uint64_t, message->from_incarnation) \
    FIELD(uint64_t, message->to_incarnation)   \
    FIELD(uint64_t, message->serial)           \
    FIELD(int64_t, message->stamp)             \
    FIELD(int64_t, message->echo)              \
    FIELD(uint64_t, message->fence)            \
    FIELD(uint64_t, message->highest)          \
    FIELD(int64_t, message->wait)

static void put(uint8_t **cursor, size_t width, uint64_t value)
{
    while (width-- > 0)
        *(*cursor)++ = (uint8_t)(value >> 8 * width);
}

static uint64_t get(const uint8_t **cursor, size_t width)
{
    uint64_t value = 0;
    while (width-- > 0)
        value = value << 8 | *(*cursor)++;
    return value;
}

void roundel_wire_encode(const roundel_group *group, const roundel_message *message,
                         uint8_t datagram[ROUNDEL_DATAGRAM_SIZE])
{
    const roundel_settings *settings = &group->settings;
    uint8_t *cursor = mempcpy(datagram, magic, sizeof magic);
    *cursor++ = VERSION;
#define PUT(type, field) put(&cursor, sizeof(type), (uint64_t)(field));
    FIELDS(PUT)
    crypto_auth(cursor, datagram, ROUNDEL_BODY_SIZE, group->key);
}

static bool is_within(roundel_time time, roundel_time most)
{
    return time >= 0 && time <= most;
}

/* Nothing that passes can index past an array or overflow a sum. */
static bool is_well_formed(const roundel_message *message, const roundel_settings *settings)
{
    static const uint8_t last_detail[ROUNDEL_MESSAGE_TYPES] = {
        [ROUNDEL_ACK] = ROUNDEL_VERDICTS - 1,
        [ROUNDEL_VOTE] = ROUNDEL_VERDICTS - 1,
        [ROUNDEL_RELEASE] = ROUNDEL_REASONS - 1,
        [ROUNDEL_REPORT] = ROUNDEL_ROLES - 1};
    const uint16_t members = settings->members;
    return message->type < ROUNDEL_MESSAGE_TYPES && message->detail <= last_detail[message->type] &&
           message->from < members && message->to < members &&
           (message->subject < members || message->subject == ROUNDEL_NOBODY) &&
           message->rank <= ROUNDEL_MOST_PRIORITY + 1 && message->from_incarnation != 0 &&
           is_within(message->stamp, INT64_MAX / 2) && is_within(message->echo, INT64_MAX / 2) &&
           is_within(message->wait, ROUNDEL_LEASE_LONGEST) &&
           is_within(settings->lease, ROUNDEL_LEASE_LONGEST) &&
           message->fence <= ROUNDEL_MOST_FENCE && message->highest <= ROUNDEL_MOST_FENCE;
}

roundel_wire_result roundel_wire_decode(const roundel_group *group, const uint8_t *datagram,
                                        size_t size, roundel_message *message,
                                        roundel_settings *settings)
{
    if (size < FIELDS_OFFSET || memcmp(datagram, magic, sizeof magic) != 0)
        return ROUNDEL_WIRE_NOISE;
    if (datagram[sizeof magic] != VERSION)
        return ROUNDEL_WIRE_OTHER_VERSION;
    if (size != ROUNDEL_DATAGRAM_SIZE)
        return ROUNDEL_WIRE_NOISE;
    if (crypto_auth_verify(datagram + ROUNDEL_BODY_SIZE, datagram, ROUNDEL_BODY_SIZE, group->key))
        return ROUNDEL_WIRE_OTHER_KEY;

    const uint8_t *cursor = datagram + FIELDS_OFFSET;
#define GET(type, field) (field) = (type)get(&cursor, sizeof(type));
    FIELDS(GET)
    if (!is_well_formed(message, settings))
        return ROUNDEL_WIRE_NOISE;
    if (settings->digest != group->settings.digest || settings->members != group->settings.members)
        return ROUNDEL_WIRE_OTHER_PEERS;
    if (message->type < ROUNDEL_QUERY && settings->lease != group->settings.lease)
        return ROUNDEL_WIRE_OTHER_LEASE;
    return ROUNDEL_WIRE_OK;
}
