/* Getting a core in time on a busy host. */
#ifndef ROUNDEL_LEAD_URGENCY_H
#define ROUNDEL_LEAD_URGENCY_H

/* Asks for short turns on a core, which since Linux 6.12 also come sooner, and need no privilege.
 * Children are scheduled as before, and a policy or niceness that the user chose is kept. */
void roundel_urgency_raise(void);

#endif
