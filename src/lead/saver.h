/* Writes the state file on another thread, so that a slow or full disk delays no renewal. */
#ifndef ROUNDEL_LEAD_SAVER_H
#define ROUNDEL_LEAD_SAVER_H

#include "lead/log.h"
#include "lead/state.h"
#include "lease/member.h"

#include <uv.h>

typedef struct {
    const roundel_state *state;
    roundel_member *member;
    roundel_log *log;
    uv_timer_t retry;
    uv_work_t work;
    roundel_record record;
    roundel_status status;
    roundel_error error;
} roundel_saver;

/* Set the first three members first. It ends when its timer is closed. */
void roundel_saver_open(roundel_saver *saver, uv_loop_t *loop);

/* Tries until the record is on disk, and then tells the member. */
void roundel_saver_save(roundel_saver *saver, roundel_record record);

#endif
