#include "lead/saver.h"

#include "lead/clock.h"

enum {
    RETRY_MILLISECONDS = 500
};

static void write_record(uv_work_t *work)
{
    roundel_saver *saver = work->data;
    saver->status = roundel_state_write(saver->state, saver->record, &saver->error);
}

static void on_retry(uv_timer_t *timer)
{
    roundel_saver *saver = timer->data;
    roundel_saver_save(saver, saver->record);
}

static void on_written(uv_work_t *work, int cancelled)
{
    roundel_saver *saver = work->data;
    if (cancelled || uv_is_closing((uv_handle_t *)&saver->retry))
        return;
    if (saver->status == ROUNDEL_OK) {
        roundel_member_saved(saver->member, roundel_clock_now(), saver->record);
        return;
    }
    roundel_log_complain(saver->log, "%s; voting only within what is saved", saver->error.message);
    uv_timer_start(&saver->retry, on_retry, RETRY_MILLISECONDS, 0);
}

void roundel_saver_open(roundel_saver *saver, uv_loop_t *loop)
{
    uv_timer_init(loop, &saver->retry);
    saver->retry.data = saver->work.data = saver;
}

void roundel_saver_save(roundel_saver *saver, roundel_record record)
{
    saver->record = record;
    uv_queue_work(saver->retry.loop, &saver->work, write_record, on_written);
}
