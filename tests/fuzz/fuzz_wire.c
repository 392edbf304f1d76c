/* For libFuzzer: the datagram parser, and a member behind it.
 *
 * The input is decoded as it stands. As no fuzzer can forge a tag, it is also cut into bodies that
 * get a true one, and what the parser passes goes to a member, with time running between.
 * In the seed, the member stands, hears an acknowledgement, wins a vote and renews. */
#include "fuzz/fuzz.h"
#include "lease/member.h"
#include "lease/wire.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

static const roundel_group group = {.settings = {.members = 3, .lease = 4000}};

static bool decodes(const uint8_t *datagram, size_t size, roundel_message *message)
{
    roundel_group sender = group;
    if (roundel_wire_decode(&group, datagram, size, message, &sender.settings) != ROUNDEL_WIRE_OK)
        return false;
    uint8_t again[ROUNDEL_DATAGRAM_SIZE];
    roundel_wire_encode(&sender, message, again);
    REQUIRE(size == sizeof again && memcmp(datagram, again, size) == 0);
    return true;
}

typedef struct {
    roundel_record record;
    bool saving, has_job;
} effects;

static void on_send(void *context, const roundel_message *message)
{
    (void)context;
    REQUIRE(message->to < group.settings.members && message->to != message->from);
}

static void on_save(void *context, roundel_record record)
{
    effects *seen = context;
    REQUIRE(!seen->saving && record.ceiling >= seen->record.ceiling);
    seen->record = record;
    seen->saving = true;
}

static void on_start(void *context, uint64_t fence, roundel_deadlines deadlines)
{
    effects *seen = context;
    REQUIRE(!seen->has_job && fence > 0 && deadlines.stop < deadlines.fuse);
    seen->has_job = true;
}

static void on_extend(void *context, roundel_deadlines deadlines)
{
    REQUIRE(((effects *)context)->has_job && deadlines.stop < deadlines.fuse);
}

static void on_tell(void *context, roundel_news news)
{
    (void)context;
    REQUIRE(news.member < group.settings.members && news.reason < ROUNDEL_REASONS);
}

static void let_time_pass(roundel_member *member, effects *seen, roundel_time now)
{
    while (roundel_member_due(member) <= now)
        roundel_member_tick(member, now);
    if (seen->saving)
        roundel_member_saved(member, now, seen->record);
    seen->saving = false;
    if (seen->has_job && now % 7 == 0) {
        roundel_member_job_ended(member, now, now % 2);
        seen->has_job = false;
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    roundel_message message;
    decodes(data, size, &message);

    effects seen = {0};
    const roundel_host host = {&seen, on_send, on_save, on_start, on_extend, on_tell};
    const roundel_member_config config = {
        .members = group.settings.members, .lease = group.settings.lease, .incarnation = 1};
    roundel_member *member;
    roundel_time now = 1;
    REQUIRE(roundel_member_create(&config, &host, now, &member, NULL) == ROUNDEL_OK);
    let_time_pass(member, &seen, now);

    /* Each record is a body, and a byte for the time before it. */
    for (size_t at = 0; at + ROUNDEL_BODY_SIZE < size; at += ROUNDEL_BODY_SIZE + 1) {
        now += 16 * data[at + ROUNDEL_BODY_SIZE];
        let_time_pass(member, &seen, now);
        uint8_t datagram[ROUNDEL_DATAGRAM_SIZE];
        memcpy(datagram, data + at, ROUNDEL_BODY_SIZE);
        crypto_auth(datagram + ROUNDEL_BODY_SIZE, datagram, ROUNDEL_BODY_SIZE, group.key);
        if (decodes(datagram, sizeof datagram, &message))
            roundel_member_receive(member, now, &message);
    }
    roundel_member_destroy(member);
    return 0;
}
